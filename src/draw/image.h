// Pixels that are shared between stages and threads, and never change once shared.
#pragma once

#include "base/color.h"

#include <stdatomic.h>

typedef struct Image {
    int width, height;
    bool opaque;  // Every alpha is 255. Whoever fills the pixels sets it.
    uint64_t id;  // Unique in the process, for caches.
    Rgba *pixels; // Premultiplied; the top row first, with no padding.
    atomic_int holders;
} Image;

// Transparent black, with one holder.
Image *image_create(int width, int height);

// Both accept NULL and are thread-safe. The last release frees the image.
Image *image_retain(Image *image);
void image_release(Image *image);
