// The sheet's own mechanics: inertia, threads that keep their length, a weave that keeps its angle, and bending.
#include "base/wide.h"
#include "models/cloth/sheet.h"

#include <string.h>

// Bending is a force, which is stable while the sum of its two rates stays under this.
static const double MOST_BENDING = 0.08;

// How much twisting may take from the mean square of a cell's diagonals, as a share of its area.
static const double MOST_TWIST = 0.12;

// The sine of the skew at which threads jam against each other.
static const double JAMMING_SINE = 0.3;

// Returns the bits of the motion's square: as integers they keep their order, put NaN on top and vectorise.
INLINE int32_t advance_particle(const Cloth *cloth, ptrdiff_t slot) {
    const Vec3f motion = vec3f_add(vectors_get(cloth->motion, slot), vectors_get(cloth->push, slot));
    const Vec3f place = vec3f_add(vectors_get(cloth->position, slot), motion);
    vectors_set(cloth->motion, slot, motion);
    vectors_set(cloth->position, slot, place);
    vectors_set(cloth->guess, slot, place);
    const union {
        float square;
        int32_t bits;
    } speed = {vec3f_dot(motion, motion)};
    return speed.bits & INT32_MAX;
}

WIDE_KERNEL(advance, (Cloth cloth, float *fastest_square), (cloth, fastest_square)) {
    const ptrdiff_t slots = cloth.slots;
    int32_t most = 0;
#pragma omp simd reduction(max : most)
    for (ptrdiff_t slot = 0; slot < slots; slot++) {
        const int32_t bits = advance_particle(&cloth, slot);
        most = MAX(most, bits);
    }
    const int32_t result = most;
    memcpy(fastest_square, &result, sizeof result);
}

void weave_advance(Cloth *cloth) {
    float square = 0;
    advance(*cloth, &square);
    cloth->fastest = sqrtf(square);
    cloth->sound &= square < 1e12F;
    cloth->tiles_fresh = false;
}

typedef struct Particle {
    Vec3f place;
    float weight;
} Particle;

typedef struct Thread {
    float rest_square;
    float compliance; // XPBD's, over the substep squared and in units of a particle's weight.
} Thread;

typedef struct Angle {
    float least_mean; // Of the squares of a cell's diagonals.
    float most_lean;  // Half their difference.
    float compliance;
} Angle;

// The cells that start in one plane.
typedef struct Cells {
    Vectors position;
    const float *weight;
    ptrdiff_t corner[4]; // Bottom left, bottom right, top left, top right.
    ptrdiff_t count;
    Thread weft, warp;
    Angle angle;
} Cells;

// (l^2 - r^2) / (l^2 + r^2) equals (l - r) / l to first order and needs no root (Jakobsen, 2001).
INLINE void keep_length(Particle *a, Particle *b, Thread thread) {
    const Vec3f along = vec3f_sub(b->place, a->place);
    const float square = vec3f_dot(along, along);
    const float least = MIN(a->weight, b->weight); // 2 along a border, where a thread stands for half as much cloth.
    const float error = sheet_presence(least) * (square - thread.rest_square);
    const float give = fabsf(a->weight + b->weight) + thread.compliance * MAX(least, 1.0F);
    const float pull = error / ((square + thread.rest_square) * give);
    a->place = vec3f_add_scaled(a->place, along, pull * a->weight);
    b->place = vec3f_add_scaled(b->place, along, -pull * b->weight);
}

// x where that is negative, and otherwise 0.
INLINE float negative_part(float x) {
    return 0.5F * (x - fabsf(x));
}

// Keeps the two diagonals equal. Fixing their lengths instead would stop a cell from twisting, and the sheet would
// crease like paper. Only a cell that is about to close up, by twisting or by skewing, is stopped outright.
INLINE void keep_square(Particle *a, Particle *b, Particle *c, Particle *d, Angle angle) {
    const Vec3f rising = vec3f_sub(d->place, a->place), falling = vec3f_sub(c->place, b->place);
    const float rising_square = vec3f_dot(rising, rising), falling_square = vec3f_dot(falling, falling);
    const float give = rising_square * fabsf(a->weight + d->weight) + falling_square * fabsf(b->weight + c->weight);
    const float whole = sheet_presence(MIN(a->weight, d->weight));
    const float mean = 0.5F * (rising_square + falling_square), lean = mean - falling_square;
    const float firm = whole / (give + 2 * angle.least_mean);
    const float jammed = negative_part(lean + angle.most_lean) - negative_part(angle.most_lean - lean);
    const float skew = whole * (lean - jammed) / (give + angle.compliance) + firm * jammed;
    const float twist = firm * negative_part(mean - angle.least_mean);
    a->place = vec3f_add_scaled(a->place, rising, (twist + skew) * a->weight);
    d->place = vec3f_add_scaled(d->place, rising, -(twist + skew) * d->weight);
    b->place = vec3f_add_scaled(b->place, falling, (twist - skew) * b->weight);
    c->place = vec3f_add_scaled(c->place, falling, -(twist - skew) * c->weight);
}

INLINE Particle load_corner(const Cells *cells, int corner, ptrdiff_t i) {
    return (Particle){vectors_get(cells->position, cells->corner[corner] + i),
                      cells->weight[cells->corner[corner] + i]};
}

INLINE void constrain_cell(const Cells *cells, ptrdiff_t i, bool threads) {
    Particle a = load_corner(cells, 0, i), b = load_corner(cells, 1, i);
    Particle c = load_corner(cells, 2, i), d = load_corner(cells, 3, i);
    keep_square(&a, &b, &c, &d, cells->angle);
    if (threads) {
        keep_length(&a, &b, cells->weft);
        keep_length(&c, &d, cells->weft);
        keep_length(&a, &c, cells->warp);
        keep_length(&b, &d, cells->warp);
    }
    vectors_set(cells->position, cells->corner[0] + i, a.place);
    vectors_set(cells->position, cells->corner[1] + i, b.place);
    vectors_set(cells->position, cells->corner[2] + i, c.place);
    vectors_set(cells->position, cells->corner[3] + i, d.place);
}

WIDE_KERNEL(constrain_angles, (Cells cells), (cells)) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < cells.count; i++) {
        constrain_cell(&cells, i, false);
    }
}

WIDE_KERNEL(constrain_all, (Cells cells), (cells)) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < cells.count; i++) {
        constrain_cell(&cells, i, true);
    }
}

static Cells cells_from(const Cloth *cloth, int column, int row) {
    const Vec2 cell = cloth->cell;
    const double inertia = cloth->fabric.density / (cloth->substep * cloth->substep), area = cell.x * cell.y;
    Cells cells = {
        .position = cloth->position,
        .weight = cloth->weight,
        .count = cloth->plane_slots + (row < 0 ? cloth->guard : 0),
        .weft = {(float)(cell.x * cell.x), (float)(inertia * cell.x * cell.x / cloth->fabric.stretch)},
        .warp = {(float)(cell.y * cell.y), (float)(inertia * cell.y * cell.y / cloth->fabric.stretch)},
        .angle = {(float)(cloth->span * cloth->span - MOST_TWIST * area), (float)(2 * JAMMING_SINE * area),
                  (float)(inertia * 4 * area * area / cloth->fabric.shear)},
    };
    for (int corner = 0; corner < 4; corner++) {
        cells.corner[corner] = sheet_slot(cloth, column + corner % 2, row + corner / 2);
    }
    return cells;
}

// The cells of one colour of a chessboard have every thread among their sides, if those that overhang the sheet count.
void weave_constrain(Cloth *cloth) {
    constrain_angles(cells_from(cloth, 1, 0));
    constrain_angles(cells_from(cloth, 0, 1));
    constrain_all(cells_from(cloth, -1, -1));
    constrain_all(cells_from(cloth, 0, 0));
}

// Five particles along a thread, with the one that is being moved in the middle.
typedef struct Run {
    ptrdiff_t slot[5];
    float rate;
} Run;

// The force from an energy in squared second differences, which is exact for a sheet that is flat at rest and does not
// stretch (Bergou et al., "A Quadratic Bending Model for Inextensible Surfaces", 2006).
INLINE Vec3f bending(const Cloth *cloth, const Run *run, const Run *crossing, ptrdiff_t i) {
    const float *const weight = cloth->weight + i;
    const Vec3f p0 = vectors_get(cloth->position, run->slot[0] + i),
                p1 = vectors_get(cloth->position, run->slot[1] + i);
    const Vec3f p2 = vectors_get(cloth->position, run->slot[2] + i),
                p3 = vectors_get(cloth->position, run->slot[3] + i);
    const Vec3f p4 = vectors_get(cloth->position, run->slot[4] + i);
    const Vec3f before = vec3f_sub(p2, p1), after = vec3f_sub(p3, p2);
    const float sides = sheet_presence(weight[crossing->slot[1]]) + sheet_presence(weight[crossing->slot[3]]);
    const float middle = sheet_presence(weight[run->slot[1]]) * sheet_presence(weight[run->slot[3]]);
    const float rate = run->rate * 0.5F * sides; // A border stands for half as much cloth.
    Vec3f force = vec3f_scale(vec3f_sub(after, before), 2 * rate * middle);
    force = vec3f_add_scaled(force, vec3f_sub(vec3f_sub(p1, p0), before), rate * sheet_presence(weight[run->slot[0]]));
    return vec3f_add_scaled(force, vec3f_sub(after, vec3f_sub(p4, p3)), rate * sheet_presence(weight[run->slot[4]]));
}

INLINE void finish_particle(const Cloth *cloth, const Run *weft, const Run *warp, ptrdiff_t i) {
    const ptrdiff_t slot = weft->slot[2] + i;
    const Vec3f force = vec3f_add(bending(cloth, weft, warp, i), bending(cloth, warp, weft, i));
    const Vec3f corrected = vec3f_sub(vectors_get(cloth->position, slot), vectors_get(cloth->guess, slot));
    const float weight = cloth->weight[slot];
    vectors_add(cloth->motion, slot, vec3f_add_scaled(corrected, force, weight * sheet_presence(weight)));
}

WIDE_KERNEL(finish_plane, (Cloth cloth, Run weft, Run warp), (cloth, weft, warp)) {
    const ptrdiff_t count = cloth.plane_slots;
#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        finish_particle(&cloth, &weft, &warp, i);
    }
}

// Acceleration for each metre of fourth difference, along the weft and the warp.
static Vec2 bending_stiffness(const Cloth *cloth) {
    const double length = cloth->fabric.bend, rigidity = 9.81 * length * length * length;
    const Vec2 square = {cloth->cell.x * cloth->cell.x, cloth->cell.y * cloth->cell.y};
    return (Vec2){rigidity / (square.x * square.x), rigidity / (square.y * square.y)};
}

double weave_longest_substep(const Cloth *cloth) {
    const Vec2 stiffness = bending_stiffness(cloth);
    return sqrt(MOST_BENDING / (stiffness.x + stiffness.y + 1e-30));
}

void weave_finish(Cloth *cloth) {
    const double longest = weave_longest_substep(cloth), substep = MIN(cloth->substep, longest);
    const Vec2 rate = vec2_scale(bending_stiffness(cloth), substep * substep);
    for (int plane = 0; plane < PLANES; plane++) {
        Run weft = {.rate = (float)rate.x}, warp = {.rate = (float)rate.y};
        for (int i = 0; i < 5; i++) {
            weft.slot[i] = sheet_beside(cloth, plane, i - 2, 0);
            warp.slot[i] = sheet_beside(cloth, plane, 0, i - 2);
        }
        finish_plane(*cloth, weft, warp);
    }
}
