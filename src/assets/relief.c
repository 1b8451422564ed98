// Each relief is a row of heights at a time. Heights and places are in lengths of the sheet's longer side.
#include "assets/relief.h"

#include "assets/noise.h"
#include "assets/picture.h"
#include "base/memory.h"

#include <string.h>

typedef struct Row {
    const Noise *noise;
    double y, step;
    size_t count;
    float *heights, *scratch;
} Row;

static void sample_noise(Row row, Vec2 across, Vec2 up) {
    memset(row.scratch, 0, row.count * sizeof *row.scratch);
    noise_add(row.noise, vec2_add((Vec2){0.3, 0.6}, vec2_scale(up, row.y)), vec2_scale(across, row.step), 1,
              row.scratch, row.count);
}

// Coarse canvas: threads that pass over and under each other, and vary in thickness.
static void weave(Row row) {
    const double threads = 150, weft = maths_sin(PI * threads * row.y);
    sample_noise(row, (Vec2){25, 0}, (Vec2){0, threads});
    for (size_t x = 0; x < row.count; x++) {
        const double warp = maths_sin(PI * threads * row.step * (double)x);
        row.heights[x] = (float)((0.09 * warp * weft + 0.11 * row.scratch[x]) / threads);
    }
}

// Crumpled cloth: long sharp ridges where noise passes through zero, in three directions.
static void creases(Row row) {
    static const Vec2 AXES[][2] = {{{11, 1}, {4, 3}}, {{-9, 5}, {15, 4}}, {{31, -6}, {-14, 9}}};
    memset(row.heights, 0, row.count * sizeof *row.heights);
    for (size_t i = 0; i < COUNT_OF(AXES); i++) {
        sample_noise(row, AXES[i][0], AXES[i][1]);
        const float depth = (float)(0.13 / vec2_length(AXES[i][0]));
        for (size_t x = 0; x < row.count; x++) {
            row.heights[x] -= depth * sqrtf(row.scratch[x] * row.scratch[x] + 0.0004F);
        }
    }
}

const char *const RELIEF_NAMES[] = {"weave", "creases", NULL};
static void (*const RELIEFS[])(Row) = {weave, creases};

static Image *emboss(void (*relief)(Row), Vec2 size) {
    Image *const image = picture_blank(size);
    Noise *const noise = NEW(Noise);
    noise_seed(noise, 1);
    const size_t width = (size_t)image->width, count = width + 1;
    const double step = 1.0 / MAX(image->width, image->height);
    float *const rows = NEW_ARRAY(float, 3 * count);
    for (size_t y = 0; y <= (size_t)image->height; y++) {
        float *const lower = rows + y % 2 * count, *const upper = rows + (y + 1) % 2 * count;
        relief((Row){noise, (double)y * step, step, count, lower, rows + 2 * count});
        for (size_t x = 0; y > 0 && x < width; x++) {
            const Vec3 normal = vec3_unit((Vec3){upper[x] - upper[x + 1], lower[x] - upper[x], step});
            image->pixels[(y - 1) * width + x] =
                color_bytes((Color){0.5 + normal.x / 2, 0.5 + normal.y / 2, 0.5 + normal.z / 2, 1});
        }
    }
    free(rows);
    free(noise);
    image->opaque = true;
    return image;
}

Image *relief_create(const char *name, Vec2 size) {
    for (size_t i = 0; i < COUNT_OF(RELIEFS); i++) {
        if (strcmp(name, RELIEF_NAMES[i]) == 0) {
            return emboss(RELIEFS[i], size);
        }
    }
    return NULL;
}
