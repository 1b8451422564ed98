// H.264 in MP4.
#include "output/footage.h"
#include "output/h264.h"

typedef struct Video {
    Aside file;
    Muxer muxer;
    AVCodecContext *encoder;
    AVStream *stream;
} Video;

static bool video_open(void *writer, const SinkDef *def, Error *error) {
    Video *const video = writer;
    AVCodecContext *const encoder = video->encoder = footage_create_encoder("libx264", def, error);
    if (!encoder) {
        return false;
    }
    if (!h264_open(encoder, def, error) || !aside_open(&video->file, def->path, error) ||
        !muxer_open(&video->muxer, &video->file, "mp4", error)) {
        return false;
    }
    video->stream = muxer_add_stream(&video->muxer, encoder);
    return muxer_begin(&video->muxer, error);
}

static bool video_write(void *writer, const Delivery *delivery, Error *error) {
    Video *const video = writer;
    AVFrame *frame = footage_wrap(video->encoder, delivery->raster, delivery->index);
    h264_favour_still_blocks(frame, delivery);
    const bool encoded = muxer_encode(&video->muxer, video->stream, video->encoder, frame, error);
    av_frame_free(&frame);
    return encoded;
}

static bool video_complete(void *writer, Error *error) {
    Video *const video = writer;
    return muxer_encode(&video->muxer, video->stream, video->encoder, NULL, error) && muxer_end(&video->muxer, error);
}

static const Aside *video_file(const void *writer) {
    return &((const Video *)writer)->file;
}

static bool video_commit(void *writer, Error *error) {
    return aside_commit(&((Video *)writer)->file, error);
}

static void video_close(void *writer) {
    Video *const video = writer;
    muxer_close(&video->muxer);
    avcodec_free_context(&video->encoder);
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
                           .file = video_file,
                           .commit = video_commit,
                           .close = video_close};
