#include "clip/clip.h"

#include "base/hash.h"
#include "base/interrupt.h"
#include "base/threads.h"
#include "clip/fingerprint.h"
#include "clip/subtitles.h"
#include "clip/take.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>

enum { SLATES = 3 }; // One being shot, one ready, and one being planned.
enum { MOST_FRAMES = 10000000 };

struct Clip {
    ClipInfo info;
    Reel *reel;
    size_t input_count; // When it was opened.
    Studio studio;
    Take *take;
    Slate slates[SLATES];
};

static bool find_audio(const Path *audio, Inputs *inputs, Error *error) {
    if (!audio->text) {
        return true;
    }
    inputs_add(inputs, audio->resolved);
    struct stat status;
    if (stat(audio->resolved, &status) != 0) {
        return json_fail(audio->source, error, "cannot read \"%s\": %s", audio->resolved, strerror(errno));
    }
    return S_ISREG(status.st_mode) || json_fail(audio->source, error, "\"%s\" is not a regular file", audio->resolved);
}

static bool check_frame_count(const Reel *reel, Error *error) {
    const int64_t count = ticks_frame_count(reel->duration, reel->scene->fps);
    return count <= MOST_FRAMES ||
           json_fail(json_nearest(reel->scene->source, "fps"), error,
                     "at this rate the clip has %lld frames; the limit is %d", (long long)count, MOST_FRAMES);
}

Clip *clip_open(const Json *root, const ClipOptions *options, Inputs *inputs, Error *error) {
    Clip *const clip = NEW(Clip);
    clip->reel = reel_load(root, options->overrides, options->override_count, inputs, &clip->studio.spare, error);
    const Reel *const reel = clip->reel;
    if (!reel || !check_frame_count(reel, error) || !find_audio(&reel_fields(reel)->audio, inputs, error)) {
        clip_close(clip);
        return NULL;
    }
    const Counts size = reel->scene->size;
    const double scale = options->most_pixels ? MIN(1, sqrt((double)options->most_pixels / size.x / size.y)) : 1;
    clip->info = (ClipInfo){.width = (int)ceil(size.x * scale - 1e-6),
                            .height = (int)ceil(size.y * scale - 1e-6),
                            .fps = reel->scene->fps,
                            .duration = reel->duration,
                            .frame_count = MAX(ticks_frame_count(reel->duration, reel->scene->fps), 1),
                            .transparent = reel->transparent,
                            .audio = reel_fields(reel)->audio.resolved,
                            .mark_count = reel->marks.count,
                            .marks = reel->marks.items};
    clip->studio = (Studio){clip->info.width, clip->info.height, options->quality, inputs, clip->studio.spare};
    clip->input_count = inputs->paths.count;
    return clip;
}

// After a failure the takes are in no known state, so the next call starts afresh.
static void drop_takes(Clip *clip) {
    for (size_t i = 0; i < SLATES; i++) {
        slate_clear(&clip->slates[i]);
    }
    take_destroy(clip->take);
    clip->take = NULL;
}

void clip_close(Clip *clip) {
    if (clip) {
        drop_takes(clip);
        for (size_t i = 0; i < SLATES; i++) {
            slate_free(&clip->slates[i]);
        }
        cast_free(&clip->studio.spare);
        reel_destroy(clip->reel);
        free(clip);
    }
}

const ClipInfo *clip_info(const Clip *clip) {
    return &clip->info;
}

bool clip_find_time(const Clip *clip, const char *text, Ticks *time, Error *error) {
    char *rest = NULL;
    const double seconds = strtod(text, &rest);
    if (rest == text || *rest || !isfinite(seconds)) {
        return marks_find(clip->info.marks, clip->info.mark_count, text, time, error);
    }
    const double duration = ticks_seconds(clip->info.duration);
    if (seconds < 0 || seconds > duration + 1e-8) {
        return error_input(error, "%s s is outside the clip, which runs from 0 to %.10g s", text, duration);
    }
    *time = MIN(ticks_from_seconds(seconds), clip->info.duration);
    return true;
}

bool clip_fingerprint(const Clip *clip, uint64_t *fingerprint, Error *error) {
    *fingerprint = fingerprint_reel(clip->studio.quality, clip->reel);
    return fingerprint_files(fingerprint, clip->reel, clip->studio.inputs, clip->input_count, error);
}

size_t clip_write_subtitles(const Clip *clip, Ticks from, Ticks to, FILE *stream) {
    return subtitles_write(clip->reel, from, to, stream);
}

static bool seek(Clip *clip, Ticks time, Error *error) {
    const bool reached = take_seek(&clip->take, clip->reel, time, &clip->studio, &clip->slates[0], error);
    slate_clear(&clip->slates[0]);
    if (!reached) {
        drop_takes(clip);
    }
    return reached;
}

static bool hash_take(const Take *take, uint64_t *hash, Error *error) {
    bool done = true;
    for (size_t view = 0; take && view < take->cast.count; view++) {
        for (size_t i = 0; done && i < take->cast.reel->views.items[view].scene->object_count; i++) {
            Snapshot snapshot = {0};
            done = world_snapshot(take->cast.worlds[view], i, &snapshot, error);
            const uint64_t own = done ? snapshot_hash(&snapshot) : 0;
            *hash = HASH_VALUE(*hash, own);
            snapshot_free(&snapshot);
        }
    }
    return !take || (done && hash_take(take->outgoing, hash, error) && hash_take(take->shot, hash, error));
}

bool clip_geometry_hash(Clip *clip, Ticks time, uint64_t *hash, Error *error) {
    *hash = 0;
    return seek(clip, time, error) && hash_take(clip->take, hash, error);
}

World *clip_world(Clip *clip, Ticks time, const Scene **scene, Error *error) {
    if (!seek(clip, time, error)) {
        return NULL;
    }
    const Take *take = clip->take;
    while (take->shot) {
        take = take->shot;
    }
    *scene = take->cast.reel->views.items[0].scene;
    return take->cast.worlds[0];
}

static bool plan(Clip *clip, Slate *slate, Ticks time, Error *error) {
    const bool reached =
        interrupt_check(error) && take_seek(&clip->take, clip->reel, time, &clip->studio, slate, error);
    slate->root = reached ? take_plan(clip->take, &clip->studio, slate, error) : NULL;
    return slate->root != NULL;
}

static const Frame *shoot(const Clip *clip, Slate *slate, Renderer *renderer, Error *error) {
    const Frame *const frame = setup_shoot(slate->root, slate, &clip->studio, renderer, error);
    slate_clear(slate);
    return frame;
}

const Frame *clip_draw(Clip *clip, Renderer *renderer, Ticks time, Error *error) {
    Slate *const slate = &clip->slates[0];
    const Frame *const frame = plan(clip, slate, time, error) ? shoot(clip, slate, renderer, error) : NULL;
    if (!frame) {
        drop_takes(clip);
    }
    return frame;
}

// The geometry thread. Slates go round: from `empty` to it, and through `planned` back to the renderer's thread.
typedef struct Planner {
    Clip *clip;
    const Ticks *times;
    size_t count;
    Queue *empty, *planned;
    Error error;
} Planner;

static void *plan_all(void *context) {
    Planner *const planner = context;
    for (size_t i = 0; i < planner->count; i++) {
        Slate *const slate = queue_pop(planner->empty);
        if (!slate || !plan(planner->clip, slate, planner->times[i], &planner->error) ||
            !queue_push(planner->planned, slate)) {
            break;
        }
    }
    queue_close(planner->planned);
    return NULL;
}

static bool shoot_all(Planner *planner, Renderer *renderer, FrameTaker *take, void *context, Error *error) {
    renderer_warm(renderer);
    for (size_t i = 0; i < planner->count; i++) {
        Slate *const slate = queue_pop(planner->planned);
        if (!slate) {
            *error = planner->error;
            return false;
        }
        const Frame *const frame = shoot(planner->clip, slate, renderer, error);
        queue_push(planner->empty, slate);
        if (!frame || !interrupt_check(error) || !take(context, i, frame, error)) {
            return false;
        }
    }
    return true;
}

bool clip_play(Clip *clip, Renderer *renderer, const Ticks *times, size_t count, FrameTaker *take, void *context,
               Error *error) {
    Planner planner = {clip, times, count, queue_create(SLATES), queue_create(SLATES), {0}};
    for (size_t i = 0; i < SLATES; i++) {
        queue_push(planner.empty, &clip->slates[i]);
    }
    pthread_t thread;
    const int refused = pthread_create(&thread, NULL, plan_all, &planner);
    const bool played = refused ? error_environment(error, "cannot start a thread: %s", strerror(refused))
                                : shoot_all(&planner, renderer, take, context, error);
    queue_close(planner.empty);
    queue_close(planner.planned);
    if (!refused) {
        pthread_join(thread, NULL);
    }
    queue_destroy(planner.empty);
    queue_destroy(planner.planned);
    if (!played) {
        drop_takes(clip);
    }
    return played;
}
