// What an eye sees of each pile of faces that share a plane. One pile is not taken to hide another, so whatever is
// called hidden is so, and some of the rest may be too.
#pragma once

#include "models/fold/step.h"

// Its shapes are in its pile's coordinates.
typedef struct SeenFace {
    size_t face, pile;
    double level; // Its offset toward the eye, in metres.
    Polygon outline;
    const Polygon *pieces; // What nearer faces of the pile leave in view.
    size_t piece_count;
} SeenFace;

typedef struct Sight {
    const Posture *posture;
    const PaperPlane *piles; // `up` is toward the eye.
    const SeenFace *faces;   // Those not wholly hidden: pile by pile, the nearest first.
    size_t face_count;
} Sight;

// `thickness` is a layer's. Unless the paper is `opaque`, nothing is hidden. The arrays go in the arena.
Sight sight_find(Arena *arena, const Posture *posture, Vec3 eye, double thickness, bool opaque);

// Whether any of the face shows within `width` of a corner's edge.
bool sight_shows_edge(const Sight *sight, const SeenFace *seen, size_t corner, double width);

// Whether any of it shows further than `width` from every edge.
bool sight_shows_core(Arena *scratch, const SeenFace *seen, double width);
