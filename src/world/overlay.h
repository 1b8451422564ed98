// Lines that show any object's mesh.
#pragma once

#include "draw/draw_list.h"

// Both add lines for the list's items from `first` on.
void overlay_wireframe(DrawList *list, size_t first);
void overlay_normals(DrawList *list, size_t first, double length);
