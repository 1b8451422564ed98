// A level layer of cloud seen from below, so that the clouds shrink, flatten and pale toward the bottom.
#include "assets/sky.h"

#include "assets/noise.h"
#include "assets/picture.h"
#include "base/memory.h"

// Clouds are soft, so larger skies are enlarged from one of this many pixels.
enum { MOST_PIXELS = 640 * 360, OCTAVES = 6 };

// `down` runs from 0 at the top to 1 at the bottom.
static void cloud_row(const Noise *noise, double down, double aspect, float *density, int width) {
    const double distance = 1 / (1.75 - down);
    const double step = 3.1 * distance * aspect / width;
    Vec2 start = {11.3 - step * (width - 1) / 2, 2.2 + 6.4 * distance}, along = {step, 0};
    for (int x = 0; x < width; x++) {
        density[x] = 0;
    }
    double weight = 1;
    for (int octave = 0; octave < OCTAVES; octave++) {
        noise_add(noise, start, along, weight, density, (size_t)width);
        // Doubled and turned, so that the lattices of the octaves never line up.
        start = (Vec2){1.6 * start.x - 1.3 * start.y, 1.3 * start.x + 1.6 * start.y};
        along = (Vec2){1.6 * along.x - 1.3 * along.y, 1.3 * along.x + 1.6 * along.y};
        weight *= 0.52;
    }
}

static Image *paint_sky(int width, int height, double aspect) {
    Image *const image = image_create(width, height);
    Noise *const noise = NEW(Noise);
    noise_seed(noise, 5);
    float *const density = NEW_ARRAY(float, 2 * (size_t)width), *const above = density + width;
    // A fading memory of the cloud above a pixel, which shades it.
    const float memory = (float)(1 - maths_exp(-45.0 / height));
    for (int y = 0; y < height; y++) {
        const double down = (y + 0.5) / height;
        const Color blue = color_lerp(COLOR_HEX(0x3f7fd0), COLOR_HEX(0xc3def3), down * (0.6 + 0.4 * down));
        cloud_row(noise, down, aspect, density, width);
        for (int x = 0; x < width; x++) {
            above[x] = y ? above[x] + (density[x] - above[x]) * memory : density[x];
            const double cover = maths_smoothstep((density[x] + 0.02) / 0.48) * (0.95 - 0.25 * down);
            const double shade = maths_smoothstep((1.7 * above[x] - density[x] - 0.05) / 0.6);
            const Color cloud = color_lerp(COLOR_WHITE, COLOR_HEX(0xd2dcec), shade);
            image->pixels[y * width + x] = color_bytes(color_lerp(blue, cloud, cover));
        }
    }
    free(density);
    free(noise);
    image->opaque = true;
    return image;
}

Image *sky_create(int width, int height) {
    const double scale = MIN(1, sqrt(MOST_PIXELS / ((double)width * height)));
    Image *const small = paint_sky((int)ceil(width * scale), (int)ceil(height * scale), (double)width / height);
    Image *const image = scale < 1 ? picture_resize(small, width, height) : image_retain(small);
    image_release(small);
    return image;
}
