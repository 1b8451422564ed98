// A scene is refused, or it reads the same after being printed and has settings at every time.
#include "fuzz.h"

#include "clip/clip.h"
#include "json/write.h"

#include <string.h>

static void visit(const ObjectDef *object) {
    void *const settings = NEW_ARRAY(char, object->type->fields->size);
    for (size_t i = 0; i < object->actions.count; i++) {
        const Action *const action = &object->actions.items[i];
        assert(action->start >= (i ? action[-1].start : 0) && action->length >= 0);
        scene_settings_at(object, action->start + action->length / 2, settings);
    }
    free(settings);
}

static void reread(Arena *arena, const Scene *scene, const SceneRules *rules) {
    char *text = NULL;
    size_t size = 0;
    FILE *const stream = open_memstream(&text, &size);
    json_write(stream, scene->source);
    fclose(stream);
    Error error;
    const Json *const root = json_parse(arena, "again.json", text, size, &error);
    // Expanded and indented, it may be past a limit of files.
    Scene *const again = root ? scene_create(root, rules, NULL, 0, &error) : NULL;
    assert(again ? again->last_end == scene->last_end : strstr(error.message, "limit") != NULL);
    scene_destroy(again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Error error = {0};
    const SceneRules rules = clip_rules();
    const Json *const root = fuzz_parse(&arena, data, size);
    Scene *const scene = root ? scene_create(root, &rules, NULL, 0, &error) : NULL;
    if (scene) {
        for (size_t i = 0; i < scene->object_count; i++) {
            visit(&scene->objects[i]);
        }
        visit(&scene->camera);
        visit(&scene->light);
        visit(&scene->wind);
        reread(&arena, scene, &rules);
    } else if (root) {
        fuzz_expect_refusal(&error);
    }
    scene_destroy(scene);
    arena_free(&arena);
    return 0;
}
