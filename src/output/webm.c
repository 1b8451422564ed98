// VP9 in WebM, which can be transparent.
#include "output/footage.h"

// A held picture is encoded a few more times, which sharpens it, and then once a second, for players that seek.
enum { REFINEMENTS = 3 };

typedef struct Webm {
    Footage footage;
    int64_t repeats; // Of the newest picture.
} Webm;

static bool vp9_open(AVCodecContext *encoder, const SinkDef *def, Error *error) {
    const int finest = def->best ? 16 : def->transparent ? 20 : 28, coarsest = 63; // Errors in alpha show more.
    // The real-time search is six times as fast for a seventh more bytes, and despite its name reads no clock.
    char options[256];
    snprintf(options, sizeof options,
             "b=0 g=240 threads=4 row-mt=1 deadline=realtime cpu-used=6 lag-in-frames=0 crf=%d",
             finest + (coarsest - finest) * def->squeeze / SQUEEZE_MOST);
    return libav_open_encoder(encoder, options, error);
}

static bool webm_open(void *writer, const SinkDef *def, Error *error) {
    const FootageKind kind = {
        .container = "webm", .encoder = "libvpx-vp9", .sound = SOUND_OPUS, .open_encoder = vp9_open};
    return footage_open(writer, def, kind, error);
}

static bool webm_write(void *writer, const Delivery *frame, Error *error) {
    Webm *const webm = writer;
    const Raster *const raster = frame->raster;
    const bool held = frame->previous && (rect_is_empty(frame->changed) ||
                                          memcmp(raster->planes[0], frame->previous->planes[0], raster->size) == 0);
    webm->repeats = held ? webm->repeats + 1 : 0;
    const int64_t second = MAX(ticks_frame_count(TICKS_PER_SECOND, webm->footage.def->fps), 1);
    const bool merged =
        webm->repeats > REFINEMENTS && webm->repeats % second != 0 && frame->index + 1 < webm->footage.def->frame_count;
    return merged ? soundtrack_write(&webm->footage.sound, frame->number, error) : footage_write(writer, frame, error);
}

const Format WEBM_FORMAT = {.name = "WebM",
                            .extension = ".webm",
                            .yuv = true,
                            .alpha = true,
                            .squeezes = true,
                            .longest_side = 16384,
                            .size = sizeof(Webm),
                            .open = webm_open,
                            .write = webm_write,
                            .complete = footage_complete,
                            .commit = format_commit_file,
                            .close = footage_close};
