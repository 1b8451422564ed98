// Image files, and copies of them at the sizes at which they are seen.
#pragma once

#include "base/error.h"
#include "base/vector.h"
#include "draw/image.h"

enum {
    PICTURE_MOST_PIXELS = 210000000, // Of a file. The largest phone cameras take 200 megapixels.
    PICTURE_LONGEST_SIDE = 65535,    // Of a file.
    PICTURE_LONGEST_FITTED = 16384,  // Of a fitted copy: the largest texture that Mesa takes.
};

// PNG, JPEG or WebP, told apart by content and turned upright by EXIF. Errors name the path. Thread-safe.
Image *picture_load(const char *path, Error *error);

// The same for a file's bytes. Errors give the cause alone.
Image *picture_decode(const void *bytes, size_t size, Error *error);

// The upright size alone, without decoding the pixels.
bool picture_measure(const char *path, int *width, int *height, Error *error);

// A sharp, alias-free copy at any size, with the same bits on every processor. Thread-safe.
Image *picture_resize(const Image *image, int width, int height);

// Transparent pixels in which to draw a texture for a sheet of this shape; only the ratio of the sides counts.
Image *picture_blank(Vec2 size);

// The image with one more holder, or a larger copy if it is too small to draw on.
Image *picture_enlarged(Image *image);

// How many texels to give a side that has `texels` and is seen `pixels` long: `texels` itself when that is at most a
// quarter more than `pixels`, or else the first of a ladder of quarter octaves below it that is. The renderer is
// fastest, and stays sharp without shimmer, at that density. `pixels` may be 0 when it is not known.
int picture_fitted_side(int texels, double pixels);

// An image with the last few fitted copies made of it. Empty when zeroed; not thread-safe.
typedef struct Picture {
    Image *original;
    Image *fitted[4];
} Picture;

// The copy for a size on screen, or NULL for an empty picture. Borrowed until the next call.
Image *picture_fitted(Picture *picture, double width_pixels, double height_pixels);

void picture_free(Picture *picture);
