// SVG files as pixels.
#pragma once

#include "base/error.h"
#include "draw/image.h"

// Draws it as large as fits in that many pixels. Nothing that it links to is loaded, be it a file or an address, and
// its text is set in DejaVu Sans. Errors name the path. Thread-safe.
Image *svg_load(const char *path, double widest, double tallest, Error *error);
