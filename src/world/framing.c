#include "world/framing.h"

enum { MOST_STILL_SAMPLES = 240, MOST_FOLLOWED_SAMPLES = 20000, FOLLOW_RADIUS = 8, CLOSE_RADIUS = 2 };

static const Ticks SAMPLE_INTERVAL = TICKS_PER_SECOND / 10;

// In a frame turned like the camera, how far points reach against the four sides of its view, and in depth.
// Each is a maximum over the points, so that those of several times combine by taking maxima.
enum { REACH_RIGHT, REACH_LEFT, REACH_TOP, REACH_BOTTOM, REACH_NEAR, REACH_FAR, REACH_COUNT };

typedef struct Reach {
    double side[REACH_COUNT];
} Reach;

static Ticks sample_interval(Ticks span, Ticks most) {
    return MAX(SAMPLE_INTERVAL, (span + most - 1) / most);
}

static size_t sample_count(Ticks span, Ticks interval) {
    return (size_t)((span + interval - 1) / interval) + 1;
}

// The extent at `time`, and at the ends of actions during the interval that follows, where motion often turns round.
static void add_extent(const Object *object, const Stage *stage, Ticks time, Ticks until, Extent *extent) {
    object->kind->extent(object, stage, time, extent);
    for (size_t i = 0; i < object->def->actions.count; i++) {
        const Ticks end = action_end(&object->def->actions.items[i]);
        if (end > time && end < until) {
            object->kind->extent(object, stage, end, extent);
        }
    }
}

static void sample_extent(const FramingDef *def, Ticks time, Ticks interval, Extent *extent) {
    extent->points.count = 0;
    for (size_t s = 0; s < def->stage_count; s++) {
        for (size_t i = 0; i < def->stages[s]->object_count; i++) {
            const Object *const object = &def->stages[s]->objects[i];
            if (!def->only || def->only == object) {
                add_extent(object, def->stages[s], MIN(time, def->to), MIN(time + interval, def->to), extent);
            }
        }
    }
}

static Reach measure_reach(const Extent *extent, Vec3 origin, Quat orientation, const FramingDef *def) {
    const Vec2 slope = def->slope;
    Reach reach = {{-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < extent->points.count; i++) {
        const Vec3 p = quat_rotate(quat_inverse(orientation), vec3_sub(extent->points.items[i], origin));
        const double sides[] = {
            p.z + p.x / slope.x, p.z - p.x / slope.x, p.z + p.y / def->top_slope, p.z - p.y / slope.y, p.z, -p.z};
        for (int side = 0; side < REACH_COUNT; side++) {
            reach.side[side] = MAX(reach.side[side], sides[side]);
        }
    }
    return reach;
}

static Reach widest_reach(const Reach *reaches, size_t first, size_t end) {
    Reach widest = reaches[first];
    for (size_t i = first + 1; i < end; i++) {
        for (int side = 0; side < REACH_COUNT; side++) {
            widest.side[side] = MAX(widest.side[side], reaches[i].side[side]);
        }
    }
    return widest;
}

// Maxima over a window, then a mean over a window no wider: smooth, and never less than the sample itself.
static void settle_reaches(Reach *reaches, size_t count, const FramingDef *def) {
    const int radius = def->closely ? CLOSE_RADIUS : FOLLOW_RADIUS;
    const Reach whole = widest_reach(reaches, 0, count);
    Reach *const widened = NEW_ARRAY(Reach, count);
    for (size_t i = 0; i < count; i++) {
        widened[i] = widest_reach(reaches, i - MIN(i, (size_t)radius), MIN(i + (size_t)radius + 1, count));
    }
    for (size_t i = 0; i < count; i++) {
        Reach sum = widened[i]; // Adding differences keeps a constant reach exact.
        for (int offset = 1 - radius; offset < radius; offset++) {
            const size_t other = (size_t)maths_clamp((double)i + offset, 0, (double)count - 1);
            const double weight = (double)(radius - abs(offset)) / (radius * radius);
            for (int side = 0; side < REACH_COUNT; side++) {
                sum.side[side] += weight * (widened[other].side[side] - widened[i].side[side]);
            }
        }
        reaches[i] = def->follow && isfinite(sum.side[0]) ? sum : whole;
    }
    free(widened);
}

// Without `turning`, reaches are about the world's origin in the first orientation; with it, about each sample's
// target in its own.
static void sample_reaches(const Framing *framing, const FramingDef *def, bool turning, Reach *reaches) {
    Extent extent = {0};
    for (size_t i = 0; i < framing->aims.count; i++) {
        const Ticks time = def->from + (Ticks)i * framing->interval;
        sample_extent(def, time, framing->interval, &extent);
        reaches[i] = measure_reach(&extent, turning ? framing->aims.items[i].target : (Vec3){0},
                                   def->orientation(def->context, turning ? time : def->from), def);
    }
    free(extent.points.items);
    settle_reaches(reaches, framing->aims.count, def);
}

// Of reaches that were measured in the orientation at `time`.
static Vec3 centre_of(const Reach *reach, const FramingDef *def, Ticks time) {
    const double *const side = reach->side;
    const Vec3 centre = {(side[REACH_RIGHT] - side[REACH_LEFT]) * def->slope.x / 2,
                         (side[REACH_TOP] - side[REACH_BOTTOM]) * def->slope.y / (1 + def->slope.y / def->top_slope),
                         (side[REACH_NEAR] - side[REACH_FAR]) / 2};
    return isfinite(centre.x) ? quat_rotate(def->orientation(def->context, time), centre) : (Vec3){0};
}

void framing_fit(Framing *framing, const FramingDef *def) {
    const Ticks span = def->to - def->from;
    framing->from = def->from;
    framing->interval = sample_interval(span, def->follow ? MOST_FOLLOWED_SAMPLES : MOST_STILL_SAMPLES);
    const size_t count = sample_count(span, framing->interval);
    ARRAY_RESIZE(framing->aims, count);
    Reach *const reaches = NEW_ARRAY(Reach, count);
    sample_reaches(framing, def, false, reaches);
    for (size_t i = 0; i < count; i++) {
        framing->aims.items[i].target = def->target ? *def->target : centre_of(&reaches[i], def, def->from);
    }
    sample_reaches(framing, def, true, reaches);
    if (def->follow && !def->target) {
        // A camera that follows keeps its subject in the middle from whichever side it has turned to.
        for (size_t i = 0; i < count; i++) {
            const Vec3 shift = centre_of(&reaches[i], def, def->from + (Ticks)i * framing->interval);
            framing->aims.items[i].target = vec3_add(framing->aims.items[i].target, shift);
        }
        sample_reaches(framing, def, true, reaches);
    }
    for (size_t i = 0; i < count; i++) {
        const double *const side = reaches[i].side;
        const double distance = MAX(MAX(side[REACH_RIGHT], side[REACH_LEFT]), MAX(side[REACH_TOP], side[REACH_BOTTOM]));
        framing->aims.items[i].distance = distance > 0 ? MAX(distance, 1.1 * side[REACH_NEAR]) : 3;
    }
    free(reaches);
}

Aim framing_aim(const Framing *framing, Ticks time) {
    // A quadratic B-spline through lerps, which keep a still camera exactly still.
    const size_t last = framing->aims.count - 1;
    const double place = maths_clamp((double)(time - framing->from) / (double)framing->interval, 0, (double)last);
    const size_t nearest = (size_t)(place + 0.5);
    const double t = place + 0.5 - (double)nearest;
    const Aim *const aims = framing->aims.items;
    return aim_between(aim_between(aims[nearest - MIN(nearest, 1)], aims[nearest], (1 + t) / 2),
                       aim_between(aims[nearest], aims[MIN(nearest + 1, last)], t / 2), t);
}

void framing_free(Framing *framing) {
    free(framing->aims.items);
}

Box framing_bounds(const Stage *stage, Ticks duration) {
    const FramingDef def = {.stages = &stage, .stage_count = 1, .to = duration};
    const Ticks interval = sample_interval(duration, MOST_STILL_SAMPLES);
    Extent extent = {0};
    Box box = box_empty();
    for (size_t sample = 0; sample < sample_count(duration, interval); sample++) {
        sample_extent(&def, (Ticks)sample * interval, interval, &extent);
        box = box_union(box, extent_bounds(&extent));
    }
    free(extent.points.items);
    return box;
}
