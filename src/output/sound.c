#include "output/sound.h"

#include "base/interrupt.h"
#include "base/maths.h"
#include "base/memory.h"
#include "output/libav.h"

#include <libavutil/avstring.h>
#include <libswresample/swresample.h>

// None of these refers to other files, as a playlist does.
static const char FORMATS[] = "wav,w64,aiff,au,caf,flac,wv,mp3,aac,ac3,eac3,amr,ogg,asf,mov,matroska,avi";

enum {
    LOWEST_RATE = 1000,
    HIGHEST_RATE = 768000,
    MOST_BAD_PACKETS = 3, // Tags inside or after an MP3 stream look like damage, and are common.
};

struct Sound {
    const char *path;
    AVFormatContext *input;
    const AVStream *stream;
    AVCodecContext *decoder;
    SwrContext *resampler;
    AVPacket *packet;
    AVFrame *decoded;
    AVFrame *block; // The converted samples that were made last.
    int64_t start;  // The number of its first.
    int channels, bad_packets;
    bool ended;
};

static double seconds_read(const Sound *sound) {
    return (double)(sound->start + sound->block->nb_samples) / SOUND_RATE;
}

// Gives the decoder the next packet.
static int feed(Sound *sound) {
    AVPacket *const packet = sound->packet;
    int status = av_read_frame(sound->input, packet);
    if (status == AVERROR_EOF) {
        return avcodec_send_packet(sound->decoder, NULL);
    }
    if (status >= 0 && packet->stream_index == sound->stream->index && packet->size > 0) {
        status = avcodec_send_packet(sound->decoder, packet);
        if (status < 0) { // Silence takes its place, so that the rest stays in step.
            const int64_t lost = av_rescale_q(packet->duration, sound->stream->time_base, (AVRational){1, SOUND_RATE});
            sound->start += MIN(MAX(lost, 0), SOUND_RATE);
        }
    }
    av_packet_unref(packet);
    return status;
}

// Fills `decoded`, or sets `ended`.
static bool decode(Sound *sound, Error *error) {
    for (int status; (status = avcodec_receive_frame(sound->decoder, sound->decoded)) < 0;) {
        if (status == AVERROR_EOF) {
            sound->ended = true;
            break;
        }
        status = status == AVERROR(EAGAIN) ? feed(sound) : status;
        if (status < 0 && ++sound->bad_packets > MOST_BAD_PACKETS) {
            return error_input(error, "the sound in \"%s\" is damaged at about %.1f s", sound->path,
                               seconds_read(sound));
        }
    }
    return true;
}

static bool check_length(const Sound *sound, Error *error) {
    const double promised = (double)sound->stream->duration * av_q2d(sound->stream->time_base);
    // Other formats' lengths are guesses, or count in the silence between packets.
    const bool exact =
        sound->decoder->codec_id == AV_CODEC_ID_FLAC || av_match_name("mov", sound->input->iformat->name);
    return !exact || seconds_read(sound) >= 0.95 * promised - 0.5 ||
           error_input(error, "the sound in \"%s\" is cut short: it stops at %.1f s of %.1f s", sound->path,
                       seconds_read(sound), promised);
}

// `from` is NULL for the samples that the resampler holds back.
static int resample(Sound *sound, const AVFrame *from) {
    av_frame_unref(sound->block);
    sound->block->format = AV_SAMPLE_FMT_S16;
    sound->block->sample_rate = SOUND_RATE;
    av_channel_layout_default(&sound->block->ch_layout, sound->channels);
    return swr_convert_frame(sound->resampler, sound->block, from);
}

static bool next_block(Sound *sound, Error *error) {
    AVFrame *const decoded = sound->decoded;
    if (!interrupt_check(error) || !decode(sound, error)) {
        return false;
    }
    sound->start += sound->block->nb_samples;
    if (sound->ended) {
        return sound->channels > 0 ? libav_check(resample(sound, NULL), "resample", error) && check_length(sound, error)
                                   : error_input(error, "\"%s\" holds no sound that can be decoded", sound->path);
    }
    if (decoded->sample_rate < LOWEST_RATE || decoded->sample_rate > HIGHEST_RATE) {
        return error_input(error, "the sound in \"%s\" has %d samples a second, outside the range %d to %d",
                           sound->path, decoded->sample_rate, LOWEST_RATE, HIGHEST_RATE);
    }
    const int channels = decoded->ch_layout.nb_channels;
    if (decoded->ch_layout.order == AV_CHANNEL_ORDER_UNSPEC || channels <= 2) {
        av_channel_layout_uninit(&decoded->ch_layout);
        av_channel_layout_default(&decoded->ch_layout, channels);
    }
    sound->channels = sound->channels ? sound->channels : MIN(channels, 2);
    int status = resample(sound, decoded);
    if (status == AVERROR_INPUT_CHANGED) { // Recordings that were joined end to end.
        swr_close(sound->resampler);
        status = resample(sound, decoded);
    }
    return status >= 0 || error_input(error, "cannot mix the %d channels of \"%s\" to stereo", channels, sound->path);
}

static bool open_decoder(Sound *sound, Error *error) {
    for (unsigned i = 0; i < sound->input->nb_streams; i++) {
        AVStream *const stream = sound->input->streams[i];
        if (!sound->stream && stream->codecpar->codec_type == AVMEDIA_TYPE_AUDIO) {
            sound->stream = stream;
        } else {
            stream->discard = AVDISCARD_ALL;
        }
    }
    if (!sound->stream) {
        return error_input(error, "\"%s\" has no sound track", sound->path);
    }
    // Some demuxers settle on a codec only once they have seen packets.
    avformat_find_stream_info(sound->input, NULL);
    const AVCodecParameters *const parameters = sound->stream->codecpar;
    const AVCodec *const codec = avcodec_find_decoder(parameters->codec_id);
    sound->decoder = libav_allocated(avcodec_alloc_context3(codec));
    sound->decoder->flags |= AV_CODEC_FLAG_BITEXACT;
    sound->decoder->pkt_timebase = sound->stream->time_base;
    return (codec && avcodec_parameters_to_context(sound->decoder, parameters) >= 0 &&
            avcodec_open2(sound->decoder, codec, NULL) >= 0) ||
           error_input(error, "cannot decode the sound in \"%s\" (%s)", sound->path,
                       avcodec_get_name(parameters->codec_id));
}

Sound *sound_open(const char *path, Error *error) {
    Sound *const sound = NEW(Sound);
    *sound = (Sound){.path = path,
                     .input = libav_open_input(path, FORMATS, "a sound file (WAV, MP3, M4A, FLAC, Ogg...)", error),
                     .resampler = libav_allocated(swr_alloc()),
                     .packet = libav_allocated(av_packet_alloc()),
                     .decoded = libav_allocated(av_frame_alloc()),
                     .block = libav_allocated(av_frame_alloc())};
    if (!sound->input || !open_decoder(sound, error) || !next_block(sound, error)) {
        sound_close(sound);
        return NULL;
    }
    return sound;
}

void sound_close(Sound *sound) {
    if (sound) {
        av_frame_free(&sound->block);
        av_frame_free(&sound->decoded);
        av_packet_free(&sound->packet);
        swr_free(&sound->resampler);
        avcodec_free_context(&sound->decoder);
        libav_close_input(sound->input);
        free(sound);
    }
}

int sound_channels(const Sound *sound) {
    return sound->channels;
}

bool sound_read(Sound *sound, int64_t from, int16_t *samples, int count, Error *error) {
    const size_t width = (size_t)sound->channels * sizeof *samples;
    memset(samples, 0, (size_t)count * width);
    for (;;) {
        const int64_t block_end = sound->start + sound->block->nb_samples;
        const int64_t first = MAX(from, sound->start), end = MIN(from + count, block_end);
        if (first < end) {
            memcpy(samples + (first - from) * sound->channels,
                   sound->block->data[0] + (size_t)(first - sound->start) * width, (size_t)(end - first) * width);
        }
        if (sound->ended || from + count <= block_end) {
            return true;
        }
        if (!next_block(sound, error)) {
            return false;
        }
    }
}

int64_t sound_place(int64_t frame, Rate fps) {
    return av_rescale(frame, (int64_t)SOUND_RATE * fps.denominator, fps.numerator);
}

bool sound_check(const char *path, int64_t frames, Rate fps, Error *error) {
    int16_t last[2];
    Sound *const sound = sound_open(path, error);
    const bool whole = sound && sound_read(sound, sound_place(frames, fps) - 1, last, 1, error);
    sound_close(sound);
    if (!whole) {
        error_prefix(error, "audio");
    }
    return whole;
}
