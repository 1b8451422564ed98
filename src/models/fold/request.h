// One step of a fold sequence, as it is asked for. Points are places on the unfolded sheet.
#pragma once

#include "base/vector.h"

typedef enum FoldAction {
    FOLD_BEND,   // Turns a flap about a crease.
    FOLD_TUCK,   // Reverses a flap of two halves, inside or outside.
    FOLD_CURVE,  // Rolls a flap up round a cylinder or a cone.
    FOLD_FLIP,   // Turns the whole model over.
    FOLD_UNFOLD, // Takes back the latest step that is still in place, and keeps its creases.
} FoldAction;

enum { FOLD_ALL_LAYERS = -1 };

typedef struct FoldRequest {
    Vec2 pick, to, line[2], apex;
    Vec3 axis;    // A flip's; of unit length.
    double angle; // A bend's, in radians up to pi. 0 turns the flap until it lies flat, or until `pick` meets `to`.
    double lift;  // A curve's pick ends this far from its plane.
    FoldAction action;
    int layers;    // How many to take at the pick, FOLD_ALL_LAYERS, or 0 for as few as can move.
    bool by_line;  // The crease runs through `line`, and `to` is not used.
    bool mountain; // Away from +Z.
    bool outside;  // A tuck's halves go round the flap instead of into it.
    bool conical;  // A curve's rulings meet at `apex`.
} FoldRequest;
