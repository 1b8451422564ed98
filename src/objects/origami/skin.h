// The triangles that show folded paper: each face at its layer's offset, shaded along its edges, and joined to its
// neighbours by strips that wrap round the layers between.
#pragma once

#include "draw/mesh.h"
#include "models/fold/step.h"

typedef struct SkinStyle {
    double thickness; // Of a layer.
    double border;    // How wide the shading along an edge is.
    double darkness;  // How strong it is, from 0 to 1.
    double pixel;     // The size of one, to choose how finely strips are rounded.
    Vec3 eye;         // Faces nearer to it come first, so that those behind are not shaded.
    int shell;        // 1 or -1 for the front or back surface of thick paper, and 0 for its middle.
} SkinStyle;

// The mesh and its working space go in the arena.
Mesh skin_build(Arena *arena, const Posture *posture, const SkinStyle *style);
