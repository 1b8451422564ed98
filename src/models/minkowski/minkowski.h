// The faces of (1 - t) A + t B, the Parameterized Interpolating Polyhedron of Kaul and Rossignac. Which features pair
// up does not depend on t. Two convex solids give a closed mesh; any others give faces that cover the sum's outer
// surface, all facing out of it, and more that are buried inside.
#pragma once

#include "models/minkowski/summand.h"

typedef enum MinkowskiKind {
    MINKOWSKI_FIRST,  // A face of the first summand at a point of the second.
    MINKOWSKI_SECOND, // A point of the first with a face of the second.
    MINKOWSKI_EDGES,  // An edge of each: a parallelogram, which has no area if they are parallel.
    MINKOWSKI_KINDS,
} MinkowskiKind;

typedef struct MinkowskiFace {
    uint32_t first, second; // The face, point or edge of each summand.
    uint8_t kind;
    bool reversed; // It faces against the summand's face, or against (first edge x second edge).
} MinkowskiFace;

// Empty when zeroed.
typedef struct Minkowski {
    ARRAY(MinkowskiFace) faces; // In order of kind.
    size_t triangle_count;      // A parallelogram counts as two.
    size_t tests;               // How many pairs of features were tried.
} Minkowski;

// A corner of the sum: (1 - t) times a point of the first summand, plus t times a point of the second.
typedef struct PointPair {
    uint32_t first, second;
} PointPair;

// About how many triangles the sum has, in constant time.
double minkowski_predict(const Summand *first, const Summand *second);

// Takes time in proportion to the inputs and the output. Fails when interrupted, or on passing `limit` triangles.
bool minkowski_pair(const Summand *first, const Summand *second, size_t limit, Minkowski *sum, Error *error);
void minkowski_free(Minkowski *sum);

// Fills in a face's 3 or 4 corners, anticlockwise, and returns how many there are.
int minkowski_corners(const Polyhedron *first, const Polyhedron *second, MinkowskiFace face, PointPair corners[4]);
