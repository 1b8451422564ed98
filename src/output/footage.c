#include "output/footage.h"

AVCodecContext *footage_create_encoder(const char *name, const SinkDef *def, Error *error) {
    AVCodecContext *const encoder = libav_create_encoder(name, error);
    if (!encoder) {
        return NULL;
    }
    encoder->width = def->width + (def->width & 1);
    encoder->height = def->height + (def->height & 1);
    encoder->framerate = (AVRational){def->fps.numerator, def->fps.denominator};
    encoder->time_base = av_inv_q(encoder->framerate);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->pix_fmt = def->transparent ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_IEC61966_2_1;
    encoder->chroma_sample_location = AVCHROMA_LOC_CENTER;
    return encoder;
}

static void keep_bytes(void *opaque, uint8_t *bytes) {
    (void)opaque, (void)bytes;
}

AVFrame *footage_wrap(const AVCodecContext *encoder, const Raster *raster, int64_t index) {
    AVFrame *frame = libav_allocated(av_frame_alloc());
    frame->pts = index;
    frame->format = encoder->pix_fmt;
    frame->width = raster->width;
    frame->height = raster->height;
    memcpy(frame->data, raster->planes, sizeof raster->planes);
    memcpy(frame->linesize, raster->strides, sizeof raster->strides);
    // Without a buffer, libavcodec would copy the planes. The encoder has made its own copy when it returns.
    frame->buf[0] = libav_allocated(av_buffer_create(raster->planes[0], raster->size, keep_bytes, NULL, 0));
    return frame;
}

bool footage_encode(Muxer *muxer, const AVStream *stream, AVCodecContext *encoder, const Raster *raster, int64_t index,
                    Error *error) {
    AVFrame *frame = footage_wrap(encoder, raster, index);
    const bool encoded = muxer_encode(muxer, stream, encoder, frame, error);
    av_frame_free(&frame);
    return encoded;
}
