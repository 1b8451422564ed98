// From the points that a person typed to the crease that they meant.
#pragma once

#include "models/fold/paper.h"
#include "models/fold/request.h"

typedef struct Aim {
    Vec2 sheet;  // The pick, corrected.
    Vec3 pick;   // Where it is.
    Vec3 apex;   // Where the request's is, if it has one.
    Vec3 toward; // The normal of the picked plane, on the side that the flap sets out to.
    size_t plane;
    HalfSpace crease; // Stands on the crease and holds the pick.
    double angle;
} Aim;

// A point is drawn to a vertex or an edge within about a fifth of a millimetre on a metre sheet. A crease that is as
// near to one that matches two vertices or two edges, runs through vertices or has a special angle becomes that one.
bool aim_find(const Paper *paper, const FoldRequest *request, Aim *aim, Error *error);

// Whether a face lies in the picked plane and holds the pick.
bool aim_holds(const Aim *aim, const Paper *paper, const PaperFace *face);

// Where a point of the sheet is now, corrected in the same way.
bool aim_place(const Paper *paper, Vec2 sheet, Vec3 *place, Error *error);

// The reverse: the point of the sheet that is at a place or, if `any_height`, straight over or under it. Of several, it
// is the one nearest to +Z or, if `behind`, to -Z. False when there is none.
bool aim_locate(const Paper *paper, Vec3 place, bool any_height, bool behind, Vec2 *sheet);
