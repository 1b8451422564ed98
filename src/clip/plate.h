// The pixels of one caption, heading or overlay. Sizes follow the frame's height, and fit an area `width` wide.
#pragma once

#include "clip/fields.h"
#include "draw/image.h"

// The gap between a plate and the edge of its area, in frame heights.
#define PLATE_MARGIN 0.04

// `text` stands for the caption's own. `subtitle` may be NULL.
Image *plate_of_text(const Caption *caption, const char *text, const char *subtitle, int width, int height,
                     Error *error);

Image *plate_of_overlay(const Overlay *overlay, int width, int height, Error *error);
