#include "clip/transition.h"

#include "base/wide.h"
#include "clip/page_turn.h"

#include <string.h>

WIDE_KERNEL(mix_bytes, (uint8_t * out, const uint8_t *from, const uint8_t *to, size_t count, uint16_t weight),
            (out, from, to, count, weight)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint8_t)((uint16_t)(from[i] * (256 - weight) + to[i] * weight + 128) >> 8);
    }
}

static size_t pixel_count(const Frame *frame) {
    return (size_t)frame->width * (size_t)frame->height;
}

static void mix(Frame *result, const Frame *from, const Frame *to, double progress) {
    mix_bytes((uint8_t *)result->pixels, (const uint8_t *)from->pixels, (const uint8_t *)to->pixels,
              pixel_count(to) * sizeof(Rgba), (uint16_t)maths_nearest(256 * maths_smoothstep(progress)));
}

// A picture that stands still keeps its texture.
static void update_page(Blender *blender, const Frame *from) {
    const size_t count = pixel_count(from);
    if (blender->page && memcmp(blender->page->pixels, from->pixels, count * sizeof(Rgba)) == 0) {
        return;
    }
    image_release(blender->page);
    blender->page = image_create(from->width, from->height);
    memcpy(blender->page->pixels, from->pixels, count * sizeof(Rgba));
    uint8_t least = 255;
    for (size_t i = 0; i < count; i++) {
        least = MIN(least, from->pixels[i].a);
    }
    blender->page->opaque = least == 255;
}

static bool curl(Blender *blender, Renderer *renderer, Quality quality, double progress, const Frame *from,
                 const Frame *to, Error *error) {
    if (!blender->canvas) {
        // Supersampling would soften the part of the page that still lies flat.
        blender->canvas = canvas_create(renderer, to->width, to->height, MIN(quality, QUALITY_NORMAL), NULL, error);
    }
    update_page(blender, from);
    draw_list_clear(&blender->list);
    page_turn_draw(&blender->list, blender->page, progress);
    const Frame *const page = blender->canvas ? canvas_draw(blender->canvas, &blender->list, error) : NULL;
    if (!page) {
        return false;
    }
    pixels_over(blender->result.pixels, page->pixels, to->pixels, pixel_count(to));
    if (!blender->page->opaque) { // The next shot would show through the page all at once.
        mix(&blender->result, page, &blender->result, 2 * progress);
    }
    return true;
}

const Frame *transition_draw(Blender *blender, Renderer *renderer, Quality quality, TransitionType type,
                             double progress, const Frame *from, const Frame *to, Error *error) {
    if (!blender->result.pixels) {
        blender->result =
            (Frame){to->width, to->height, NEW_ARRAY(Rgba, pixel_count(to)), {0, 0, to->width, to->height}};
    }
    if (type == TRANSITION_CURL && progress > 0) {
        return curl(blender, renderer, quality, progress, from, to, error) ? &blender->result : NULL;
    }
    mix(&blender->result, from, to, progress);
    return &blender->result;
}

void blender_free(Blender *blender) {
    if (blender->canvas) {
        canvas_destroy(blender->canvas);
    }
    draw_list_free(&blender->list);
    image_release(blender->page);
    free(blender->result.pixels);
    *blender = (Blender){0};
}
