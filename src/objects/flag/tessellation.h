// Triangles for a flag's grid: all of them, or as few as one picture needs.
#pragma once

#include "models/bezier/flag.h"
#include "objects/object.h"

// `grid` is the surface's last shape. Every vertex of it, in its order, with angle-weighted normals.
Mesh tessellate_whole(Arena *arena, const FlagSurface *surface, FlagGrid grid);

// The same without the rows and columns that the moment's camera would not miss: what is left is within about a fifth
// of a pixel, and a level of shading, of the whole. A function of its arguments alone. `scratch` is reset.
Mesh tessellate_seen(Arena *arena, Arena *scratch, const FlagSurface *surface, FlagGrid grid, Pose pose,
                     const Moment *moment);
