// Rendering again whenever a scene, or a file that it names, changes.
#pragma once

#include "cli/clip_options.h"

typedef bool RenderOnce(Arguments *arguments, const SceneSource *sources, size_t count, Error *error);

// Calls `render` in a new process each time, so call this before any thread is started. A render that fails is
// reported and the watch goes on; one that a change has made stale is stopped. Only a signal ends the watch.
bool watch_scenes(Arguments *arguments, const SceneSource *sources, size_t count, RenderOnce *render, Error *error);
