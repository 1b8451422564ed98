// Turns an entry of `shots` into the scene that it stands for.
#pragma once

#include "base/file.h"
#include "clip/fields.h"

// A scene to create.
typedef struct Recipe {
    const Json *root;
    const Override *overrides;
    size_t override_count;
} Recipe;

// The recipe with the members of `set`, which may be NULL, as its last overrides.
bool recipe_add(Arena *arena, Recipe *recipe, const Json *set, Error *error);

// `parent` is the scene that lists the entry. The results borrow from it and from the arena.
bool shot_read(Arena *arena, const Json *entry, const Scene *parent, Inputs *inputs, ShotFields *fields, Recipe *recipe,
               Error *error);
