// Draws an item's batches, each with a shader that has only what its material needs.
#pragma once

#include "render/batches.h"
#include "render/context.h"

// What all items of one picture share.
typedef struct Pass {
    Renderer *renderer;
    Uniforms uniforms;
    unsigned features; // SHADOWED, MULTISAMPLED and SUPERSAMPLED, where the picture has them.
    Quality quality;
    double focal; // The view's.
} Pass;

// The uniforms of the camera and the light.
Uniforms surfaces_uniforms(const View *view, const Light *light);

bool surfaces_draw(const Pass *pass, const Placed *placed, const Batches *batches, Error *error);
