// One shot's picture giving way to the next one's.
#pragma once

#include "clip/fields.h"
#include "render/renderer.h"

// What is kept from frame to frame. Empty when zeroed; it belongs to the renderer's thread.
typedef struct Blender {
    Frame result;
    Canvas *canvas;
    DrawList list;
    Image *page;
} Blender;

// `progress` runs from 0, all `from`, to 1. The frames have one size. The result is valid until the next call.
const Frame *transition_draw(Blender *blender, Renderer *renderer, Quality quality, TransitionType type,
                             double progress, const Frame *from, const Frame *to, Error *error);

void blender_free(Blender *blender);
