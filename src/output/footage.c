#include "output/footage.h"

static void describe_picture(AVCodecContext *encoder, const SinkDef *def) {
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
}

bool footage_open(Footage *footage, const SinkDef *def, FootageKind kind, Error *error) {
    footage->def = def;
    footage->kind = kind;
    footage->encoder = libav_create_encoder(kind.encoder, error);
    if (!footage->encoder) {
        return false;
    }
    describe_picture(footage->encoder, def);
    if (!kind.open_encoder(footage->encoder, def, error) || !aside_open(&footage->file, def->path, error) ||
        !muxer_open(&footage->muxer, &footage->file, kind.container, error)) {
        return false;
    }
    footage->stream = muxer_add_stream(&footage->muxer, footage->encoder);
    return soundtrack_open(&footage->sound, &footage->muxer, def, kind.sound, error) &&
           muxer_begin(&footage->muxer, error);
}

static void keep_bytes(void *opaque, uint8_t *bytes) {
    (void)opaque, (void)bytes;
}

bool footage_write(void *writer, const Delivery *delivery, Error *error) {
    Footage *const footage = writer;
    const Raster *const raster = delivery->raster;
    AVFrame *frame = libav_allocated(av_frame_alloc());
    frame->pts = delivery->index;
    frame->format = footage->encoder->pix_fmt;
    frame->width = raster->width;
    frame->height = raster->height;
    memcpy(frame->data, raster->planes, sizeof raster->planes);
    memcpy(frame->linesize, raster->strides, sizeof raster->strides);
    // Without a buffer, libavcodec would copy the planes. The encoder has made its own copy when it returns.
    frame->buf[0] = libav_allocated(av_buffer_create(raster->planes[0], raster->size, keep_bytes, NULL, 0));
    if (footage->kind.annotate) {
        footage->kind.annotate(frame, delivery);
    }
    const bool encoded = muxer_encode(&footage->muxer, footage->stream, footage->encoder, frame, error);
    av_frame_free(&frame);
    return encoded && soundtrack_write(&footage->sound, delivery->number, error);
}

bool footage_complete(void *writer, Error *error) {
    Footage *const footage = writer;
    return muxer_encode(&footage->muxer, footage->stream, footage->encoder, NULL, error) &&
           soundtrack_end(&footage->sound, error) && muxer_end(&footage->muxer, error);
}

void footage_close(void *writer) {
    Footage *const footage = writer;
    soundtrack_close(&footage->sound);
    muxer_close(&footage->muxer);
    avcodec_free_context(&footage->encoder);
    aside_discard(&footage->file);
}
