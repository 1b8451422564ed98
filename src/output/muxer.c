#include "output/muxer.h"

#include <libavutil/opt.h>
#include <unistd.h>

static bool check(const Muxer *muxer, int status, Error *error) {
    const int cause = muxer->context->pb->error < 0 ? muxer->context->pb->error : status;
    return cause >= 0 || error_environment(error, "cannot write \"%s\": %s", muxer->file->path, av_err2str(cause));
}

// MP4 reads itself back, to move its index to the front.
static int reopen(AVFormatContext *context, AVIOContext **io, const char *url, int flags, AVDictionary **options) {
    (void)url, (void)flags, (void)options;
    *io = libav_open_io(fileno(context->opaque), false);
    return 0;
}

static int close_reopened(AVFormatContext *context, AVIOContext *io) {
    (void)context;
    const int status = io->error;
    libav_close_io(io);
    return status;
}

bool muxer_open(Muxer *muxer, Aside *file, const char *format, Error *error) {
    *muxer = (Muxer){.file = file, .packet = libav_allocated(av_packet_alloc())};
    if (ftruncate(fileno(file->stream), 0) != 0) {
        return aside_failed(file, errno, error);
    }
    if (avformat_alloc_output_context2(&muxer->context, NULL, format, NULL) < 0) {
        return error_environment(error, "this system's libavformat cannot write %s", format);
    }
    AVFormatContext *const context = muxer->context;
    context->flags |= AVFMT_FLAG_BITEXACT | AVFMT_FLAG_CUSTOM_IO;
    context->pb = libav_open_io(fileno(file->stream), true);
    context->opaque = file->stream;
    context->io_open = reopen;
    context->io_close2 = close_reopened;
    av_opt_set(context->priv_data, "movflags", "+faststart", 0); // Other containers have no such option.
    return true;
}

void muxer_close(Muxer *muxer) {
    if (muxer->context) {
        AVIOContext *const io = muxer->context->pb;
        avformat_free_context(muxer->context);
        libav_close_io(io);
    }
    av_packet_free(&muxer->packet);
    *muxer = (Muxer){0};
}

AVStream *muxer_add_stream(Muxer *muxer, const AVCodecContext *encoder) {
    AVStream *const stream = libav_allocated(avformat_new_stream(muxer->context, NULL));
    if (encoder) {
        libav_allocated(avcodec_parameters_from_context(stream->codecpar, encoder) < 0 ? NULL : stream);
        stream->time_base = encoder->time_base;
        stream->avg_frame_rate = encoder->framerate;
    }
    return stream;
}

bool muxer_begin(Muxer *muxer, Error *error) {
    return check(muxer, avformat_write_header(muxer->context, NULL), error);
}

bool muxer_write(Muxer *muxer, const AVStream *stream, AVPacket *packet, AVRational unit, Error *error) {
    av_packet_rescale_ts(packet, unit, stream->time_base);
    packet->stream_index = stream->index;
    return check(muxer, av_interleaved_write_frame(muxer->context, packet), error);
}

bool muxer_encode(Muxer *muxer, const AVStream *stream, AVCodecContext *encoder, const AVFrame *frame, Error *error) {
    int status = avcodec_send_frame(encoder, frame);
    while (status >= 0 && (status = avcodec_receive_packet(encoder, muxer->packet)) >= 0) {
        if (encoder->codec_type == AVMEDIA_TYPE_VIDEO) {
            muxer->packet->duration = 1; // Or else the last frame lasts no time.
        }
        if (!muxer_write(muxer, stream, muxer->packet, encoder->time_base, error)) {
            return false;
        }
    }
    return status == AVERROR(EAGAIN) || status == AVERROR_EOF || libav_check(status, "encode", error);
}

bool muxer_end(Muxer *muxer, Error *error) {
    return check(muxer, av_write_trailer(muxer->context), error) && aside_flush(muxer->file, error);
}
