// Where frames go. The format is chosen by the output's name.
#pragma once

#include "base/file.h"
#include "base/ticks.h"
#include "draw/frame.h"

enum { SQUEEZE_MOST = 24 };

typedef struct SinkDef {
    const char *path; // As on the command line, with {scene} already replaced.
    int width, height;
    Rate fps;
    bool transparent;
    bool best;            // Spend more time and bytes on a lossy format's picture.
    int64_t clip_frames;  // In the whole clip.
    int64_t first_frame;  // The number of the first that will be written.
    int64_t frame_count;  // How many will be written.
    const Inputs *inputs; // No output replaces one of them. May be NULL.
    const char *audio;    // A sound file for formats that hold one. May be NULL.
    int64_t max_bytes;    // 0 for no budget.
    int squeeze;          // How much of the picture is given up for size, from 0 to SQUEEZE_MOST. The sink sets it.
    int shard, shards;    // Which part this is, from 1; both 0 for a whole render.
    uint64_t shared_out;  // A hash of the frame numbers that the shards divide between them.
    uint64_t fingerprint; // Of all that decides the pixels: parts and resumed sequences must agree in it.
    bool resume;          // Keep the frames that an earlier run with this fingerprint finished.
} SinkDef;

typedef struct Sink Sink;

// Refuses what the format cannot hold, before anything is rendered. What `def` points to must outlive the sink.
Sink *sink_open(const SinkDef *def, Error *error);

// Whether a resumed output holds that frame already. A frame that every sink holds need not be drawn.
bool sink_holds(const Sink *sink, int64_t number);

// Numbers rise, and may skip. Takes what it needs of the frame and returns; the slow work is done on the sink's own
// threads, so a failure may be reported by a later call. The first frame counts as all changed; after it,
// `changed` must cover all that differs from the frame that this sink was last given.
bool sink_write(Sink *sink, const Frame *frame, int64_t number, Error *error);

// Waits for the work, and writes all that is left, still aside. With several outputs, complete them all before
// finishing any, so that a full disk replaces none.
bool sink_complete(Sink *sink, Error *error);

// Completes the output if that is still to do, and puts it in place.
bool sink_finish(Sink *sink, Error *error);

// Without a successful finish, it removes what it had written aside. Accepts NULL.
void sink_destroy(Sink *sink);
