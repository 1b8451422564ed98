#include "world/camera.h"

#include "world/camera_fields.h"
#include "world/framing.h"

#include <string.h>

struct CameraRig {
    const ObjectDef *def;
    const CameraSettings *settings;
    ARRAY(const Stage *) stages; // Its own first.
    Ticks duration;
    double headroom;
    const Action *first_move, *first_turn, *first_target, *first_fov; // The first to give each, or NULL.
    size_t *next_move; // For each action, the index of the next that gives a position, or their count.
    // The rest is fitted to one aspect.
    double aspect;
    Quat side; // The orientation before any action.
    Framing framing;
    Motion *motion;
    Aim *zooms; // For each action that zooms to an object; the target is relative to that object's origin.
};

static bool gives(const Action *action, const char *field) {
    const bool spins = strcmp(field, "rotation") == 0 && json_get(action->source, "spin");
    return (action->verb == &VERB_SET || action->verb->moves) && (spins || json_get(action->source, field));
}

static const Action *first_giving(const CameraRig *rig, const char *field) {
    for (size_t i = 0; i < rig->def->actions.count; i++) {
        if (gives(&rig->def->actions.items[i], field)) {
            return &rig->def->actions.items[i];
        }
    }
    return NULL;
}

static const Object *zoom_object(const CameraRig *rig, const Action *action) {
    const Stage *const stage = rig->stages.items[0];
    const char *const id = action->verb == &VERB_ZOOM ? ((const ZoomFields *)action->fields)->to : NULL;
    const ObjectDef *const def = id ? scene_find_object(stage->scene, id) : NULL;
    return def ? &stage->objects[def - stage->scene->objects] : NULL;
}

static Vec3 back_of(Quat orientation) {
    return quat_rotate(orientation, (Vec3){0, 0, 1});
}

// How much of an orbit or zoom still counts: a later move to a position ends exactly there.
static double share_left(const CameraRig *rig, const Action *action, Ticks time) {
    const Actions all = rig->def->actions;
    double share = 1;
    for (size_t i = rig->next_move[action - all.items]; i < all.count && all.items[i].start <= time && share > 0;
         i = rig->next_move[i]) {
        if (all.items[i].start >= action_end(action)) {
            share *= 1 - action_progress(&all.items[i], time);
        }
    }
    return share;
}

static Quat orbited(const CameraRig *rig, Quat orientation, Ticks time) {
    double angle = 0, rise = 0;
    for (size_t i = 0; i < rig->def->actions.count; i++) {
        const Action *const action = &rig->def->actions.items[i];
        if (action->verb == &VERB_ORBIT && action->start <= time) {
            const OrbitFields *const orbit = action->fields;
            const double progress = action_progress(action, time), share = share_left(rig, action, time);
            // With `rise` alone, the default whole turn is not meant.
            const bool turns = json_get(action->source, "angle") || !json_get(action->source, "rise");
            angle += turns ? remainder(orbit->angle * progress, 360) * share : 0;
            rise += orbit->rise * progress * share;
        }
    }
    const Quat raised = quat_multiply(orientation, quat_about((Vec3){1, 0, 0}, -maths_radians(rise)));
    return quat_multiply(quat_about((Vec3){0, 1, 0}, maths_radians(angle)), raised);
}

static Quat framing_orientation(const void *rig, Ticks time) {
    return orbited(rig, ((const CameraRig *)rig)->side, time);
}

static Vec3 best_side(const Stage *stage) {
    Vec3 sum = {0};
    bool has_floor = false;
    for (size_t i = 0; i < stage->object_count; i++) {
        const Object *const object = &stage->objects[i];
        Extent extent = {0};
        object->kind->extent(object, stage, 0, &extent);
        has_floor |= extent.points.count == 0;
        sum = extent.points.count ? vec3_add(sum, vec3_unit(object->viewpoint)) : sum;
        free(extent.points.items);
    }
    Vec3 side = vec3_length(sum) > 0.1 ? vec3_unit(sum) : (Vec3){0, 0, 1};
    side.y = has_floor ? MAX(side.y, 0.25) : side.y;
    return side;
}

static Quat first_orientation(const CameraRig *rig) {
    const CameraSettings *const settings = rig->settings;
    if (json_get(rig->def->source, "rotation")) {
        return settings->placement.rotation;
    }
    if (json_get(rig->def->source, "position")) {
        const Vec3 middle = box_centre(framing_bounds(rig->stages.items[0], rig->duration));
        const bool aimed = json_get(rig->def->source, "target") || !isfinite(middle.x);
        return quat_looking_from(vec3_sub(settings->placement.position, aimed ? settings->target : middle));
    }
    return quat_looking_from(vec3_length(settings->from) > 0 ? settings->from : best_side(rig->stages.items[0]));
}

// In radians. A camera that places itself takes the lens that all its objects ask for, unless it is given one.
static double field_of_view(const CameraRig *rig, const CameraSettings *settings) {
    const Stage *const stage = rig->stages.items[0];
    bool asked = stage->object_count > 0 && !json_get(rig->def->source, "fov") &&
                 !json_get(rig->def->source, "position") && !rig->first_fov && !rig->first_move;
    for (size_t i = 0; asked && i < stage->object_count; i++) {
        asked = stage->objects[i].fov > 0 && stage->objects[i].fov == stage->objects[0].fov;
    }
    return maths_radians(asked ? stage->objects[0].fov : settings->fov);
}

static FramingDef framing_def(const CameraRig *rig) {
    const double half = field_of_view(rig, rig->settings) / 2;
    const double slope = maths_sin(half) / maths_cos(half) * (1 - 2 * rig->settings->margin);
    const Stage *const stage = rig->stages.items[0];
    bool follow = false, closely = true;
    for (size_t i = 0; i < stage->object_count; i++) {
        follow |= stage->objects[i].followed;
        closely &= stage->objects[i].glides || !stage->objects[i].followed;
    }
    return (FramingDef){.stages = rig->stages.items,
                        .stage_count = rig->stages.count,
                        .to = rig->duration,
                        .follow = follow,
                        .closely = closely,
                        .slope = {slope * rig->aspect, slope},
                        .top_slope = slope - 2 * rig->headroom * maths_sin(half) / maths_cos(half),
                        .target = json_get(rig->def->source, "target") ? &rig->settings->target : NULL,
                        .orientation = framing_orientation,
                        .context = rig};
}

static void fit_zooms(CameraRig *rig) {
    Framing close = {0};
    for (size_t i = 0; i < rig->def->actions.count; i++) {
        const Action *const action = &rig->def->actions.items[i];
        FramingDef def = framing_def(rig);
        def.only = zoom_object(rig, action);
        def.from = def.to = action_end(action);
        def.target = NULL;
        if (def.only) {
            framing_fit(&close, &def);
            const Aim aim = framing_aim(&close, def.to);
            rig->zooms[i] = (Aim){vec3_sub(aim.target, motion_pose(def.only->motion, def.to).position), aim.distance};
        }
    }
    framing_free(&close);
}

static Vec3 framed_position(const CameraRig *rig, Ticks time) {
    const Aim aim = framing_aim(&rig->framing, time);
    return json_get(rig->def->source, "position") ? rig->settings->placement.position
                                                  : vec3_add_scaled(aim.target, back_of(rig->side), aim.distance);
}

static bool fit(CameraRig *rig, double aspect, Error *error) {
    rig->aspect = aspect;
    rig->side = first_orientation(rig);
    const FramingDef def = framing_def(rig);
    framing_fit(&rig->framing, &def);
    fit_zooms(rig);
    const Action *const first_move = rig->first_move;
    const Pose start = {framed_position(rig, first_move ? first_move->start : 0), rig->side, {1, 1, 1}};
    motion_destroy(rig->motion);
    rig->motion = motion_create(start, rig->def->actions, error);
    return rig->motion;
}

static bool check_actions(const CameraRig *rig, Error *error) {
    for (size_t i = 0; i < rig->def->actions.count; i++) {
        const Action *const action = &rig->def->actions.items[i];
        const Json *const id = action->verb == &VERB_ZOOM ? json_get(action->source, "to") : NULL;
        if (id && !zoom_object(rig, action)) {
            return json_fail(id, error, "there is no object \"%s\"", id->string);
        }
        if (gives(action, "scale")) {
            return json_fail(json_get(action->source, "scale"), error,
                             "a camera has no scale; use \"zoom\" or \"fov\"");
        }
    }
    return true;
}

static size_t *find_next_moves(Actions actions) {
    size_t *const next_move = NEW_ARRAY(size_t, actions.count);
    for (size_t i = actions.count, next = i; i--;) {
        next_move[i] = next;
        next = gives(&actions.items[i], "position") ? i : next;
    }
    return next_move;
}

CameraRig *camera_create(const Stage *stage, Ticks duration, Error *error) {
    const ObjectDef *const def = &stage->scene->camera;
    CameraRig *const rig = NEW(CameraRig);
    *rig = (CameraRig){.def = def, .settings = def->settings, .zooms = NEW_ARRAY(Aim, def->actions.count)};
    rig->first_move = first_giving(rig, "position");
    rig->first_turn = first_giving(rig, "rotation");
    rig->first_target = first_giving(rig, "target");
    rig->first_fov = first_giving(rig, "fov");
    rig->next_move = find_next_moves(def->actions);
    camera_include(rig, stage, duration);
    const Json *const position = json_get(def->source, "position");
    bool valid = check_actions(rig, error);
    if (valid && position && json_get(def->source, "target") &&
        vec3_distance(rig->settings->placement.position, rig->settings->target) == 0) {
        valid = json_fail(position, error, "the camera stands on its own target");
    }
    // Its moves can be checked only from where it starts.
    if (valid && def->actions.count > 0) {
        valid = fit(rig, (double)stage->scene->size.x / stage->scene->size.y, error);
    }
    if (!valid) {
        camera_destroy(rig);
        return NULL;
    }
    return rig;
}

void camera_destroy(CameraRig *rig) {
    if (rig) {
        motion_destroy(rig->motion);
        framing_free(&rig->framing);
        free(rig->stages.items);
        free(rig->zooms);
        free(rig->next_move);
        free(rig);
    }
}

void camera_include(CameraRig *rig, const Stage *stage, Ticks duration) {
    ARRAY_PUSH(rig->stages, stage);
    rig->duration = MAX(rig->duration, duration);
    rig->aspect = 0;
}

void camera_leave_headroom(CameraRig *rig, double share) {
    if (share > rig->settings->margin && rig->settings->margin >= 0) {
        rig->headroom = MIN(share, MAX(0.4, rig->settings->margin)) - rig->settings->margin;
        rig->aspect = 0;
    }
}

static Vec3 target_at(const CameraRig *rig, const CameraSettings *now, Ticks time) {
    if (json_get(rig->def->source, "target")) {
        return now->target;
    }
    // The first `set` is tweened from zero; this makes it leave from the automatic target instead.
    const Action *const first = rig->first_target;
    const double automatic = first ? 1 - action_progress(first, time) : 1;
    return vec3_add_scaled(now->target, framing_aim(&rig->framing, time).target, automatic);
}

static Aim zoomed(const CameraRig *rig, Aim own, Ticks time) {
    Aim aim = own;
    for (size_t i = 0; i < rig->def->actions.count; i++) {
        const Action *const action = &rig->def->actions.items[i];
        if (action->verb == &VERB_ZOOM && action->start <= time) {
            const Object *const object = zoom_object(rig, action);
            Aim goal = object ? rig->zooms[i] : own;
            goal.target = object ? vec3_add(goal.target, motion_pose(object->motion, time).position) : goal.target;
            goal.distance /= ((const ZoomFields *)action->fields)->factor;
            aim = aim_between(aim, goal, action_progress(action, time) * share_left(rig, action, time));
        }
    }
    return aim;
}

static Vec3 position_at(const CameraRig *rig, Ticks time) {
    const Action *const first_move = rig->first_move;
    return first_move && time >= first_move->start ? motion_pose(rig->motion, time).position
                                                   : framed_position(rig, time);
}

static Quat looking_at(const CameraRig *rig, Ticks time) {
    CameraSettings settings;
    scene_settings_at(rig->def, time, &settings);
    return quat_looking_from(vec3_sub(position_at(rig, time), target_at(rig, &settings, time)));
}

bool camera_at(CameraRig *rig, double aspect, Ticks time, Camera *camera, Error *error) {
    if (rig->aspect != aspect && !fit(rig, aspect, error)) {
        return false;
    }
    CameraSettings now;
    scene_settings_at(rig->def, time, &now);
    const Pose moved = motion_pose(rig->motion, time);
    const Vec3 position = position_at(rig, time);
    const Vec3 target = target_at(rig, &now, time);
    const Aim aim = zoomed(rig, (Aim){target, vec3_distance(position, target)}, time);
    const Quat looking = quat_looking_from(vec3_sub(position, target));

    // The first action that gives a rotation takes over from looking at the target.
    const Action *const first_turn = rig->first_turn;
    const double turned = json_get(rig->def->source, "rotation") ? 1
                          : first_turn                           ? action_progress(first_turn, time)
                                                                 : 0;
    const Quat left = first_turn ? looking_at(rig, first_turn->start) : looking;
    const Quat drift = quat_slerp(quat_multiply(left, quat_inverse(rig->side)), QUAT_IDENTITY, turned);
    const Quat orientation = turned > 0 ? quat_multiply(drift, moved.rotation) : looking;

    const Quat around = orbited(rig, looking, time);
    camera->position = vec3_add_scaled(aim.target, back_of(around), aim.distance);
    camera->rotation = turned > 0 ? quat_multiply(quat_multiply(around, quat_inverse(looking)), orientation) : around;
    camera->fov = field_of_view(rig, &now);
    return true;
}
