// How far a render has got, on stderr: a bar with the time left on a terminal, and a few plain lines in a log.
#pragma once

#include "cli/command.h"

#include <stdint.h>

// Silent when zeroed. It is used by one thread at a time.
typedef struct Progress {
    const char *name;
    bool bar;
    int64_t total, first_done, shown_done;
    double began, first_at, shown_at; // Seconds on a steady clock.
} Progress;

// Silent with --quiet. `name` outlives it.
Progress progress_begin(const Arguments *arguments, const char *name, int64_t total_frames);

// Cheap enough to call for every frame.
void progress_update(Progress *progress, int64_t frames_done);

// Wipes the bar, so call it before printing an error. `written` names the outputs, or is NULL after a failure.
void progress_end(const Progress *progress, const char *written);
