// The search for the faces that a step moves.
#pragma once

#include "models/fold/aim.h"

// Starts from the faces that hold the pick and adds, until there are no more, those that are joined to a moving part by
// an edge that is off the crease, and those that a moving part would push. It sets `chosen` on the faces of the picked
// plane, whose parts beyond the crease move, and `part` 1 on faces of other planes, which are carried whole.
bool reach_choose(Paper *paper, const FoldRequest *request, const Aim *aim, Error *error);

// Cuts the chosen faces, and leaves only the pieces beyond the cut chosen, with their `part` raised by one.
bool reach_cut(Paper *paper, HalfSpace half, EdgeKind kind, Error *error);

// Cuts along the crease and restacks. An error unless the moving part hinges on some part that stays.
bool reach_crease(Paper *paper, const Aim *aim, Error *error);

// Fills the error for paper that would tear near a point of the sheet; has the value false.
bool reach_tear(Vec2 where, Error *error);
