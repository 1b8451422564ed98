// Which of a mesh's triangles a camera or a light can see. Most of a large morph's are buried, and a rough depth
// buffer of our own finds them far sooner than the renderer could draw them.
#pragma once

#include "draw/draw_list.h"

// Room for the work, empty when zeroed.
typedef struct Sight {
    ARRAY(Vec3f) projected;
    Arena scratch;
    ARRAY(uint32_t) seen; // The result: triangles' numbers, in rising order.
} Sight;

// Both leave out triangles that face away, and those that lie well behind others at every sample near them. The mesh
// needs only positions and triangles. `bounds` is round its positions.
void sight_from_camera(Sight *sight, const Mesh *mesh, Box bounds, Pose pose, const Camera *camera, int width,
                       int height);
void sight_from_light(Sight *sight, const Mesh *mesh, Box bounds, Pose pose, Vec3 toward);

// Leaves out nothing.
void sight_of_all(Sight *sight, const Mesh *mesh);

void sight_free(Sight *sight);
