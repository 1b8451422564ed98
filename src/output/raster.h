// A frame's pixels in the layout that an encoder takes.
#pragma once

#include "draw/frame.h"

enum { RASTER_OVERREAD = 64 }; // Bytes of zero after the last row, for readers of whole vectors.

typedef enum Layout {
    LAYOUT_RGBA, // As in a Frame, in plane 0.
    LAYOUT_YUV,  // Planar 4:2:0, BT.709, limited range. An odd size is made even by repeating the last row or column.
    LAYOUT_YUVA, // The same, not premultiplied, with alpha in plane 3.
} Layout;

typedef struct Raster {
    Layout layout;
    int width, height;
    uint8_t *planes[4]; // One block, whose rows have no padding.
    int strides[4];
    size_t size; // Of the block.
} Raster;

// For frames of this size.
Raster raster_create(Layout layout, int width, int height);

// An RGBA raster over pixels that stay the caller's. It is not to be freed.
INLINE Raster raster_borrow(Rgba *pixels, int width, int height) {
    return (Raster){LAYOUT_RGBA, width, height, {(uint8_t *)pixels}, {4 * width}, 4 * (size_t)width * (size_t)height};
}

// Accepts a zeroed raster.
void raster_free(Raster *raster);

// Brings that part of the raster up to date with the frame.
void raster_update(Raster *raster, const Frame *frame, Rect part);

INLINE Rgba *raster_row(const Raster *raster, int y) {
    return (Rgba *)raster->planes[0] + (size_t)y * (size_t)raster->width;
}

// These two are for RGBA rasters of one size.
void raster_copy(Raster *to, const Raster *from, Rect part);
bool raster_equal(const Raster *a, const Raster *b, Rect within);

// The smallest rectangle that holds every pixel of `within` in which two RGBA rasters differ.
Rect raster_difference(const Raster *a, const Raster *b, Rect within);

// Undoes premultiplication, to the nearest level. A clear pixel becomes zero.
void pixels_straighten(Rgba *to, const Rgba *from, size_t count);
