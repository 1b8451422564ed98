#include "assets/sample_plates.h"

#include "base/color.h"
#include "base/hash.h"

enum { TEAL = 0x2f8a8c, ORANGE = 0xe8893c, MIST = 0xbfdcd5 };

void sample_ink(cairo_t *cairo, unsigned rgb) {
    const Color color = COLOR_HEX(rgb);
    cairo_set_source_rgb(cairo, color.b, color.g, color.r); // Cairo stores blue first.
}

static void wash(cairo_t *cairo, unsigned rgb) {
    sample_ink(cairo, rgb);
    cairo_paint(cairo);
}

static void dot(cairo_t *cairo, Vec2 centre, double radius, unsigned rgb) {
    sample_ink(cairo, rgb);
    cairo_arc(cairo, centre.x, centre.y, radius, 0, 2 * PI);
    cairo_fill(cairo);
}

static Vec2 toward(Vec2 from, double angle, double distance) {
    return (Vec2){from.x + distance * maths_cos(angle), from.y + distance * maths_sin(angle)};
}

void sample_rosette(cairo_t *cairo, Vec2 centre, double radius, int loops) {
    const int points = 48 * loops;
    for (int i = 0; i < points; i++) {
        const double angle = 2 * PI * i / points;
        const Vec2 point = toward(toward(centre, angle, 0.6 * radius), (1 - loops) * angle, 0.4 * radius);
        cairo_line_to(cairo, point.x, point.y);
    }
    cairo_close_path(cairo);
    cairo_set_line_width(cairo, 0.013 * radius);
    cairo_stroke(cairo);
}

void sample_endpaper(cairo_t *cairo, Vec2 size) {
    const double pitch = MAX(size.x, size.y) / 16;
    wash(cairo, 0x9e3527);
    for (int row = 0; row * pitch / 2 < size.y + pitch; row++) {
        for (int column = 0; column * pitch < size.x + pitch; column++) {
            const Vec2 centre = {(column + row % 2 * 0.5) * pitch, row * pitch / 2};
            dot(cairo, centre, pitch * (row % 2 ? 0.05 : 0.2), row % 2 ? SAMPLE_GOLD : 0xb04531);
        }
    }
}

static void draw_hills(cairo_t *cairo, Vec2 size, int seed) {
    static const unsigned RIDGES[] = {0xe9b27c, 0xd9805b, 0x7d8f8a, TEAL, 0x1f5f6e, SAMPLE_NAVY};
    enum { RIDGE_COUNT = sizeof RIDGES / sizeof *RIDGES, POINTS = 64 };
    wash(cairo, SAMPLE_CREAM);
    dot(cairo, (Vec2){size.x * (0.3 + 0.4 * hash_noise((uint64_t)seed, 99)), 0.27 * size.y}, 0.15 * MIN(size.x, size.y),
        SAMPLE_RED);
    for (int ridge = 0; ridge < RIDGE_COUNT; ridge++) {
        const double phase = 2 * PI * hash_noise((uint64_t)seed, (uint64_t)ridge);
        cairo_move_to(cairo, 0, size.y);
        for (int i = 0; i <= POINTS; i++) {
            const double x = (double)i / POINTS;
            const double rise = 0.04 * maths_sin(5 * x + phase) + 0.014 * maths_sin(13 * x + 3 * phase);
            cairo_line_to(cairo, x * size.x, (0.39 + 0.1 * ridge + rise) * size.y);
        }
        cairo_line_to(cairo, size.x, size.y);
        sample_ink(cairo, RIDGES[ridge]);
        cairo_fill(cairo);
    }
}

static void draw_seeds(cairo_t *cairo, Vec2 size, int seed) {
    static const unsigned INKS[] = {SAMPLE_GOLD, ORANGE, SAMPLE_CREAM, SAMPLE_RED};
    enum { SEEDS = 420 };
    const double radius = 0.45 * MIN(size.x, size.y);
    wash(cairo, SAMPLE_NAVY);
    for (int i = 1; i <= SEEDS; i++) {
        const double out = sqrt((double)i / SEEDS);
        const Vec2 place = toward(vec2_scale(size, 0.5), i * PI * (3 - sqrt(5)) + seed, out * radius);
        dot(cairo, place, radius * (0.014 + 0.022 * out), INKS[i % 13 % 4]);
    }
}

static void draw_tiles(cairo_t *cairo, Vec2 size, int seed) {
    static const unsigned INKS[] = {SAMPLE_NAVY, SAMPLE_RED, SAMPLE_GOLD, TEAL, ORANGE};
    const double rough = MAX(size.x, size.y) / 5;
    const int columns = (int)ceil(size.x / rough), rows = (int)ceil(size.y / rough);
    wash(cairo, SAMPLE_CREAM);
    cairo_scale(cairo, size.x / columns, size.y / rows);
    for (int tile = 0; tile < columns * rows; tile++) {
        const int quarter = (int)(4 * hash_noise((uint64_t)seed, (uint64_t)tile));
        const int x = tile % columns + (quarter == 1 || quarter == 2), y = tile / columns + (quarter >= 2);
        cairo_move_to(cairo, x, y);
        cairo_arc(cairo, x, y, 1, quarter * PI / 2, (quarter + 1) * PI / 2);
        sample_ink(cairo, INKS[(tile % columns + 2 * (tile / columns) + seed) % 5]);
        cairo_fill(cairo);
    }
}

static void draw_waves(cairo_t *cairo, Vec2 size, int seed) {
    const double pitch = MAX(size.x, size.y) / 4.5;
    wash(cairo, MIST);
    for (int row = 0; row * pitch / 4 < size.y + pitch / 2; row++) {
        for (int column = 0; column * pitch < size.x + pitch; column++) {
            const Vec2 centre = {(column + row % 2 * 0.5) * pitch, row * pitch / 4};
            const double pick = hash_noise((uint64_t)seed, (uint64_t)row * 16 + (uint64_t)column);
            const unsigned ink = pick < 0.12 ? ORANGE : pick < 0.55 ? TEAL : SAMPLE_NAVY;
            for (int ring = 0; ring < 7; ring++) {
                dot(cairo, centre, pitch * (0.5 - 0.066 * ring), ring % 2 ? ink : SAMPLE_CREAM);
            }
        }
    }
}

static void draw_wheels(cairo_t *cairo, Vec2 size, int seed) {
    const double radius = 0.44 * MIN(size.x, size.y);
    wash(cairo, SAMPLE_RED);
    sample_ink(cairo, SAMPLE_CREAM);
    sample_rosette(cairo, vec2_scale(size, 0.5), radius, 21 + seed % 9);
    dot(cairo, vec2_scale(size, 0.5), 0.13 * radius, SAMPLE_GOLD);
}

const SamplePlate SAMPLE_PLATES[SAMPLE_PLATE_COUNT] = {
    {"Hills, from two sine waves each", draw_hills},        {"Seeds set at the golden angle", draw_seeds},
    {"Quarter circles, turned by chance", draw_tiles},      {"A sea of overlapping rings", draw_waves},
    {"The track of one wheel inside another", draw_wheels},
};
