// Draws the frames of one clip at a time: in this process, or for a long clip in workers that take frames in turn.
// Either way the caller gets the same pixels in the same order, so no file depends on the number of cores.
#pragma once

#include "cli/clip_options.h"

typedef struct CrewDef {
    const SceneSource *sources; // These two outlive the crew.
    const ClipOptions *options;
    GlChoice gl;
    int workers; // The most that may be used. Below 2 there are none.
} CrewDef;

typedef struct Crew Crew;

// Forks the workers, which cost almost nothing until they are used. Call it before any thread is started.
Crew *crew_create(CrewDef def);

// Close the clips first. Accepts NULL.
void crew_destroy(Crew *crew);

// open_clip for one of the sources. Where this process is sure to draw, GL is started meanwhile.
bool crew_open_clip(Crew *crew, size_t scene, OpenClip *opened, Error *error);

// clip_play for the clip that was opened last.
bool crew_play(Crew *crew, Clip *clip, const Ticks *times, size_t count, FrameTaker *take, void *context, Error *error);
