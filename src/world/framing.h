// Where a camera must stand to see the whole motion, worked out from the objects' extents.
#pragma once

#include "objects/object.h"

// A point to look at, and how far from it to stand.
typedef struct Aim {
    Vec3 target;
    double distance;
} Aim;

static inline Aim aim_between(Aim a, Aim b, double t) {
    return (Aim){vec3_lerp(a.target, b.target, t), maths_lerp(a.distance, b.distance, t)};
}

typedef struct FramingDef {
    const Stage *const *stages;
    size_t stage_count;
    const Object *only; // Frames this object alone. May be NULL.
    Ticks from, to;
    bool follow;        // Keeps up with the objects instead of holding the whole span in view.
    bool closely;       // Looks only a moment ahead and behind while it does.
    Vec2 slope;         // The tangents of half the field of view, across and up, less the margin.
    double top_slope;   // Stands for slope.y above the middle, where there may be a title.
    const Vec3 *target; // May be NULL.
    // The camera's orientation at a time.
    Quat (*orientation)(const void *context, Ticks time);
    const void *context;
} FramingDef;

// Empty when zeroed.
typedef struct Framing {
    ARRAY(Aim) aims; // At equal intervals.
    Ticks from, interval;
} Framing;

void framing_fit(Framing *framing, const FramingDef *def);
Aim framing_aim(const Framing *framing, Ticks time);
void framing_free(Framing *framing);

// The box round a stage's objects from time 0 to `duration`. Empty when they have no extent.
Box framing_bounds(const Stage *stage, Ticks duration);
