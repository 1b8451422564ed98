#include "cli/front.h"

#include "base/embedded.h"
#include "scene/variables.h"

const Option FRONT_OPTIONS[] = {{"print-scene", NULL, "Print the scene for editing, instead of rendering it", 0}, {0}};

void front_add_file(Front *front, Json *parent, const char *key, size_t index) {
    json_add_text(front->arena, parent, key, variables_quote(front->arena, front->files[index]));
}

Json *front_add_action(Front *front, const char *verb, double seconds) {
    Json *const action = json_add(front->arena, front->timeline, NULL, JSON_OBJECT);
    json_add_text(front->arena, action, "do", verb);
    json_add_number(front->arena, action, "for", seconds);
    return action;
}

// The user has no such file to look at, so messages name no line of it.
static void unplace(Json *value) {
    value->place = value->key_place = (JsonPlace){.file = "foldreel"};
    for (size_t i = 0; i < value->count; i++) {
        unplace(value->children[i]);
    }
}

// With the overrides applied, so that it renders the same clip without them.
static bool print_scene(const Json *root, const ClipOptions *options, Error *error) {
    const SceneRules rules = clip_rules();
    Scene *const scene = scene_create(root, &rules, options->overrides, options->override_count, error);
    if (!scene) {
        return false;
    }
    json_write(stdout, scene->source);
    scene_destroy(scene);
    return true;
}

bool front_run(Arguments *arguments, const char *name, bool (*fill)(Front *front, Error *error), Error *error) {
    Arena *const arena = &arguments->arena;
    const Embedded *const file = embedded_find(arena_format(arena, "scenes/fronts/%s.json", name));
    Json *const root = json_parse(arena, file->path, file->text, file->size, error);
    Front front = {.arena = arena, .files = arguments->words.items, .file_count = arguments->words.count};
    if (!root || !clip_options_read(arguments, &front.options, NULL, error)) {
        return false;
    }
    front.object = json_get(root, "objects")->children[0];
    front.timeline = root->children[json_get(root, "timeline")->index];
    if (!fill(&front, error)) {
        return false;
    }
    unplace(root);
    if (arguments_value(arguments, "print-scene")) {
        return print_scene(root, &front.options, error);
    }
    const char *const stem = scene_source_of_file(arena, front.files[0]).name;
    const SceneSource source = {.name = stem[0] && stem[0] != '.' ? stem : name, .root = root};
    return render_scenes(arguments, &source, 1, error);
}
