// A flagpole with a ball on top, standing on the flag's hoist.
#pragma once

#include "draw/mesh.h"

double pole_radius(Vec2 flag_size);

// In the flag's own space, reaching `length` below the flag's top edge. The finial is painted.
Mesh pole_mesh(Arena *arena, Vec2 flag_size, double length);
