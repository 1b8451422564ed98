#include "cli/render.h"

#include "base/hash.h"
#include "cli/batch.h"
#include "cli/progress.h"
#include "cli/selection.h"
#include "cli/subtitle_file.h"
#include "cli/watch.h"
#include "output/budget.h"
#include "output/sequence.h"
#include "output/sink.h"

#include <string.h>

enum { MOST_WORKERS = 256 };

const Option RENDER_OPTIONS[] = {
    {"output", "OUT", "Where to write; may be repeated (default: {scene}.mp4)", 'o'},
    {"fps", "RATE", "Frames per second, such as 60 or 30000/1001, instead of the scene's", 0},
    {"frames", "LIST", "Only these frames, counted from 0, such as 0-29,47", 0},
    {"at", "SECONDS|MARK", "One picture, at this time", 0},
    {"shard", "I/N", "Only part I of N, counted from 1", 0},
    {"resume", NULL, "Keep the PNG frames that an earlier run of the same scene finished", 0},
    {"workers", "N", "Draw in this many processes (default: one for every two cores)", 0},
    {"max-size", "BYTES", "Lower the quality until each output fits, such as 5MB or 800KB", 0},
    {"watch", NULL, "Render again whenever the scene or one of its files changes", 0},
    {"quiet", NULL, "Print no progress, only notes and errors", 'q'},
    {0},
};

typedef struct Job {
    OpenClip opened;
    Selection selection;
    ARRAY(Sink *) sinks;
    ARRAY(Aside) subtitles;
    const char *names; // Of all the outputs.
    Progress progress;
} Job;

static bool writes_sequence(const Batch *batch) {
    bool found = false;
    for (size_t i = 0; i < batch->output_count; i++) {
        found = found || sequence_is_named(batch->outputs[i]);
    }
    return found;
}

// It reads every input again, so it is left at 0 where no output records it.
static bool find_fingerprint(const Batch *batch, const Job *job, uint64_t *fingerprint, Error *error) {
    const Selection *const selection = &job->selection;
    if (!selection->shards && !writes_sequence(batch)) {
        return true;
    }
    if (!clip_fingerprint(job->opened.clip, fingerprint, error)) {
        return false;
    }
    // A still between two frames takes the number of one, and must not pass for it later.
    const Rate fps = clip_info(job->opened.clip)->fps;
    const Ticks offset = selection->times.items[0] - ticks_of_frame(selection->numbers.items[0], fps);
    *fingerprint = hash_bytes(HASH_VALUE(*fingerprint, offset), FOLDREEL_VERSION, strlen(FOLDREEL_VERSION));
    return true;
}

static bool open_output(Job *job, const SinkDef *def, Error *error) {
    if (file_has_extension(def->path, ".srt")) {
        ARRAY_PUSH(job->subtitles, (Aside){0});
        return subtitle_file_write(&job->subtitles.items[job->subtitles.count - 1], def->path, job->opened.clip,
                                   &job->selection, def->inputs, error);
    }
    Sink *const sink = sink_open(def, error);
    if (sink) {
        ARRAY_PUSH(job->sinks, sink);
    }
    return sink != NULL;
}

static bool open_sinks(const Batch *batch, Job *job, size_t scene, Error *error) {
    const ClipInfo *const info = clip_info(job->opened.clip);
    SinkDef def = {.width = info->width,
                   .height = info->height,
                   .fps = info->fps,
                   .transparent = info->transparent,
                   .best = batch->options.quality == QUALITY_BEST,
                   .clip_frames = info->frame_count,
                   .first_frame = job->selection.numbers.items[0],
                   .frame_count = (int64_t)job->selection.numbers.count,
                   .inputs = &batch->inputs,
                   .audio = info->audio,
                   .max_bytes = batch->max_bytes,
                   .shard = job->selection.shard,
                   .shards = job->selection.shards,
                   .shared_out = job->selection.shared_out,
                   .resume = arguments_value(batch->arguments, "resume") != NULL};
    if (!find_fingerprint(batch, job, &def.fingerprint, error)) {
        return false;
    }
    for (size_t i = 0; i < batch->output_count; i++) {
        def.path = batch_output(batch, &job->opened.arena, scene, i);
        job->names = i ? arena_format(&job->opened.arena, "%s, %s", job->names, def.path) : def.path;
        if (!open_output(job, &def, error)) {
            return false;
        }
    }
    return true;
}

static bool is_held(const Job *job, int64_t number) {
    bool held = job->sinks.count > 0;
    for (size_t i = 0; held && i < job->sinks.count; i++) {
        held = sink_holds(job->sinks.items[i], number);
    }
    return held;
}

// For --resume: takes the frames that every output holds out of the selection, which may become empty.
static void skip_held_frames(Job *job, const char *name) {
    Selection *const selection = &job->selection;
    const size_t count = selection->numbers.count;
    size_t left = 0;
    for (size_t i = 0; i < count; i++) {
        if (!is_held(job, selection->numbers.items[i])) {
            selection->numbers.items[left] = selection->numbers.items[i];
            selection->times.items[left++] = selection->times.items[i];
        }
    }
    selection->numbers.count = selection->times.count = left;
    if (left < count) {
        error_note("%s: keeping %zu of %zu frames from an earlier run", name, count - left, count);
    }
}

static bool write_frame(void *context, size_t index, const Frame *frame, Error *error) {
    Job *const job = context;
    progress_update(&job->progress, (int64_t)index + 1);
    bool done = true;
    for (size_t i = 0; done && i < job->sinks.count; i++) {
        done = sink_write(job->sinks.items[i], frame, job->selection.numbers.items[index], error);
    }
    return done;
}

static bool render_scene(Batch *batch, size_t scene, Error *error) {
    Job job = {0};
    bool done = batch_open_clip(batch, scene, &job.opened, error) &&
                selection_read(&job.selection, batch->arguments, job.opened.clip, error) &&
                open_sinks(batch, &job, scene, error);
    if (done && job.sinks.count) {
        skip_held_frames(&job, batch->sources[scene].name);
        job.progress = progress_begin(batch->arguments, batch->sources[scene].name, (int64_t)job.selection.times.count);
        job.progress.bar &= !batch->shared;
        done = crew_play(batch->crew, job.opened.clip, job.selection.times.items, job.selection.times.count,
                         write_frame, &job, error);
    }
    for (size_t i = 0; done && i < job.sinks.count; i++) {
        done = sink_complete(job.sinks.items[i], error);
    }
    for (size_t i = 0; i < job.sinks.count; i++) {
        done = done && sink_finish(job.sinks.items[i], error);
        sink_destroy(job.sinks.items[i]);
    }
    for (size_t i = 0; i < job.subtitles.count; i++) {
        done = done && aside_commit(&job.subtitles.items[i], error);
        aside_discard(&job.subtitles.items[i]);
    }
    progress_end(&job.progress, done ? job.names : NULL);
    free(job.subtitles.items);
    free((void *)job.sinks.items);
    selection_free(&job.selection);
    open_clip_free(&job.opened);
    return done;
}

static bool render_once(Arguments *arguments, const SceneSource *sources, size_t count, Error *error) {
    static const char *DEFAULT_OUTPUT[] = {"{scene}.mp4"};
    Batch batch = {.arguments = arguments, .sources = sources, .count = count};
    batch.outputs = arguments_values(arguments, "output", &batch.output_count);
    if (batch.output_count == 0) {
        batch.outputs = DEFAULT_OUTPUT;
        batch.output_count = 1;
    }
    if (arguments_value(arguments, "resume") && !writes_sequence(&batch)) {
        return error_input(error,
                           "--resume continues a PNG sequence, such as -o frames/; split a long video with --shard");
    }
    const bool done = clip_options_read(arguments, &batch.options, &batch.gl, error) &&
                      budget_read(arguments_value(arguments, "max-size"), &batch.max_bytes, error) &&
                      arguments_integer(arguments, "workers", 1, MOST_WORKERS, &batch.workers, error) &&
                      batch_run(&batch, render_scene, error);
    batch_free(&batch);
    return done;
}

bool render_scenes(Arguments *arguments, const SceneSource *sources, size_t count, Error *error) {
    return arguments_value(arguments, "watch") ? watch_scenes(arguments, sources, count, render_once, error)
                                               : render_once(arguments, sources, count, error);
}
