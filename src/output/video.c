// H.264 in MP4.
#include "output/footage.h"
#include "output/h264.h"

static bool video_open(void *writer, const SinkDef *def, Error *error) {
    const FootageKind kind = {
        .container = "mp4", .encoder = "libx264", .open_encoder = h264_open, .annotate = h264_favour_still_blocks};
    return footage_open(writer, def, kind, error);
}

const Format MP4_FORMAT = {.name = "MP4",
                           .extension = ".mp4",
                           .yuv = true,
                           .squeezes = true,
                           .longest_side = 16384,
                           .size = sizeof(Footage),
                           .open = video_open,
                           .write = footage_write,
                           .complete = footage_complete,
                           .commit = format_commit_file,
                           .close = footage_close};
