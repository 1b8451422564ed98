#include "clip/plate.h"

#include "assets/picture.h"
#include "assets/svg.h"
#include "assets/text.h"
#include "base/file.h"
#include "draw/frame.h"

// Lines of one style, measured.
typedef struct Block {
    const char *text;
    TextStyle style;
    double width, height;
} Block;

static int whole_pixels(double length) {
    return (int)MAX(1, ceil(length));
}

// A rectangle with round corners, which are smoothed by their distance from each pixel.
static Image *create_backing(int width, int height, Color color, double wanted_radius) {
    Image *const image = image_create(width, height);
    const double radius = MIN(wanted_radius, MIN(width, height) / 2.0);
    const Rgba inside = color_premultiplied(color);
    for (int y = 0; color.a > 0 && y < height; y++) {
        const double down = radius - (MIN(y, height - 1 - y) + 0.5);
        for (int x = 0; x < width; x++) {
            const double across = radius - (MIN(x, width - 1 - x) + 0.5);
            Rgba *const pixel = &image->pixels[(size_t)y * (size_t)width + (size_t)x];
            *pixel = inside;
            if (down > 0 && across > 0) {
                const double cover = maths_clamp(radius + 0.5 - vec2_length((Vec2){across, down}), 0, 1);
                *pixel = color_premultiplied((Color){color.r, color.g, color.b, color.a * cover});
            }
        }
    }
    return image;
}

// Smaller letters read better than a broken word, up to a point.
static bool fit(Block *block, double room, Error *error) {
    if (!block->text || !block->text[0]) {
        return true;
    }
    double scale = 1;
    const bool measured = text_word_scale(block->text, &block->style, &scale, error);
    block->style.size *= scale >= 0.4 ? scale : 1;
    return measured && text_fit(block->text, &block->style, room, &block->width, &block->height, error);
}

static bool draw(Image *plate, const Block *block, double padding, double y, Error *error) {
    const double x = padding + (plate->width - 2 * padding - block->width) * (int)block->style.align / 2;
    return block->height == 0 || text_draw(plate, x, y, block->text, &block->style, error);
}

Image *plate_of_text(const Caption *caption, const char *text, const char *subtitle, int width, int height,
                     Error *error) {
    const double em = caption->size * height;
    const double area = MAX(width - 2 * PLATE_MARGIN * height, width * 0.8);
    const Vec2 padding = {MIN(0.55 * em, area / 8), MIN(0.28 * em, height / 16.0)};
    const double room = (1 - 2 * PLATE_MARGIN) * height - 2 * padding.y;
    Block first = {.text = text,
                   .style = {.font = caption->font.resolved,
                             .size = em,
                             .color = caption->color,
                             .bold = caption->bold,
                             .align = (TextAlign)(caption->mount.place % 3),
                             .wrap = area - 2 * padding.x}};
    Block second = {.text = subtitle, .style = first.style};
    second.style.size = MAX(0.5 * em, 0.034 * height);
    second.style.bold = false;
    second.style.leading = 1.4;
    second.style.color.a *= 0.82;
    if (!fit(&first, subtitle ? 0.6 * room : room, error)) {
        return NULL;
    }
    const double gap = subtitle && first.height > 0 ? 0.3 * first.style.size : 0;
    if (!fit(&second, MAX(room - first.height - gap, 0.1 * room), error)) {
        return NULL;
    }
    const double tall = first.height + gap + second.height;
    Image *const plate =
        create_backing(whole_pixels(MAX(first.width, second.width) + 2 * padding.x), whole_pixels(tall + 2 * padding.y),
                       text[0] || subtitle ? caption->backing : (Color){0}, 0.3 * em);
    const double top = (plate->height - tall) / 2;
    if (!draw(plate, &first, padding.x, top, error) ||
        !draw(plate, &second, padding.x, top + first.height + gap, error)) {
        image_release(plate);
        return NULL;
    }
    return plate;
}

static Image *load_fitted(const char *path, double widest, double tallest, Error *error) {
    if (file_has_extension(path, ".svg")) {
        return svg_load(path, widest, tallest, error);
    }
    Image *const original = picture_load(path, error);
    if (!original) {
        return NULL;
    }
    const double scale = MIN(widest / original->width, tallest / original->height);
    Image *const fitted = picture_resize(original, (int)MAX(1, lround(original->width * scale)),
                                         (int)MAX(1, lround(original->height * scale)));
    image_release(original);
    return fitted;
}

static void repaint(Image *image, Color color) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        image->pixels[i] = color_premultiplied((Color){color.r, color.g, color.b, color.a * image->pixels[i].a / 255});
    }
}

Image *plate_of_overlay(const Overlay *overlay, int width, int height, Error *error) {
    const int padding = overlay->backing.a > 0 ? (int)lround(0.02 * height) : 0;
    Image *const image =
        load_fitted(overlay->image.resolved, MAX(width - 2 * padding, 1), overlay->height * height, error);
    if (!image) {
        return NULL;
    }
    if (json_get(overlay->mount.source, "color")) {
        repaint(image, overlay->color);
    }
    Image *const plate =
        create_backing(image->width + 2 * padding, image->height + 2 * padding, overlay->backing, 0.0125 * height);
    for (int y = 0; y < image->height; y++) {
        Rgba *const row = plate->pixels + (size_t)(y + padding) * (size_t)plate->width + padding;
        pixels_over(row, image->pixels + (size_t)y * (size_t)image->width, row, (size_t)image->width);
    }
    image_release(image);
    return plate;
}
