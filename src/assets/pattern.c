#include "assets/pattern.h"

#include "assets/easel.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum { LONG_SIDE = 1024, SHORTEST_SIDE = 64 };
enum { GOLD = 0xe6be62, CREAM = 0xfff6e4, PINK = 0xf7b9c4, CRIMSON = 0xbf2431, INDIGO = 0x27508c };

// Lengths are fractions of the longer side.
typedef struct Canvas {
    cairo_t *cairo;
    Vec2 size;
    uint64_t draws;
} Canvas;

typedef void Motif(Canvas *canvas, int column, int row);

static double chance(Canvas *canvas, double low, double high) {
    return maths_lerp(low, high, hash_noise(7, canvas->draws++));
}

static void ink(Canvas *canvas, unsigned rgb, double alpha) {
    const Color color = COLOR_HEX(rgb);
    cairo_set_source_rgba(canvas->cairo, color.r, color.g, color.b, alpha);
}

static void ground(Canvas *canvas, unsigned rgb) {
    ink(canvas, rgb, 1);
    cairo_paint(canvas->cairo);
}

static void outline(Canvas *canvas, unsigned rgb, double width) {
    ink(canvas, rgb, 1);
    cairo_set_line_width(canvas->cairo, width);
    cairo_stroke(canvas->cairo);
}

static void fill(Canvas *canvas, unsigned rgb) {
    ink(canvas, rgb, 1);
    cairo_fill_preserve(canvas->cairo);
}

static void circle(Canvas *canvas, double x, double y, double radius) {
    cairo_new_sub_path(canvas->cairo);
    cairo_arc(canvas->cairo, x, y, radius, 0, 2 * PI);
}

static void disc(Canvas *canvas, double radius, unsigned rgb) {
    circle(canvas, 0, 0, radius);
    fill(canvas, rgb);
    cairo_new_path(canvas->cairo);
}

static void turn(Canvas *canvas, double angle) {
    const double cosine = maths_cos(angle), sine = maths_sin(angle);
    cairo_transform(canvas->cairo, &(cairo_matrix_t){cosine, sine, -sine, cosine, 0, 0});
}

// Draws a motif about each point of a lattice whose odd rows are moved by half a step, from the top down.
static void repeat(Canvas *canvas, double across, double down, Motif *motif) {
    for (int row = -1; (row - 2) * down < canvas->size.y; row++) {
        for (int column = -1; (column - 1) * across < canvas->size.x; column++) {
            cairo_save(canvas->cairo);
            cairo_translate(canvas->cairo, (column + (row & 1) * 0.5) * across, row * down);
            motif(canvas, column, row);
            cairo_restore(canvas->cairo);
        }
    }
}

// Petals of length 1 round the origin. `notch` is how far their tips are cut in, or stand out when it is negative.
static void petals(Canvas *canvas, int count, double width, double notch) {
    for (int i = 0; i < count; i++) {
        cairo_move_to(canvas->cairo, 0, 0);
        cairo_curve_to(canvas->cairo, width, 0.35, width, 0.8, width * 0.25, 1);
        cairo_line_to(canvas->cairo, 0, 1 - notch);
        cairo_line_to(canvas->cairo, -width * 0.25, 1);
        cairo_curve_to(canvas->cairo, -width, 0.8, -width, 0.35, 0, 0);
        turn(canvas, 2 * PI / count);
    }
}

static void blossom(Canvas *canvas, unsigned petal, unsigned heart) {
    petals(canvas, 5, 0.5, 0.14);
    fill(canvas, petal);
    outline(canvas, GOLD, 0.06);
    for (int i = 0; i < 10; i++) {
        cairo_move_to(canvas->cairo, 0, 0);
        cairo_line_to(canvas->cairo, 0, i % 2 ? 0.3 : 0.45);
        turn(canvas, PI / 5);
    }
    outline(canvas, heart, 0.055);
    disc(canvas, 0.13, GOLD);
}

static void chrysanthemum(Canvas *canvas, unsigned outer, unsigned inner) {
    petals(canvas, 16, 0.19, -0.02);
    fill(canvas, outer);
    outline(canvas, GOLD, 0.035);
    cairo_scale(canvas->cairo, 0.6, 0.6);
    petals(canvas, 12, 0.25, -0.02);
    fill(canvas, inner);
    outline(canvas, GOLD, 0.05);
    disc(canvas, 0.3, GOLD);
}

static void scatter(Canvas *canvas, double stray, double smallest, double largest) {
    const double x = chance(canvas, -stray, stray);
    const double y = chance(canvas, -stray, stray);
    const double radius = chance(canvas, smallest, largest);
    cairo_translate(canvas->cairo, x, y);
    cairo_scale(canvas->cairo, radius, radius);
    turn(canvas, chance(canvas, 0, 2 * PI));
}

static void gold_dust(Canvas *canvas, int column, int row) {
    scatter(canvas, 0.02, 0.001, (column + row) % 3 ? 0.002 : 0.004);
    disc(canvas, 1, GOLD);
}

static void bouquet(Canvas *canvas, int column, int row) {
    static const unsigned COLORS[] = {CREAM, PINK, 0xf29a4a, CREAM, 0xf48fa5};
    const int kind = (column * 2 + row * 3 + 20) % 5;
    scatter(canvas, 0.022, kind % 2 ? 0.03 : 0.042, kind % 2 ? 0.042 : 0.058);
    cairo_save(canvas->cairo);
    cairo_scale(canvas->cairo, 1.5, 1.5);
    petals(canvas, 2 + kind % 2, 0.26, -0.12);
    fill(canvas, kind % 2 ? 0x2f7d62 : 0x27477d);
    outline(canvas, GOLD, 0.035);
    cairo_restore(canvas->cairo);
    if (kind == 0 || kind == 2) {
        chrysanthemum(canvas, COLORS[kind], COLORS[kind + 1]);
    } else {
        blossom(canvas, COLORS[kind], CRIMSON);
    }
}

static void draw_yuzen(Canvas *canvas) {
    ground(canvas, CRIMSON);
    for (int stream = -2; stream < 6; stream++) {
        for (int strand = 0; strand < 4; strand++) {
            for (int i = 0; i <= 64; i++) {
                const double x = i / 64.0, sway = (0.04 + 0.006 * strand) * maths_sin(11 * x + 2 * stream);
                cairo_line_to(canvas->cairo, x, 0.26 * stream + 0.012 * strand + 0.35 * x + sway);
            }
            outline(canvas, strand % 3 ? 0xd9594a : GOLD, 0.003);
        }
    }
    repeat(canvas, 0.045, 0.04, gold_dust);
    repeat(canvas, 0.16, 0.135, bouquet);
}

static void falling_blossom(Canvas *canvas, int column, int row) {
    const int kind = (column + row * 2 + 9) % 3;
    scatter(canvas, 0.022, kind ? 0.026 : 0.016, kind ? 0.044 : 0.022);
    blossom(canvas, kind == 1 ? 0xfffaf5 : kind ? 0xfbdde2 : 0xdc5c80, 0xc93d66);
}

static void draw_sakura(Canvas *canvas) {
    ground(canvas, 0xf0a0b4);
    repeat(canvas, 0.05, 0.045, gold_dust);
    repeat(canvas, 0.115, 0.1, falling_blossom);
}

static void wave(Canvas *canvas, int column, int row) {
    const int kind = (column * 3 + row * 5 + 22) % 11;
    const unsigned crest = kind == 0 ? GOLD : kind % 4 == 1 ? 0x8fbbdc : 0x4f86bd;
    disc(canvas, 0.0625, INDIGO);
    for (int ring = 0; ring < 4; ring++) {
        circle(canvas, 0, 0, 0.058 - 0.0145 * ring);
    }
    outline(canvas, crest, 0.0036);
}

static void draw_seigaiha(Canvas *canvas) {
    repeat(canvas, 0.125, 0.03125, wave);
}

static void hemp_leaf(Canvas *canvas, int column, int row) {
    (void)column;
    (void)row;
    const double side = 0.125, centre = side / sqrt(3);
    for (int i = 0; i < 12; i++) {
        cairo_move_to(canvas->cairo, 0, 0);
        cairo_line_to(canvas->cairo, i % 2 ? centre : side / 2, 0);
        turn(canvas, PI / 6);
    }
    outline(canvas, 0x8cc7a0, 0.0024);
    disc(canvas, 0.005, GOLD);
}

static void draw_asanoha(Canvas *canvas) {
    ground(canvas, 0x2c8a70);
    repeat(canvas, 0.125, 0.125 * sqrt(3) / 2, hemp_leaf);
}

static void linked_ring(Canvas *canvas, int column, int row) {
    circle(canvas, 0, 0, 0.0625);
    outline(canvas, 0xa886c4, 0.003);
    cairo_scale(canvas->cairo, 0.016, 0.016);
    petals(canvas, 4, 0.5, -0.15);
    fill(canvas, (column + row) & 1 ? CREAM : PINK);
    cairo_new_path(canvas->cairo);
    disc(canvas, 0.22, GOLD);
}

static void draw_shippo(Canvas *canvas) {
    ground(canvas, 0x5d3a8c);
    repeat(canvas, 0.125, 0.0625, linked_ring);
}

static void fibre(Canvas *canvas, int column, int row) {
    scatter(canvas, 0.02, 0.01, 0.04);
    const double bow = chance(canvas, -0.6, 0.6);
    cairo_move_to(canvas->cairo, -1, 0);
    cairo_curve_to(canvas->cairo, -0.3, bow, 0.3, -bow / 2, 1, 0);
    outline(canvas, (column + row) % 3 ? 0xfffcf4 : 0xe9ddc2, 0.04);
}

static void draw_washi(Canvas *canvas) {
    ground(canvas, 0xf7efdc);
    repeat(canvas, 0.035, 0.03, fibre);
    repeat(canvas, 0.11, 0.1, gold_dust);
}

#define EACH_PATTERN(X) X(yuzen) X(sakura) X(seigaiha) X(asanoha) X(shippo) X(washi)
#define NAME_OF(name) #name,
#define PAINTER_OF(name) draw_##name,

const char *const PATTERN_NAMES[] = {EACH_PATTERN(NAME_OF) NULL};
static void (*const PAINTERS[])(Canvas *) = {EACH_PATTERN(PAINTER_OF)};

static Image *paint(void (*painter)(Canvas *), Vec2 size) {
    const double longer = MAX(size.x, size.y);
    const int width = MAX(SHORTEST_SIDE, (int)maths_nearest(size.x / longer * LONG_SIDE));
    const int height = MAX(SHORTEST_SIDE, (int)maths_nearest(size.y / longer * LONG_SIDE));
    Image *const image = image_create(width, height);
    Canvas canvas = {easel_open(image), {(double)width / LONG_SIDE, (double)height / LONG_SIDE}, 0};
    cairo_scale(canvas.cairo, LONG_SIDE, LONG_SIDE);
    cairo_set_tolerance(canvas.cairo, 0.25);
    cairo_set_line_join(canvas.cairo, CAIRO_LINE_JOIN_BEVEL);
    painter(&canvas);
    cairo_destroy(canvas.cairo);
    easel_exchange_red_and_blue(image);
    image->opaque = true;
    return image;
}

Image *pattern_create(const char *name, Vec2 size) {
    for (size_t i = 0; i < COUNT_OF(PAINTERS); i++) {
        if (strcmp(name, PATTERN_NAMES[i]) == 0) {
            return paint(PAINTERS[i], size);
        }
    }
    return NULL;
}
