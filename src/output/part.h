// The label that --shard leaves in an MP4's comment, from which `join` knows what belongs together.
#pragma once

#include "base/ticks.h"
#include "output/libav.h"

typedef struct PartLabel {
    int shard, shards;
    uint64_t fingerprint, shared_out; // As in SinkDef.
    Rate fps;
    int64_t frames, samples; // In this part. With no sound there are no samples.
} PartLabel;

// Call it before the muxer ends.
void part_label_write(AVFormatContext *file, const PartLabel *label);

// False for a file without a well-formed one.
bool part_label_read(const AVFormatContext *file, PartLabel *label);
