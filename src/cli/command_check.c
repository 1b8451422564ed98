#include "base/interrupt.h"
#include "cli/clip_options.h"
#include "golden/check.h"
#include "golden/report.h"
#include "json/write.h"

#include <glib.h>
#include <string.h>

static const Option OPTIONS[] = {
    {"golden", "DIR", "The folder of goldens (required)", 0},
    {"update", NULL, "Write the goldens that are missing or changed, and remove orphans", 0},
    {"report", "DIR", "Write index.html, report.json and junit.xml there, with the pictures that differ", 0},
    {"from", "DIR", "With --update: take the goldens from that report instead of rendering", 0},
    {"all", NULL, "These are all the scenes, so the goldens of any other are orphans", 0},
    {"tolerance", "LEVELS", "Allow each channel to differ by this much, of 255", 0},
    {"outliers", "PERCENT", "Allow this share of the pixels to differ by more", 0},
    {"drift", "LEVELS", "With either, limit how far the mean of any 16x16 block may move", 0},
    {0},
};

typedef struct Batch {
    Arguments *arguments;
    Arena *arena;
    Check check;
    Tolerance tolerance;
    ClipOptions options;
    ARRAY(CheckedScene) scenes;
} Batch;

// As one word for a shell. A path that looks like an option is given a "./".
static const char *quote(Arena *arena, const char *word, bool path) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/";
    char *const quoted = g_shell_quote(word);
    const char *const kept = arena_format(arena, "%s%s", path && word[0] == '-' ? "./" : "",
                                          word[0] && !word[strspn(word, PLAIN)] ? word : quoted);
    g_free(quoted);
    return kept;
}

// The options that decide a scene's result, each after a space.
static const char *repeat_options(const Batch *batch) {
    GString *const words = g_string_new("");
    for (size_t i = 0; i < batch->arguments->options.count; i++) {
        const Given given = batch->arguments->options.items[i];
        if (given.option->value && strcmp(given.option->name, "report") != 0) {
            g_string_append_printf(words, " --%s %s", given.option->name, quote(batch->arena, given.value, false));
        }
    }
    const char *const text = arena_format(batch->arena, "%s", words->str);
    g_string_free(words, true);
    return text;
}

static void add_scene(Batch *batch, const char *path, const char *options) {
    ARRAY_PUSH(batch->scenes, (CheckedScene){.name = scene_source_of_file(batch->arena, path).name,
                                             .path = path,
                                             .command = arena_format(batch->arena, "foldreel check %s%s",
                                                                     quote(batch->arena, path, true), options)});
}

// A folder stands for the scenes in it.
static bool select_scenes(Batch *batch, Error *error) {
    const char *const options = repeat_options(batch);
    for (size_t i = 0; i < batch->arguments->words.count; i++) {
        const char *const word = batch->arguments->words.items[i];
        if (!g_file_test(word, G_FILE_TEST_IS_DIR)) {
            add_scene(batch, word, options);
            continue;
        }
        const size_t before = batch->scenes.count;
        const List files = store_list(batch->arena, word);
        for (const char *const *file = files.items; file < (const char *const *)files.items + files.count; file++) {
            if (file_has_extension(*file, ".json")) {
                add_scene(batch, *file, options);
            }
        }
        if (batch->scenes.count == before) {
            return error_input(error, "no scene is selected in \"%s\", which holds no .json file", word);
        }
    }
    return true;
}

static bool check_names(const Batch *batch, Error *error) {
    Json *const names = json_add(batch->arena, NULL, NULL, JSON_OBJECT);
    for (size_t i = 0; i < batch->scenes.count; i++) {
        json_add_text(batch->arena, names, batch->scenes.items[i].name, batch->scenes.items[i].path);
    }
    const JsonIndex sorted = json_index(batch->arena, names);
    for (size_t i = 1; i < sorted.count; i++) {
        if (strcmp(sorted.members[i - 1]->key, sorted.members[i]->key) == 0) {
            return error_input(error, "\"%s\" and \"%s\" have one name, so they would share their goldens",
                               sorted.members[i - 1]->string, sorted.members[i]->string);
        }
    }
    return sorted.count || error_input(error, "no scene is selected, so nothing would be checked");
}

static bool read_tolerance(Batch *batch, Error *error) {
    const Arguments *const arguments = batch->arguments;
    Tolerance *const tolerance = &batch->tolerance;
    *tolerance = (Tolerance){.drift = 255};
    if (arguments_value(arguments, "tolerance") || arguments_value(arguments, "outliers")) {
        batch->check.tolerance = tolerance;
    } else if (arguments_value(arguments, "drift")) {
        return error_input(error, "--drift needs --tolerance or --outliers");
    }
    return arguments_integer(arguments, "tolerance", 0, 255, &tolerance->levels, error) &&
           arguments_number(arguments, "outliers", 0, 100, &tolerance->outliers, error) &&
           arguments_number(arguments, "drift", 0, 255, &tolerance->drift, error);
}

static void record_failure(Batch *batch, const char *scene, const Error *failure, Error *error) {
    command_report(failure, error);
    outcomes_add_error(&batch->check.outcomes, scene, failure);
}

static void check_scenes(Batch *batch, Error *error) {
    Error failure;
    for (size_t i = 0; i < batch->scenes.count && !interrupt_signal(); i++) {
        CheckedScene scene = batch->scenes.items[i];
        OpenClip opened = {0};
        const bool open =
            open_clip(&opened, &(SceneSource){.name = scene.name, .path = scene.path}, &batch->options, &failure);
        scene.clip = opened.clip;
        scene.inputs = &opened.inputs;
        if (!(open && check_scene(&batch->check, &scene, &failure)) && !interrupt_signal()) {
            record_failure(batch, scene.name, &failure, error);
        }
        open_clip_free(&opened);
    }
    // A scene that could not be opened may be a slip of the hand, which must not make orphans of the rest.
    const bool all = arguments_value(batch->arguments, "all") && !error->status;
    if (!interrupt_signal() &&
        !check_other_scenes(&batch->check, batch->scenes.items, batch->scenes.count, all, &failure)) {
        record_failure(batch, batch->check.golden, &failure, error);
    }
}

static const char *tolerance_note(const Batch *batch) {
    const Check *const check = &batch->check;
    if (!check->tolerance && !check->other_environment) {
        return NULL;
    }
    const Tolerance tolerance = check->tolerance ? *check->tolerance : TOLERANCE_ACROSS_ENVIRONMENTS;
    const char *const reason = check->tolerance ? "the comparison uses the given tolerance"
                                                : arena_format(batch->arena,
                                                               "goldens are from another environment (%s, where this "
                                                               "is %s), so the comparison uses the measured tolerance",
                                                               check->other_environment, check->environment);
    return arena_format(batch->arena, "%s: --tolerance %d --outliers %g --drift %g", reason, tolerance.levels,
                        tolerance.outliers, tolerance.drift);
}

static bool run_check(Batch *batch, Error *error) {
    Check *const check = &batch->check;
    GlChoice gl = GL_CHOICE_AUTO;
    if (!check_names(batch, error) || !read_tolerance(batch, error) ||
        !clip_options_read(batch->arguments, &batch->options, &gl, error)) {
        return false;
    }
    if (check->report) {
        report_clear(check->report);
    }
    check->renderer = renderer_create(gl, error);
    if (!check->renderer) {
        return false;
    }
    check->environment = manifest_environment(batch->arena, check->renderer);
    *error = (Error){0};
    check_scenes(batch, error);
    renderer_destroy(check->renderer);
    const char *const note = tolerance_note(batch);
    if (note) {
        error_note("%s", note);
    }
    if (!interrupt_check(error) || !check->report) {
        return !interrupt_signal();
    }
    const char *const accept =
        arena_format(batch->arena, "foldreel check --golden %s --update --from %s",
                     quote(batch->arena, check->golden, false), quote(batch->arena, check->report, false));
    return report_write(&(Report){check->report, check->environment, note, accept, &check->outcomes}, error);
}

static bool run_accept(Batch *batch, const char *from, Error *error) {
    if (!batch->check.update || batch->check.report) {
        return error_input(error, "--from goes with --update, and without --report");
    }
    const char **const names = ARENA_RAW(batch->arena, const char *, batch->scenes.count);
    for (size_t i = 0; i < batch->scenes.count; i++) {
        names[i] = batch->scenes.items[i].name;
    }
    batch->check.report = from;
    return check_accept(&batch->check, names, batch->scenes.count, error);
}

static bool run(Arguments *arguments, Error *error) {
    Batch batch = {.arguments = arguments,
                   .arena = &arguments->arena,
                   .check = {.golden = arguments_value(arguments, "golden"),
                             .report = arguments_value(arguments, "report"),
                             .update = arguments_value(arguments, "update")}};
    const char *const from = arguments_value(arguments, "from");
    if (!batch.check.golden || !batch.check.golden[0] || (batch.check.report && !batch.check.report[0])) {
        return error_input(error, "%s needs a folder",
                           batch.check.golden && batch.check.golden[0] ? "--report" : "--golden");
    }
    const bool ran =
        select_scenes(&batch, error) && (from ? run_accept(&batch, from, error) : run_check(&batch, error));
    const Outcomes *const outcomes = &batch.check.outcomes;
    if (ran) {
        printf("%s: %s\n",
               outcomes->failures   ? "Failed"
               : batch.check.update ? "Updated"
                                    : "Passed",
               outcomes_summary(batch.arena, outcomes));
        *error = (Error){.status = MAX(error->status, outcomes->failures ? STATUS_DIFFERENT : STATUS_DONE)};
    }
    outcomes_free(&batch.check.outcomes);
    free(batch.scenes.items);
    return ran && error->status == STATUS_DONE;
}

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "SCENE... --golden DIR [options]",
    .summary = "Compare scenes' frames with stored goldens, as a gate for CI",
    .details =
        "Checks each scene at its marks, or at five times if it has none. A folder stands for the scenes in it.\n"
        "Pixels must be identical, unless the goldens are from another Mesa or processor.\n\n"
        "  foldreel check scenes --golden goldens --size 640x360 --update\n"
        "  foldreel check scenes --golden goldens --size 640x360 --report report\n"
        "  foldreel check --golden goldens --update --from report\n",
    .most_words = SIZE_MAX,
    .options = {OPTIONS, PICTURE_OPTIONS, SCENE_OPTIONS},
    .run = run,
};
