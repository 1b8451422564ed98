// Which facets a camera or a light can see. Most of a large morph's are buried, and a rough depth
// buffer of our own finds them far sooner than the renderer could draw them.
#pragma once

#include "draw/draw_list.h"
#include "objects/mesh/facets.h"

// Room for the work, empty when zeroed.
typedef struct Sight {
    ARRAY(Vec3f) projected;
    Arena scratch;
    ARRAY(uint32_t) seen; // The result: facets' numbers, in rising order.
} Sight;

// Both leave out facets that face away, and those that lie behind others at every sample near them. `bounds` is round
// their positions.
void sight_from_camera(Sight *sight, const Facets *facets, Box bounds, Pose pose, const Camera *camera, int width,
                       int height);
void sight_from_light(Sight *sight, const Facets *facets, Box bounds, Pose pose, Vec3 toward);

// Leaves out nothing.
void sight_of_all(Sight *sight, const Facets *facets);

void sight_free(Sight *sight);
