#include "cli/front.h"
#include "objects/material.h"

// An outline that is meant to fly, such as a pennant's, meets the pole along most of its left edge. A logo does not.
static bool meets_pole(const Image *image) {
    int solid = 0;
    for (int y = 0; y < image->height; y++) {
        solid += image->pixels[(size_t)y * (size_t)image->width].a >= 128;
    }
    return solid > 0.8 * image->height;
}

static Color mean_color(const Image *image) {
    Color sum = {0};
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        const Rgba pixel = image->pixels[i];
        sum = (Color){sum.r + pixel.r, sum.g + pixel.g, sum.b + pixel.b, sum.a + pixel.a};
    }
    const double alpha = MAX(sum.a, 1);
    return (Color){sum.r / alpha, sum.g / alpha, sum.b / alpha, 1};
}

static bool fill(Front *front, Error *error) {
    (void)error;
    Json *const material = json_add(front->arena, front->object, "material", JSON_OBJECT);
    front_add_file(front, material, "texture", 0);
    Error ignored; // It may be a built-in design. If not, the scene says what is wrong with it.
    Image *const image = picture_load(front->files[0], &ignored);
    if (image && !meets_pole(image)) {
        const Rgba cloth = color_bytes(material_standing_out(mean_color(image)));
        json_add_text(front->arena, material, "backing",
                      arena_format(front->arena, "#%02x%02x%02x", cloth.r, cloth.g, cloth.b));
    }
    image_release(image);
    return true;
}

static bool run(Arguments *arguments, Error *error) {
    return front_run(arguments, "flag", fill, error);
}

const Command FLAG_COMMAND = {
    .name = "flag",
    .usage = "IMAGE [options]",
    .summary = "Fly an image as a flag, in a seamless loop",
    .details = "A logo on a clear ground is printed on white or dark cloth; --set objects.flag.material.backing=COLOR\n"
               "picks another. An image that is solid along its left edge keeps its own outline.\n\n"
               "  foldreel flag logo.png -o logo.webp --size 640x360\n"
               "  foldreel flag logo.png --set wind.velocity=[12,0,0] --print-scene > logo.json\n",
    .least_words = 1,
    .most_words = 1,
    .options = {FRONT_OPTIONS, RENDER_OPTION_GROUPS},
    .run = run,
};
