// One frame as a PNG file.
#include "base/aside.h"
#include "output/format.h"
#include "output/png.h"

#include <inttypes.h>

typedef struct Still {
    Aside file;
    PngEncoder *encoder;
} Still;

static bool still_open(void *writer, const SinkDef *def, Error *error) {
    if (def->frame_count > 1) {
        return error_input(error,
                           "\"%s\" can hold one frame, not %" PRId64
                           ": choose it with --at, or put {frame} in the name, or name a folder with a final /",
                           def->path, def->frame_count);
    }
    Still *const still = writer;
    still->encoder = png_encoder_create(def->width, def->height, def->transparent);
    return aside_open(&still->file, def->path, error);
}

static bool still_write(void *writer, const Delivery *frame, Error *error) {
    Still *const still = writer;
    size_t size = 0;
    const uint8_t *const bytes =
        png_encoder_run(still->encoder, raster_row(frame->raster, 0), NULL, frame->changed, &size);
    return aside_append(&still->file, bytes, size, error) && aside_flush(&still->file, error);
}

static void still_close(void *writer) {
    Still *const still = writer;
    png_encoder_destroy(still->encoder);
    aside_discard(&still->file);
}

const Format STILL_FORMAT = {.name = "PNG",
                             .extension = ".png",
                             .alpha = true,
                             .longest_side = 1 << 20,
                             .size = sizeof(Still),
                             .open = still_open,
                             .write = still_write,
                             .commit = format_commit_file,
                             .close = still_close};
