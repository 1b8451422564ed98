// The sheet's own mechanics: inertia, threads that keep their length, a weave that keeps its angle, and bending.
#include "base/wide.h"
#include "models/cloth/sheet.h"

#include <string.h>

enum { BATCH = 256 };

// Bending is a force, which is stable while the sum of its two rates stays under a quarter. This leaves a margin.
static const double MOST_BENDING = 0.125;

// How much twisting may take from the mean square of a cell's diagonals, as a share of its area.
static const double MOST_TWIST = 0.12;

// The sine of the skew at which threads jam against each other.
static const double JAMMING_SINE = 0.3;

// Returns the bits of the motion's square: as integers they keep their order, put NaN on top and vectorise.
INLINE int32_t advance_particle(const Cloth *cloth, float unfinished, ptrdiff_t slot) {
    const Vec3f last = vec3f_add_scaled(vectors_get(cloth->motion, slot), sheet_correction(cloth, slot), unfinished);
    const Vec3f motion = vec3f_add(last, vectors_get(cloth->push, slot));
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
    const float unfinished = cloth.unfinished > 0 ? 1 : 0;
    int32_t most = 0;
#pragma omp simd reduction(max : most)
    for (ptrdiff_t slot = 0; slot < slots; slot++) {
        const int32_t bits = advance_particle(&cloth, unfinished, slot);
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
    cloth->unfinished++;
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
    const float error = least < 0 ? 0 : square - thread.rest_square;
    const float give = fabsf(a->weight + b->weight) + MAX(thread.compliance * least, thread.compliance);
    const float pull = error / ((square + thread.rest_square) * give);
    a->place = vec3f_add_scaled(a->place, along, pull * a->weight);
    b->place = vec3f_sub(b->place, vec3f_scale(along, pull * b->weight));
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
    const float capped = MIN(lean, angle.most_lean), supple = MAX(capped, -angle.most_lean);
    const float skew = whole * supple / (give + angle.compliance) + firm * (lean - supple);
    const float twist = firm * (MIN(mean, angle.least_mean) - angle.least_mean);
    a->place = vec3f_add_scaled(a->place, rising, (twist + skew) * a->weight);
    d->place = vec3f_add_scaled(d->place, rising, -(twist + skew) * d->weight);
    b->place = vec3f_add_scaled(b->place, falling, (twist - skew) * b->weight);
    c->place = vec3f_add_scaled(c->place, falling, -(twist - skew) * c->weight);
}

INLINE Particle load_corner(const Cells *cells, int corner, ptrdiff_t i) {
    return (Particle){vectors_get(cells->position, cells->corner[corner] + i),
                      cells->weight[cells->corner[corner] + i]};
}

INLINE void constrain_angle(const Cells *cells, ptrdiff_t i) {
    Particle a = load_corner(cells, 0, i), b = load_corner(cells, 1, i);
    Particle c = load_corner(cells, 2, i), d = load_corner(cells, 3, i);
    keep_square(&a, &b, &c, &d, cells->angle);
    vectors_set(cells->position, cells->corner[0] + i, a.place);
    vectors_set(cells->position, cells->corner[1] + i, b.place);
    vectors_set(cells->position, cells->corner[2] + i, c.place);
    vectors_set(cells->position, cells->corner[3] + i, d.place);
}

INLINE void constrain_thread(const Cells *cells, int from, int to, Thread thread, ptrdiff_t i) {
    Particle a = load_corner(cells, from, i), b = load_corner(cells, to, i);
    keep_length(&a, &b, thread);
    vectors_set(cells->position, cells->corner[from] + i, a.place);
    vectors_set(cells->position, cells->corner[to] + i, b.place);
}

INLINE void constrain_side(const Cells *cells, int from, int to, Thread thread, ptrdiff_t first, ptrdiff_t end) {
#pragma omp simd
    for (ptrdiff_t i = first; i < end; i++) {
        constrain_thread(cells, from, to, thread, i);
    }
}

// One loop for the whole cell would be a long chain of divisions, each waiting for the last. Short loops overlap their
// turns, and a batch stays in the nearest cache between them.
WIDE_KERNEL(constrain_cells, (Cells cells, bool threads), (cells, threads)) {
    for (ptrdiff_t first = 0; first < cells.count; first += BATCH) {
        const ptrdiff_t end = MIN(first + BATCH, cells.count);
#pragma omp simd
        for (ptrdiff_t i = first; i < end; i++) {
            constrain_angle(&cells, i);
        }
        if (threads) {
            constrain_side(&cells, 0, 1, cells.weft, first, end);
            constrain_side(&cells, 2, 3, cells.weft, first, end);
            constrain_side(&cells, 0, 2, cells.warp, first, end);
            constrain_side(&cells, 1, 3, cells.warp, first, end);
        }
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
    constrain_cells(cells_from(cloth, 1, 0), false);
    constrain_cells(cells_from(cloth, 0, 1), false);
    constrain_cells(cells_from(cloth, -1, -1), true);
    constrain_cells(cells_from(cloth, 0, 0), true);
}

// Five particles along a thread, with the one that is being moved in the middle.
typedef struct Run {
    ptrdiff_t slot[5];
    float rate;
} Run;

// For a batch of particles, how much each is moved by the thread's curve before it, at it and after it.
typedef struct Leverage {
    float before[BATCH], here[BATCH], after[BATCH];
} Leverage;

// `weight` starts at the batch.
INLINE void find_leverage(const float *weight, const Run *run, const Run *crossing, ptrdiff_t count, Leverage *found) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        const float own = weight[run->slot[2] + i];
        const float sides =
            sheet_presence(weight[crossing->slot[1] + i]) + sheet_presence(weight[crossing->slot[3] + i]);
        const float rate = run->rate * 0.5F * sides * MAX(own, 0.0F); // A border stands for half as much cloth.
        const float middle = sheet_presence(MIN(weight[run->slot[1] + i], weight[run->slot[3] + i]));
        found->before[i] = rate * sheet_presence(weight[run->slot[0] + i]);
        found->here[i] = 2 * rate * middle;
        found->after[i] = rate * sheet_presence(weight[run->slot[4] + i]);
    }
}

// The force from an energy in squared second differences, which is exact for a sheet that is flat at rest and does not
// stretch (Bergou et al., "A Quadratic Bending Model for Inextensible Surfaces", 2006).
INLINE float bending(const float *place, const Run *run, const Leverage *leverage, ptrdiff_t i) {
    const float first = place[run->slot[1] + i] - place[run->slot[0] + i];
    const float second = place[run->slot[2] + i] - place[run->slot[1] + i];
    const float third = place[run->slot[3] + i] - place[run->slot[2] + i];
    const float fourth = place[run->slot[4] + i] - place[run->slot[3] + i];
    return leverage->before[i] * (first - second) + leverage->here[i] * (third - second) +
           leverage->after[i] * (third - fourth);
}

// An axis at a time, since all three together need more registers than there are.
WIDE_KERNEL(finish_plane, (Cloth cloth, Run weft, Run warp), (cloth, weft, warp)) {
    const float *const places[] = {cloth.position.x, cloth.position.y, cloth.position.z};
    const float *const guesses[] = {cloth.guess.x, cloth.guess.y, cloth.guess.z};
    float *const motions[] = {cloth.motion.x, cloth.motion.y, cloth.motion.z};
    _Alignas(64) Leverage across, up;
    for (ptrdiff_t first = 0; first < cloth.plane_slots; first += BATCH) {
        const ptrdiff_t count = MIN(BATCH, cloth.plane_slots - first), here = weft.slot[2] + first;
        find_leverage(cloth.weight + first, &weft, &warp, count, &across);
        find_leverage(cloth.weight + first, &warp, &weft, count, &up);
        for (int axis = 0; axis < 3; axis++) {
            const float *const place = places[axis], *const guess = guesses[axis];
            float *const motion = motions[axis];
#pragma omp simd
            for (ptrdiff_t i = 0; i < count; i++) {
                const float force = bending(place + first, &weft, &across, i) + bending(place + first, &warp, &up, i);
                motion[here + i] += (place[here + i] - guess[here + i]) + force;
            }
        }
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
    const double substep = MIN(cloth->substep, cloth->bending_substep);
    const Vec2 rate = vec2_scale(bending_stiffness(cloth), substep * substep * cloth->unfinished);
    for (int plane = 0; plane < PLANES; plane++) {
        Run weft = {.rate = (float)rate.x}, warp = {.rate = (float)rate.y};
        for (int i = 0; i < 5; i++) {
            weft.slot[i] = sheet_beside(cloth, plane, i - 2, 0);
            warp.slot[i] = sheet_beside(cloth, plane, 0, i - 2);
        }
        finish_plane(*cloth, weft, warp);
    }
    cloth->unfinished = 0;
}
