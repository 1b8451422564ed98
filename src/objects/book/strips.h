// Triangles for a leaf, on its flat plan: x from the spine and y from mid-spine.
#pragma once

#include "draw/mesh.h"
#include "models/curl/curl.h"

typedef struct LeafMesh {
    size_t vertex_count, triangle_count;
    Vec2 *flat;
    Triangle *triangles;
} LeafMesh;

// Lines parallel to the spine, rising from x = 0 to the leaf's width.
typedef struct Columns {
    size_t count;
    const double *x;
} Columns;

// For drawing. The paper is straight along the curl's rulings, so a few strips between them have clean outlines that
// would take a grid thousands of triangles. The normal turns by about `step` radians across a strip, and no triangle
// crosses a column. A flat leaf has a bottom and a top vertex for each column, in that order.
LeafMesh leaf_strips(Arena *arena, const Curl *curl, double height, Columns columns, double step);

// The hardest bending that a grid must follow.
typedef enum LeafUse { LEAF_RESTS, LEAF_TURNS, LEAF_IS_DRAGGED } LeafUse;

// For export: the same vertices whatever the curl, close enough together that no edge is 0.5% short.
LeafMesh leaf_grid(Arena *arena, Vec2 size, LeafUse use);
