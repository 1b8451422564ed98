// All that `render` does, for the commands that are fronts for it.
#pragma once

#include "cli/clip_options.h"

extern const Option RENDER_OPTIONS[];

// For a command's table: `.options = {OWN_OPTIONS, RENDER_OPTION_GROUPS}`.
#define RENDER_OPTION_GROUPS RENDER_OPTIONS, PICTURE_OPTIONS, SCENE_OPTIONS

// Reads the options and renders each scene. It may fork, so call it before any thread is started.
bool render_scenes(Arguments *arguments, const SceneSource *sources, size_t count, Error *error);
