// Choosing the few colours that stand for all of a clip's.
#pragma once

#include "base/color.h"
#include "base/memory.h"

enum { PALETTE_MOST = 255 }; // A GIF's last colour means "clear".

typedef struct Palette {
    int count;
    Rgba colors[PALETTE_MOST];
} Palette;

// How often each colour occurs. Empty when zeroed.
typedef struct Census {
    uint32_t *counts;       // By colour. Only the pages that are touched take memory.
    ARRAY(uint32_t) colors; // Those that occur.
} Census;

// Takes straight pixels, and passes over those that a GIF leaves clear.
void census_add(Census *census, const Rgba *pixels, size_t count);
void census_free(Census *census);

// From 1 to `most` colours. Flat areas get their own colour exactly, and so does a rare colour that is like no other.
Palette palette_choose(const Census *census, int most);

INLINE bool palette_is_clear(Rgba pixel) {
    return pixel.a < 128;
}

INLINE uint32_t palette_key(Rgba pixel) {
    return (uint32_t)pixel.r | (uint32_t)pixel.g << 8 | (uint32_t)pixel.b << 16;
}

// A colour, or a difference of two, in levels of 255.
typedef struct Shade {
    float r, g, b;
} Shade;

// The eye minds an error in green most, and in blue least.
#define SHADE_WEIGHTS ((Shade){0.3F, 0.5F, 0.2F})

INLINE Shade shade_of(Rgba color) {
    return (Shade){color.r, color.g, color.b};
}

INLINE Shade shade_minus(Shade a, Shade b) {
    return (Shade){a.r - b.r, a.g - b.g, a.b - b.b};
}

INLINE float shade_dot(Shade a, Shade b) {
    return SHADE_WEIGHTS.r * a.r * b.r + SHADE_WEIGHTS.g * a.g * b.g + SHADE_WEIGHTS.b * a.b * b.b;
}

// A palette laid out for searching. Spare places are far from every colour.
typedef struct Swatches {
    float channels[3][PALETTE_MOST + 1];
} Swatches;

Swatches swatches_create(const Palette *palette);

INLINE Shade swatches_get(const Swatches *swatches, int index) {
    return (Shade){swatches->channels[0][index], swatches->channels[1][index], swatches->channels[2][index]};
}

int swatches_nearest(const Swatches *swatches, Shade shade);
