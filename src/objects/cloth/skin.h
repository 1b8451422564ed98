// The smooth surface that is drawn through a cloth's particles.
#pragma once

#include "draw/mesh.h"
#include "scene/field.h"

enum { SKIN_FINEST = 6 };

// Empty when zeroed.
typedef struct Skin {
    Mesh grids[SKIN_FINEST]; // Made when first needed, and unchanging after that.
    Arena arena;
} Skin;

// The triangles and uvs with each cell cut into `cuts` x `cuts`, from 1 to SKIN_FINEST.
Mesh skin_grid(Skin *skin, Counts grid, int cuts);

// `heat` may be NULL; otherwise it paints each particle, from blue at 0 to red at 1. The arrays go in `arena`.
Mesh skin_mesh(Skin *skin, Counts grid, int cuts, const Vec3f *particles, const float *heat, Arena *arena);
