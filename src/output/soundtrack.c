#include "output/soundtrack.h"

#include "base/maths.h"

static const struct {
    const char *name, *options;
    enum AVSampleFormat format;
    int channel_bits; // A second.
} CODECS[] = {
    [SOUND_AAC] = {"aac", "aac_coder=fast", AV_SAMPLE_FMT_FLTP, 96000},
    [SOUND_OPUS] = {"libopus", "", AV_SAMPLE_FMT_S16, 64000},
    [SOUND_LOSSLESS] = {"alac", "", AV_SAMPLE_FMT_S16P, 0},
};

static bool open_encoder(Soundtrack *track, SoundCodec codec, int squeeze, Error *error) {
    AVCodecContext *const encoder = track->encoder = libav_create_encoder(CODECS[codec].name, error);
    if (!encoder) {
        return false;
    }
    const int channels = sound_channels(track->source), bits = channels * CODECS[codec].channel_bits;
    encoder->sample_fmt = CODECS[codec].format;
    encoder->sample_rate = SOUND_RATE;
    encoder->time_base = (AVRational){1, SOUND_RATE};
    encoder->bit_rate = bits - bits * 3 / 4 * squeeze / SQUEEZE_MOST;
    av_channel_layout_default(&encoder->ch_layout, channels);
    return libav_open_encoder(encoder, CODECS[codec].options, error) &&
           libav_check(swr_alloc_set_opts2(&track->converter, &encoder->ch_layout, encoder->sample_fmt, SOUND_RATE,
                                           &encoder->ch_layout, AV_SAMPLE_FMT_S16, SOUND_RATE, 0, NULL),
                       "convert sound", error) &&
           libav_check(swr_init(track->converter), "convert sound", error);
}

bool soundtrack_open(Soundtrack *track, Muxer *muxer, const SinkDef *def, SoundCodec codec, Error *error) {
    *track = (Soundtrack){.muxer = muxer, .fps = def->fps};
    if (!def->audio) {
        return true;
    }
    if (!sound_check(def->audio, def->first_frame + def->frame_count, def->fps, error) ||
        !(track->source = sound_open(def->audio, error))) {
        return false;
    }
    if (!open_encoder(track, codec, def->squeeze, error)) {
        return false;
    }
    track->pending = NEW_ARRAY(int16_t, (size_t)track->encoder->frame_size * (size_t)sound_channels(track->source));
    track->stream = muxer_add_stream(muxer, track->encoder);
    return true;
}

void soundtrack_close(Soundtrack *track) {
    if (track->encoder) { // Otherwise libswresample need not be loaded.
        swr_free(&track->converter);
        avcodec_free_context(&track->encoder);
    }
    sound_close(track->source);
    free(track->pending);
    *track = (Soundtrack){0};
}

static bool encode_pending(Soundtrack *track, int count, Error *error) {
    AVFrame *frame = libav_allocated(av_frame_alloc());
    frame->format = track->encoder->sample_fmt;
    frame->ch_layout = track->encoder->ch_layout; // Mono and stereo own no memory.
    frame->nb_samples = count;
    // Before FFmpeg 6, WebM's muxer takes the encoder's lead-in for sound, and makes the picture that much late.
    const bool shifted = LIBAVFORMAT_VERSION_MAJOR < 60 && track->encoder->codec_id == AV_CODEC_ID_OPUS;
    frame->pts = track->length - count + (shifted ? track->encoder->initial_padding : 0);
    libav_allocated(av_frame_get_buffer(frame, 0) < 0 ? NULL : frame);
    const uint8_t *from = (const uint8_t *)track->pending;
    const bool done =
        libav_check(swr_convert(track->converter, frame->data, count, &from, count), "convert sound", error) &&
        muxer_encode(track->muxer, track->stream, track->encoder, frame, error);
    av_frame_free(&frame);
    return done;
}

bool soundtrack_append(Soundtrack *track, int64_t from, int64_t end, Error *error) {
    for (int64_t place = from; track->stream && place < end;) {
        const int size = track->encoder->frame_size;
        const int64_t held = track->length % size, count = MIN(end - place, size - held);
        place += count;
        track->length += count;
        if (!sound_read(track->source, place - count, track->pending + held * sound_channels(track->source), (int)count,
                        error) ||
            (held + count == size && !encode_pending(track, size, error))) {
            return false;
        }
    }
    return true;
}

bool soundtrack_write(Soundtrack *track, int64_t number, Error *error) {
    return !track->stream ||
           soundtrack_append(track, sound_place(number, track->fps), sound_place(number + 1, track->fps), error);
}

bool soundtrack_switch(Soundtrack *track, const char *path, Error *error) {
    if (!track->stream) {
        return true;
    }
    sound_close(track->source);
    track->source = sound_open(path, error);
    return track->source && (sound_channels(track->source) == track->encoder->ch_layout.nb_channels ||
                             error_input(error, "the sound in \"%s\" has another number of channels", path));
}

bool soundtrack_end(Soundtrack *track, Error *error) {
    if (!track->stream) {
        return true;
    }
    const int held = (int)(track->length % track->encoder->frame_size);
    return (held == 0 || encode_pending(track, held, error)) &&
           muxer_encode(track->muxer, track->stream, track->encoder, NULL, error);
}
