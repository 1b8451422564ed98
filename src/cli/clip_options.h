// The options that several commands share, and opening a scene file with them.
#pragma once

#include "cli/command.h"
#include "clip/clip.h"

extern const Option SCENE_OPTIONS[];   // --set and --threads.
extern const Option PICTURE_OPTIONS[]; // --size, --quality and --gl.

// Reads those of both groups that were given, and --fps, into the arguments' arena, and applies --threads. Call it
// before any thread is started. `gl` may be NULL for a command that draws nothing; otherwise Mesa's environment is set.
bool clip_options_read(Arguments *arguments, ClipOptions *options, GlChoice *gl, Error *error);

// A scene as the command line names it.
typedef struct SceneSource {
    const char *name; // For {scene}.
    const char *path; // Its file, or NULL when `root` is given instead.
    const Json *root;
} SceneSource;

// Named after the file, without its folder and extension.
SceneSource scene_source_of_file(Arena *arena, const char *path);

// The pattern with the scene's name for each {scene}.
const char *scene_source_fill(Arena *arena, const SceneSource *source, const char *pattern);

// A clip with all that it borrows. Closed when zeroed; it must not be moved while open.
typedef struct OpenClip {
    Clip *clip;
    Inputs inputs; // With the scene's own file. Filled as far as possible when opening fails.
    Arena arena;
} OpenClip;

// Call open_clip_free whatever happens.
bool open_clip(OpenClip *opened, const SceneSource *source, const ClipOptions *options, Error *error);
void open_clip_free(OpenClip *opened);
