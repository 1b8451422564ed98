#include "clip/transition.h"

#include "base/wide.h"

WIDE_KERNEL(mix_bytes, (uint8_t * out, const uint8_t *from, const uint8_t *to, size_t count, uint16_t weight),
            (out, from, to, count, weight)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        out[i] = (uint8_t)((uint16_t)(from[i] * (256 - weight) + to[i] * weight + 128) >> 8);
    }
}

const Frame *transition_draw(Blender *blender, Renderer *renderer, Quality quality, TransitionType type,
                             double progress, const Frame *from, const Frame *to, Error *error) {
    (void)renderer, (void)quality, (void)type, (void)error;
    const size_t count = (size_t)to->width * (size_t)to->height;
    if (!blender->result.pixels) {
        blender->result = (Frame){to->width, to->height, NEW_ARRAY(Rgba, count), {0, 0, to->width, to->height}};
    }
    mix_bytes((uint8_t *)blender->result.pixels, (const uint8_t *)from->pixels, (const uint8_t *)to->pixels,
              count * sizeof(Rgba), (uint16_t)maths_nearest(256 * maths_smoothstep(progress)));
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
