// The edges at which a picture has steps: borders, creases, and where a surface turns away.
#pragma once

#include "render/placed.h"

typedef struct Outline {
    Projected from, to;
} Outline;

typedef struct Topology {
    uint64_t hash;
    bool used;
    ARRAY(uint32_t) neighbours;
} Topology;

// Empty when zeroed.
typedef struct Outlines {
    ARRAY(Outline) edges;
    ARRAY(Topology) known; // Kept from picture to picture, for meshes that keep their triangles.
} Outlines;

// Forgets the edges, and lets the topologies that are not among these items be replaced.
void outlines_begin(Outlines *outlines, const Placed *placed, size_t count);

// The item is projected, and `backs` is from its batches.
void outlines_add(Outlines *outlines, const Placed *placed, const bool *backs, const View *view, Arena *scratch);

void outlines_free(Outlines *outlines);
