// Finds the triangles on which no shadow falls, so that they can be drawn without reading the shadow map.
#pragma once

#include "render/shadow.h"

// Fills `placed->exposures` where that is worth its cost, and returns a hash of them. The map has been drawn.
uint64_t exposure_find(const ShadowMap *map, const ShadowLayout *layout, Placed *placed, Arena *scratch);
