// Which of a reel's notices show at a time, and where. Each is drawn once, and kept for as long as it is unchanged.
#pragma once

#include "clip/notices.h"
#include "draw/frame.h"

typedef struct Sprite {
    Image *image;
    Rect rect; // In the frame, which it may overhang.
    uint8_t opacity;
} Sprite;

// Holds its images. Empty when zeroed.
typedef ARRAY(Sprite) Sprites;

// Releases the images and keeps the room.
void sprites_clear(Sprites *sprites);

// Empty when zeroed.
typedef struct SpriteCache {
    bool headings_only;
    size_t count;
    struct CachedPlate *plates; // For each notice.
    Letters letters;
    ARRAY(struct Claim) claims;
} SpriteCache;

// Adds those of the cast's reel at a played time, from back to front.
bool sprites_add(Sprites *sprites, SpriteCache *cache, const Cast *cast, Ticks time, int width, int height,
                 Error *error);

void sprite_cache_free(SpriteCache *cache);

// The share of the height, from the top, that the title and the labels take in a frame of that shape.
double sprites_headroom(const Cast *cast, double aspect);

// Lays the part of a sprite that is inside `within` over the frame.
void sprite_draw(const Sprite *sprite, Frame *frame, Rect within);
