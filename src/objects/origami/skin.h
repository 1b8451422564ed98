// The triangles that show folded paper: each face at its layer's offset, shaded along its edges, and joined to its
// neighbours by strips that wrap round the layers between.
#pragma once

#include "draw/mesh.h"
#include "objects/origami/sight.h"

typedef struct SkinStyle {
    double thickness; // Of a layer.
    double border;    // How wide the shading along an edge is.
    double darkness;  // How strong it is, from 0 to 1.
    double pixel;     // The size of one, to choose how finely strips are rounded.
    int shell;        // 1 or -1 for the front or back surface of thick paper, and 0 for its middle.
} SkinStyle;

// Leaves out what is not in sight. The mesh and its working space go in the arena.
Mesh skin_build(Arena *arena, const Sight *sight, const SkinStyle *style);
