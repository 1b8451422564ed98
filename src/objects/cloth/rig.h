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
    size_t particles;
    Vec2 size; // Of the flat sheet in the world, with the scale that it starts with.
    ARRAY(RigPin) pins;
    ARRAY(RigPull) pulls;
    Ticks time;
    Pose own, carrier_start, carrier_now;
    Vec2 *section;      // Each column's own X and Z,
    Vec2 section_shape; // for this gather and wrap.
    ARRAY(ClothPin) held;
    Arena arena;
} Rig;

bool rig_create(Rig *rig, const Object *object, const Stage *stage, Error *error);
void rig_free(Rig *rig);

// Exact for a given grid. The usual one may differ a little once the sheet is scaled.
size_t rig_particle_count(const ClothSettings *settings);

// Sets the time for the two functions below. Before time 0, everything is as it is at 0.
void rig_pose(Rig *rig, Ticks time);

// Where a particle would be if the whole sheet were held like its pins, and none were pulled.
Vec3 rig_place(const Rig *rig, uint32_t particle);

// Fills `held` with the places of the pins that are not yet released at `when`.
void rig_hold(Rig *rig, Ticks when);

// Between two particles on the flat sheet.
double rig_flat_distance(const Rig *rig, uint32_t first, uint32_t second);
