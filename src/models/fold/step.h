// A planned step: the paper before and after it, and the motion between, as a function of progress from 0 to 1.
#pragma once

#include "base/pose.h"
#include "models/fold/flex.h"

enum { STEP_MOST_HINGES = 96 };

// A line of the paper as it lies before the step, and how far what is beyond it turns.
typedef struct Hinge {
    Vec3 point, axis;
    double angle;
} Hinge;

// What a diagram would show of the step.
typedef struct Guide {
    bool creases, mountain;
    Vec3 crease[2];
    Vec3 from, to; // The arrow.
} Guide;

typedef struct FoldStep {
    FoldAction action; // For an unfolding, that of the step which it takes back.
    bool backward;     // It is an unfolding: the motion below runs from its end to its start.
    Paper start;       // Already cut along the new creases, with what the step does to each face.
    Paper result;
    Hinge hinges[STEP_MOST_HINGES]; // Each carries the later ones.
    size_t hinge_count;
    Vec3 pivot;   // In layers: how far off its exact line the hinge is drawn, so that layers wrap round each other.
    Flex flex;    // A tuck moves by this, and not by its hinge.
    Paper flexed; // A tuck's start, cut further along the lines where faces give.
    Guide guide;
} FoldStep;

// The paper at one instant. Its vertices are shared between faces, so it cannot tear.
typedef struct Posture {
    const Paper *paper; // For what does not move: its faces, edges and sheet coordinates.
    Vec3 *places;       // Of each vertex.
    Vec3 *normals;      // Of each face.
    double *offsets;    // Of each face.
    double fresh;       // 0 to 1: how far the creases of the paper's latest step have been made.
} Posture;

INLINE Hinge hinge_on(HalfSpace half, Vec3 toward, double angle) {
    return (Hinge){half.point, vec3_cross(half.normal, toward), angle};
}

// Fills the hinge count + 1 placements of the step's parts.
void step_poses(const FoldStep *step, double progress, Pose *poses);

// Sets the result to the start with every part moved to its end; the layers are left to the caller. An error when parts
// that share a vertex would leave it in different places.
bool step_move(FoldStep *step, Error *error);

// Sets the start's `rise`s from the result's offsets.
void step_finish(FoldStep *step);

void step_free(FoldStep *step);

// The arrays of both go in the arena.
Posture posture_at_rest(Arena *arena, const Paper *paper);
Posture posture_in_step(Arena *arena, const FoldStep *step, double progress);
