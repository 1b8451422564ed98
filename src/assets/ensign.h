// Built-in flag designs, drawn when they are asked for. They belong to no country.
#pragma once

#include "base/vector.h"
#include "draw/image.h"

// Ends with NULL. The first is what a flag shows by default.
extern const char *const ENSIGN_NAMES[];

// A picture for a sheet of this shape; only the ratio of the sides counts. NULL when no design has the name.
Image *ensign_create(const char *name, Vec2 size);
