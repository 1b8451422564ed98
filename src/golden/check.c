#include "golden/check.h"

#include "base/interrupt.h"
#include "golden/moments.h"
#include "output/png.h"

#include <string.h>

typedef struct SceneCheck {
    Check *check;
    const CheckedScene *scene;
    Shelf shelf;
    const char *inputs, *environment;
    Arena arena;
} SceneCheck;

// One frame, then and now.
typedef struct Trial {
    const char *path;
    const Record *before; // May be NULL.
    Record now;
    Image *expected, *actual; // The first may be NULL.
    Outcome outcome;
} Trial;

static bool differs(const char *a, const char *b) {
    return strcmp(a, b) != 0;
}

static const char *find_cause(Arena *arena, Trial *trial) {
    const Record *const before = trial->before, *const now = &trial->now;
    const bool moved = differs(before->geometry, now->geometry);
    const char *const program =
        differs(before->foldreel, now->foldreel)
            ? arena_format(arena, "; foldreel was %s and is %s", before->foldreel, now->foldreel)
            : "";
    if (differs(before->pixels, manifest_hash(arena, compare_hash(trial->expected)))) {
        trial->outcome.cause = "golden";
        return "the golden was edited: it is not the picture that the manifest records";
    }
    if (differs(before->inputs, now->inputs)) {
        trial->outcome.cause = "scene";
        return arena_format(arena, "the scene changed (its file, assets or options), %s%s",
                            moved ? "and its geometry with it" : "but not its geometry", program);
    }
    if (moved) {
        trial->outcome.cause = "simulation";
        return arena_format(arena, "the simulation changed: the same inputs give other geometry%s", program);
    }
    trial->outcome.cause = "renderer";
    const char *const environment =
        differs(before->environment, now->environment)
            ? arena_format(arena, "; the golden is from %s, and this is %s", before->environment, now->environment)
            : "";
    return arena_format(arena, "only the renderer changed: inputs and geometry are as recorded%s%s", program,
                        environment);
}

static bool same_size(const Trial *trial) {
    return trial->expected && trial->expected->width == trial->actual->width &&
           trial->expected->height == trial->actual->height;
}

// Geometry has the same bits everywhere, so another environment is no excuse for a picture whose geometry has moved.
static Tolerance choose_tolerance(Check *check, const Trial *trial) {
    if (check->tolerance) {
        return *check->tolerance;
    }
    if (!differs(trial->before->environment, trial->now.environment) ||
        differs(trial->before->geometry, trial->now.geometry)) {
        return (Tolerance){0};
    }
    if (!check->other_environment || differs(check->other_environment, trial->before->environment)) {
        check->other_environment = arena_format(&check->outcomes.arena, "%s", trial->before->environment);
    }
    return TOLERANCE_ACROSS_ENVIRONMENTS;
}

static void judge(Check *check, Arena *arena, Trial *trial) {
    Outcome *const outcome = &trial->outcome;
    if (!trial->before) {
        outcome->verdict = VERDICT_UNRECORDED;
        outcome->message = arena_format(arena, "no manifest records \"%s\"; --update records it", trial->path);
        return;
    }
    outcome->verdict = VERDICT_DIFFERENT;
    if (!same_size(trial)) {
        outcome->message = arena_format(arena, "the size is %dx%d, and the golden's is %dx%d", trial->actual->width,
                                        trial->actual->height, trial->expected->width, trial->expected->height);
    } else {
        const Tolerance tolerance = choose_tolerance(check, trial);
        const Difference found = outcome->difference =
            compare_pictures(trial->expected, trial->actual, tolerance.levels);
        if (!found.pixels) {
            outcome->verdict = VERDICT_SAME;
            return;
        }
        outcome->message = arena_format(arena, "%zu pixel%s by up to %d level%s (outliers %.3g%%, drift %.3g)",
                                        found.pixels, found.pixels == 1 ? " differs" : "s differ", found.largest,
                                        found.largest == 1 ? "" : "s", found.outliers, found.drift);
        if (compare_allows(tolerance, found)) {
            outcome->verdict = VERDICT_TOLERATED;
            return;
        }
    }
    outcome->message = arena_format(arena, "%s; %s", outcome->message, find_cause(arena, trial));
}

static bool save(const SceneCheck *run, const char *path, const Image *image, Error *error) {
    if (inputs_include(run->scene->inputs, path)) {
        return error_input(error, "\"%s\" is one of the scene's own files, and would be replaced", path);
    }
    return png_save(path, image->pixels, image->width, image->height, error);
}

static bool save_for_report(SceneCheck *run, Trial *trial, Error *error) {
    Image *const map = same_size(trial) ? compare_highlight(trial->expected, trial->actual) : NULL;
    const Image *const images[SIDE_COUNT] = {trial->expected, trial->actual, map};
    bool saved = true;
    for (size_t side = 0; saved && side < SIDE_COUNT; side++) {
        const char *const folder = arena_format(&run->arena, "%s/%s", run->check->report, SIDE_NAMES[side]);
        trial->outcome.pictures[side] = images[side];
        saved = !images[side] ||
                save(run, store_picture(&run->arena, folder, run->scene->name, trial->now.name), images[side], error);
    }
    image_release(map);
    return saved;
}

// Leaves in `trial->now` what the manifest should say after an update.
static bool conclude(SceneCheck *run, Trial *trial, Error *error) {
    Outcome *const outcome = &trial->outcome;
    if (!verdict_fails(outcome->verdict)) {
        // The golden stays, and so does the record of what drew it.
        trial->now.pixels = manifest_hash(&run->arena, compare_hash(trial->expected));
        if (outcome->verdict == VERDICT_TOLERATED || !differs(trial->before->pixels, trial->now.pixels)) {
            trial->now.foldreel = trial->before->foldreel;
            trial->now.environment = trial->before->environment;
        }
        return true;
    }
    if (run->check->report && !save_for_report(run, trial, error)) {
        return false;
    }
    if (!run->check->update) {
        return true;
    }
    const bool unchanged = same_size(trial) && !compare_pictures(trial->expected, trial->actual, 0).pixels;
    outcome->verdict = VERDICT_WRITTEN;
    outcome->message = arena_format(&run->arena, "%s \"%s\"", unchanged ? "recorded" : "wrote", trial->path);
    return unchanged || save(run, trial->path, trial->actual, error);
}

static bool check_frame(SceneCheck *run, Mark mark, Record *record, Error *error) {
    Arena *const arena = &run->arena;
    const CheckedScene *const scene = run->scene;
    uint64_t geometry = 0;
    const Frame *const frame =
        interrupt_check(error) ? clip_draw(scene->clip, run->check->renderer, mark.time, error) : NULL;
    Trial trial = {.actual = frame ? compare_capture(frame) : NULL};
    bool done = frame && clip_geometry_hash(scene->clip, mark.time, &geometry, error);
    if (done) {
        trial.path = store_picture(arena, run->shelf.folder, scene->name, mark.name);
        trial.before = manifest_find(&run->shelf.manifest, mark.name);
        trial.now = (Record){.name = mark.name,
                             .seconds = ticks_seconds(mark.time),
                             .inputs = run->inputs,
                             .geometry = manifest_hash(arena, geometry),
                             .pixels = manifest_hash(arena, compare_hash(trial.actual)),
                             .foldreel = FOLDREEL_VERSION,
                             .environment = run->environment};
        trial.outcome = (Outcome){
            .scene = scene->name, .frame = mark.name, .command = scene->command, .seconds = trial.now.seconds};
        trial.expected = store_load(arena, trial.path, &trial.outcome);
        if (trial.expected) {
            judge(run->check, arena, &trial);
        }
        done = conclude(run, &trial, error);
    }
    if (done) {
        outcomes_add(&run->check->outcomes, trial.outcome);
        *record = trial.now;
    }
    image_release(trial.expected);
    image_release(trial.actual);
    return done;
}

static bool write_manifest(SceneCheck *run, const char *folder, List frames, Error *error) {
    const char *const path = store_manifest(&run->arena, folder, run->scene->name);
    return manifest_write(path, store_scene_path(&run->arena, run->check->golden, run->scene->path), frames, error);
}

static bool check_frames(SceneCheck *run, Error *error) {
    Check *const check = run->check;
    Arena *const arena = &run->arena;
    uint64_t fingerprint = 0;
    size_t count = 0;
    const Mark *const marks = moments_choose(arena, run->scene->clip, &count, error);
    if (!marks || !clip_fingerprint(run->scene->clip, &fingerprint, error) ||
        !manifest_read(arena, store_manifest(arena, check->golden, run->scene->name), &run->shelf.manifest, error)) {
        return false;
    }
    run->inputs = manifest_hash(arena, fingerprint);
    run->environment = manifest_scene_environment(arena, check->environment, run->scene->inputs);
    Record *const records = ARENA_NEW(arena, Record, count);
    for (size_t i = 0; i < count; i++) {
        if (!check_frame(run, marks[i], &records[i], error)) {
            return false;
        }
    }
    const List frames = {count, records};
    return store_sweep_frames(arena, &run->shelf, frames, check->update, &check->outcomes, error) &&
           (!check->update || write_manifest(run, check->golden, frames, error)) &&
           (!check->report ||
            write_manifest(run, arena_format(arena, "%s/%s", check->report, SIDE_NAMES[SIDE_ACTUAL]), frames, error));
}

bool check_scene(Check *check, const CheckedScene *scene, Error *error) {
    SceneCheck run = {.check = check, .scene = scene, .shelf = {.folder = check->golden, .scene = scene->name}};
    const bool done = check_frames(&run, error);
    arena_free(&run.arena);
    return done;
}
