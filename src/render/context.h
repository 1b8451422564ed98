// The inside of a Renderer, for this folder alone.
#pragma once

#include "render/programs.h"
#include "render/textures.h"

struct Renderer {
    Gl gl;
    Programs programs;
    Textures textures;
};
