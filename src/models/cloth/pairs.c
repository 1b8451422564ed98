// Cloth against cloth. Particles are balls too large to pass through a cell. Every pair that could meet before the
// next search is listed, and every substep goes through the list, so no motion is too fast to be seen unless it
// crosses half a cell in one substep.
#include "base/wide.h"
#include "models/cloth/sheet.h"

// Several times what the densest heap needs. A sheet that is crushed into a line could otherwise list every pair.
enum { MOST_PAIRS_A_SLOT = 48 };

// How fast balls that are found overlapping are eased apart, in thicknesses for each substep.
static const float EASING = 0.15F;

// Sheets that start nearer than their thickness are given this many seconds to part, and part at this slower rate.
static const double PARTING_SECONDS = 0.25;
static const float PARTING = 0.004F;

typedef struct Search {
    Vec3f shift;        // From the first sheet's origin to the second's.
    float reach_square; // Nearer particles are a pair,
    float flat_square;  // unless they are this near on the flat sheet too.
} Search;

static double thickness_between(const Cloth *a, const Cloth *b) {
    return THICKNESS * MAX(a->span, b->span);
}

INLINE uint32_t is_pair(const Tile *a, const Tile *b, const Search *search, int own, int other) {
    const Vec3f apart = {a->x[own] + search->shift.x - b->x[other], a->y[own] + search->shift.y - b->y[other],
                         a->z[own] + search->shift.z - b->z[other]};
    const float u = a->u[own] - b->u[other], v = a->v[own] - b->v[other];
    return (uint32_t)(vec3f_dot(apart, apart) < search->reach_square) & (uint32_t)(u * u + v * v > search->flat_square);
}

// For each lane of `a`, a bit for each lane of `b`.
WIDE_KERNEL(compare_tiles, (const Tile *a, const Tile *b, Search search, uint32_t *restrict found),
            (a, b, search, found)) {
#pragma omp simd
    for (int own = 0; own < LANES; own++) {
        uint32_t bits = 0;
#pragma GCC unroll 16
        for (int other = 0; other < LANES; other++) {
            bits |= is_pair(a, b, &search, own, other) << other;
        }
        found[own] = bits;
    }
}

static void pair_tiles(Cloth *cloth, const Tile *a, const Tile *b, Search search) {
    uint32_t found[LANES], any = 0;
    compare_tiles(a, b, search, found);
    for (int own = 0; own < LANES; own++) {
        any |= found[own];
    }
    for (int own = 0; any && own < LANES; own++) {
        const uint32_t wanted = a->slot[own] < 0 ? 0 : a == b ? (1U << own) - 1 : ~0U;
        for (uint32_t bits = found[own] & wanted; bits; bits &= bits - 1) {
            ARRAY_PUSH(cloth->pairs, (SlotPair){a->slot[own], b->slot[__builtin_ctz(bits)]});
        }
    }
}

static void pair_sheets(Cloth *cloth, Cloth *other) {
    const double reach = thickness_between(cloth, other) + LOOK_AHEAD * (cloth->span + other->span);
    const Vec3 shift = vec3_sub(cloth->origin, other->origin);
    const Search search = {vec3_narrow(shift), (float)(reach * reach), other == cloth ? (float)(reach * reach) : -1};
    const BoxTree *const own = &cloth->tile_tree, *const tree = &other->tile_tree;
    const Box within = box_grown(box_moved(tree->nodes[0].box, vec3_scale(shift, -1)), reach);
    const size_t before = cloth->pairs.count, most = MOST_PAIRS_A_SLOT * (size_t)MAX(cloth->slots, other->slots);
    for (uint32_t i = box_tree_next(own, 0, within); i < own->count && cloth->pairs.count - before < most;
         i = box_tree_next(own, i + 1, within)) {
        const Box box = box_grown(box_moved(own->nodes[i].box, shift), reach);
        for (uint32_t j = box_tree_next(tree, other == cloth ? i : 0, box); j < tree->count;
             j = box_tree_next(tree, j + 1, box)) {
            pair_tiles(cloth, &cloth->tiles[own->nodes[i].item], &other->tiles[tree->nodes[j].item], search);
        }
    }
    if (cloth->pairs.count > before) {
        ARRAY_PUSH(cloth->runs, (PairRun){other, cloth->pairs.count});
    }
}

void pairs_find(Cloth *cloth) {
    cloth->pairs.count = cloth->runs.count = 0;
    cloth->pair_travel = 0;
    for (Cloth *other = cloth; other; other = other->next) {
        pair_sheets(cloth, other);
    }
}

typedef struct Contact {
    const Cloth *a, *b;
    float thickness, friction;
    float weight_ratio; // Of b's particles to a's.
    bool parting;
} Contact;

// Sheets that start almost in one plane have their particles side by side, and must be parted across that plane.
static Vec3f across_sheet(const Cloth *cloth, int32_t slot, Vec3f apart) {
    const Stencil stencil = sheet_stencil(cloth, (slot - cloth->guard) / (cloth->guard + cloth->plane_slots));
    const Vec3f normal = sheet_normal(cloth, &stencil, slot - stencil.here);
    return vec3f_scale(normal, copysignf(1, vec3f_dot(normal, apart)) / (sqrtf(vec3f_dot(normal, normal)) + 1e-20F));
}

// Only the overlap that this substep made changes the motion. Older overlap would throw the two apart.
static void separate(const Contact *contact, SlotPair pair, Vec3f apart) {
    const Cloth *const a = contact->a, *const b = contact->b;
    const float own = a->weight[pair.own], other = b->weight[pair.other] * contact->weight_ratio;
    const float distance = sqrtf(vec3f_dot(apart, apart));
    if (own + other == 0) {
        return;
    }
    const bool level = contact->parting || distance == 0;
    const Vec3f normal = level ? across_sheet(a, pair.own, apart) : vec3f_scale(apart, 1 / distance);
    const Vec3f moved = vec3f_sub(sheet_moved(a, pair.own), sheet_moved(b, pair.other));
    const float overlap = contact->thickness - distance, closing = -vec3f_dot(moved, normal);
    const float pressed = MIN(overlap, MAX(closing, 0.0F)),
                eased = MIN(overlap - pressed, (contact->parting ? PARTING : EASING) * contact->thickness);
    const Vec3f sliding = vec3f_add_scaled(moved, normal, closing);
    const float grip = sheet_grip(sliding, pressed, contact->friction), share = own / (own + other);
    const Vec3f change = vec3f_add_scaled(vec3f_scale(normal, pressed + eased), sliding, -grip);
    vectors_add(a->position, pair.own, vec3f_scale(change, share));
    vectors_add(b->position, pair.other, vec3f_scale(change, share - 1));
    vectors_add(a->guess, pair.own, vec3f_scale(normal, eased * share));
    vectors_add(b->guess, pair.other, vec3f_scale(normal, eased * (share - 1)));
}

static double particle_mass(const Cloth *cloth) {
    return cloth->fabric.density * cloth->cell.x * cloth->cell.y;
}

void pairs_resolve(Cloth *cloth) {
    size_t i = 0;
    for (size_t run = 0; run < cloth->runs.count; run++) {
        const Cloth *const other = cloth->runs.items[run].other;
        const Contact contact = {cloth,
                                 other,
                                 (float)thickness_between(cloth, other),
                                 (float)((cloth->fabric.friction + other->fabric.friction) / 2),
                                 (float)(particle_mass(cloth) / particle_mass(other)),
                                 other != cloth && MIN(cloth->age, other->age) < PARTING_SECONDS};
        const Vec3f shift = vec3_narrow(vec3_sub(cloth->origin, other->origin));
        const Vectors own = cloth->position, others = other->position;
        for (const size_t end = cloth->runs.items[run].end; i < end; i++) {
            const SlotPair pair = cloth->pairs.items[i];
            const Vec3f apart =
                vec3f_add(vec3f_sub(vectors_get(own, pair.own), vectors_get(others, pair.other)), shift);
            if (vec3f_dot(apart, apart) < contact.thickness * contact.thickness) {
                separate(&contact, pair, apart);
            }
        }
    }
}
