// The meshes of a bound book, in the block's axes. The exact leaves all hinge on one line and rest in one plane; for
// drawing, each is raised to its place in the stacks along a curve that leaves the spine.
#pragma once

#include "objects/book/book.h"

typedef struct Body {
    const BookView *view;
    Arena *arena;
    double pixels; // How wide a leaf is seen.
} Body;

// The part of a leaf or stack that one mesh shows.
typedef enum LeafFace { FACE_SHEET, FACE_FRONT, FACE_BACK } LeafFace;

// A thin leaf is one sheet. A board has a front and a back, and both are wound as its front is.
Mesh body_leaf(const Body *body, int leaf, const Curl *curl, LeafFace face);

// The three open sides between two unbent meshes, facing outward when the first is in front of the second. Its uvs
// are those of their borders.
Mesh body_rim(const Body *body, const Mesh *first, const Mesh *second);

// The sides of the resting leaves on the left or right, above the lowest. v is the height in widths.
Mesh body_stack(const Body *body, bool left);

// How far a point of a leaf is raised.
double body_lift(const BookView *view, int leaf, Vec2 flat, Vec3 place);
