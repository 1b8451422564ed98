#include "assets/easel.h"

cairo_t *easel_open(Image *image) {
    cairo_surface_t *const surface =
        cairo_image_surface_create_for_data((unsigned char *)image->pixels, CAIRO_FORMAT_ARGB32, image->width,
                                            image->height, image->width * (int)sizeof(Rgba));
    cairo_t *const cairo = cairo_create(surface);
    cairo_surface_destroy(surface); // The context holds it.
    return cairo;
}

void easel_exchange_red_and_blue(Image *image) {
    const Rgba *const end = image->pixels + (size_t)image->width * (size_t)image->height;
    for (Rgba *pixel = image->pixels; pixel < end; pixel++) {
        *pixel = (Rgba){pixel->b, pixel->g, pixel->r, pixel->a};
    }
}
