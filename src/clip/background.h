// What shows behind the objects.
#pragma once

#include "clip/fields.h"
#include "draw/image.h"

// An image file, the sky, or else a gradient, which may be of one colour.
typedef struct Background {
    Path image;
    bool sky;
    Gradient gradient;
} Background;

extern const Background BACKGROUND_DEFAULT;

// Leaves `background` alone when the scene names none. It borrows from the scene and the arena.
bool background_read(Arena *arena, const ClipFields *fields, Background *background, Error *error);

bool background_equal(const Background *a, const Background *b);

// In these, `picture` is the decoded image file, or NULL when there is none.
bool background_is_opaque(const Background *background, const Image *picture);
bool background_is_light(const Background *background, const Image *picture);

// For a whole frame. NULL when it is wholly transparent.
Image *background_paint(const Background *background, Image *picture, int width, int height);

// A copy of columns x0 <= x < x1 and rows y0 <= y < y1, or the image itself, retained, when that is all of it.
Image *background_crop(Image *image, int x0, int y0, int x1, int y1);
