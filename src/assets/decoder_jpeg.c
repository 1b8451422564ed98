#include "assets/decoder.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

// Each scan of a progressive file costs a pass over the image. Encoders write about ten.
enum { MOST_SCANS = 200 };

typedef struct Reader {
    struct jpeg_decompress_struct jpeg; // First, so that the callbacks can find the rest.
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    Error *error;
} Reader;

static void stop(j_common_ptr jpeg, const char *cause) {
    Reader *const reader = (Reader *)jpeg;
    error_set(reader->error, STATUS_INPUT, "damaged or unsupported JPEG (%s)", cause);
    longjmp(reader->escape, 1);
}

static void fail(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    stop(jpeg, message);
}

// libjpeg only warns of lost pixels, and paints them grey. Its other warnings are of oddities that cameras write.
static void warn(j_common_ptr jpeg, int level) {
    const int code = level < 0 ? jpeg->err->msg_code : 0;
    if (code == JWRN_JPEG_EOF) {
        stop(jpeg, "the file is cut off");
    }
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) {
        fail(jpeg);
    }
}

static void count_scans(j_common_ptr jpeg) {
    if (((Reader *)jpeg)->jpeg.input_scan_number > MOST_SCANS) {
        stop(jpeg, "too many scans");
    }
}

// Each ink is stored inverted, as Adobe's programs write it and browsers read it.
static void inks_to_light(Rgba *row, int width) {
    for (int x = 0; x < width; x++) {
        const Rgba ink = row[x];
        row[x] =
            (Rgba){decoding_product(ink.r, ink.a), decoding_product(ink.g, ink.a), decoding_product(ink.b, ink.a), 255};
    }
}

static void read_pixels(j_decompress_ptr jpeg, Image *image) {
    const bool inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int y = 0; y < image->height; y++) {
        Rgba *const row = image->pixels + (size_t)y * (size_t)image->width;
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (inks) {
            inks_to_light(row, image->width);
        }
    }
    jpeg_finish_decompress(jpeg);
    image->opaque = true;
}

static bool read_file(Reader *reader, Decoding *decoding) {
    if (setjmp(reader->escape)) {
        return false;
    }
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, decoding->bytes, decoding->size);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(jpeg, TRUE);
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next) {
        decoding_read_exif(decoding, marker->data, marker->data_length);
    }
    if (!decoding_begin(decoding, jpeg->image_width, jpeg->image_height, reader->error)) {
        return false;
    }
    if (!decoding->measuring) {
        read_pixels(jpeg, decoding->image);
    }
    return true;
}

bool decode_jpeg(Decoding *decoding, Error *error) {
    Reader reader = {.error = error, .progress.progress_monitor = count_scans};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = fail;
    reader.errors.emit_message = warn;
    const bool done = read_file(&reader, decoding);
    jpeg_destroy_decompress(&reader.jpeg);
    return done;
}
