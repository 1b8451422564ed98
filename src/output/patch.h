// One frame of a WebP: the blocks of a picture that it replaces, and their compressed form.
#pragma once

#include "base/memory.h"
#include "output/raster.h"

#include <webp/encode.h>

enum { PATCH_BLOCK = 16 }; // A macroblock of VP8.

typedef struct PatchStyle {
    float quality; // From 0 to 100.
    bool careful;  // Worth several times the work, because it will be looked at for long.
    bool overlay;  // Laid over the frame before, which shows through the blocks not chosen. Needs opaque pixels.
} PatchStyle;

// Empty when zeroed, and can be used again and again.
typedef struct Patch {
    Rect place;
    PatchStyle style;
    ARRAY(Rgba) pixels;
    WebPMemoryWriter file; // A whole WebP still.
    WebPEncodingError failure;
} Patch;

INLINE int patch_blocks(int pixels) {
    return (pixels + PATCH_BLOCK - 1) / PATCH_BLOCK;
}

// The pixels of the block in that column and row.
Rect patch_block(const Raster *picture, int column, int row);

// Copies the blocks, counted along rows, whose marks are at least `least`; with none, it copies the first.
void patch_cut(Patch *patch, const Raster *picture, const uint8_t *marks, uint8_t least, PatchStyle style);

// Fills `file` or `failure`. Different patches may be compressed at once.
void patch_compress(Patch *patch);

void patch_free(Patch *patch);
