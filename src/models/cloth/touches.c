// Cloth against solids. Finding the nearest surface is slow and seldom needed; it leaves each particle with tangent
// planes, which every substep enforces in one vector loop.
#include "base/wide.h"
#include "models/cloth/sheet.h"

// How far a particle that is found too near a solid is lifted at a time, in spans.
static const double LIFT = 0.05;

// Frames between steps show cloth on straight paths, which cut into a fast solid. Cloth keeps clear of one by this
// share of its travel in a step, up to the same share of two spans.
static const double BERTH = 0.15;

// A solid as it is now and a substep later.
typedef struct Meeting {
    const Obstacle *obstacle;
    size_t number; // From 1.
    Pose pose, next;
    double travel; // In the step.
    double ahead;
} Meeting;

static float gap_at(const Cloth *cloth, const Touches *touches, int32_t slot) {
    const Vec3f normal = vectors_get(touches->normal, slot);
    const float gap = vec3f_dot(normal, vectors_get(cloth->position, slot)) - touches->level[slot];
    return touches->source[slot] ? gap : INFINITY;
}

// A free layer, or else that of the furthest plane if it is further than `gap`.
static Touches *layer_for(Cloth *cloth, int32_t slot, float gap) {
    Touches *chosen = NULL;
    for (int layer = 0; layer < TOUCH_LAYERS && gap < INFINITY; layer++) {
        Touches *const touches = &cloth->touches[layer];
        if (!touches->level) {
            *touches = (Touches){sheet_vectors(cloth),
                                 sheet_vectors(cloth),
                                 sheet_floats(cloth),
                                 sheet_vectors(cloth),
                                 ARENA_NEW(&cloth->arena, size_t, (size_t)cloth->slots),
                                 false};
        }
        const float held = gap_at(cloth, touches, slot);
        if (held > gap) {
            gap = held;
            chosen = touches;
        }
    }
    return chosen;
}

static double berth_of(const Cloth *cloth, const Meeting *meeting) {
    return BERTH * MIN(meeting->travel, 2 * cloth->span);
}

static double reach_of(const Cloth *cloth, const Meeting *meeting) {
    return OBSTACLE_MOST_CLEARANCE * cloth->span + berth_of(cloth, meeting) + meeting->ahead;
}

static void touch_particle(Cloth *cloth, const Meeting *meeting, int32_t slot) {
    for (int layer = 0; layer < TOUCH_LAYERS; layer++) {
        if (cloth->touches[layer].any && cloth->touches[layer].source[slot] == meeting->number) {
            return;
        }
    }
    const Vec3 place = sheet_place(cloth, slot);
    const double limit = reach_of(cloth, meeting);
    const Nearest nearest = obstacle_nearest(meeting->obstacle, &meeting->pose, place, cloth->span, limit);
    const double gap = nearest.distance - nearest.clearance - berth_of(cloth, meeting);
    Touches *const touches = gap < meeting->ahead ? layer_for(cloth, slot, (float)gap) : NULL;
    if (!touches) {
        return;
    }
    const Vec3f normal = vec3_narrow(nearest.normal);
    if (gap < 0) {
        // This move adds no speed, so cloth that starts on a surface does not leap off it.
        const Vec3f lift = vec3f_scale(normal, (float)MIN(-gap, LIFT * cloth->span));
        vectors_add(cloth->position, slot, lift);
        vectors_add(cloth->guess, slot, lift);
        cloth->touches_expire |= -gap > LIFT * cloth->span;
    }
    const Vec3 carried = meeting->travel > 0 ? pose_apply(meeting->next, pose_undo(meeting->pose, place)) : place;
    vectors_set(touches->normal, slot, normal);
    vectors_set(touches->slide, slot, vec3_narrow(vec3_sub(carried, place)));
    touches->level[slot] = vec3f_dot(normal, vectors_get(cloth->position, slot)) - (float)MAX(gap, 0);
    vectors_set(touches->found, slot, vectors_get(cloth->position, slot));
    touches->source[slot] = meeting->number;
    touches->any = true;
}

static void touch_obstacle(Cloth *cloth, const Meeting *meeting) {
    const BoxTree *const tree = &cloth->tile_tree;
    for (uint32_t i = 0; i < tree->count;) {
        const BoxNode *const node = &tree->nodes[i];
        const Box box = box_moved(node->box, cloth->origin);
        const bool near = obstacle_nears(meeting->obstacle, &meeting->pose, box, cloth->span, reach_of(cloth, meeting));
        for (int lane = 0; near && node->end == i + 1 && lane < LANES; lane++) {
            const int32_t slot = cloth->tiles[node->item].slot[lane];
            if (slot >= 0 && cloth->weight[slot] > 0) {
                touch_particle(cloth, meeting, slot);
            }
        }
        i = near ? i + 1 : node->end;
    }
}

// Most of the cloth on a still solid is at rest, and keeps its planes.
static void drop_stale(const Cloth *cloth, Touches *touches, bool all) {
    const float drift = (float)(TOUCH_DRIFT * cloth->span);
    touches->any = false;
    for (int slot = 0; slot < cloth->slots; slot++) {
        if (touches->source[slot]) {
            const Vec3f moved = vec3f_sub(vectors_get(cloth->position, slot), vectors_get(touches->found, slot));
            if (all || vec3f_dot(moved, moved) > drift * drift) {
                vectors_set(touches->normal, slot, (Vec3f){0, 0, 0});
                touches->level[slot] = 0;
                touches->source[slot] = 0;
            } else {
                touches->any = true;
            }
        }
    }
}

void touches_find(Cloth *cloth, const ClothStep *step, double fraction, double ahead) {
    bool all = cloth->touches_expire;
    for (size_t i = 0; i < step->obstacle_count; i++) {
        all = all || obstacle_travel(&step->obstacles[i]) > 0;
    }
    for (int layer = 0; layer < TOUCH_LAYERS; layer++) {
        if (cloth->touches[layer].any) {
            drop_stale(cloth, &cloth->touches[layer], all);
        }
    }
    cloth->touches_expire = false;
    cloth->touch_travel = 0;
    for (size_t i = 0; i < step->obstacle_count; i++) {
        const Obstacle *const obstacle = &step->obstacles[i];
        const Meeting meeting = {obstacle,
                                 i + 1,
                                 obstacle_pose(obstacle, fraction),
                                 obstacle_pose(obstacle, fraction + 1.0 / cloth->substeps),
                                 obstacle_travel(obstacle),
                                 ahead};
        cloth->touches_expire |= meeting.travel > 0;
        tiles_update(cloth);
        touch_obstacle(cloth, &meeting);
    }
}

INLINE void resolve_touch(const Cloth *cloth, const Touches *touches, float friction, ptrdiff_t slot) {
    const Vec3f place = vectors_get(cloth->position, slot), normal = vectors_get(touches->normal, slot);
    const Vec3f slide = vectors_get(touches->slide, slot);
    const float level = touches->level[slot] + vec3f_dot(normal, slide), depth = level - vec3f_dot(normal, place);
    const float pressed = MAX(depth, 0.0F);
    const Vec3f moved = vec3f_sub(sheet_moved(cloth, slot), slide);
    const Vec3f sliding = vec3f_add_scaled(moved, normal, -vec3f_dot(moved, normal));
    const Vec3f change =
        vec3f_add_scaled(vec3f_scale(normal, pressed), sliding, -sheet_grip(sliding, pressed, friction));
    touches->level[slot] = level;
    vectors_set(cloth->position, slot, vec3f_add(place, change));
}

WIDE_KERNEL(resolve_layer, (Cloth cloth, Touches touches), (cloth, touches)) {
    const ptrdiff_t slots = cloth.slots;
    const float friction = (float)cloth.fabric.friction;
#pragma omp simd
    for (ptrdiff_t slot = 0; slot < slots; slot++) {
        resolve_touch(&cloth, &touches, friction, slot);
    }
}

void touches_resolve(Cloth *cloth) {
    for (int layer = 0; layer < TOUCH_LAYERS; layer++) {
        if (cloth->touches[layer].any) {
            resolve_layer(*cloth, cloth->touches[layer]);
        }
    }
}

// Two neighbours that are pushed out of opposite sides would hold the solid between them for ever.
static bool straddles(const Cloth *cloth, const Obstacle *obstacle, Nearest first, int32_t slot) {
    if (cloth->weight[slot] <= 0) {
        return false;
    }
    const Nearest second =
        obstacle_nearest(obstacle, &obstacle->from, sheet_place(cloth, slot), cloth->span, cloth->span);
    return vec3_dot(first.normal, second.normal) < -0.9 && first.distance + second.distance < cloth->span;
}

bool cloth_is_caught(const Cloth *cloth, const Obstacle *obstacle) {
    for (int row = 0; row < cloth->rows; row++) {
        for (int column = 0; column < cloth->columns; column++) {
            const int32_t slot = sheet_slot(cloth, column, row);
            const Nearest nearest =
                obstacle_nearest(obstacle, &obstacle->from, sheet_place(cloth, slot), cloth->span, cloth->span);
            if (cloth->weight[slot] > 0 && nearest.distance < cloth->span &&
                (nearest.distance < -2 * cloth->span ||
                 straddles(cloth, obstacle, nearest, sheet_slot(cloth, column + 1, row)) ||
                 straddles(cloth, obstacle, nearest, sheet_slot(cloth, column, row + 1)))) {
                return true;
            }
        }
    }
    return false;
}
