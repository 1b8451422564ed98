// How flat a smooth surface is in each direction. Radii of curvature add in a Minkowski sum, so they say how much each
// solid's normal counts there: a tight tip stands for a wide range of normals, and leaves the choice to the other.
#pragma once

#include "draw/mesh.h"

// A symmetric, positive matrix whose eigenvalues are the radii, in metres.
typedef struct Radii {
    Vec3f rows[3];
} Radii;

// Fills in one for each vertex of a mesh with normals. `size` is the mesh's own, which bounds them.
void radii_measure(const Mesh *mesh, double size, Radii *radii);

// The unit normal at (1 - t) a + t b, from the normals at a and b, which are near each other.
Vec3 radii_blend(const Radii *first, Vec3 first_normal, const Radii *second, Vec3 second_normal, double t);
