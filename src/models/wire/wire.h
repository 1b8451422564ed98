// A path from one pose to another: straight, a screw, or a biarc. Scale blends linearly along all three.
#pragma once

#include "base/pose.h"

typedef enum WireKind { WIRE_TRANSLATION, WIRE_SCREW, WIRE_BIARC } WireKind;

// Why a biarc between two poses is unusable. The wire then takes two biarcs, through a point to one side.
typedef enum WireFault {
    WIRE_SOUND,
    WIRE_EXPLODES, // It is more than WIRE_LONGEST times as long as the distance between the poses.
    WIRE_CUSP,     // It turns back on the spot.
} WireFault;

enum { WIRE_LONGEST = 10, WIRE_MOST_ARCS = 4 };

// Part of a circle, or a straight piece when `angle` is 0.
typedef struct WireArc {
    Vec3 start, tangent;
    Vec3 axis; // What it turns about, by `angle`.
    double angle, length;
} WireArc;

// A plain value.
typedef struct Wire {
    WireKind kind;
    Pose from, to;
    double length; // Of the origin's path.
    Vec3 axis;     // With `angle`, the short turn between the orientations. Zero when they are the same.
    double angle;
    int arc_count; // 0 for a biarc that turns in place, and for the other kinds.
    WireArc arcs[WIRE_MOST_ARCS];
    double twist; // What is left to turn about +X after following the arcs.
    WireFault fault;
} Wire;

// A half turn goes about the axis whose first non-zero component is positive. A biarc leaves and arrives along each
// pose's +X.
Wire wire_between(WireKind kind, Pose from, Pose to);

// The origin moves at constant speed as t goes from 0 to 1. Exact at both ends, and clamped to them.
Pose wire_pose(const Wire *wire, double t);

// The point of a screw's axis that is level with `from`. False when the screw hardly turns, so that its axis is remote.
bool wire_screw_centre(const Wire *wire, Vec3 *centre);
