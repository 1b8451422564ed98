#include "output/join.h"

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/maths.h"
#include "output/format.h"
#include "output/part.h"
#include "output/soundtrack.h"

#include <inttypes.h>

enum { MOST_NAMED = 20 }; // Missing parts, in a message.

typedef struct Part {
    const char *path;
    PartLabel label;
    uint64_t settings; // A hash of the encoder's headers.
    int64_t delay;     // By how many frames decoding runs ahead of showing.
} Part;

typedef struct Joiner {
    Aside file;
    Muxer muxer;
    Soundtrack sound;
    AVStream *stream;
    int64_t frames, delay;
} Joiner;

static AVRational frame_time(const Part *part) {
    return (AVRational){part->label.fps.denominator, part->label.fps.numerator};
}

// Parts are opened one at a time, as there may be more of them than a process can have files.
static AVFormatContext *open_part(Part *part, Error *error) {
    AVFormatContext *const input = libav_open_input(part->path, "mov", "a whole MP4 file", error);
    if (input && (!part_label_read(input, &part->label) || input->nb_streams == 0 ||
                  input->streams[0]->codecpar->codec_id != AV_CODEC_ID_H264)) {
        error_set(error, STATUS_INPUT, "\"%s\" is not a part: parts are written by render --shard I/N", part->path);
        libav_close_input(input);
        return NULL;
    }
    return input;
}

static bool inspect(Part *part, Error *error) {
    AVFormatContext *const input = open_part(part, error);
    if (!input) {
        return false;
    }
    AVStream *const video = input->streams[0];
    part->settings =
        hash_bytes(part->label.samples > 0, video->codecpar->extradata, (size_t)video->codecpar->extradata_size);
    const AVIndexEntry *const first = avformat_index_get_entry(video, 0);
    part->delay = first ? -av_rescale_q(first->timestamp, video->time_base, frame_time(part)) : 0;
    // The index is at the front, so it outlasts a copy that stopped early.
    bool whole = avformat_index_get_entries_count(video) == part->label.frames;
    for (unsigned i = 0; i < input->nb_streams; i++) {
        AVStream *const stream = input->streams[i];
        const AVIndexEntry *const last = avformat_index_get_entry(stream, avformat_index_get_entries_count(stream) - 1);
        whole = whole && last && last->pos + last->size <= avio_size(input->pb);
    }
    libav_close_input(input);
    return whole || error_input(error, "\"%s\" is cut short; render or copy it again", part->path);
}

static bool check_match(const Part *a, const Part *b, Error *error) {
    const char *const difference = a->label.fingerprint != b->label.fingerprint
                                       ? "the scene, its files, the options or foldreel's version"
                                   : a->label.shards != b->label.shards         ? "the number of shards"
                                   : a->label.shared_out != b->label.shared_out ? "--frames"
                                   : a->settings != b->settings                 ? "the encoder's settings"
                                                                                : NULL;
    if (difference) {
        return error_input(error, "\"%s\" and \"%s\" do not belong together: they differ in %s", a->path, b->path,
                           difference);
    }
    return a->label.shard != b->label.shard || error_input(error, "part %d of %d is repeated: \"%s\" and \"%s\"",
                                                           a->label.shard, a->label.shards, a->path, b->path);
}

// The parts are in order, and distinct.
static bool check_complete(const Part *parts, size_t count, Error *error) {
    const int shards = parts->label.shards, missing = shards - (int)count;
    char list[MOST_NAMED * sizeof ", 2147483647"] = "";
    size_t next = 0;
    for (int shard = 1, named = 0; named < MIN(missing, MOST_NAMED); shard++) {
        if (next < count && parts[next].label.shard == shard) {
            next++;
        } else {
            snprintf(list + strlen(list), sizeof list - strlen(list), "%s%d", named++ ? ", " : "", shard);
        }
    }
    return missing == 0 || error_input(error, "missing part%s %s%s of %d", missing > 1 ? "s" : "", list,
                                       missing > MOST_NAMED ? "..." : "", shards);
}

static int by_shard(const void *a, const void *b) {
    return ((const Part *)a)->label.shard - ((const Part *)b)->label.shard;
}

static bool arrange(Part *parts, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        if (!interrupt_check(error) || !inspect(&parts[i], error)) {
            return false;
        }
    }
    qsort(parts, count, sizeof *parts, by_shard);
    for (size_t i = 1; i < count; i++) {
        if (!check_match(&parts[i - 1], &parts[i], error)) {
            return false;
        }
    }
    return check_complete(parts, count, error);
}

static bool begin(Joiner *joiner, const Part *part, const AVStream *model, Error *error) {
    AVStream *const stream = joiner->stream = muxer_add_stream(&joiner->muxer, NULL);
    libav_allocated(avcodec_parameters_copy(stream->codecpar, model->codecpar) < 0 ? NULL : stream);
    stream->codecpar->sample_aspect_ratio = model->sample_aspect_ratio;
    stream->time_base = frame_time(part);
    stream->avg_frame_rate = av_inv_q(stream->time_base);
    const SinkDef def = {.audio = part->label.samples ? part->path : NULL, .fps = part->label.fps, .frame_count = 1};
    return soundtrack_open(&joiner->sound, &joiner->muxer, &def, SOUND_AAC, error) &&
           muxer_begin(&joiner->muxer, error);
}

static bool copy_frame(Joiner *joiner, const Part *part, AVFormatContext *input, int64_t index, Error *error) {
    AVPacket *const packet = joiner->muxer.packet;
    int status = 0;
    while ((status = av_read_frame(input, packet)) >= 0 && packet->stream_index != 0) {
        av_packet_unref(packet);
    }
    const int64_t shown = av_rescale_q(packet->pts, input->streams[0]->time_base, frame_time(part));
    if (status < 0 || (packet->flags & AV_PKT_FLAG_CORRUPT) || shown < 0 || shown >= part->label.frames) {
        return error_input(error, "\"%s\" is damaged at its frame %" PRId64, part->path, index);
    }
    packet->pts = joiner->frames + shown;
    packet->dts = joiner->frames + index - joiner->delay; // A very short part has less delay than the others.
    packet->duration = 1;
    const PartLabel *const label = &part->label;
    return muxer_write(&joiner->muxer, joiner->stream, packet, frame_time(part), error) &&
           soundtrack_append(&joiner->sound, av_rescale(label->samples, index, label->frames),
                             av_rescale(label->samples, index + 1, label->frames), error);
}

static bool copy_part(Joiner *joiner, Part *part, Error *error) {
    AVFormatContext *const input = open_part(part, error);
    bool done = input && (joiner->stream ? soundtrack_switch(&joiner->sound, part->path, error)
                                         : begin(joiner, part, input->streams[0], error));
    for (int64_t index = 0; done && index < part->label.frames; index++) {
        done = interrupt_check(error) && copy_frame(joiner, part, input, index, error);
    }
    joiner->frames += part->label.frames;
    libav_close_input(input);
    return done;
}

static bool write_whole(Part *parts, size_t count, const char *output, Error *error) {
    Joiner joiner = {0};
    for (size_t i = 0; i < count; i++) {
        joiner.delay = MAX(joiner.delay, parts[i].delay);
    }
    bool done = aside_open(&joiner.file, output, error) && muxer_open(&joiner.muxer, &joiner.file, "mp4", error);
    for (size_t i = 0; done && i < count; i++) {
        done = copy_part(&joiner, &parts[i], error);
    }
    done = done && soundtrack_end(&joiner.sound, error) && muxer_end(&joiner.muxer, error) &&
           aside_commit(&joiner.file, error);
    soundtrack_close(&joiner.sound);
    muxer_close(&joiner.muxer);
    aside_discard(&joiner.file);
    return done;
}

bool join_parts(const char *const *paths, size_t count, const char *output, Error *error) {
    if (!file_has_extension(output, MP4_FORMAT.extension)) {
        return error_input(error, "join writes MP4, so \"%s\" must end in .mp4", output);
    }
    Part *const parts = NEW_ARRAY(Part, count);
    Inputs inputs = {0};
    for (size_t i = 0; i < count; i++) {
        parts[i].path = paths[i];
        inputs_add(&inputs, paths[i]);
    }
    const bool done = format_spare_inputs(&inputs, output, error) && arrange(parts, count, error) &&
                      write_whole(parts, count, output, error);
    inputs_free(&inputs);
    free(parts);
    return done;
}
