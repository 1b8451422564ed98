// Built-in normal maps, drawn when they are asked for.
#pragma once

#include "base/vector.h"
#include "draw/image.h"

// Ends with NULL.
extern const char *const RELIEF_NAMES[];

// A normal map for a sheet of this shape; only the ratio of the sides counts. NULL when no relief has the name.
Image *relief_create(const char *name, Vec2 size);
