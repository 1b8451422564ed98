// The scripted part of a cloth: the shape that it starts in, and where its pins are at any time.
#pragma once

#include "objects/cloth/settings.h"

typedef struct RigPin {
    uint32_t particle;
    Ticks released; // RIG_NEVER if it never is.
} RigPin;

#define RIG_NEVER INT64_MAX

typedef struct RigPull {
    const Action *action;
    const bool *moves; // For each pin.
} RigPull;

// Empty when zeroed.
typedef struct Rig {
    const Object *object, *carrier;
    Counts grid;
    Vec2 size; // Of the flat sheet in the world, with the scale that it starts with.
    ARRAY(RigPin) pins;
    ARRAY(RigPull) pulls;
    Vec2 *section;      // Each column's own X and Z,
    Vec2 section_shape; // for this gather and wrap.
    ARRAY(ClothPin) held;
    Arena arena;
} Rig;

bool rig_create(Rig *rig, const Object *object, const Stage *stage, Error *error);
void rig_free(Rig *rig);

// Where a particle would be if the whole sheet were held like its pins, and none were pulled.
Vec3 rig_place(Rig *rig, uint32_t particle, Ticks time);

// The same for every particle at time 0.
void rig_place_all(Rig *rig, Vec3 *positions);

// Fills `held` with the pins that are not yet released at `when`, in their places at `time`.
void rig_hold(Rig *rig, Ticks when, Ticks time);
