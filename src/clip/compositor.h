// Puts frames side by side and sprites over them, touching only what has changed since the last time.
#pragma once

#include "clip/sprites.h"

// Empty when zeroed.
typedef struct Compositor {
    Frame result;
    Rgba *own;    // Not used while one tile shows as it is.
    Rect stale;   // Where `own` is behind.
    Sprites last; // Holding them keeps a new image from having an old one's address.
} Compositor;

// The tiles have one height and run from left to right. Each one's `changed` is since the last call, and the first
// call's are all changed. The result is valid for as long as the tiles are.
const Frame *compositor_draw(Compositor *compositor, const Frame *tiles, size_t tile_count, const Sprite *sprites,
                             size_t sprite_count);

void compositor_free(Compositor *compositor);

// Copies the pixels of `part`, in `from`'s coordinates, to that place moved by (x, y) in `to`.
void frame_copy(Frame *to, int x, int y, const Frame *from, Rect part);
