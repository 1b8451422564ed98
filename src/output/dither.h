// Pixels as indices into a palette. An index does not depend on the neighbours, so what is still stays
// still.
#pragma once

#include "output/format.h"
#include "output/palette.h"

enum { DITHER_CLEAR = PALETTE_MOST };

typedef struct Dither Dither;

// A colour within so many levels of one in the palette is drawn flat, which compresses better.
typedef struct Tolerance {
    float first; // For pixels that are as the first frame has them. They include the backdrop, and are paid for once.
    float later; // For all others.
} Tolerance;

Dither *dither_create(const Palette *palette, int width, int height, Tolerance tolerance);

// Accepts NULL.
void dither_destroy(Dither *dither);

// Brings row y's indices from the previous frame up to this one, and says whether any changed. Different rows of a
// frame may be done at once.
bool dither_row(Dither *dither, uint8_t *indices, const Delivery *frame, int y);
