// The `set` action: which fields it takes, and each field's values through time.
#pragma once

#include "scene/scene.h"

// Whether `set` takes the field or, for a table, any of its members.
bool tracks_settable(const Field *field);

// The object's settings with the values that the action `source` gives. NULL on failure.
const void *tracks_read_set(Arena *arena, const ObjectDef *object, const Json *source, Error *error);

// Makes the object's tracks from its actions, and refuses those that write or occupy one thing at once.
bool tracks_build(Arena *arena, ObjectDef *object, Error *error);

// The last refusal alone, for actions that take no object.
bool tracks_check_occupied(Actions actions, Error *error);
