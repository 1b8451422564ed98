// From the ways in which a user may give a point to its place on the unfolded sheet.
#pragma once

#include "models/fold/paper.h"
#include "objects/origami/fields.h"

// Empty when zeroed.
typedef struct Names {
    Arena arena;
    JsonIndex own;
    Vec2 *places; // By their order in the file.
} Names;

// `points` is the object's field, or NULL.
bool names_read(const Json *points, Names *names, Error *error);

// `written` is the point in the file, for messages. Of the layers at a place on the model, it takes the one nearest to
// +Z or, if `behind`, to -Z.
bool point_resolve(const Names *names, const Paper *paper, const SheetPoint *point, const Json *written, bool behind,
                   Vec2 *place, Error *error);
