// How a Cloth is stored, and the stages of a substep. Private to the model.
//
// Particles are dealt into four planes by whether their column and row are odd. A given neighbour of every particle in
// one plane then lies at one fixed offset, and the cells that start in one plane share no particle, so each stage is a
// few long loops with no gathers. Ghosts fill the slots round the borders, so that the loops need no special cases.
//
// Floats are enough because positions count from an origin that travels with the sheet, and each substep's
// displacement is carried apart from the position instead of being recovered from it.
#pragma once

#include "base/memory.h"
#include "models/cloth/cloth.h"
#include "models/cloth/tree.h"

enum {
    PLANES = 4,
    LANES = 16,    // Loops run over multiples of this.
    TILE_SIDE = 4, // A tile fills the lanes.
    TOUCH_LAYERS = 2,
    SUBSTEPS_PER_ROUND = 4, // The air and the damping are worked out once in a round.
};

// Contacts are looked for this far ahead, in spans, and again once anything may have moved that far.
#define LOOK_AHEAD 0.25

// A tangent plane serves until its particle has moved this far, in spans.
#define TOUCH_DRIFT 0.03

// The distance that particles of cloth keep between them, in spans. Above a half, none fits through a cell.
#define THICKNESS 0.64

// A vector for each slot.
typedef struct Vectors {
    float *x, *y, *z;
} Vectors;

// For each particle, a plane that stands in for a solid nearby: normal . position >= level.
typedef struct Touches {
    Vectors normal; // Zero where there is none.
    Vectors slide;  // How far the solid's surface moves in a substep.
    float *level;
    Vectors found;  // Where the particle was at the time.
    size_t *source; // The obstacle, counting from 1, or 0.
    bool any;
} Touches;

// A square of neighbouring particles, copied out for finding contacts. Lanes past the sheet's border are far away.
typedef struct Tile {
    float x[LANES], y[LANES], z[LANES];
    float u[LANES], v[LANES]; // On the flat sheet, in metres.
    int32_t slot[LANES];      // Negative past the border.
} Tile;

typedef struct SlotPair {
    int32_t own, other;
} SlotPair;

// The pairs, up to `end`, whose second particle belongs to `other`.
typedef struct PairRun {
    Cloth *other;
    size_t end;
} PairRun;

typedef struct Pin {
    int32_t slot;
    uint32_t particle;
    Vec3 from, to;
} Pin;

// Kernels take it by value, so that the compiler can see that no store changes its pointers.
struct Cloth {
    int columns, rows;
    Vec2 cell;
    double span; // A cell's diagonal.
    Fabric fabric;
    double bending_substep; // From weave_longest_substep.
    double age;             // In seconds.
    int fixed_substeps;
    bool meets_cloth, sound;
    Arena arena;

    int stride;      // Slots in a row of a plane.
    int guard;       // Ghosts before each plane, and after the last.
    int plane_slots; // From a plane's first particle to its last, rounded up.
    int slots;

    Vec3 origin;
    Vectors position;
    Vectors earlier; // The position at the start of the step.
    Vectors motion;  // The displacement in a substep.
    Vectors guess;   // The position before the constraints: what they add to it, they add to the motion.
    Vectors push;    // What gravity, the air and damping add to the motion in each substep of this round.
    float *weight;   // Inverse mass, 1 within the sheet. 0 for a pin and -1 for a ghost.
    int substeps;    // In a step.
    int unfinished;  // Substeps since the last weave_finish.
    double substep;  // In seconds.
    double fastest;  // The longest motion in the last substep.

    ARRAY(Pin) pins;
    Vectors anchor; // Where the nearest pin is,
    float *tether;  // how far off it may be,
    int32_t *anchor_slot;

    Vectors wind;
    float *exposure;   // The share of the wind that reaches a particle.
    double wind_speed; // The greatest so far.

    Touches touches[TOUCH_LAYERS];
    double touch_travel, pair_travel; // How far anything may have moved since each was found.

    Tile *tiles;
    Box *tile_boxes;
    size_t tile_count;
    BoxTree tile_tree;
    ARRAY(SlotPair) pairs;
    ARRAY(PairRun) runs;

    Vectors resting;       // Where it has stayed,
    double rested;         // for this many seconds,
    uint64_t surroundings; // among these solids.

    bool pins_move, windy; // In this step.
    bool touches_expire;   // They were made for moving obstacles, or for another origin.
    bool tiles_fresh;

    Box reach;    // Where it can get to in this step.
    size_t group; // The first of the sheets that it is stepped with.
    Cloth *next;  // In the group.
};

// clang-format off
INLINE Vec3f vec3f_add(Vec3f a, Vec3f b) { return (Vec3f){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE Vec3f vec3f_sub(Vec3f a, Vec3f b) { return (Vec3f){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Vec3f vec3f_scale(Vec3f a, float s) { return (Vec3f){a.x * s, a.y * s, a.z * s}; }
INLINE Vec3f vec3f_add_scaled(Vec3f a, Vec3f b, float s) { return vec3f_add(a, vec3f_scale(b, s)); }
INLINE float vec3f_dot(Vec3f a, Vec3f b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Vec3f vectors_get(Vectors all, ptrdiff_t i) { return (Vec3f){all.x[i], all.y[i], all.z[i]}; }
INLINE void vectors_set(Vectors all, ptrdiff_t i, Vec3f a) { all.x[i] = a.x; all.y[i] = a.y; all.z[i] = a.z; }
INLINE void vectors_add(Vectors all, ptrdiff_t i, Vec3f a) { vectors_set(all, i, vec3f_add(vectors_get(all, i), a)); }
// clang-format on

// For a column and row from -2 up.
INLINE int32_t sheet_slot(const Cloth *cloth, int column, int row) {
    const int plane = (column & 1) + 2 * (row & 1);
    const int start = cloth->guard + plane * (cloth->guard + cloth->plane_slots);
    return start + ((row + 2) / 2 - 1) * cloth->stride + (column + 2) / 2 - 1;
}

// The slot of the particle so many columns and rows from a plane's first.
INLINE ptrdiff_t sheet_beside(const Cloth *cloth, int plane, int across, int up) {
    return sheet_slot(cloth, (plane & 1) + across, plane / 2 + up);
}

INLINE Vec3 sheet_place(const Cloth *cloth, int32_t slot) {
    return vec3_add(cloth->origin, vec3_widen(vectors_get(cloth->position, slot)));
}

// What the constraints and contacts have done so far in this substep.
INLINE Vec3f sheet_correction(const Cloth *cloth, ptrdiff_t slot) {
    return vec3f_sub(vectors_get(cloth->position, slot), vectors_get(cloth->guess, slot));
}

INLINE Vec3f sheet_moved(const Cloth *cloth, ptrdiff_t slot) {
    return vec3f_add(vectors_get(cloth->motion, slot), sheet_correction(cloth, slot));
}

// 0 for a ghost and 1 for a particle. A comparison would do, but compilers turn some into branches.
INLINE float sheet_presence(float weight) {
    return copysignf(0.5F, weight) + 0.5F;
}

// From a particle to its neighbour, or nothing if that is a ghost.
INLINE Vec3f sheet_toward(const Cloth *cloth, Vectors values, ptrdiff_t slot, ptrdiff_t neighbour) {
    const Vec3f difference = vec3f_sub(vectors_get(values, neighbour), vectors_get(values, slot));
    return vec3f_scale(difference, sheet_presence(cloth->weight[neighbour]));
}

// The slots of a plane's first particle and of its neighbours.
typedef struct Stencil {
    ptrdiff_t here, left, right, below, above;
} Stencil;

INLINE Stencil sheet_stencil(const Cloth *cloth, int plane) {
    return (Stencil){sheet_beside(cloth, plane, 0, 0), sheet_beside(cloth, plane, -1, 0),
                     sheet_beside(cloth, plane, 1, 0), sheet_beside(cloth, plane, 0, -1),
                     sheet_beside(cloth, plane, 0, 1)};
}

// At the plane's particle number `i`, and not of unit length.
INLINE Vec3f sheet_normal(const Cloth *cloth, const Stencil *stencil, ptrdiff_t i) {
    const ptrdiff_t slot = stencil->here + i;
    const Vec3f u = vec3f_sub(sheet_toward(cloth, cloth->position, slot, stencil->right + i),
                              sheet_toward(cloth, cloth->position, slot, stencil->left + i));
    const Vec3f v = vec3f_sub(sheet_toward(cloth, cloth->position, slot, stencil->above + i),
                              sheet_toward(cloth, cloth->position, slot, stencil->below + i));
    return (Vec3f){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

// The share of a sliding motion that friction stops, when a contact has pushed by `pressed`.
INLINE float sheet_grip(Vec3f sliding, float pressed, float friction) {
    const float share = friction * pressed / (sqrtf(vec3f_dot(sliding, sliding)) + 1e-20F);
    return MIN(share, 1.0F);
}

// sheet.c
Vectors sheet_vectors(Cloth *cloth);
float *sheet_floats(Cloth *cloth);
float sheet_free_weight(const Cloth *cloth, uint32_t particle);
void sheet_copy(const Cloth *cloth, Vectors from, Vectors to);
void sheet_begin_step(Cloth *cloth, int substeps, double seconds);

// pins.c: puts the pins where they are at this fraction of the step.
void pins_move(Cloth *cloth, double fraction);
void pins_pull_tethers(Cloth *cloth);

// air.c
void air_find_push(Cloth *cloth, Vec3 gravity);

// weave.c, in the order of a substep. Contacts come before the last.
void weave_advance(Cloth *cloth);
void weave_constrain(Cloth *cloth);
// Adds the bending of all unfinished substeps. It must end each round and each step, and may be left out otherwise.
void weave_finish(Cloth *cloth);
// The longest substep in which the fabric bends as stiffly as it should.
double weave_longest_substep(const Cloth *cloth);

// rest.c: a hash of gravity and of what the obstacles are, wherever they are.
uint64_t rest_surroundings(const ClothStep *step);
// Call before each step. True when the sheet need not take it.
bool rest_update(Cloth *cloth, const ClothStep *step, uint64_t surroundings);

// tiles.c
void tiles_create(Cloth *cloth);
void tiles_update(Cloth *cloth);

// touches.c: against solids.
void touches_find(Cloth *cloth, const ClothStep *step, double fraction, double ahead);
void touches_resolve(Cloth *cloth);

// pairs.c: against itself and the sheets after it in its group, whose tiles are up to date.
void pairs_find(Cloth *cloth);
void pairs_resolve(Cloth *cloth);
