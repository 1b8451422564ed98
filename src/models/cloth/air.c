// The forces that change slowly enough to be held for a round of substeps: gravity, the air and damping.
#include "base/wide.h"
#include "models/cloth/sheet.h"

enum { LATTICE = 12 }; // The most samples of the wind along a side.

static const double AIR_DENSITY = 1.225;

// Drag that falls with the square of the speed never ends a slow swing. Below this speed, in m/s, it falls in
// proportion, as it does where air seeps through a weave.
static const double CREEPING_SPEED = 0.5;

// Wind along the sheet pulls it with this share of the broadside drag, through flutter too fine for any grid.
static const double SKIN_DRAG = 0.035;

// Cloth that lies against a solid or in a bunch feels this share of the wind. Otherwise every layer would catch it all.
static const float SHELTERED = 0.3F;

// How much of the way to being sheltered or exposed a particle goes in a step.
static const float SHELTER_RATE = 0.08F;

// Where a particle lies between the samples along one side.
typedef struct Between {
    int sample;
    float fraction;
} Between;

// `place` counts samples.
INLINE Between between(float place, int samples) {
    const int sample = MIN((int)place, samples - 2);
    return (Between){sample, place - (float)sample};
}

INLINE Vec3f mix(Vec3f a, Vec3f b, float fraction) {
    return vec3f_add_scaled(a, vec3f_sub(b, a), fraction);
}

// Goes by the contacts of the last step. It borrows `push`, which the next step fills afresh.
static void find_exposure(Cloth *cloth) {
    float *const target = cloth->push.x, *const exposure = cloth->exposure;
    const Vectors normals = cloth->touches[0].normal;
    const int slots = cloth->slots, touched = cloth->touches[0].any ? slots : 0;
#pragma omp simd
    for (int slot = 0; slot < slots; slot++) {
        target[slot] = 1;
    }
    for (int slot = 0; slot < touched; slot++) {
        target[slot] -= (1 - SHELTERED) * vec3f_dot(vectors_get(normals, slot), vectors_get(normals, slot));
    }
    for (size_t run = 0, i = 0; run < cloth->runs.count; run++) {
        for (; i < cloth->runs.items[run].end; i++) {
            const SlotPair pair = cloth->pairs.items[i];
            target[pair.own] = target[cloth->runs.items[run].other == cloth ? pair.other : pair.own] = SHELTERED;
        }
    }
#pragma omp simd
    for (int slot = 0; slot < slots; slot++) {
        exposure[slot] += SHELTER_RATE * (target[slot] - exposure[slot]);
        target[slot] = 0;
    }
}

static void blow_row(const Cloth *cloth, int row, const Vec3f *line, int samples) {
    const float spacing = (float)(samples - 1) / (float)(cloth->columns - 1);
    const int32_t firsts[] = {sheet_slot(cloth, 0, row), sheet_slot(cloth, 1, row)};
    for (int column = 0; column < cloth->columns; column++) {
        const Between sideways = between((float)column * spacing, samples);
        const Vec3f velocity = mix(line[sideways.sample], line[sideways.sample + 1], sideways.fraction);
        const int32_t slot = firsts[column % 2] + column / 2;
        vectors_set(cloth->wind, slot, vec3f_scale(velocity, cloth->exposure[slot]));
    }
}

void cloth_blow(Cloth *cloth, Vec3 (*velocity_at)(const void *context, Vec3 place), const void *context) {
    const int across = MIN(cloth->columns, LATTICE), up = MIN(cloth->rows, LATTICE);
    Vec3f samples[LATTICE][LATTICE] = {0};
    cloth->windy = false;
    for (int i = 0; i < across * up; i++) {
        const int column = i % across * (cloth->columns - 1) / (across - 1),
                  row = i / across * (cloth->rows - 1) / (up - 1);
        const Vec3 velocity = velocity_at(context, sheet_place(cloth, sheet_slot(cloth, column, row)));
        const double speed = vec3_length(velocity), capped = MIN(speed, CLOTH_FASTEST_WIND);
        samples[i % across][i / across] = vec3_narrow(vec3_scale(velocity, speed > 0 ? capped / speed : 0));
        cloth->windy |= speed > 0 && cloth->fabric.drag > 0;
        cloth->wind_speed = MAX(cloth->wind_speed, capped);
    }
    if (cloth->wind_speed == 0) {
        return;
    }
    find_exposure(cloth);
    for (int row = 0; row < cloth->rows; row++) {
        const Between upward = between((float)(row * (up - 1)) / (float)(cloth->rows - 1), up);
        Vec3f line[LATTICE] = {0};
        for (int i = 0; i < across; i++) {
            line[i] = mix(samples[i][upward.sample], samples[i][upward.sample + 1], upward.fraction);
        }
        blow_row(cloth, row, line, across);
    }
}

// Lengths are in metres and times in substeps.
typedef struct Air {
    Stencil stencil;
    Vec3f gravity;
    float substep, drag, creeping;
    float damping_across, damping_up;
} Air;

INLINE Vec3f evening_out(const Cloth *cloth, ptrdiff_t slot, ptrdiff_t before, ptrdiff_t after, float rate) {
    const Vec3f sum =
        vec3f_add(sheet_toward(cloth, cloth->motion, slot, before), sheet_toward(cloth, cloth->motion, slot, after));
    const float neighbours = sheet_presence(cloth->weight[before]) + sheet_presence(cloth->weight[after]);
    return vec3f_scale(sum, rate * (3 - neighbours)); // A border has half the mass.
}

// Pressure is 0.5 rho C |u| (u . n) n, which is both drag and lift. It is capped so that a round cannot reverse u.
INLINE Vec3f blowing(const Cloth *cloth, const Air *air, ptrdiff_t i) {
    const ptrdiff_t slot = air->stencil.here + i;
    const Vec3f normal = sheet_normal(cloth, &air->stencil, i);
    const Vec3f wind = vec3f_scale(vectors_get(cloth->wind, slot), air->substep);
    const Vec3f flow = vec3f_sub(wind, vectors_get(cloth->motion, slot));
    const float speed = sqrtf(vec3f_dot(flow, flow)), most = 0.5F / SUBSTEPS_PER_ROUND;
    const float broadside = air->drag * MAX(speed, air->creeping);
    const float skin = air->drag * (float)SKIN_DRAG * sqrtf(vec3f_dot(wind, wind));
    const float facing = vec3f_dot(flow, normal) / (vec3f_dot(normal, normal) + 1e-30F);
    return vec3f_add_scaled(vec3f_scale(flow, MIN(skin, most)), normal, MIN(broadside, most) * facing);
}

INLINE void push_particle(const Cloth *cloth, const Air *air, ptrdiff_t i) {
    const ptrdiff_t slot = air->stencil.here + i;
    const Vec3f damping =
        vec3f_add(evening_out(cloth, slot, air->stencil.left + i, air->stencil.right + i, air->damping_across),
                  evening_out(cloth, slot, air->stencil.below + i, air->stencil.above + i, air->damping_up));
    const Vec3f push = vec3f_add(vec3f_add(air->gravity, blowing(cloth, air, i)), damping);
    vectors_set(cloth->push, slot, vec3f_scale(push, sheet_presence(cloth->weight[slot] - 0.5F)));
}

WIDE_KERNEL(push_plane, (Cloth cloth, Air air), (cloth, air)) {
    const ptrdiff_t count = cloth.plane_slots;
#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        push_particle(&cloth, &air, i);
    }
}

void air_find_push(Cloth *cloth, Vec3 gravity) {
    const double substep = cloth->substep, spread = cloth->fabric.damping * substep;
    const double across = spread / (cloth->cell.x * cloth->cell.x), up = spread / (cloth->cell.y * cloth->cell.y);
    const double most = 0.25 / SUBSTEPS_PER_ROUND;
    Air air = {
        .gravity = vec3_narrow(vec3_scale(gravity, substep * substep)),
        .substep = (float)substep,
        .drag = (float)(0.5 * AIR_DENSITY * cloth->fabric.drag / cloth->fabric.density),
        .creeping = (float)(CREEPING_SPEED * substep),
        .damping_across = (float)(across * most / MAX(across + up, most)),
        .damping_up = (float)(up * most / MAX(across + up, most)),
    };
    for (int plane = 0; plane < PLANES; plane++) {
        air.stencil = sheet_stencil(cloth, plane);
        push_plane(*cloth, air);
    }
}
