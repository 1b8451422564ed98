#include "clip/background.h"

#include "assets/picture.h"
#include "assets/sky.h"

#include <string.h>

enum { RAMP_STEPS = 4096 };

static const Color SLATE[] = {{0.36, 0.42, 0.51, 1}, {0.13, 0.16, 0.22, 1}};

static const Color SKY_BLUE = {0.7, 0.8, 0.93, 1}; // Its average, for choosing the colour of titles.

const Background BACKGROUND_DEFAULT = {
    .gradient = {.gradient = GRADIENT_RADIAL, .colors = {COUNT_OF(SLATE), SLATE}, .center = {0.5, 0.58}}};

static bool read_color(Arena *arena, const Json *value, Background *background, Error *error) {
    typedef struct Plain {
        const Json *source;
        Color background;
    } Plain;
    static const Field FIELDS[] = {{FIELD(Plain, background, FIELD_COLOR)}, {0}};
    static const FieldTable TABLE = {sizeof(Plain), FIELDS, NULL};
    const Json holder = {.type = JSON_OBJECT, .count = 1, .children = (Json **)&value};
    Plain *const plain = ARENA_NEW(arena, Plain, 1);
    *background = (Background){.gradient.colors = {1, &plain->background}};
    return field_read_table(arena, &TABLE, &holder, plain, error);
}

bool background_read(Arena *arena, const ClipFields *fields, Background *background, Error *error) {
    const BackgroundField *const given = &fields->background;
    if (given->name.text && strcasecmp(given->name.text, "sky") == 0) {
        *background = (Background){.sky = true, .gradient.colors = {1, &SKY_BLUE}};
        return true;
    }
    if (given->name.text && !strpbrk(given->name.text, "./")) {
        return read_color(arena, given->name.source, background, error);
    }
    if (given->name.text) {
        *background = (Background){.image = given->name};
    } else if (given->colors.count) {
        *background = (Background){.gradient = {.colors = given->colors, .angle = 180}};
    } else if (given->gradient.colors.count) {
        *background = (Background){.gradient = given->gradient};
    }
    return true;
}

static Color stop(const Gradient *gradient, size_t index) {
    return ((const Color *)gradient->colors.items)[MIN(index, gradient->colors.count - 1)];
}

bool background_equal(const Background *a, const Background *b) {
    if (a->image.text || b->image.text) {
        return a->image.text && b->image.text && strcmp(a->image.resolved, b->image.resolved) == 0;
    }
    const Gradient *const first = &a->gradient, *const second = &b->gradient;
    return a->sky == b->sky && first->gradient == second->gradient && first->angle == second->angle &&
           vec2_distance(first->center, second->center) == 0 && first->colors.count == second->colors.count &&
           memcmp(first->colors.items, second->colors.items, first->colors.count * sizeof(Color)) == 0;
}

static size_t count_with_alpha(const Gradient *gradient, uint8_t alpha) {
    size_t count = 0;
    for (size_t i = 0; i < gradient->colors.count; i++) {
        count += color_byte(stop(gradient, i).a) == alpha;
    }
    return count;
}

bool background_is_opaque(const Background *background, const Image *picture) {
    return picture ? picture->opaque
                   : count_with_alpha(&background->gradient, 255) == background->gradient.colors.count;
}

// What is transparent counts as white, the paper that such a picture usually ends up on.
bool background_is_light(const Background *background, const Image *picture) {
    const size_t total = picture ? (size_t)picture->width * (size_t)picture->height : background->gradient.colors.count;
    const size_t samples = MIN(total, 1009);
    double sum = 0;
    for (size_t i = 0; i < samples; i++) {
        const size_t index = i * total / samples;
        const Rgba pixel = picture ? picture->pixels[index] : color_premultiplied(stop(&background->gradient, index));
        sum += 0.2126 * pixel.r + 0.7152 * pixel.g + 0.0722 * pixel.b + (255 - pixel.a);
    }
    return sum > 0.58 * 255 * (double)samples;
}

// Premultiplied channels in 256ths of a level, in four lanes of 16 bits.
static uint64_t ramp_entry(const Gradient *gradient, double along) {
    // Easing a radial gradient keeps its centre from showing as the tip of a cone.
    const double eased = gradient->gradient == GRADIENT_RADIAL ? maths_smoothstep(along) : along;
    const double place = eased * (double)(gradient->colors.count - 1);
    const Color a = stop(gradient, (size_t)place), b = stop(gradient, (size_t)place + 1);
    const double from[] = {a.r * a.a, a.g * a.a, a.b * a.a, a.a}, to[] = {b.r * b.a, b.g * b.a, b.b * b.a, b.a};
    uint64_t lanes = 0;
    for (int i = 0; i < 4; i++) {
        lanes |= (uint64_t)maths_nearest(maths_lerp(from[i], to[i], place - floor(place)) * 255 * 256) << (16 * i);
    }
    return lanes;
}

// How far along the gradient each pixel of a row is, in ramp steps.
static void measure_row(const Gradient *gradient, int width, int height, int y, int *steps) {
    const bool radial = gradient->gradient == GRADIENT_RADIAL;
    const Vec2 center = radial ? gradient->center : (Vec2){0.5, 0.5};
    const float up = (float)(1 - (y + 0.5) / height - center.y), left = (float)(0.5 / width - center.x);
    const float pixel = 1.0F / (float)width;
    // As in CSS, the far corners have the last colour.
    const float radial_scale =
        (float)(RAMP_STEPS / vec2_length((Vec2){MAX(center.x, 1 - center.x), MAX(center.y, 1 - center.y)}));
    const double angle = maths_radians(gradient->angle);
    const Vec2 way = {maths_sin(angle) * width, maths_cos(angle) * height};
    const Vec2 slope = vec2_scale(way, RAMP_STEPS / (fabs(way.x) + fabs(way.y)));
    const float middle = (float)(RAMP_STEPS * 0.5 + slope.y * up), slope_x = (float)slope.x;
#pragma omp simd
    for (int x = 0; x < width; x++) {
        const float right = left + (float)x * pixel;
        const float along = radial ? sqrtf(right * right + up * up) * radial_scale : middle + slope_x * right;
        steps[x] = (int)MIN(MAX(along + 0.5F, 0.0F), (float)RAMP_STEPS);
    }
}

// An ordered dither hides the bands, and unlike noise it costs a PNG little.
static void paint_gradient(Image *image, const Gradient *gradient) {
    static const uint64_t BAYER[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    uint64_t *const ramp = NEW_ARRAY(uint64_t, RAMP_STEPS + 1);
    for (int i = 0; i <= RAMP_STEPS; i++) {
        ramp[i] = ramp_entry(gradient, (double)i / RAMP_STEPS);
    }
    int *const steps = NEW_ARRAY(int, (size_t)image->width);
    for (int y = 0; y < image->height; y++) {
        measure_row(gradient, image->width, image->height, y, steps);
        Rgba *const row = image->pixels + (size_t)y * (size_t)image->width;
        for (int x = 0; x < image->width; x++) {
            const uint64_t lanes = ramp[steps[x]] + (BAYER[y & 3][x & 3] * 16 + 8) * 0x0001000100010001;
            row[x] =
                (Rgba){(uint8_t)(lanes >> 8), (uint8_t)(lanes >> 24), (uint8_t)(lanes >> 40), (uint8_t)(lanes >> 56)};
        }
    }
    free(steps);
    free(ramp);
}

static Image *cover(Image *picture, int width, int height) {
    const double scale = MIN((double)picture->width / width, (double)picture->height / height);
    const int seen_width = (int)MAX(1, lround(width * scale)), seen_height = (int)MAX(1, lround(height * scale));
    const int x = (picture->width - seen_width) / 2, y = (picture->height - seen_height) / 2;
    Image *const seen = background_crop(picture, x, y, x + seen_width, y + seen_height);
    if (seen_width == width && seen_height == height) {
        return seen;
    }
    Image *const resized = picture_resize(seen, width, height);
    image_release(seen);
    return resized;
}

Image *background_paint(const Background *background, Image *picture, int width, int height) {
    const Gradient *const gradient = &background->gradient;
    if (picture) {
        return cover(picture, width, height);
    }
    if (background->sky) {
        return sky_create(width, height);
    }
    if (count_with_alpha(gradient, 0) == gradient->colors.count) {
        return NULL;
    }
    Image *const image = image_create(width, height);
    image->opaque = background_is_opaque(background, NULL);
    if (gradient->colors.count > 1) {
        paint_gradient(image, gradient);
        return image;
    }
    const Rgba fill = color_premultiplied(stop(gradient, 0));
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++) {
        image->pixels[i] = fill;
    }
    return image;
}

Image *background_crop(Image *image, int x0, int y0, int x1, int y1) {
    if (!image || (x1 - x0 == image->width && y1 - y0 == image->height)) {
        return image_retain(image);
    }
    Image *const part = image_create(x1 - x0, y1 - y0);
    part->opaque = image->opaque;
    for (int y = y0; y < y1; y++) {
        memcpy(part->pixels + (size_t)(y - y0) * (size_t)part->width,
               image->pixels + (size_t)y * (size_t)image->width + x0, (size_t)part->width * sizeof(Rgba));
    }
    return part;
}
