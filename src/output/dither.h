// Pixels as indices into a palette. An index depends on the pixel's colour and place alone, so what is still stays
// still.
#pragma once

#include "output/palette.h"

enum { DITHER_CLEAR = PALETTE_MOST };

typedef struct Dither Dither;

// A colour within `tolerance` levels of one in the palette is drawn flat.
Dither *dither_create(const Palette *palette, float tolerance);
void dither_destroy(Dither *dither);

// Takes premultiplied pixels x0 <= x < x1 of row y, and passes over those equal to `before`'s, which may be NULL.
// All three rows start at x = 0. Says whether an index changed. Thread-safe.
bool dither_row(Dither *dither, uint8_t *indices, const Rgba *pixels, const Rgba *before, int x0, int x1, int y);
