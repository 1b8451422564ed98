// The lines of the input are the words after `foldreel render`. They are refused, or select frames of the clip.
#include "fuzz.h"

#include "cli/clip_options.h"
#include "cli/selection.h"
#include "output/budget.h"

#include <string.h>

extern const Command RENDER_COMMAND;

static const char SCENE[] =
    "{\"vars\": {\"a\": [1, \"$b\"], \"b\": 2}, \"timeline\": [{\"do\": \"wait\", \"for\": \"$b\"}],"
    " \"objects\": {\"f\": {\"type\": \"flag\", \"size\": \"$a\"}}}";
static const char CLIP[] = "{\"timeline\": [{\"do\": \"wait\"}, {\"do\": \"mark\", \"name\": \"m\"}]}";

static const Json *parse(Arena *arena, const char *text) {
    return fuzz_parse(arena, (const uint8_t *)text, strlen(text));
}

static bool apply_overrides(Arguments *arguments, Error *error) {
    ClipOptions options = {0};
    if (!clip_options_read(arguments, &options, NULL, error)) {
        return false;
    }
    const SceneRules rules = clip_rules();
    Scene *const scene =
        scene_create(parse(&arguments->arena, SCENE), &rules, options.overrides, options.override_count, error);
    const bool applied = scene;
    scene_destroy(scene);
    return applied;
}

// Of a clip without the overrides, which could name any file.
static bool select_frames(Arguments *arguments, Error *error) {
    Inputs inputs = {0};
    Selection selection = {0};
    Clip *const clip = clip_open(parse(&arguments->arena, CLIP), &(ClipOptions){0}, &inputs, error);
    assert(clip);
    const bool selected = selection_read(&selection, arguments, clip, error);
    assert(!selected || (selection.times.count && selection.times.count == selection.numbers.count));
    for (size_t i = 0; selected && i < selection.times.count; i++) {
        assert(selection.times.items[i] >= 0 && selection.times.items[i] <= clip_info(clip)->duration);
    }
    selection_free(&selection);
    clip_close(clip);
    inputs_free(&inputs);
    return selected;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arguments arguments = {0};
    Error error = {0};
    char **const words = ARENA_RAW(&arguments.arena, char *, size + 2);
    int count = 0;
    int64_t most_bytes = 0;
    for (char *rest = arena_format(&arguments.arena, "scene.json\n%.*s", (int)size, (const char *)data); rest;) {
        words[count++] = strsep(&rest, "\n");
    }
    if (!arguments_parse(&arguments, &RENDER_COMMAND, count, words, &error) ||
        !budget_read(arguments_value(&arguments, "max-size"), &most_bytes, &error) ||
        !apply_overrides(&arguments, &error) || !select_frames(&arguments, &error)) {
        fuzz_expect_refusal(&error);
    }
    arguments_free(&arguments);
    return 0;
}
