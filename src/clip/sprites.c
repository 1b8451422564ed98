#include "clip/sprites.h"

#include "base/hash.h"
#include "clip/plate.h"

#include <string.h>

typedef struct CachedPlate {
    Image *image;
    uint64_t words; // A hash of the text that it shows.
} CachedPlate;

// The rows that a sprite takes at one of the nine places, over the whole width of its area.
typedef struct Claim {
    int place;
    Rect rect;
} Claim;

void sprites_clear(Sprites *sprites) {
    for (size_t i = 0; i < sprites->count; i++) {
        image_release(sprites->items[i].image);
    }
    sprites->count = 0;
}

static void forget(CachedPlate *plate) {
    image_release(plate->image);
    *plate = (CachedPlate){0};
}

void sprite_cache_free(SpriteCache *cache) {
    for (size_t i = 0; i < cache->count; i++) {
        forget(&cache->plates[i]);
    }
    free(cache->plates);
    free(cache->letters.items);
    free(cache->claims.items);
}

static bool refresh(SpriteCache *cache, size_t index, const Cast *cast, Ticks time, Rect area, Error *error) {
    const Notice *const notice = &cast->reel->notices.items[index];
    CachedPlate *const plate = &cache->plates[index];
    const int width = area.x1 - area.x0;
    if (notice->overlay) {
        plate->image = plate->image ? plate->image : plate_of_overlay(notice->overlay, width, area.y1, error);
        return plate->image != NULL;
    }
    if (!notice_text(notice, cast, pace_scene_time(&cast->reel->pace, time), &cache->letters, error)) {
        return false;
    }
    const char *const text = cache->letters.items, *const subtitle = notice->subtitle ? strchr(text, 0) + 1 : NULL;
    const uint64_t words = hash_bytes(0, text, cache->letters.count);
    if (!plate->image || plate->words != words) {
        forget(plate);
        *plate = (CachedPlate){plate_of_text(&notice->caption, text, subtitle, width, area.y1, error), words};
    }
    return plate->image != NULL;
}

// Where something `length` long starts: against the low end (0), in the middle (1), or against the high end (2).
static int align(int low, int high, int length, int side, int margin) {
    const int spare = high - low - length, gap = MAX(0, MIN(margin, spare / 2));
    return low + (side == 0 ? gap : side == 1 ? spare / 2 : spare - gap);
}

// Those that share a place are stacked away from the edge, unless an offset says just where to stand.
static Rect place(SpriteCache *cache, const Mount *mount, const Image *image, Rect area) {
    const int height = area.y1, margin = (int)lround(PLATE_MARGIN * height), gap = (int)lround(0.008 * height);
    const int x =
        align(area.x0, area.x1, image->width, mount->place % 3, margin) + (int)lround(mount->offset.x * height);
    int y = align(0, height, image->height, mount->place / 3, margin) - (int)lround(mount->offset.y * height);
    if (mount->offset.x == 0 && mount->offset.y == 0) {
        for (size_t i = 0; i < cache->claims.count; i++) {
            const Claim claim = cache->claims.items[i];
            if (claim.place == mount->place && claim.rect.x0 < area.x1 && area.x0 < claim.rect.x1) {
                y = mount->place / 3 == 2 ? MIN(y, claim.rect.y0 - gap - image->height) : MAX(y, claim.rect.y1 + gap);
            }
        }
        ARRAY_PUSH(cache->claims, (Claim){mount->place, {area.x0, y, area.x1, y + image->height}});
    }
    return (Rect){x, y, x + image->width, y + image->height};
}

static double opacity_at(const Notice *notice, const Mount *mount, Ticks time) {
    const Ticks from_an_end = MIN(time - notice->start, notice->end - time);
    const double faded = mount->fade ? maths_smoothstep((double)from_an_end / (double)mount->fade) : 1;
    return faded * (notice->overlay ? notice->overlay->opacity : 1);
}

bool sprites_add(Sprites *sprites, SpriteCache *cache, const Cast *cast, Ticks time, int width, int height,
                 Error *error) {
    const Reel *const reel = cast->reel;
    if (!cache->plates) {
        cache->count = reel->notices.count;
        cache->plates = NEW_ARRAY(CachedPlate, cache->count);
    }
    cache->claims.count = 0;
    for (size_t i = 0; i < cache->count; i++) {
        const Notice *const notice = &reel->notices.items[i];
        if (notice->hidden || time < notice->start || time >= notice->end ||
            (cache->headings_only && notice->kind != NOTICE_HEADING)) {
            forget(&cache->plates[i]);
            continue;
        }
        Rect area = {0, 0, width, height};
        if (reel->views.count && !notice->overlay && !notice->caption.across) {
            area.x0 = reel_panel_edge(reel, notice->view, width);
            area.x1 = reel_panel_edge(reel, notice->view + 1, width);
        }
        const Mount *const mount = notice->overlay ? &notice->overlay->mount : &notice->caption.mount;
        if (!refresh(cache, i, cast, time, area, error)) {
            return json_blame(mount->source, error);
        }
        Image *const image = image_retain(cache->plates[i].image);
        ARRAY_PUSH(*sprites,
                   (Sprite){image, place(cache, mount, image, area), color_byte(opacity_at(notice, mount, time))});
    }
    return true;
}

double sprites_headroom(const Cast *cast, double aspect) {
    enum { HEIGHT = 360 }; // One for all sizes, so that they all have the same camera.
    const Reel *const reel = cast->reel;
    Sprites sprites = {0};
    SpriteCache cache = {.headings_only = true};
    Error unused; // Drawing them will fail alike.
    const int width = (int)maths_clamp(maths_nearest(aspect * HEIGHT), (double)reel->views.count, SCENE_LARGEST_SIDE);
    sprites_add(&sprites, &cache, cast, 0, width, HEIGHT, &unused);
    int lowest = 0;
    for (size_t i = 0; i < sprites.count; i++) {
        lowest = MAX(lowest, sprites.items[i].rect.y1);
    }
    sprites_clear(&sprites);
    free(sprites.items);
    sprite_cache_free(&cache);
    return lowest ? (double)lowest / HEIGHT + 0.01 : 0;
}

static void draw_faint(Rgba *to, const Rgba *from, size_t count, unsigned opacity) {
    enum { PIECE = 256 };
    for (size_t done = 0; done < count; done += PIECE) {
        Rgba faint[PIECE];
        const size_t length = MIN(count - done, PIECE);
        for (size_t i = 0; i < length * sizeof(Rgba); i++) {
            ((uint8_t *)faint)[i] = (uint8_t)((((const uint8_t *)(from + done))[i] * opacity + 127) / 255);
        }
        pixels_over(to + done, faint, to + done, length);
    }
}

void sprite_draw(const Sprite *sprite, Frame *frame, Rect within) {
    const Rect part = rect_intersect(sprite->rect, within);
    const size_t count = (size_t)(part.x1 - part.x0);
    for (int y = part.y0; y < part.y1; y++) {
        Rgba *const to = frame->pixels + (size_t)y * (size_t)frame->width + part.x0;
        const Rgba *const from = sprite->image->pixels + (size_t)(y - sprite->rect.y0) * (size_t)sprite->image->width +
                                 (part.x0 - sprite->rect.x0);
        if (sprite->opacity == 255) {
            pixels_over(to, from, to, count);
        } else {
            draw_faint(to, from, count, sprite->opacity);
        }
    }
}
