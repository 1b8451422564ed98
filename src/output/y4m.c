// YUV4MPEG2: raw video for other programs.
#include "base/aside.h"
#include "output/format.h"

typedef struct Y4m {
    Aside file;
    Rate fps;
} Y4m;

static bool y4m_open(void *writer, const SinkDef *def, Error *error) {
    Y4m *const y4m = writer;
    y4m->fps = def->fps;
    return aside_open_stream(&y4m->file, def->path, error);
}

static bool y4m_write(void *writer, const Delivery *frame, Error *error) {
    Y4m *const y4m = writer;
    const Raster *const raster = frame->raster;
    if (!frame->previous) {
        fprintf(y4m->file.stream, "YUV4MPEG2 W%d H%d F%d:%d Ip A1:1 C420jpeg XCOLORRANGE=LIMITED\n", raster->width,
                raster->height, y4m->fps.numerator, y4m->fps.denominator);
    }
    return aside_append(&y4m->file, "FRAME\n", 6, error) &&
           aside_append(&y4m->file, raster->planes[0], raster->size, error);
}

static bool y4m_complete(void *writer, Error *error) {
    return aside_flush(&((Y4m *)writer)->file, error);
}

static void y4m_close(void *writer) {
    aside_discard(&((Y4m *)writer)->file);
}

const Format Y4M_FORMAT = {.name = "Y4M",
                           .extension = ".y4m",
                           .yuv = true,
                           .longest_side = 16384,
                           .size = sizeof(Y4m),
                           .open = y4m_open,
                           .write = y4m_write,
                           .complete = y4m_complete,
                           .commit = format_commit_file,
                           .close = y4m_close};
