// How two pictures of one size differ, and how much of that is allowed. Levels are of premultiplied RGBA, 0 to 255.
#pragma once

#include "draw/frame.h"
#include "draw/image.h"

enum { COMPARE_BLOCK = 16 };

// Another rasteriser moves a few pixels on edges a long way, and more by a level or two in either direction. A real
// change moves many a long way, or a whole area in one direction. Zeroed, it allows nothing.
typedef struct Tolerance {
    int levels;      // A pixel that differs by more in any channel is an outlier.
    double outliers; // The percentage of pixels that may be outliers.
    double drift;    // How far a channel's mean over any block of COMPARE_BLOCK pixels a side may move. No
                     // pixel counts for more than 4 levels in it, or `levels` if that is more.
} Tolerance;

// What is allowed between two environments. docs/regression.md has the measurements behind it.
extern const Tolerance TOLERANCE_ACROSS_ENVIRONMENTS;

typedef struct Difference {
    size_t pixels; // How many differ at all.
    int largest;
    double outliers, drift; // As in Tolerance.
} Difference;

Difference compare_pictures(const Image *expected, const Image *actual, int levels);
bool compare_allows(Tolerance tolerance, Difference difference);

// The expected picture in pale grey, with each differing pixel from yellow (one level) to red (32 or more).
Image *compare_highlight(const Image *expected, const Image *actual);

// The frame as it reads back from a PNG, which cannot hold a premultiplied colour brighter than its alpha.
Image *compare_capture(const Frame *frame);

// Of the size and the pixels.
uint64_t compare_hash(const Image *image);
