// One side of a Minkowski sum, and the exact tests of which of its features meet which of the other side's.
#pragma once

#include "models/minkowski/polyhedron.h"

// An open polyhedron counts as a solid of no thickness, each of whose faces has two sides.
typedef struct Summand {
    const Polyhedron *polyhedron;
    const LatticeNormal *normals; // Of each face.
    const Vec3 *outward;          // At each point of a closed polyhedron, for telling a peak from a dent.
    const bool *ridges;           // The edges that can make a face: not the flat ones, nor a solid's reflex ones.
    const bool *peaks;            // The points that can make a face: those on a ridge.
    double turning;               // The sum of the ridges' exterior angles.
    double summits;               // How many points are highest among their neighbours, on average over directions.
} Summand;

// Which of the two summands something belongs to. Ties between the two are broken in opposite ways.
typedef enum SummandRole { SUMMAND_FIRST = 1, SUMMAND_SECOND = -1 } SummandRole;

Summand summand_create(Arena *arena, const Polyhedron *polyhedron);

// Whether a face of `owner`, or its reverse, makes a face of the sum at a point of `other`.
bool summand_face_meets(const Summand *owner, SummandRole role, uint32_t face, bool reversed, const Summand *other,
                        uint32_t point);

// 0 unless the edges make a face of the sum. Otherwise +1 or -1: its normal is that times (first x second).
int summand_edges_meet(const Summand *first, uint32_t first_edge, const Summand *second, uint32_t second_edge);

INLINE Vec3 summand_normal(const Summand *summand, size_t face) {
    const LatticeNormal normal = summand->normals[face];
    return (Vec3){(double)normal.x, (double)normal.y, (double)normal.z};
}
