// Which frames of a clip the command line asks for.
#pragma once

#include "cli/command.h"
#include "clip/clip.h"

// Empty when zeroed.
typedef struct Selection {
    ARRAY(int64_t) numbers; // Rising, from 0 at the clip's start.
    ARRAY(Ticks) times;     // For each number.
    int shard, shards;      // Both 0 without --shard.
    uint64_t shared_out;    // A hash of the numbers that the shards divide between them.
} Selection;

// Reads --at, --frames and --shard. Call selection_free whatever happens.
bool selection_read(Selection *selection, const Arguments *arguments, const Clip *clip, Error *error);
void selection_free(Selection *selection);
