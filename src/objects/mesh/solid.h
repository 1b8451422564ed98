// A shape made ready to draw and to sum.
#pragma once

#include "assets/picture.h"
#include "assets/shape.h"
#include "models/minkowski/polyhedron.h"

enum { SOLID_SUMMITS = 98 };

typedef struct SolidOptions {
    bool fit;
    bool textured; // A material's texture will be laid on it, so it needs uvs even if the shape has none.
    double crease; // Faces that meet at more than this angle, in radians, are not shaded as one.
} SolidOptions;

typedef struct SolidPart {
    Mesh mesh;
    uint32_t first_vertex; // In the whole mesh.
    Picture texture;       // May be empty.
    Color tint;
} SolidPart;

typedef struct Solid {
    Polyhedron polyhedron;
    Mesh mesh; // The polyhedron's faces, with a vertex for each normal, uv and colour that a point has.
    size_t part_count;
    SolidPart *parts;
    Box bounds;
    Vec3 summits[SOLID_SUMMITS]; // The farthest point in each of a fixed set of directions.
    Arena arena;
} Solid;

// NULL when no triangle has any area.
Solid *solid_create(const Shape *shape, SolidOptions options);
void solid_destroy(Solid *solid);

// The vertex at one of the polyhedron's corners.
INLINE uint32_t solid_vertex(const Solid *solid, uint32_t corner) {
    return solid->mesh.triangles[corner / 3].corner[corner % 3];
}
