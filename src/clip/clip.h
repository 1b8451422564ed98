// A whole clip: a scene with its background, views, captions and shots. It is used by one thread at a time.
//
// Times here are the clip's own, from 0 to its duration. They may be asked for in any order, but going back starts
// the simulation again.
#pragma once

#include "render/renderer.h"
#include "world/world.h"

// The world's rules with the clip's verbs and top-level fields: all that a scene file may hold.
SceneRules clip_rules(void);

typedef struct ClipOptions {
    const Override *overrides; // Later ones win. `--size` and `--fps` are overrides of `size` and `fps`.
    size_t override_count;
    Quality quality;
    int most_pixels; // Unless it is 0, a larger frame is scaled down to about this area.
} ClipOptions;

typedef struct ClipInfo {
    int width, height;
    Rate fps;
    Ticks duration;
    int64_t frame_count; // At least 1.
    bool transparent;    // Some background is not opaque.
    const char *audio;   // The sound file's path, or NULL.
    size_t mark_count;
    const Mark *marks; // In order of time. A shot's mark whose name is taken is called "NAME-2", "NAME-3"...
} ClipInfo;

typedef struct Clip Clip;

// Finds every error that can be found without stepping. `root`, the overrides and `inputs` outlive the clip. Each file
// that the scene names is added to `inputs`, also when opening fails; adding the scene's own file is up to the caller.
Clip *clip_open(const Json *root, const ClipOptions *options, Inputs *inputs, Error *error);

// Call it before destroying a renderer that the clip has drawn with. Accepts NULL.
void clip_close(Clip *clip);

const ClipInfo *clip_info(const Clip *clip);

// Reads a mark's name, or seconds up to and including the duration.
bool clip_find_time(const Clip *clip, const char *text, Ticks *time, Error *error);

// Of the scene after its overrides, the quality, and the contents of the files that it names, wherever they lie.
bool clip_fingerprint(const Clip *clip, uint64_t *fingerprint, Error *error);

// The picture at a time, valid until the next call on the clip. A clip is always given the same renderer.
const Frame *clip_draw(Clip *clip, Renderer *renderer, Ticks time, Error *error);

// Is given the picture at times[index]. Returning false stops the playing.
typedef bool FrameTaker(void *context, size_t index, const Frame *frame, Error *error);

// Does what clip_draw would for each time, while another thread works out the geometry of the next few.
bool clip_play(Clip *clip, Renderer *renderer, const Ticks *times, size_t count, FrameTaker *take, void *context,
               Error *error);

// Of every object in every view that shows at a time. Draws nothing, and steps nothing after clip_draw at that time.
bool clip_geometry_hash(Clip *clip, Ticks time, uint64_t *hash, Error *error);

// The world of the shot that shows at a time (of its first view), stepped to it. Valid until the next call on the clip.
World *clip_world(Clip *clip, Ticks time, const Scene **scene, Error *error);

// Writes the captions that show between two times as SubRip, counted from the first. Returns how many there are.
size_t clip_write_subtitles(const Clip *clip, Ticks from, Ticks to, FILE *stream);
