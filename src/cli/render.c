#include "cli/render.h"

#include "base/interrupt.h"
#include "cli/selection.h"
#include "output/budget.h"
#include "output/sink.h"

#include <string.h>

const Option RENDER_OPTIONS[] = {
    {"output", "OUT", "Where to write; may be repeated (default: {scene}.mp4)", 'o'},
    {"fps", "RATE", "Frames per second, such as 60 or 30000/1001, instead of the scene's", 0},
    {"frames", "LIST", "Only these frames, counted from 0, such as 0-29,47", 0},
    {"at", "SECONDS|MARK", "One picture, at this time", 0},
    {"shard", "I/N", "Only part I of N, counted from 1", 0},
    {"max-size", "BYTES", "Lower the quality until each output fits, such as 5MB or 800KB", 0},
    {0},
};

// What every scene of one call shares.
typedef struct Batch {
    Arguments *arguments;
    ClipOptions options;
    GlChoice gl;
    Renderer *renderer; // Made when it is first needed.
    const char **outputs;
    size_t output_count;
    int64_t max_bytes;
} Batch;

typedef struct Job {
    OpenClip opened;
    Selection selection;
    ARRAY(Sink *) sinks;
} Job;

static const char *name_output(Arena *arena, const char *pattern, const char *scene) {
    static const char SLOT[] = "{scene}";
    const char *const slot = strstr(pattern, SLOT);
    return slot ? arena_format(arena, "%.*s%s%s", (int)(slot - pattern), pattern, scene,
                               name_output(arena, slot + strlen(SLOT), scene))
                : pattern;
}

static bool open_sinks(const Batch *batch, Job *job, const char *scene, Error *error) {
    const ClipInfo *const info = clip_info(job->opened.clip);
    SinkDef def = {.width = info->width,
                   .height = info->height,
                   .fps = info->fps,
                   .transparent = info->transparent,
                   .best = batch->options.quality == QUALITY_BEST,
                   .clip_frames = info->frame_count,
                   .first_frame = job->selection.numbers.items[0],
                   .frame_count = (int64_t)job->selection.numbers.count,
                   .inputs = &job->opened.inputs,
                   .audio = info->audio,
                   .max_bytes = batch->max_bytes,
                   .shard = job->selection.shard,
                   .shards = job->selection.shards};
    if (!clip_fingerprint(job->opened.clip, &def.fingerprint, error)) {
        return false;
    }
    for (size_t i = 0; i < batch->output_count; i++) {
        def.path = name_output(&job->opened.arena, batch->outputs[i], scene);
        Sink *const sink = sink_open(&def, error);
        if (!sink) {
            return false;
        }
        ARRAY_PUSH(job->sinks, sink);
    }
    return true;
}

static bool write_frame(void *context, size_t index, const Frame *frame, Error *error) {
    const Job *const job = context;
    bool done = true;
    for (size_t i = 0; done && i < job->sinks.count; i++) {
        done = sink_write(job->sinks.items[i], frame, job->selection.numbers.items[index], error);
    }
    return done;
}

static bool render_scene(Batch *batch, const SceneSource *source, Error *error) {
    Job job = {0};
    bool done = open_clip(&job.opened, source, &batch->options, error) &&
                selection_read(&job.selection, batch->arguments, job.opened.clip, error) &&
                open_sinks(batch, &job, source->name, error);
    if (done && !batch->renderer) {
        batch->renderer = renderer_create(batch->gl, error);
    }
    done = done && batch->renderer &&
           clip_play(job.opened.clip, batch->renderer, job.selection.times.items, job.selection.times.count,
                     write_frame, &job, error);
    for (size_t i = 0; done && i < job.sinks.count; i++) {
        done = sink_complete(job.sinks.items[i], error);
    }
    for (size_t i = 0; i < job.sinks.count; i++) {
        done = done && sink_finish(job.sinks.items[i], error);
        sink_destroy(job.sinks.items[i]);
    }
    free((void *)job.sinks.items);
    selection_free(&job.selection);
    open_clip_free(&job.opened);
    return done;
}

bool render_scenes(Arguments *arguments, const SceneSource *sources, size_t count, Error *error) {
    static const char *DEFAULT_OUTPUT[] = {"{scene}.mp4"};
    Batch batch = {.arguments = arguments};
    batch.outputs = arguments_values(arguments, "output", &batch.output_count);
    if (batch.output_count == 0) {
        batch.outputs = DEFAULT_OUTPUT;
        batch.output_count = 1;
    }
    for (size_t i = 0; count > 1 && i < batch.output_count; i++) {
        if (!strstr(batch.outputs[i], "{scene}")) {
            return error_input(error, "with several scenes, the output \"%s\" must contain {scene}", batch.outputs[i]);
        }
    }
    if (!clip_options_read(arguments, &batch.options, &batch.gl, error) ||
        !budget_read(arguments_value(arguments, "max-size"), &batch.max_bytes, error)) {
        return false;
    }
    for (size_t i = 0; i < count && interrupt_check(error); i++) {
        Error failure = {0};
        if (!render_scene(&batch, &sources[i], &failure)) {
            command_report(&failure, error);
        }
    }
    if (batch.renderer) {
        renderer_destroy(batch.renderer);
    }
    return error->status == STATUS_DONE;
}
