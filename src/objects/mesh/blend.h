// A Minkowski sum of two solids as a mesh that can be shaded at any t.
#pragma once

#include "models/minkowski/minkowski.h"
#include "objects/mesh/facets.h"
#include "objects/mesh/radii.h"
#include "objects/mesh/solid.h"

typedef struct BlendVertex {
    uint32_t sources[2]; // A vertex of each solid's mesh, which gives the position, uv and colour.
    Vec3f normals[2];    // At t = 0 and t = 1.
    MinkowskiKind kind;  // Of its faces, if they were kept apart by kind.
} BlendVertex;

// Empty when zeroed.
typedef struct Blend {
    ARRAY(BlendVertex) vertices;
    ARRAY(Facet) facets; // Without the faces that have no area. Each lies in one part of each solid.
    Radii *radii[2];     // At each vertex of each solid's mesh.
} Blend;

// Each solid's own faces are shaded at its end of the morph exactly as the solid is. With `by_kind`, faces of
// different kinds share no vertices.
Blend blend_create(const Solid *first, const Solid *second, const Minkowski *sum, bool by_kind);
void blend_free(Blend *blend);

Vec3f blend_normal(const Blend *blend, const BlendVertex *vertex, double t);
