// An indexed triangle mesh. It is a view: whoever made the arrays owns them.
#pragma once

#include "base/color.h"
#include "base/memory.h"
#include "base/vector.h"

// Counter-clockwise seen from the front.
typedef struct Triangle {
    uint32_t corner[3];
} Triangle;

typedef struct Mesh {
    size_t vertex_count, triangle_count;
    const Vec3f *positions;
    const Vec3f *normals; // Unit length, on the front. May be NULL for an unlit material.
    const Vec2f *uvs;     // (0, 0) is a texture's bottom left. May be NULL.
    const Rgba *paint;    // Laid over the material's colour and texture by its alpha; not premultiplied. May be NULL.
    const Triangle *triangles;
} Mesh;

Box mesh_bounds(const Mesh *mesh);

// Each vertex's normal as the mean of its triangles' normals, weighted by their angles there.
void mesh_normals(const Mesh *mesh, Vec3f *normals);

// The triangles and uvs of a sheet of columns x rows vertices, stored row by row from the bottom left.
// Positions and normals are left to the caller.
Mesh mesh_grid(Arena *arena, int columns, int rows);
