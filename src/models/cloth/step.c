// One step: sheets that could meet form a group, and a group takes its substeps together on one thread.
#include "base/threads.h"
#include "models/cloth/sheet.h"

enum { FEWEST_SUBSTEPS = 12, MOST_SUBSTEPS = 96 };

// One pass leaves a hanging chain of N links, L long, stretched by 0.5 g h^2 N^2 / L. This much of it is allowed,
// which the tethers and the slack threads across it bring to a mean strain of about 0.6%.
static const double ALLOWED_STRETCH = 0.025;

// A sheet yields to the wind, but is also jerked by it; together that is about this share of the broadside load.
static const double WIND_SHARE = 0.33;

// Cloth that hits something moves no further than this in a substep, in spans, or its layers are crushed together.
static const double IMPACT_MOTION = 0.05;

typedef struct Batch {
    Cloth *const *cloths;
    const ClothStep *step;
    double obstacle_travel;
    uint64_t surroundings;
} Batch;

static int whole_rounds(double substeps) {
    return (int)ceil(maths_clamp(substeps, FEWEST_SUBSTEPS, MOST_SUBSTEPS) / SUBSTEPS_PER_ROUND) * SUBSTEPS_PER_ROUND;
}

static int substeps_for_load(const Cloth *cloth, const ClothStep *step) {
    const double blown = 0.6 * cloth->fabric.drag * cloth->wind_speed * cloth->wind_speed / cloth->fabric.density;
    const double load = MAX(vec3_length(step->gravity), 9.81) + WIND_SHARE * MIN(blown, 1000);
    const double links = MAX((cloth->columns - 1) / cloth->cell.x, (cloth->rows - 1) / cloth->cell.y);
    const double for_stretch = sqrt(2 * ALLOWED_STRETCH / (load * links)), for_bending = cloth->bending_substep;
    return whole_rounds(step->seconds / MIN(for_stretch, for_bending));
}

// A change makes a hanging sheet twitch, so the load goes by the strongest wind so far.
static int substeps_needed(const Cloth *cloth, const Batch *batch, bool accompanied) {
    if (cloth->fixed_substeps > 0) {
        return cloth->fixed_substeps;
    }
    const double touching = cloth->touches[0].any ? batch->obstacle_travel : 0;
    const double travel = MAX(cloth->fastest * cloth->substeps, touching);
    const bool hits = cloth->touches[0].any || (accompanied && cloth->runs.count > 0);
    const int for_load = substeps_for_load(cloth, batch->step);
    const int for_impact = whole_rounds(hits && cloth->meets_cloth ? travel / (IMPACT_MOTION * cloth->span) : 0);
    return MAX(for_load, for_impact);
}

static void find_pairs_if_due(Cloth *group) {
    bool due = false;
    for (const Cloth *cloth = group; cloth; cloth = cloth->next) {
        due |= cloth->meets_cloth && cloth->pair_travel + cloth->fastest > LOOK_AHEAD * cloth->span;
    }
    for (Cloth *cloth = group; due && cloth; cloth = cloth->next) {
        tiles_update(cloth);
    }
    for (Cloth *cloth = group; due && cloth; cloth = cloth->next) {
        pairs_find(cloth);
    }
}

// `obstacle_motion` is the furthest that any solid moves in a substep.
static void move_freely(Cloth *cloth, const ClothStep *step, int substep, double obstacle_motion) {
    const double closing = cloth->fastest + obstacle_motion, ahead = LOOK_AHEAD * cloth->span;
    const bool stale = cloth->touches_expire || obstacle_motion > 0 || cloth->touch_travel > TOUCH_DRIFT * cloth->span;
    if ((substep == 0 && stale) || cloth->touch_travel + closing > ahead) {
        touches_find(cloth, step, (double)substep / cloth->substeps, 1.5 * MAX(ahead, closing));
    }
    if (substep % SUBSTEPS_PER_ROUND == 0) {
        air_find_push(cloth, step->gravity);
    }
    weave_advance(cloth);
    cloth->touch_travel += cloth->fastest + obstacle_motion;
    cloth->pair_travel += cloth->fastest;
    pins_move(cloth, (substep + 1.0) / cloth->substeps);
    pins_pull_tethers(cloth);
    weave_constrain(cloth);
}

// Bending is slow enough to be applied in a lump every few substeps, but lumps would make cloth creep over what it
// rests on. In wind, cloth does not rest on cloth.
static int bending_interval(const Cloth *cloth) {
    int interval = cloth->touches[0].any || (cloth->runs.count > 0 && !cloth->windy) ? 1 : SUBSTEPS_PER_ROUND;
    while (interval > 1 && interval * cloth->substep > cloth->bending_substep) {
        interval /= 2;
    }
    return interval;
}

static bool keep_at_rest(Cloth *group, const Batch *batch) {
    bool resting = true;
    for (Cloth *cloth = group; cloth; cloth = cloth->next) {
        resting &= rest_update(cloth, batch->step, batch->surroundings);
    }
    for (Cloth *cloth = group; resting && cloth; cloth = cloth->next) {
        sheet_copy(cloth, cloth->position, cloth->earlier);
    }
    return resting;
}

static void step_group(void *context, size_t index) {
    const Batch *const batch = context;
    Cloth *const group = batch->cloths[index];
    if (group->group != index || keep_at_rest(group, batch)) {
        return;
    }
    int substeps = 0;
    for (const Cloth *cloth = group; cloth; cloth = cloth->next) {
        const int needed = substeps_needed(cloth, batch, group->next != NULL);
        substeps = MAX(substeps, needed);
    }
    bool sound = true;
    for (Cloth *cloth = group; cloth; cloth = cloth->next) {
        sheet_begin_step(cloth, substeps, batch->step->seconds);
        sound &= cloth->sound;
    }
    for (int substep = 0; sound && substep < substeps; substep++) {
        find_pairs_if_due(group);
        for (Cloth *cloth = group; cloth; cloth = cloth->next) {
            move_freely(cloth, batch->step, substep, batch->obstacle_travel / substeps);
        }
        for (Cloth *cloth = group; cloth; cloth = cloth->next) {
            pairs_resolve(cloth);
        }
        // Solids have the last word, since it is they that are seen to be passed through.
        for (Cloth *cloth = group; cloth; cloth = cloth->next) {
            touches_resolve(cloth);
            if ((substep + 1) % bending_interval(cloth) == 0 || substep + 1 == substeps) {
                weave_finish(cloth);
            }
            sound &= cloth->sound;
        }
    }
}

// With room for the sheet to double its speed within the step.
static Box reach_in_step(Cloth *cloth) {
    tiles_update(cloth);
    const double margin = cloth->span + 2 * cloth->fastest * cloth->substeps;
    return box_grown(box_moved(cloth->tile_tree.nodes[0].box, cloth->origin), margin);
}

static void join_groups(Cloth *const *cloths, size_t count, size_t first, size_t second) {
    for (size_t i = 0; i < count; i++) {
        cloths[i]->group = cloths[i]->group == MAX(first, second) ? MIN(first, second) : cloths[i]->group;
    }
}

static void form_groups(Cloth *const *cloths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        Cloth *const cloth = cloths[i];
        cloth->group = i;
        cloth->reach = cloth->meets_cloth && count > 1 ? reach_in_step(cloth) : box_empty();
        for (size_t j = 0; j < i; j++) {
            if (cloths[j]->group != cloth->group && box_meets(cloths[j]->reach, cloth->reach)) {
                join_groups(cloths, i + 1, cloths[j]->group, cloth->group);
            }
        }
    }
    for (size_t i = 0; i < count; i++) {
        Cloth *next = NULL;
        for (size_t j = i + 1; j < count && !next; j++) {
            next = cloths[j]->group == cloths[i]->group ? cloths[j] : NULL;
        }
        // A changed link makes the whole group search again, so no list names a sheet of another group.
        if (next != cloths[i]->next || cloths[i]->substeps == 0) {
            cloths[i]->pair_travel = INFINITY;
        }
        cloths[i]->next = next;
    }
}

void cloth_step(Cloth *const *cloths, size_t count, const ClothStep *step) {
    Batch batch = {.cloths = cloths, .step = step, .surroundings = rest_surroundings(step)};
    for (size_t i = 0; i < step->obstacle_count; i++) {
        const double travel = obstacle_travel(&step->obstacles[i]);
        batch.obstacle_travel = MAX(batch.obstacle_travel, travel);
    }
    form_groups(cloths, count);
    threads_for_each(count, step_group, &batch);
}
