// Lines that show how a flag is made.
#pragma once

#include "draw/draw_list.h"
#include "models/bezier/flag.h"

// Every Bezier point as a dot, those on the surface larger, and the net between them.
void overlay_control_net(FlagGrid control_points, Pose pose, DrawList *list);

// Every `samples`th row and column of the mesh.
void overlay_patch_borders(FlagGrid vertices, size_t samples, Pose pose, DrawList *list);
