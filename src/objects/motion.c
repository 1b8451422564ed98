#include "objects/motion.h"

#include "objects/object.h"

// Different actions may drive these at the same time.
typedef enum Channel { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_SCALE, CHANNEL_COUNT } Channel;

static const char *const CHANNEL_NAMES[CHANNEL_COUNT] = {"position", "rotation", "scale"};

struct Motion {
    Pose start;
    MotionLeg *legs; // One for each action, of which some are not used.
    ARRAY(MotionLeg *) channels[CHANNEL_COUNT];
    ARRAY(const MotionLeg *) shown;
};

static double leg_progress(const MotionLeg *leg, Ticks time) {
    const Action *const action = leg->action;
    if (!leg->flows || time <= action->start || time >= action_end(action)) {
        return action_progress(action, time);
    }
    const double x = (double)(time - action->start) / (double)action->length;
    return maths_smoothstep(x) + x * (1 - x) * (leg->slopes[0] * (1 - x) - leg->slopes[1] * x);
}

static Pose leg_pose(const MotionLeg *leg, Ticks time) {
    const double progress = leg_progress(leg, time);
    Pose pose = wire_pose(&leg->wire, progress);
    // Taking whole turns off in degrees makes them end exactly where they began.
    const double degrees = fmod(leg->spin_angle * progress, 360);
    if (degrees != 0) {
        pose.rotation = quat_multiply(quat_about(leg->spin_axis, maths_radians(degrees)), pose.rotation);
    }
    return pose;
}

// The last leg that has begun, or NULL.
static const MotionLeg *leg_at(const Motion *motion, Channel channel, Ticks time) {
    size_t low = 0, high = motion->channels[channel].count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (motion->channels[channel].items[middle]->action->start <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 ? motion->channels[channel].items[low - 1] : NULL;
}

Pose motion_pose(const Motion *motion, Ticks time) {
    Pose poses[CHANNEL_COUNT];
    const MotionLeg *previous = NULL;
    Pose pose = motion->start;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        const MotionLeg *const leg = leg_at(motion, channel, time);
        if (leg != previous) {
            pose = leg ? leg_pose(leg, time) : motion->start;
        }
        poses[channel] = pose;
        previous = leg;
    }
    return (Pose){poses[CHANNEL_POSITION].position, poses[CHANNEL_ROTATION].rotation, poses[CHANNEL_SCALE].scale};
}

static void note_at(const Json *value, const char *text) {
    Error note;
    error_set(&note, STATUS_DONE, "%s", text);
    json_locate(value, &note);
    error_note("%s%s%s", note.place, note.place[0] ? ": " : "", note.message);
}

static bool names_a_whole_turn(const Json *rotation) {
    for (size_t i = 0; rotation && i < rotation->count; i++) {
        const Json *const part = rotation->children[i];
        if (part->type == JSON_NUMBER && fabs(part->number) >= 360) {
            return true;
        }
    }
    return false;
}

static void note_surprises(const MotionLeg *leg) {
    const Json *const source = leg->action->source;
    if (leg->wire.angle < 1e-9 && leg->spin_angle == 0 && names_a_whole_turn(json_get(source, "rotation"))) {
        note_at(json_get(source, "rotation"),
                "a rotation is an orientation, so whole turns do nothing; to turn right round, use a move with "
                "\"spin\": {\"axis\": [0, 1, 0], \"angle\": 360}");
    }
    if (leg->wire.fault == WIRE_EXPLODES) {
        note_at(source, "the target is behind the object, so one biarc would swing far out; it loops round on two "
                        "instead (a biarc leaves and arrives along the object's own +X)");
    } else if (leg->wire.fault == WIRE_CUSP) {
        note_at(source, "one biarc between these poses would turn back on the spot; it loops round on two instead "
                        "(a biarc leaves and arrives along the object's own +X)");
    }
}

// A `set` is a move along a straight path.
static MoveFields fields_of(const Action *action) {
    if (action->verb->moves) {
        return *(const MoveFields *)action->fields;
    }
    const Placement *const placement = action->fields;
    return (MoveFields){.position = placement->position, .rotation = placement->rotation, .scale = placement->scale};
}

static bool claim(Motion *motion, Channel channel, MotionLeg *leg, Error *error) {
    const MotionLeg *const before = leg_at(motion, channel, leg->action->start);
    if (before && action_end(before->action) > leg->action->start) {
        return json_fail(leg->action->source, error,
                         "this and timeline.%zu both change the %s at %g s (a spin or a biarc turns the object too)",
                         before->action->index, CHANNEL_NAMES[channel], ticks_seconds(leg->action->start));
    }
    ARRAY_PUSH(motion->channels[channel], leg);
    return true;
}

static bool add_leg(Motion *motion, const Action *action, MotionLeg *leg, Error *error) {
    const MoveFields fields = fields_of(action);
    const bool spins = action->verb->moves && json_get(action->source, "spin");
    if (spins && vec3_length(fields.spin.axis) == 0) {
        return json_fail(json_nearest(fields.spin.source, "axis"), error, "an axis cannot be zero");
    }
    bool drives[CHANNEL_COUNT];
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        drives[channel] = json_get(action->source, CHANNEL_NAMES[channel]) != NULL;
    }
    const Pose from = motion_pose(motion, action->start);
    const Pose to = {drives[CHANNEL_POSITION] ? fields.position : from.position,
                     drives[CHANNEL_ROTATION] ? fields.rotation : from.rotation,
                     drives[CHANNEL_SCALE] ? fields.scale : from.scale};
    *leg = (MotionLeg){.action = action,
                       .wire = wire_between(fields.wire, from, to),
                       .spin_axis = vec3_unit(fields.spin.axis),
                       .spin_angle = spins ? fields.spin.angle : 0};
    drives[CHANNEL_ROTATION] |= spins || leg->wire.arc_count > 0;
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        if (drives[channel] && !claim(motion, channel, leg, error)) {
            return false;
        }
    }
    if (action->verb->moves && json_get(action->source, "show")) {
        leg->show = &((const MoveFields *)action->fields)->show;
        ARRAY_PUSH(motion->shown, leg);
    }
    note_surprises(leg);
    return true;
}

static void start_flowing(MotionLeg *leg) {
    static const double EASE_SLOPES[][2] = {
        [EASE_SMOOTH] = {0, 0}, [EASE_LINEAR] = {1, 1}, [EASE_IN] = {0, 2}, [EASE_OUT] = {2, 0}};
    if (!leg->flows) {
        leg->flows = true;
        leg->slopes[0] = EASE_SLOPES[leg->action->ease][0];
        leg->slopes[1] = EASE_SLOPES[leg->action->ease][1];
    }
}

// The speed at the key is the harmonic mean of the legs' mean speeds. That keeps both slopes under 2, so the cubic
// between them never runs backwards (Fritsch and Butland).
static void join(MotionLeg *before, MotionLeg *after) {
    const double first = before->wire.length / (double)before->action->length;
    const double second = after->wire.length / (double)after->action->length;
    start_flowing(before);
    start_flowing(after);
    before->slopes[1] = first + second > 0 ? 2 * second / (first + second) : 1;
    after->slopes[0] = 2 - before->slopes[1];
}

// A `through` with no move straight after it has nothing to join, and keeps its ease.
static void join_legs(Motion *motion) {
    for (Channel channel = CHANNEL_COUNT; channel-- > 0;) {
        for (size_t i = 1; i < motion->channels[channel].count; i++) {
            MotionLeg *const before = motion->channels[channel].items[i - 1];
            MotionLeg *const after = motion->channels[channel].items[i];
            if (fields_of(before->action).through && action_end(before->action) == after->action->start &&
                before->action->length > 0 && after->action->length > 0) {
                join(before, after);
            }
        }
    }
}

Motion *motion_create(Pose start, Actions actions, Error *error) {
    Motion *const motion = NEW(Motion);
    motion->start = start;
    motion->legs = NEW_ARRAY(MotionLeg, actions.count);
    for (size_t i = 0; i < actions.count; i++) {
        const Action *const action = &actions.items[i];
        if ((action->verb->moves || action->verb == &VERB_SET) && !add_leg(motion, action, &motion->legs[i], error)) {
            motion_destroy(motion);
            return NULL;
        }
    }
    join_legs(motion);
    return motion;
}

void motion_destroy(Motion *motion) {
    if (!motion) {
        return;
    }
    for (Channel channel = 0; channel < CHANNEL_COUNT; channel++) {
        free(motion->channels[channel].items);
    }
    free(motion->shown.items);
    free(motion->legs);
    free(motion);
}

const MotionLeg *motion_shown_leg(const Motion *motion, size_t index) {
    return index < motion->shown.count ? motion->shown.items[index] : NULL;
}

bool motion_leg_is_visible(const MotionLeg *leg, Ticks time) {
    return leg->show->always || (time >= leg->action->start && time <= action_end(leg->action));
}

Ticks motion_leg_time(const MotionLeg *leg, double share) {
    Ticks early = leg->action->start, late = action_end(leg->action);
    while (early < late && share < 1) {
        const Ticks middle = early + (late - early) / 2;
        if (leg_progress(leg, middle) < share) {
            early = middle + 1;
        } else {
            late = middle;
        }
    }
    return late;
}
