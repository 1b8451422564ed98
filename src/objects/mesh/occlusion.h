// A depth buffer that only decides which facets are worth drawing.
#pragma once

#include "base/memory.h"
#include "objects/mesh/facets.h"

// The facets are already projected: samples lie at whole x and y, from 0 to `held.high`, and z grows with distance in
// about the same unit, within `held`. Writes, in rising order, the numbers of the anticlockwise ones that come
// within `reach`, at most 1, of showing at a sample, and returns how many there are.
size_t occlusion_find_seen(const Facets *facets, Box held, float reach, Arena *scratch, uint32_t *seen);
