// A small illustrated book that is drawn when it is asked for: covers, endpapers, and numbered text and plates.
#pragma once

#include "base/error.h"
#include "draw/image.h"

// Page `index`, from 0, of a book of `total` pages, laid out for the image's shape. Opaque. Thread-safe.
Image *sample_page_draw(int index, int total, int width, int height, Error *error);
