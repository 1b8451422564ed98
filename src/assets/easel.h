// Drawing on an image with Cairo, which keeps blue where an image has red. Either give it colours with those two
// exchanged, or exchange them afterwards.
#pragma once

#include "draw/image.h"

#include <cairo.h>

// Draws straight into the image's pixels. Release with cairo_destroy.
cairo_t *easel_open(Image *image);

void easel_exchange_red_and_blue(Image *image);
