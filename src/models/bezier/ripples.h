// Waves on a flag that stands straight out. They are summed as slopes, and each row is then walked in steps of its
// own length, so that a row ripples without stretching.
#pragma once

#include "base/vector.h"

enum { RIPPLES_MOST_WAVES = 32, RIPPLES_MOST_ROWS = 203 };

typedef struct Ripple {
    Vec2 turns_per_metre; // Along and up the sheet. The first is positive.
    double phase;         // In turns.
    double slope;         // At its steepest, in radians.
} Ripple;

typedef struct Ripples {
    Vec2 size;
    size_t count;
    Ripple waves[RIPPLES_MOST_WAVES];
    double onset; // The share of the width over which the waves grow to most of their height. Positive.
    double belly; // How far the middle row swells out of the plane at most, in metres.
} Ripples;

// Places on the flat sheet, in metres from the middle of the hoist.
typedef struct Lattice {
    size_t column_count, row_count;
    const double *x, *y; // Rising; x starts at 0.
} Lattice;

// Writes where those places go, column by column.
void ripples_apply(const Ripples *ripples, Lattice lattice, Vec3 *points);
