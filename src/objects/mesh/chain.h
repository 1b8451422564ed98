// The shapes that a mesh object passes through, and the sums between them.
#pragma once

#include "objects/material.h"
#include "objects/mesh/blend.h"

#include <string.h>

enum { CHAIN_MOST_TRIANGLES = 8000000 }; // In one morph.

typedef enum Coloring { COLORING_MATERIAL, COLORING_FACES } Coloring;

typedef enum UpAxis { UP_Y, UP_Z, UP_AUTO } UpAxis;

typedef struct MeshSettings {
    Placement placement;
    Path shape;
    bool fit;
    UpAxis up;
    Vec2 size;
    double crease;
    Material material;
    Coloring coloring;
    bool collide;
} MeshSettings;

typedef struct MorphFields {
    MoveFields move;
    Path shape;
    Color color;
} MorphFields;

extern const Verb VERB_MORPH;

// A shape, and the morph that leads to it.
typedef struct Link {
    const Path *shape;
    const Color *color; // Replaces the material's and the shape's own. May be NULL.
    Solid *solid;
    bool borrowed;        // An earlier link owns the solid.
    const Action *action; // NULL for the first.
    Summand summand;
    Minkowski sum; // This and the blend are made when first needed.
    Blend blend;
    bool wanted; // Since the last chain_tidy.
} Link;

// Empty when zeroed.
typedef struct Chain {
    ARRAY(Link) links;
    Coloring coloring;
    Arena arena;
} Chain;

// The shape (1 - t) from + t to. At rest, both are the same link.
typedef struct Phase {
    Link *from, *to;
    double t;
} Phase;

// Loads every shape, and refuses a morph that would be too large. Pairs nothing.
bool chain_load(Chain *chain, const ObjectDef *def, Inputs *inputs, Error *error);
void chain_free(Chain *chain);

// The link whose morph began last, or else the first.
Link *chain_link_at(const Chain *chain, Ticks time);

Phase chain_phase(const Chain *chain, Ticks time);

// Both are for a phase that is not at rest, and give NULL on failure.
const Minkowski *chain_sum(Phase phase, Error *error);
const Blend *chain_blend(const Chain *chain, Phase phase, Error *error);

// Frees the sums that nothing has asked for since the last call, so that a long chain holds only those on show.
void chain_tidy(Chain *chain);

Box phase_bounds(Phase phase);

static inline bool link_is(const Link *link, const char *name) {
    return strcmp(link->shape->text, name) == 0;
}
