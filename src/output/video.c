// H.264 and AAC in MP4.
#include "output/footage.h"
#include "output/h264.h"
#include "output/part.h"

static bool video_open(void *writer, const SinkDef *def, Error *error) {
    const FootageKind kind = {.container = "mp4",
                              .encoder = "libx264",
                              .sound = def->shards ? SOUND_LOSSLESS : SOUND_AAC, // `join` encodes the parts' sound.
                              .open_encoder = h264_open,
                              .annotate = h264_favour_still_blocks};
    return footage_open(writer, def, kind, error);
}

static bool video_complete(void *writer, Error *error) {
    const Footage *const footage = writer;
    const SinkDef *const def = footage->def;
    if (def->shards) {
        const PartLabel label = {def->shard, def->shards,      def->fingerprint,     def->shared_out,
                                 def->fps,   def->frame_count, footage->sound.length};
        part_label_write(footage->muxer.context, &label);
    }
    return footage_complete(writer, error);
}

const Format MP4_FORMAT = {.name = "MP4",
                           .extension = ".mp4",
                           .yuv = true,
                           .squeezes = true,
                           .longest_side = 16384,
                           .size = sizeof(Footage),
                           .open = video_open,
                           .write = footage_write,
                           .complete = video_complete,
                           .commit = format_commit_file,
                           .close = footage_close};
