// Strokes, drawn as screen-space rectangles whose shader works out each pixel's cover.
#pragma once

#include "render/context.h"
#include "render/view.h"

// The arrays are in the arena.
typedef struct Strokes {
    size_t count; // Of vertices.
    const struct StrokeVertex *vertices;
    Rect pixels;
} Strokes;

Strokes lines_lay_out(const DrawList *list, const View *view, Arena *scratch);
bool lines_draw(Renderer *renderer, const Strokes *strokes, Error *error);
