// Which triangles of a mesh share an edge.
#pragma once

#include "draw/mesh.h"

#define NO_NEIGHBOUR UINT32_MAX

// neighbours[3 t + k] becomes the triangle that runs the other way along t's edge from corner k to the next, going by
// vertex indices, or NO_NEIGHBOUR. Linear in the mesh.
void mesh_neighbours(const Mesh *mesh, Arena *scratch, uint32_t *neighbours);
