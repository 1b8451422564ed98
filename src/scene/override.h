// A scene's JSON as its variables and overrides make it.
#pragma once

#include "scene/scene.h"

// A copy of the object `root`, in the arena. `tables` describe the top-level fields, and may hold NULLs.
Json *override_resolve(Arena *arena, const Json *root, const FieldTable *const *tables, size_t table_count,
                       const Override *overrides, size_t override_count, Error *error);

// Whether `text` is a list's index in a path, and which.
bool override_index(const char *text, size_t *index);
