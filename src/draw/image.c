#include "draw/image.h"

#include "base/memory.h"

Image *image_create(int width, int height) {
    static atomic_uint_least64_t last_id;
    Image *const image = NEW(Image);
    *image = (Image){.width = width, .height = height, .id = ++last_id, .holders = 1};
    image->pixels = NEW_ARRAY(Rgba, (size_t)width * (size_t)height);
    return image;
}

Image *image_retain(Image *image) {
    if (image) {
        image->holders++;
    }
    return image;
}

void image_release(Image *image) {
    if (image && --image->holders == 0) {
        free(image->pixels);
        free(image);
    }
}
