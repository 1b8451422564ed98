// The sample book's pictures. Private to the sample pages.
#pragma once

#include "base/vector.h"

#include <cairo.h>

enum { SAMPLE_NAVY = 0x17384f, SAMPLE_GOLD = 0xe0b65c, SAMPLE_RED = 0xc4482f, SAMPLE_CREAM = 0xf7ecd4 };

// `draw` covers at least the rectangle from (0, 0) to `size`, with y down. `seed` varies the picture.
typedef struct SamplePlate {
    const char *caption;
    void (*draw)(cairo_t *cairo, Vec2 size, int seed);
} SamplePlate;

enum { SAMPLE_PLATE_COUNT = 5 };
extern const SamplePlate SAMPLE_PLATES[SAMPLE_PLATE_COUNT];

// For a surface that is an Image's pixels.
void sample_ink(cairo_t *cairo, unsigned rgb);

// A looping line of this radius, in the present ink.
void sample_rosette(cairo_t *cairo, Vec2 centre, double radius, int loops);

void sample_endpaper(cairo_t *cairo, Vec2 size);
