// Built-in textures in the manner of Japanese yuzen paper, drawn when they are asked for.
#pragma once

#include "base/vector.h"
#include "draw/image.h"

// Ends with NULL.
extern const char *const PATTERN_NAMES[];

// An opaque picture for a sheet of this shape, on which the motifs are not stretched; only the ratio of the sides
// counts. NULL when no pattern has the name. Thread-safe.
Image *pattern_create(const char *name, Vec2 size);
