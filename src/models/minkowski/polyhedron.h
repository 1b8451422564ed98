// Any soup of triangles, welded and wound so that it can be summed: open, in several parts, or of any genus.
#pragma once

#include "base/groups.h"
#include "base/vector.h"

// A point on a grid of 2^40 steps along the longest side, where products of three differences fit in 128 bits.
typedef struct Lattice {
    int64_t x, y, z;
} Lattice;

typedef struct LatticeNormal {
    __int128 x, y, z;
} LatticeNormal;

typedef struct PolyhedronEdge {
    uint32_t from, to;
} PolyhedronEdge;

// Corner c belongs to face c / 3, and also names the side that runs from it to the face's next corner.
typedef struct Polyhedron {
    size_t point_count, face_count, edge_count;
    Vec3 *points; // The owner may move them by a translation and a uniform, positive scale.
    const Lattice *lattice;
    const uint32_t *corners; // Each one's point. Anticlockwise from outside, where there is an outside.
    const uint32_t *sources; // Each corner's place in the indices that it was made from.
    const PolyhedronEdge *edges;
    Groups sides;  // The corners whose sides lie along each edge.
    Groups around; // The corners at each point.
    bool closed;   // Every edge has two faces, which run along it in opposite directions.
    bool rewound;  // Some faces were turned over.
} Polyhedron;

// Welds positions within a millionth of the longest side, drops triangles without area and repeated ones, winds
// neighbours alike and turns closed parts outward. The positions are finite. There may be no faces left.
Polyhedron polyhedron_create(Arena *arena, const Vec3 *positions, const uint32_t *indices, size_t triangle_count);

INLINE uint32_t corner_next(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

INLINE uint32_t corner_previous(uint32_t corner) {
    return corner % 3 == 0 ? corner + 2 : corner - 1;
}

INLINE Lattice lattice_sub(Lattice a, Lattice b) {
    return (Lattice){a.x - b.x, a.y - b.y, a.z - b.z};
}

INLINE LatticeNormal lattice_cross(Lattice a, Lattice b) {
    return (LatticeNormal){(__int128)a.y * b.z - (__int128)a.z * b.y, (__int128)a.z * b.x - (__int128)a.x * b.z,
                           (__int128)a.x * b.y - (__int128)a.y * b.x};
}

// From one corner's point to another's.
INLINE Lattice polyhedron_step(const Polyhedron *polyhedron, uint32_t from, uint32_t to) {
    return lattice_sub(polyhedron->lattice[polyhedron->corners[to]], polyhedron->lattice[polyhedron->corners[from]]);
}

INLINE Lattice polyhedron_edge_step(const Polyhedron *polyhedron, size_t edge) {
    return lattice_sub(polyhedron->lattice[polyhedron->edges[edge].to],
                       polyhedron->lattice[polyhedron->edges[edge].from]);
}

INLINE Vec3 lattice_direction(Lattice step) {
    return vec3_unit((Vec3){(double)step.x, (double)step.y, (double)step.z});
}

// As long as twice the face's area.
Vec3 polyhedron_face_normal(const Polyhedron *polyhedron, size_t face);

// In radians.
double polyhedron_corner_angle(const Polyhedron *polyhedron, uint32_t corner);
