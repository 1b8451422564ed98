// H.264 in MP4.
#include "output/format.h"
#include "output/muxer.h"

typedef struct Video {
    Aside file;
    Muxer muxer;
    AVCodecContext *encoder;
    AVStream *stream;
    AVFrame *frame;
} Video;

static void keep_bytes(void *opaque, uint8_t *bytes) {
    (void)opaque, (void)bytes;
}

static bool video_open(void *writer, const SinkDef *def, Error *error) {
    Video *const video = writer;
    AVCodecContext *const encoder = video->encoder = libav_create_encoder("libx264", error);
    if (!encoder) {
        return false;
    }
    encoder->width = def->width + (def->width & 1);
    encoder->height = def->height + (def->height & 1);
    encoder->framerate = (AVRational){def->fps.numerator, def->fps.denominator};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    video->frame = libav_allocated(av_frame_alloc());
    if (!libav_open_encoder(encoder, "preset=veryfast crf=20 threads=3 x264-params=cpu-independent=1:stitchable=1",
                            error) ||
        !aside_open(&video->file, def->path, error) || !muxer_open(&video->muxer, &video->file, "mp4", error)) {
        return false;
    }
    video->stream = muxer_add_stream(&video->muxer, encoder);
    return muxer_begin(&video->muxer, error);
}

static bool video_write(void *writer, const Delivery *delivery, Error *error) {
    Video *const video = writer;
    const Raster *const raster = delivery->raster;
    AVFrame *const frame = video->frame;
    frame->pts = delivery->previous ? frame->pts + 1 : 0;
    frame->format = video->encoder->pix_fmt;
    frame->width = raster->width;
    frame->height = raster->height;
    memcpy(frame->data, raster->planes, sizeof raster->planes);
    memcpy(frame->linesize, raster->strides, sizeof raster->strides);
    // Without a buffer, libavcodec would copy the planes. The encoder has made its own copy when it returns.
    frame->buf[0] = libav_allocated(av_buffer_create(raster->planes[0], raster->size, keep_bytes, NULL, 0));
    const bool encoded = muxer_encode(&video->muxer, video->stream, video->encoder, frame, error);
    av_buffer_unref(&frame->buf[0]);
    return encoded;
}

static bool video_complete(void *writer, Error *error) {
    Video *const video = writer;
    return muxer_encode(&video->muxer, video->stream, video->encoder, NULL, error) && muxer_end(&video->muxer, error);
}

static bool video_commit(void *writer, Error *error) {
    return aside_commit(&((Video *)writer)->file, error);
}

static void video_close(void *writer) {
    Video *const video = writer;
    muxer_close(&video->muxer);
    avcodec_free_context(&video->encoder);
    av_frame_free(&video->frame);
    aside_discard(&video->file);
}

const Format MP4_FORMAT = {.name = "MP4",
                           .extension = ".mp4",
                           .yuv = true,
                           .longest_side = 16384,
                           .size = sizeof(Video),
                           .open = video_open,
                           .write = video_write,
                           .complete = video_complete,
                           .commit = video_commit,
                           .close = video_close};
