// Where an object is at any time: its `position`, `rotation` and `scale`, and the actions that change them.
#pragma once

#include "draw/draw_list.h"
#include "models/wire/wire.h"
#include "scene/scene.h"

typedef struct Spin {
    const Json *source;
    Vec3 axis;
    double angle; // Degrees.
} Spin;

// What is drawn to explain a wire.
typedef struct WireShow {
    const Json *source;
    bool wire, guides, axes;
    int ghosts;
    bool always;
    Color color;
    double width;
} WireShow;

typedef struct MoveFields {
    const Json *source;
    Vec3 position;
    Quat rotation;
    Vec3 scale;
    WireKind wire;
    Spin spin;
    bool through;
    WireShow show;
} MoveFields;

extern const FieldTable MOVE_TABLE;
extern const Verb VERB_MOVE;

// One action's share of a motion.
typedef struct MotionLeg {
    const Action *action;
    Wire wire;
    Vec3 spin_axis;
    double spin_angle;
    bool flows;           // It joins a neighbour without stopping, so `slopes` replace the action's ease.
    double slopes[2];     // Of the progress at its start and end.
    const WireShow *show; // NULL when nothing is to be shown.
} MotionLeg;

typedef struct Motion Motion;

// Follows those of the actions that are a `set` of position, rotation or scale, or whose verb `moves`.
Motion *motion_create(Pose start, Actions actions, Error *error);
void motion_destroy(Motion *motion);

// A function of time alone, defined before 0 and after the end too. Thread-safe.
Pose motion_pose(const Motion *motion, Ticks time);

// The legs that have something to show, in order. NULL past the last.
const MotionLeg *motion_shown_leg(const Motion *motion, size_t index);

// Whether what a shown leg asks for is drawn at `time`.
bool motion_leg_is_visible(const MotionLeg *leg, Ticks time);

// When the leg has covered `share` (0 to 1) of its wire.
Ticks motion_leg_time(const MotionLeg *leg, double share);

// Adds the lines that the actions ask for to explain their wires. `size` is the object's, in metres.
void motion_draw(const Motion *motion, Ticks time, double size, DrawList *list);
