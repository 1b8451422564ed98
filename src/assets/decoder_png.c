// libpng's classic interface: the simplified one takes untagged 16-bit files as linear and bends normal maps by gAMA.
#include "assets/decoder.h"

#include <png.h>
#include <string.h>

static void fail(png_structp png, png_const_charp message) {
    error_set(png_get_error_ptr(png), STATUS_INPUT, "damaged PNG (%s)", message);
    png_longjmp(png, 1);
}

// Warnings are about colour profiles and text, which are not used.
static void ignore(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void take_bytes(png_structp png, png_bytep to, size_t size) {
    Decoding *const decoding = png_get_io_ptr(png);
    if (size > decoding->size) {
        png_error(png, "the file is cut off");
    }
    memcpy(to, decoding->bytes, size);
    decoding->bytes += size;
    decoding->size -= size;
}

static void read_pixels(png_structp png, png_infop info, Decoding *decoding) {
    Image *const image = decoding->image;
    image->opaque = !(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = 0; y < image->height; y++) {
            png_read_row(png, (png_bytep)(image->pixels + (size_t)y * (size_t)image->width), NULL);
        }
    }
    png_read_end(png, NULL);
    if (!image->opaque) {
        decoding_premultiply(decoding);
    }
}

static bool read_file(png_structp png, png_infop info, Decoding *decoding, Error *error) {
    if (setjmp(png_jmpbuf(png))) {
        return false;
    }
    png_set_read_fn(png, decoding, take_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Compressed text and profiles would be inflated for nothing.
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "zTXt\0iTXt\0iCCP", 3);
    png_read_info(png, info);
    png_bytep exif;
    png_uint_32 exif_size;
    if (png_get_eXIf_1(png, info, &exif_size, &exif)) {
        decoding_read_exif(decoding, exif, exif_size);
    }
    if (!decoding_begin(decoding, png_get_image_width(png, info), png_get_image_height(png, info), error)) {
        return false;
    }
    if (!decoding->measuring) {
        read_pixels(png, info, decoding);
    }
    return true;
}

bool decode_png(Decoding *decoding, Error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail, ignore);
    png_infop info = png_create_info_struct(png);
    const bool done = info ? read_file(png, info, decoding, error) : error_environment(error, "libpng did not start");
    png_destroy_read_struct(&png, &info, NULL);
    return done;
}
