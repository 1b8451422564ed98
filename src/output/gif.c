// A looping GIF with one palette. The palette needs every frame, so they are counted and spooled as they come, and
// dithered at the end. libavcodec crops each to what changed, clears the rest and compresses it.
#include "base/threads.h"
#include "output/cadence.h"
#include "output/dither.h"
#include "output/muxer.h"
#include "output/spool.h"

#include <libavutil/opt.h>
#include <stdatomic.h>

enum { CENTISECONDS = 100, SHORTEST_DELAY = 2, LONGEST_DELAY = 65535, BAND_ROWS = 16, MOST_ROW_STRIDE = 8 };

static const double COLORS_KEPT = 0.9; // By each step of squeeze.

typedef struct Gif {
    Aside file;
    const SinkDef *def;
    Muxer muxer;
    AVCodecContext *encoder;
    AVStream *stream;
    Cadence cadence;
    Census census;
    Spool *spool;
    Dither *dither;
    AVFrame *canvas;  // The indices of the newest frame, with the time at which they were last sent.
    AVFrame *waiting; // A copy, which is compressed while the next frame is dithered. May be empty.
    bool ended;
} Gif;

// One frame's work, shared between threads.
typedef struct Step {
    Gif *gif;
    const Delivery *frame;
    atomic_bool changed;
    bool encoded;
    Error *error;
} Step;

static bool gif_open(void *writer, const SinkDef *def, Error *error) {
    Gif *const gif = writer;
    gif->def = def;
    gif->cadence = cadence_create(def, CENTISECONDS, SHORTEST_DELAY);
    gif->encoder = libav_create_encoder("gif", error);
    if (!gif->encoder) {
        return false;
    }
    gif->encoder->width = def->width;
    gif->encoder->height = def->height;
    gif->encoder->pix_fmt = AV_PIX_FMT_PAL8;
    gif->encoder->time_base = (AVRational){1, CENTISECONDS};
    // In cropping a transparent frame, the encoder can cut into its bottom row.
    if (!libav_open_encoder(gif->encoder, def->transparent ? "gifflags=0" : "", error) ||
        !aside_open(&gif->file, def->path, error) || !muxer_open(&gif->muxer, &gif->file, "gif", error)) {
        return false;
    }
    gif->stream = muxer_add_stream(&gif->muxer, gif->encoder);
    gif->spool = spool_create(&gif->file, error);
    return gif->spool && muxer_begin(&gif->muxer, error);
}

// Each frame gives some of its rows, in turn, so a colour counts by how long it is seen.
static void count_colors(Gif *gif, const Delivery *frame) {
    enum { CHUNK = 256 };
    const int stride = (int)MIN(gif->def->frame_count, MOST_ROW_STRIDE);
    for (int y = (int)(frame->index % stride); y < gif->def->height; y += stride) {
        for (int x = 0; x < gif->def->width; x += CHUNK) {
            const Rgba *const pixels = raster_row(frame->raster, y) + x;
            const size_t count = (size_t)MIN(CHUNK, gif->def->width - x);
            Rgba straight[CHUNK];
            if (gif->def->transparent) {
                pixels_straighten(straight, pixels, count);
            }
            census_add(&gif->census, gif->def->transparent ? straight : pixels, count);
        }
    }
}

static bool gif_write(void *writer, const Delivery *frame, Error *error) {
    Gif *const gif = writer;
    count_colors(gif, frame);
    Delivery shown = *frame;
    shown.changed = cadence_take(&gif->cadence, frame);
    return rect_is_empty(shown.changed) || spool_add(gif->spool, &shown, error);
}

static bool encode_waiting(Gif *gif, Error *error) {
    const bool done =
        !gif->waiting->buf[0] || muxer_encode(&gif->muxer, gif->stream, gif->encoder, gif->waiting, error);
    av_frame_unref(gif->waiting);
    return done;
}

static bool has_clear_pixel(const AVFrame *frame) {
    for (int y = 0; y < frame->height; y++) {
        if (memchr(frame->data[0] + (ptrdiff_t)y * frame->linesize[0], DITHER_CLEAR, (size_t)frame->width)) {
            return true;
        }
    }
    return false;
}

static bool send_canvas(Gif *gif, int64_t time, Error *error) {
    if (!encode_waiting(gif, error)) {
        return false;
    }
    gif->canvas->pts = time;
    if (!libav_check(av_frame_ref(gif->waiting, gif->canvas), "encode", error) ||
        !libav_check(av_frame_make_writable(gif->waiting), "encode", error)) {
        return false;
    }
    // The encoder has a frame wiped afterwards only if some of it is clear, and the next may need that.
    if (gif->def->transparent && !has_clear_pixel(gif->canvas)) {
        gif->waiting->data[0][0] = DITHER_CLEAR;
    }
    return true;
}

static void take_step(void *context, size_t task) {
    Step *const step = context;
    Gif *const gif = step->gif;
    if (task == 0) {
        step->encoded = encode_waiting(gif, step->error);
        return;
    }
    const Delivery *const frame = step->frame;
    const int first = frame->changed.y0 + (int)(task - 1) * BAND_ROWS;
    for (int y = first; y < MIN(first + BAND_ROWS, frame->changed.y1); y++) {
        uint8_t *const indices = gif->canvas->data[0] + (ptrdiff_t)y * gif->canvas->linesize[0];
        if (dither_row(gif->dither, indices, frame, y)) {
            step->changed = true;
        }
    }
}

// A hold too long for one delay is shown as several frames.
static bool hold_until(Gif *gif, int64_t time, Error *error) {
    bool done = true;
    while (done && time - gif->canvas->pts > LONGEST_DELAY) {
        done = send_canvas(gif, gif->canvas->pts + LONGEST_DELAY / 2, error);
    }
    return done;
}

static bool dither_frame(void *writer, const Delivery *frame, Error *error) {
    Gif *const gif = writer;
    const int64_t time = cadence_time(&gif->cadence, frame->index);
    if (!hold_until(gif, time, error)) {
        return false;
    }
    Step step = {.gif = gif, .frame = frame, .changed = !frame->previous, .error = error};
    threads_for_each(1 + (size_t)(rect_height(frame->changed) + BAND_ROWS - 1) / BAND_ROWS, take_step, &step);
    return step.encoded && (!step.changed || send_canvas(gif, time, error));
}

static bool prepare_canvas(Gif *gif, Error *error) {
    const SinkDef *const def = gif->def;
    const Palette palette = palette_choose(&gif->census, (int)(PALETTE_MOST * pow(COLORS_KEPT, def->squeeze)));
    census_free(&gif->census);
    const float tolerance = def->best ? 0 : 1;
    gif->dither = dither_create(&palette, def->width, def->height,
                                (Tolerance){.first = tolerance, .later = 2 * tolerance + (float)def->squeeze});
    gif->waiting = libav_allocated(av_frame_alloc());
    AVFrame *const canvas = gif->canvas = libav_allocated(av_frame_alloc());
    canvas->format = AV_PIX_FMT_PAL8;
    canvas->width = def->width;
    canvas->height = def->height;
    canvas->pts = 0;
    if (!libav_check(av_frame_get_buffer(canvas, 0), "encode", error)) {
        return false;
    }
    memset(canvas->data[0], DITHER_CLEAR, (size_t)canvas->linesize[0] * (size_t)def->height);
    uint32_t *const colors = (uint32_t *)canvas->data[1];
    for (int i = 0; i < AVPALETTE_COUNT; i++) {
        const Rgba color = i < palette.count ? palette.colors[i] : (Rgba){.a = i == DITHER_CLEAR ? 0 : 255};
        colors[i] = (uint32_t)color.a << 24 | (uint32_t)(color.r << 16 | color.g << 8 | color.b);
    }
    return true;
}

static bool gif_complete(void *writer, Error *error) {
    Gif *const gif = writer;
    const int64_t end = cadence_end(&gif->cadence);
    gif->ended = prepare_canvas(gif, error) && spool_replay(gif->spool, dither_frame, gif, error) &&
                 hold_until(gif, end, error) && encode_waiting(gif, error) &&
                 libav_check(av_opt_set_int(gif->muxer.context->priv_data, "final_delay", end - gif->canvas->pts, 0),
                             "encode", error);
    return gif->ended && muxer_end(&gif->muxer, error);
}

static void gif_close(void *writer) {
    Gif *const gif = writer;
    av_frame_free(&gif->canvas);
    av_frame_free(&gif->waiting);
    dither_destroy(gif->dither);
    spool_destroy(gif->spool);
    census_free(&gif->census);
    if (gif->stream && !gif->ended && gif->stream->nb_frames > 0) {
        av_write_trailer(gif->muxer.context); // The muxer holds a packet back, which nothing else frees.
    }
    muxer_close(&gif->muxer);
    avcodec_free_context(&gif->encoder);
    aside_discard(&gif->file);
}

const Format GIF_FORMAT = {.name = "GIF",
                           .extension = ".gif",
                           .alpha = true,
                           .squeezes = true,
                           .longest_side = 16384,
                           .size = sizeof(Gif),
                           .open = gif_open,
                           .write = gif_write,
                           .complete = gif_complete,
                           .commit = format_commit_file,
                           .close = gif_close};
