#include "objects/cloth/rig.h"

#include "base/suggest.h"

#include <string.h>

enum { USUAL_CELLS_A_SIDE = 49, PARTICLES_A_PLEAT = 10 };

static Counts usual_grid(Vec2 size) {
    const double ratio = sqrt(size.x / size.y), most = CLOTH_MOST_PARTICLES_A_SIDE - 1;
    return (Counts){1 + (int)maths_clamp(round(USUAL_CELLS_A_SIDE * ratio), 1, most),
                    1 + (int)maths_clamp(round(USUAL_CELLS_A_SIDE / ratio), 1, most)};
}

size_t rig_particle_count(const ClothSettings *settings) {
    const Counts grid = settings->grid.x ? settings->grid : usual_grid(settings->size);
    return (size_t)grid.x * (size_t)grid.y;
}

static bool find_carrier(Rig *rig, const ClothSettings *settings, const Stage *stage, Error *error) {
    Suggestion suggestion = {.word = settings->follow};
    for (const Object *other = stage->objects; other < stage->objects + stage->object_count; other++) {
        if (other != rig->object) {
            rig->carrier = strcmp(other->def->id, settings->follow) == 0 ? other : rig->carrier;
            suggestion_offer(&suggestion, other->def->id);
        }
    }
    const Json *const source = json_nearest(settings->placement.source, "follow");
    if (!rig->carrier) {
        return json_fail(source, error, "no other object is called \"%s\"%s", settings->follow,
                         suggestion_text(&suggestion));
    }
    return rig->pins.count > 0 || json_fail(source, error, "only pins can follow an object; add \"pin\": \"top\"");
}

// `chosen` has room for every particle.
static bool add_action(Rig *rig, const Action *action, bool *chosen, Error *error) {
    const PinAction *const fields = action->fields;
    memset(chosen, !json_get(action->source, "pin"), rig->particles);
    cloth_choose_pins(action->source, &fields->pin, rig->grid, chosen);
    bool *const moves = ARENA_NEW(&rig->arena, bool, rig->pins.count);
    bool any = false;
    for (size_t i = 0; i < rig->pins.count; i++) {
        RigPin *const pin = &rig->pins.items[i];
        moves[i] = chosen[pin->particle] && pin->released > action->start;
        any = any || moves[i];
        pin->released = moves[i] && action->verb == &VERB_RELEASE ? action->start : pin->released;
    }
    if (action->verb == &VERB_PULL) {
        ARRAY_PUSH(rig->pulls, (RigPull){action, moves});
    }
    return any || json_fail(json_nearest(action->source, "pin"), error, "\"%s\" has no pin there to %s at %g s",
                            rig->object->def->id, action->verb->name, ticks_seconds(action->start));
}

static bool find_pins(Rig *rig, const ClothSettings *settings, Error *error) {
    bool *const chosen = ARENA_NEW(&rig->arena, bool, rig->particles);
    cloth_choose_pins(settings->placement.source, &settings->pin, rig->grid, chosen);
    for (uint32_t particle = 0; particle < rig->particles; particle++) {
        if (chosen[particle]) {
            ARRAY_PUSH(rig->pins, (RigPin){particle, RIG_NEVER});
        }
    }
    const Actions actions = rig->object->def->actions;
    for (size_t i = 0; i < actions.count; i++) {
        const Action *const action = &actions.items[i];
        if ((action->verb == &VERB_PULL || action->verb == &VERB_RELEASE) && !add_action(rig, action, chosen, error)) {
            return false;
        }
    }
    return true;
}

bool rig_create(Rig *rig, const Object *object, const Stage *stage, Error *error) {
    const ClothSettings *const settings = object->def->settings;
    const Json *const source = settings->placement.source;
    const Vec3 scale = motion_pose(object->motion, 0).scale;
    rig->object = object;
    rig->size = (Vec2){settings->size.x * scale.x, settings->size.y * scale.y};
    if (MIN(rig->size.x, rig->size.y) < 0.01 || MAX(rig->size.x, rig->size.y) > 1000) {
        return json_fail(json_nearest(source, "scale"), error,
                         "this makes it %g by %g m; a side is from 0.01 to 1000 m", rig->size.x, rig->size.y);
    }
    rig->grid = settings->grid.x ? settings->grid : usual_grid(rig->size);
    rig->particles = (size_t)rig->grid.x * (size_t)rig->grid.y;
    if (settings->pleats * 4 > rig->grid.x) {
        return json_fail(json_nearest(source, "pleats"), error, "%d pleats need a grid at least %d across; it is %d",
                         settings->pleats, settings->pleats * 4, rig->grid.x);
    }
    rig->section = ARENA_NEW(&rig->arena, Vec2, (size_t)rig->grid.x);
    rig->section_shape = (Vec2){-1, 0};
    return find_pins(rig, settings, error) && (!settings->follow || find_carrier(rig, settings, stage, error));
}

void rig_free(Rig *rig) {
    free(rig->pins.items);
    free(rig->pulls.items);
    free(rig->held.items);
    arena_free(&rig->arena);
}

// Builds the section from equal steps whose heading swings from side to side, so that no thread is stretched. The
// pleats are slightly uneven, as real ones are.
static void trace_section(Rig *rig, const ClothSettings *settings, double swing, double wrap) {
    const int cells = rig->grid.x - 1, usual = MAX((cells + PARTICLES_A_PLEAT / 2) / PARTICLES_A_PLEAT, 1);
    const int pleats = settings->pleats ? settings->pleats : usual;
    const double step = rig->size.x / cells;
    rig->section[0] = (Vec2){0, 0};
    for (int cell = 0; cell < cells; cell++) {
        const double u = (cell + 0.5) / cells,
                     turns = pleats * u + 0.12 * maths_sin(PI * u) * maths_sin(2.3 * pleats * u);
        const double heading = swing * maths_cos(2 * PI * turns) + wrap * (0.5 - u);
        rig->section[cell + 1] =
            vec2_add(rig->section[cell], (Vec2){step * maths_cos(heading), step * maths_sin(heading)});
    }
}

static void shape_section(Rig *rig, const ClothSettings *settings) {
    const int last = rig->grid.x - 1;
    double low = 0, high = 2.4; // Where a wave's width has shrunk to nothing.
    for (int i = 0; settings->gather > 0 && i < 30; i++) {
        const double swing = (low + high) / 2;
        trace_section(rig, settings, swing, 0);
        *(rig->section[last].x > (1 - settings->gather) * rig->size.x ? &low : &high) = swing;
    }
    trace_section(rig, settings, low, maths_radians(settings->wrap));
    // The rail runs through the middle of the pleats, and the middle of a collar stays where it was.
    const Vec2 end = rig->section[last];
    const double spare = rig->size.x - end.x;
    const double left = settings->gather_to == SIDE_LEFT ? 0 : settings->gather_to == SIDE_RIGHT ? spare : spare / 2;
    const double wrap = maths_radians(settings->wrap), width = (1 - settings->gather) * rig->size.x;
    const double back = wrap == 0 ? 0 : width / wrap * (1 - maths_cos(wrap / 2));
    for (int column = 0; column <= last; column++) {
        const Vec2 shift = {left - rig->size.x / 2, -back - end.y / 2};
        rig->section[column] = vec2_add(rig->section[column], shift);
    }
}

void rig_pose(Rig *rig, Ticks time) {
    rig->time = MAX(time, 0);
    ClothSettings settings;
    scene_settings_at(rig->object->def, rig->time, &settings);
    if (settings.gather != rig->section_shape.x || settings.wrap != rig->section_shape.y) {
        shape_section(rig, &settings);
        rig->section_shape = (Vec2){settings.gather, settings.wrap};
    }
    rig->own = motion_pose(rig->object->motion, rig->time);
    rig->own.scale = vec3_div(rig->own.scale, motion_pose(rig->object->motion, 0).scale);
    if (rig->carrier) {
        rig->carrier_start = motion_pose(rig->carrier->motion, 0);
        rig->carrier_now = motion_pose(rig->carrier->motion, rig->time);
    }
}

Vec3 rig_place(const Rig *rig, uint32_t particle) {
    const int row = (int)particle / rig->grid.x;
    const Vec2 across = rig->section[(int)particle % rig->grid.x];
    const Vec3 place =
        pose_apply(rig->own, (Vec3){across.x, (row / (rig->grid.y - 1.0) - 0.5) * rig->size.y, across.y});
    return rig->carrier ? pose_apply(rig->carrier_now, pose_undo(rig->carrier_start, place)) : place;
}

void rig_hold(Rig *rig, Ticks when) {
    rig->held.count = 0;
    for (size_t i = 0; i < rig->pins.count; i++) {
        const RigPin pin = rig->pins.items[i];
        if (pin.released <= when) {
            continue;
        }
        Vec3 place = rig_place(rig, pin.particle);
        for (const RigPull *pull = rig->pulls.items; pull && pull < rig->pulls.items + rig->pulls.count; pull++) {
            const Vec3 by = ((const PinAction *)pull->action->fields)->by;
            place = vec3_add_scaled(place, by, pull->moves[i] ? action_progress(pull->action, rig->time) : 0);
        }
        ARRAY_PUSH(rig->held, (ClothPin){pin.particle, place});
    }
}

static Vec2 flat_place(const Rig *rig, uint32_t particle) {
    const int column = (int)particle % rig->grid.x, row = (int)particle / rig->grid.x;
    return (Vec2){column * rig->size.x / (rig->grid.x - 1), row * rig->size.y / (rig->grid.y - 1)};
}

double rig_flat_distance(const Rig *rig, uint32_t first, uint32_t second) {
    return vec2_distance(flat_place(rig, first), flat_place(rig, second));
}
