// The designs are drawn on a sheet of unit height whose hoist is at x = 0 and whose middle row is at y = 0.
#include "assets/ensign.h"

#include "assets/easel.h"
#include "assets/picture.h"
#include "base/hash.h"
#include "base/memory.h"

#include <string.h>

enum { NAVY = 0x14284f, IVORY = 0xfaf5ea, GOLD = 0xf7bd3e, AMBER = 0xdd9422, RED = 0xdb3b30, TEAL = 0x0f8f95 };

// Cairo's words hold blue in their first byte, where an Image holds red.
static void fill(cairo_t *cairo, uint32_t hex) {
    const Color color = COLOR_HEX(hex);
    cairo_set_source_rgb(cairo, color.b, color.g, color.r);
    cairo_fill(cairo);
}

static void band(cairo_t *cairo, double width, double top, double bottom, uint32_t color) {
    cairo_rectangle(cairo, 0, top, width, bottom - top);
    fill(cairo, color);
}

static void triangle(cairo_t *cairo, Vec2 a, Vec2 b, Vec2 c, uint32_t color) {
    cairo_move_to(cairo, a.x, a.y);
    cairo_line_to(cairo, b.x, b.y);
    cairo_line_to(cairo, c.x, c.y);
    fill(cairo, color);
}

static Vec2 polar(Vec2 centre, double radius, double eighths) {
    return vec2_add(centre, vec2_scale((Vec2){maths_cos(eighths * PI / 4), maths_sin(eighths * PI / 4)}, radius));
}

// Four short points behind four long ones, each with a light and a shaded half.
static void compass_rose(cairo_t *cairo, Vec2 centre, double radius) {
    cairo_arc(cairo, centre.x, centre.y, radius * 0.66, 0, 2 * PI);
    cairo_arc_negative(cairo, centre.x, centre.y, radius * 0.61, 2 * PI, 0);
    fill(cairo, IVORY);
    for (int i = 0; i < 8; i++) {
        const bool cardinal = i >= 4;
        const double bearing = 2 * i + (cardinal ? 0 : 1);
        const Vec2 tip = polar(centre, radius * (cardinal ? 1 : 0.58), bearing);
        triangle(cairo, polar(centre, radius * 0.24, bearing - 1), tip, polar(centre, radius * 0.24, bearing + 1),
                 cardinal ? GOLD : IVORY);
        triangle(cairo, centre, tip, polar(centre, radius * 0.24, bearing + 1), cardinal ? AMBER : 0xb9c4d6);
    }
}

static void draw_compass(cairo_t *cairo, double width) {
    band(cairo, width, -0.5, 0, RED);
    band(cairo, width, 0, 0.5, TEAL);
    band(cairo, width, -0.125, 0.125, IVORY);
    band(cairo, width, -0.055, 0.055, GOLD);
    const double reach = MIN(0.8, 0.56 * width), border = 0.055;
    triangle(cairo, (Vec2){0, -0.6 - border}, (Vec2){reach * (1 + border / 0.6), 0}, (Vec2){0, 0.6 + border}, IVORY);
    triangle(cairo, (Vec2){0, -0.6}, (Vec2){reach, 0}, (Vec2){0, 0.6}, NAVY);
    compass_rose(cairo, (Vec2){reach * 0.36, 0}, reach * 0.27);
}

static void draw_swallowtail(cairo_t *cairo, double width) {
    draw_compass(cairo, width);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    triangle(cairo, (Vec2){width, -0.46}, (Vec2){width * 0.7, 0}, (Vec2){width, 0.46}, 0);
}

static void draw_tattered(cairo_t *cairo, double width) {
    enum { TEARS = 22, TEETH = 7, HOLES = 4, RIM = 22 };
    draw_compass(cairo, width);
    cairo_set_operator(cairo, CAIRO_OPERATOR_CLEAR);
    // Wind frays the fly along the threads: a few long tears, with ragged sides.
    cairo_move_to(cairo, width, -0.5);
    for (uint64_t i = 0; i <= TEARS * TEETH; i++) {
        const double luck = hash_noise(7, i / TEETH), tear = maths_sin(PI * (double)(i % TEETH) / TEETH);
        const double depth = 0.24 * luck * luck * luck * tear * tear + 0.025 * hash_noise(8, i);
        cairo_line_to(cairo, width * (1 - depth), (double)i / (TEARS * TEETH) - 0.5);
    }
    cairo_line_to(cairo, width, 0.5);
    fill(cairo, 0);
    for (uint64_t hole = 0; hole < HOLES; hole++) {
        const Vec2 centre = {width * (0.5 + 0.25 * hash_noise(9, hole)), 0.8 * ((double)hole + 0.5) / HOLES - 0.4};
        for (uint64_t i = 0; i < RIM; i++) {
            const double radius = (0.015 + 0.025 * hash_noise(10, hole)) * (0.6 + 0.6 * hash_noise(11 + hole, i));
            const Vec2 offset = polar((Vec2){0, 0}, radius, 8.0 * (double)i / RIM);
            cairo_line_to(cairo, centre.x + 1.7 * offset.x, centre.y + offset.y);
        }
        fill(cairo, 0);
    }
}

const char *const ENSIGN_NAMES[] = {"compass", "swallowtail", "tattered", NULL};
static void (*const DRAWINGS[])(cairo_t *, double) = {draw_compass, draw_swallowtail, draw_tattered};

Image *ensign_create(const char *name, Vec2 size) {
    size_t index = 0;
    while (ENSIGN_NAMES[index] && strcmp(name, ENSIGN_NAMES[index]) != 0) {
        index++;
    }
    if (!ENSIGN_NAMES[index]) {
        return NULL;
    }
    Image *const image = picture_blank(size);
    cairo_t *const cairo = easel_open(image);
    cairo_scale(cairo, image->height, image->height);
    cairo_translate(cairo, 0, 0.5);
    DRAWINGS[index](cairo, (double)image->width / image->height);
    cairo_destroy(cairo);
    image->opaque = DRAWINGS[index] == draw_compass;
    return image;
}
