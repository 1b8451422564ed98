// VP9 in WebM, which can be transparent.
#include "output/footage.h"
#include "output/format.h"

// A held picture is encoded a few more times, which sharpens it, and then once a second, for players that seek.
enum { REFINEMENTS = 3 };

typedef struct Webm {
    const SinkDef *def;
    Aside file;
    Muxer muxer;
    AVCodecContext *encoder;
    AVStream *stream;
    int64_t repeats; // Of the newest picture.
} Webm;

static bool webm_open(void *writer, const SinkDef *def, Error *error) {
    Webm *const webm = writer;
    webm->def = def;
    webm->encoder = footage_create_encoder("libvpx-vp9", def, error);
    const int finest = def->best ? 16 : 28, coarsest = 63;
    char options[256];
    snprintf(options, sizeof options, "b=0 g=240 threads=4 row-mt=1 deadline=realtime cpu-used=6 crf=%d",
             finest + (coarsest - finest) * def->squeeze / SQUEEZE_MOST);
    if (!webm->encoder || !libav_open_encoder(webm->encoder, options, error) ||
        !aside_open(&webm->file, def->path, error) || !muxer_open(&webm->muxer, &webm->file, "webm", error)) {
        return false;
    }
    webm->stream = muxer_add_stream(&webm->muxer, webm->encoder);
    return muxer_begin(&webm->muxer, error);
}

static bool webm_write(void *writer, const Delivery *frame, Error *error) {
    Webm *const webm = writer;
    const Raster *const raster = frame->raster;
    const bool held = frame->previous && (rect_is_empty(frame->changed) ||
                                          memcmp(raster->planes[0], frame->previous->planes[0], raster->size) == 0);
    webm->repeats = held ? webm->repeats + 1 : 0;
    const int64_t second = MAX(ticks_frame_count(TICKS_PER_SECOND, webm->def->fps), 1);
    const bool merged =
        webm->repeats > REFINEMENTS && webm->repeats % second != 0 && frame->index + 1 < webm->def->frame_count;
    return merged || footage_encode(&webm->muxer, webm->stream, webm->encoder, raster, frame->index, error);
}

static bool webm_complete(void *writer, Error *error) {
    Webm *const webm = writer;
    return muxer_encode(&webm->muxer, webm->stream, webm->encoder, NULL, error) && muxer_end(&webm->muxer, error);
}

static const Aside *webm_file(const void *writer) {
    return &((const Webm *)writer)->file;
}

static bool webm_commit(void *writer, Error *error) {
    return aside_commit(&((Webm *)writer)->file, error);
}

static void webm_close(void *writer) {
    Webm *const webm = writer;
    muxer_close(&webm->muxer);
    avcodec_free_context(&webm->encoder);
    aside_discard(&webm->file);
}

const Format WEBM_FORMAT = {.name = "WebM",
                            .extension = ".webm",
                            .yuv = true,
                            .alpha = true,
                            .longest_side = 16384,
                            .size = sizeof(Webm),
                            .open = webm_open,
                            .write = webm_write,
                            .complete = webm_complete,
                            .file = webm_file,
                            .commit = webm_commit,
                            .close = webm_close};
