// The scenes of one call, shared out between worker processes.
#pragma once

#include "cli/crew.h"

typedef struct Batch {
    Arguments *arguments;
    const SceneSource *sources;
    size_t count;
    ClipOptions options;
    GlChoice gl;
    const char **outputs; // As given, with {scene}.
    size_t output_count;
    int64_t max_bytes;
    int workers; // The most processes that may draw; 0 to choose from the cores and the memory.

    // The rest starts zeroed, and is the batch's own.
    Inputs inputs; // Of the scenes opened so far, also those that failed.
    Crew *crew;    // This process's.
    bool shared;   // Other processes are rendering scenes, and printing, at the same time.
} Batch;

// Renders the scene of that number.
typedef bool SceneTask(Batch *batch, size_t scene, Error *error);

// Refuses outputs that collide, and then does the task for each scene, printing failures and going on past them. Before
// any task, `inputs` holds all that an output could replace. It forks, so call it before any thread is started.
bool batch_run(Batch *batch, SceneTask *task, Error *error);

// For a task: open_clip, which also adds to the batch's inputs.
bool batch_open_clip(Batch *batch, size_t scene, OpenClip *opened, Error *error);

// One of the outputs, with the scene's name in it.
const char *batch_output(const Batch *batch, Arena *arena, size_t scene, size_t output);

void batch_free(Batch *batch);
