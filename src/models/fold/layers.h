// The stack of faces in one plane: whether its order is possible, and how far apart to draw its layers.
#pragma once

#include "models/fold/paper.h"

// Whether, in this order, paper passes through paper at some edge. If so, `where` is that edge's middle on the sheet.
// `outlines` come from paper_outlines.
bool layers_cross(const Paper *paper, const Polygon *outlines, size_t plane, Vec2 *where);

// Goes through a plane's faces from the one at `rank`, up (`direction` 1) or down (-1), and moves each that way until
// its offset is at least a layer beyond those of the faces behind it that it overlaps.
void layers_space(Paper *paper, const Polygon *outlines, size_t rank, int direction);

// A face's offset along its plane's `up`.
INLINE double layers_level(const Paper *paper, const PaperFace *face) {
    return face->offset * paper_facing(paper, face);
}

INLINE void layers_set_level(const Paper *paper, PaperFace *face, double level) {
    face->offset = level * paper_facing(paper, face);
}
