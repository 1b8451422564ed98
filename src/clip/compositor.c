#include "clip/compositor.h"

#include <string.h>

static Rect shifted(Rect rect, int x) {
    return (Rect){rect.x0 + x, rect.y0, rect.x1 + x, rect.y1};
}

void frame_copy(Frame *to, int x, int y, const Frame *from, Rect part) {
    for (int row = part.y0; row < part.y1 && part.x0 < part.x1; row++) {
        memcpy(to->pixels + (size_t)(row + y) * (size_t)to->width + (part.x0 + x),
               from->pixels + (size_t)row * (size_t)from->width + part.x0, (size_t)(part.x1 - part.x0) * sizeof(Rgba));
    }
}

// Round those of `sprites` that are not among `others`. Two that stay never change their order.
static Rect missing_from(const Sprite *sprites, size_t count, const Sprite *others, size_t other_count) {
    Rect changed = {0};
    for (const Sprite *sprite = sprites; sprite != sprites + count; sprite++) {
        bool found = false;
        for (size_t i = 0; i < other_count && !found; i++) {
            found = others[i].image == sprite->image && others[i].opacity == sprite->opacity &&
                    others[i].rect.x0 == sprite->rect.x0 && others[i].rect.y0 == sprite->rect.y0;
        }
        changed = found ? changed : rect_union(changed, sprite->rect);
    }
    return changed;
}

static Rect exchange_sprites(Sprites *last, const Sprite *sprites, size_t count) {
    ARRAY_RESERVE(*last, count);
    const Rect gone = missing_from(last->items, last->count, sprites, count);
    const Rect come = count ? missing_from(sprites, count, last->items, last->count) : (Rect){0};
    sprites_clear(last);
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(*last, sprites[i]);
        image_retain(sprites[i].image);
    }
    return rect_union(gone, come);
}

const Frame *compositor_draw(Compositor *compositor, const Frame *tiles, size_t tile_count, const Sprite *sprites,
                             size_t sprite_count) {
    Frame *const result = &compositor->result;
    *result = (Frame){0, tiles[0].height, tiles[0].pixels, exchange_sprites(&compositor->last, sprites, sprite_count)};
    for (size_t i = 0; i < tile_count; i++) {
        result->changed = rect_union(result->changed, shifted(tiles[i].changed, result->width));
        result->width += tiles[i].width;
    }
    result->changed = rect_intersect(result->changed, (Rect){0, 0, result->width, result->height});
    compositor->stale = rect_union(compositor->stale, result->changed);
    if (tile_count == 1 && sprite_count == 0) {
        return result;
    }
    if (!compositor->own) {
        compositor->own = memory_resize(NULL, (size_t)result->width * (size_t)result->height, sizeof(Rgba));
    }
    result->pixels = compositor->own;
    int x = 0;
    for (size_t i = 0; i < tile_count; x += tiles[i++].width) {
        const Rect whole = {0, 0, tiles[i].width, tiles[i].height};
        frame_copy(result, x, 0, &tiles[i], rect_intersect(shifted(compositor->stale, -x), whole));
    }
    for (size_t i = 0; i < sprite_count; i++) {
        sprite_draw(&sprites[i], result, compositor->stale);
    }
    compositor->stale = (Rect){0};
    return result;
}

void compositor_free(Compositor *compositor) {
    sprites_clear(&compositor->last);
    free(compositor->last.items);
    free(compositor->own);
}
