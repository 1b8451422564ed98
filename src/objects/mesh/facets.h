// A morph's faces at one t. Most are parallelograms, which cost half as much to cull whole as in triangles.
#pragma once

#include "base/vector.h"

#include <stddef.h>
#include <stdint.h>

// Flat, convex and anticlockwise from the front. A triangle repeats its last corner.
typedef struct Facet {
    uint32_t corner[4];
} Facet;

// A view, as a Mesh is.
typedef struct Facets {
    size_t vertex_count, count;
    const Vec3f *positions;
    const Facet *items;
} Facets;
