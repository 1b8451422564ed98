#include "cli/batch.h"

#include "base/aside.h"
#include "base/hash.h"
#include "base/interrupt.h"
#include "base/numbering.h"
#include "base/threads.h"
#include "cli/workers.h"
#include "output/sequence.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

static const char SCENE_SLOT[] = "{scene}";

const char *batch_output(const Batch *batch, Arena *arena, size_t scene, size_t output) {
    return scene_source_fill(arena, &batch->sources[scene], batch->outputs[output]);
}

static bool refuse_collision(const Batch *batch, size_t first, size_t second, const char *path, Error *error) {
    if (first == second) {
        return error_input(error, "the output \"%s\" is named twice", path);
    }
    return error_input(error, "\"%s\" and \"%s\" would both be written to \"%s\"; rename one, or render them apart",
                       batch->sources[first].path, batch->sources[second].path, path);
}

// `replacing` says whether any output may take the place of a file.
static bool check_outputs(const Batch *batch, bool *replacing, Error *error) {
    Numbering names = {0};
    Arena arena = {0};
    bool done = true;
    for (size_t i = 0; done && i < batch->count * batch->output_count; i++) {
        const size_t scene = i / batch->output_count, output = i % batch->output_count;
        const char *const path = batch_output(batch, &arena, scene, output);
        char *const name = aside_real_name(path);
        const size_t earlier = numbering_add(&names, (NumberKey){strlen(name), hash_bytes(0, name, strlen(name))});
        free(name);
        if (batch->count > 1 && !strstr(batch->outputs[output], SCENE_SLOT)) {
            done = error_input(error, "with several scenes, the output \"%s\" must contain {scene}", path);
        } else if (earlier != i) {
            done = refuse_collision(batch, earlier / batch->output_count, scene, path, error);
        }
        const char *const place =
            sequence_is_named(path) ? arena_format(&arena, "%.*s.", sequence_folder_length(path), path) : path;
        *replacing = *replacing || access(place, F_OK) == 0;
        arena_reset(&arena);
    }
    arena_free(&arena);
    numbering_free(&names);
    return done;
}

static void add_inputs(Batch *batch, const OpenClip *opened) {
    for (size_t i = 0; i < opened->inputs.paths.count; i++) {
        inputs_add(&batch->inputs, opened->inputs.paths.items[i]);
    }
}

bool batch_open_clip(Batch *batch, size_t scene, OpenClip *opened, Error *error) {
    const bool done = crew_open_clip(batch->crew, scene, opened, error);
    add_inputs(batch, opened);
    return done;
}

// A scene's faults are reported when it is rendered.
static bool survey(Batch *batch, size_t scene, Error *error) {
    OpenClip opened = {0};
    error_mute_notes(true);
    open_clip(&opened, &batch->sources[scene], &batch->options, error);
    error_mute_notes(false);
    add_inputs(batch, &opened);
    open_clip_free(&opened);
    return true;
}

// One task for every scene. A worker is sent a scene's number, and answers with an Outcome.
typedef struct Round {
    Batch *batch;
    SceneTask *task;
    size_t size;   // How many scenes are rendered at once.
    int crew_size; // The workers that each of those may have.
    Worker *workers;
    size_t *scenes; // What each worker is doing.
    size_t next;
} Round;

// Followed by the inputs that are new, each as a size and that many bytes.
typedef struct Outcome {
    bool done;
    Error error;
    size_t input_count;
} Outcome;

static bool do_task(const Round *round, size_t scene, Error *error) {
    Batch *const batch = round->batch;
    if (!batch->crew) { // A survey that ran in this process leaves it with no workers, as it may have threads.
        batch->crew = crew_create((CrewDef){batch->sources, &batch->options, batch->gl, round->crew_size});
    }
    return round->task(batch, scene, error);
}

static void serve(void *context, int channel) {
    const Round *const round = context;
    const Inputs *const inputs = &round->batch->inputs;
    round->batch->shared = true;
    size_t scene = 0;
    for (bool open = true; open && channel_receive(channel, &scene, sizeof scene);) {
        const size_t known = inputs->paths.count;
        Outcome outcome = {0};
        outcome.done = do_task(round, scene, &outcome.error);
        outcome.input_count = inputs->paths.count - known;
        open = channel_send(channel, &outcome, sizeof outcome);
        for (size_t i = known; open && i < inputs->paths.count; i++) {
            const size_t size = strlen(inputs->paths.items[i]) + 1;
            open = channel_send(channel, &size, sizeof size) && channel_send(channel, inputs->paths.items[i], size);
        }
    }
    crew_destroy(round->batch->crew);
}

static bool receive_outcome(int channel, Outcome *outcome, Inputs *inputs) {
    bool open = channel_receive(channel, outcome, sizeof *outcome);
    for (size_t i = 0, size = 0; open && i < outcome->input_count; i++) {
        char *const path = channel_receive(channel, &size, sizeof size) ? NEW_ARRAY(char, size) : NULL;
        open = path && channel_receive(channel, path, size);
        if (open) {
            inputs_add(inputs, path);
        }
        free(path);
    }
    return open;
}

// Gives the worker in that place the next scene, starting one if need be, or lets it go.
static void assign(Round *round, size_t place) {
    Worker *const worker = &round->workers[place];
    const int threads = (threads_count() - 1) / (int)round->size + 1;
    if (round->next == round->batch->count) {
        workers_stop(worker, 1, 0);
    } else if (worker->id || workers_start(round->workers, round->size, place, threads, serve, round)) {
        round->scenes[place] = round->next++;
        channel_send(worker->channel, &round->scenes[place], sizeof(size_t)); // A loss shows when it is heard from.
    }
}

static void share_out(Round *round, Error *error) {
    round->workers = NEW_ARRAY(Worker, round->size);
    round->scenes = NEW_ARRAY(size_t, round->size);
    for (size_t place = 0; place < round->size; place++) {
        assign(round, place);
    }
    for (Worker *worker; (worker = workers_wait(round->workers, round->size));) {
        const size_t place = (size_t)(worker - round->workers);
        Outcome outcome = {0};
        if (!receive_outcome(worker->channel, &outcome, &round->batch->inputs)) {
            outcome.done = worker_lost(worker, &outcome.error);
            error_prefix(&outcome.error, "\"%s\"", round->batch->sources[round->scenes[place]].path);
        }
        if (interrupt_signal()) {
            break;
        }
        if (!outcome.done) {
            command_report(&outcome.error, error);
        }
        assign(round, place);
    }
    workers_stop(round->workers, round->size, SIGTERM);
    free(round->workers);
    free(round->scenes);
}

static void run_round(Round round, Error *error) {
    if (round.size > 1) {
        share_out(&round, error);
    }
    // With no workers, or none that the system would start, this process does the work.
    for (; round.next < round.batch->count && interrupt_check(error); round.next++) {
        Error failure = {0};
        if (!do_task(&round, round.next, &failure) && !interrupt_signal()) {
            command_report(&failure, error);
        }
    }
}

// One process keeps two or three cores busy with a clip, though not with a run of scenes to load.
static int choose_workers(const Batch *batch) {
    const int cores = threads_count(), wanted = MAX(cores / 2, batch->count > 1 ? MIN(cores, 2) : 1);
    return wanted > 1 ? MIN(wanted, workers_room()) : 1;
}

bool batch_run(Batch *batch, SceneTask *task, Error *error) {
    bool replacing = false;
    if (!check_outputs(batch, &replacing, error)) {
        return false;
    }
    const int workers = batch->workers ? batch->workers : choose_workers(batch);
    const size_t size = MIN(batch->count, (size_t)workers);
    if (replacing && batch->count > 1) {
        run_round((Round){.batch = batch, .task = survey, .size = size}, error);
    }
    const int crew_size = arguments_value(batch->arguments, "at") ? 0 : workers / (int)size;
    run_round((Round){.batch = batch, .task = task, .size = size, .crew_size = crew_size}, error);
    return interrupt_check(error) && error->status == STATUS_DONE;
}

void batch_free(Batch *batch) {
    crew_destroy(batch->crew);
    inputs_free(&batch->inputs);
}
