#include "assets/svg.h"

#include "assets/easel.h"
#include "assets/fonts.h"
#include "base/file.h"

#include <librsvg/rsvg.h>

enum { LARGEST_FILE = 32 << 20 };

static void refuse(const char *path, GError *failure, Error *error) {
    error_set(error, STATUS_INPUT, "cannot read \"%s\" as SVG: %s", path,
              failure ? g_strchomp(failure->message) : "it has neither a size nor a viewBox");
    g_clear_error(&failure);
}

static bool find_size(RsvgHandle *handle, double *width, double *height) {
    if (!rsvg_handle_get_intrinsic_size_in_pixels(handle, width, height)) {
        gboolean has_box = FALSE;
        RsvgRectangle box = {0};
        rsvg_handle_get_intrinsic_dimensions(handle, NULL, NULL, NULL, NULL, &has_box, &box);
        *width = has_box ? box.width : 0;
        *height = has_box ? box.height : 0;
    }
    return *width > 0 && *height > 0 && isfinite(*width + *height);
}

static bool draw(RsvgHandle *handle, Image *image, GError **failure) {
    cairo_t *const cairo = easel_open(image);
    const bool drawn =
        rsvg_handle_render_document(handle, cairo, &(RsvgRectangle){0, 0, image->width, image->height}, failure);
    cairo_destroy(cairo);
    easel_exchange_red_and_blue(image);
    return drawn;
}

static Image *draw_fitted(RsvgHandle *handle, const char *path, double widest, double tallest, Error *error) {
    double width = 0, height = 0;
    GError *failure = NULL;
    if (!find_size(handle, &width, &height)) {
        refuse(path, NULL, error);
        return NULL;
    }
    const double scale = MIN(widest / width, tallest / height);
    Image *const image = image_create((int)MAX(1, lround(width * scale)), (int)MAX(1, lround(height * scale)));
    if (!draw(handle, image, &failure)) {
        refuse(path, failure, error);
        image_release(image);
        return NULL;
    }
    return image;
}

// librsvg refuses every link but a data: one from a document that is given no base address, as here.
static Image *load(const char *path, const char *bytes, size_t size, double widest, double tallest, Error *error) {
    GError *failure = NULL;
    RsvgHandle *const handle = rsvg_handle_new_from_data((const guint8 *)bytes, size, &failure);
    if (!handle) {
        refuse(path, failure, error);
        return NULL;
    }
    rsvg_handle_set_dpi(handle, 96);
    Image *const image = draw_fitted(handle, path, widest, tallest, error);
    g_object_unref(handle);
    return image;
}

Image *svg_load(const char *path, double widest, double tallest, Error *error) {
    size_t size = 0;
    char *const bytes = file_read(path, LARGEST_FILE, &size, error);
    if (!bytes) {
        return NULL;
    }
    fonts_lock();
    const Fonts *const fonts = fonts_find(NULL, true, error);
    Image *image = NULL;
    if (fonts) {
        pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(fonts->map)); // This thread's, which librsvg uses.
        image = load(path, bytes, size, widest, tallest, error);
        pango_cairo_font_map_set_default(NULL);
    }
    fonts_unlock();
    free(bytes);
    return image;
}
