#include "scene/scene.h"

#include "base/suggest.h"
#include "scene/override.h"
#include "scene/timeline.h"

#include <string.h>

enum { LONGEST_ID = 100 };

typedef struct SceneFields {
    const Json *source;
    const Json *schema;
    int version;
    List size;
    struct Speed {
        double number;
        const char *ratio;
    } fps;
    Ticks duration;
    Vec3 gravity;
    const Json *vars, *camera, *light, *wind, *objects;
    List timeline;
} SceneFields;

static const Field FPS_FORMS[] = {
    {.name = "a number", .type = FIELD_NUMBER, .offset = offsetof(struct Speed, number), .min = 0.01, .max = 1000},
    {.name = "a ratio such as \"30000/1001\"", .type = FIELD_TEXT, .offset = offsetof(struct Speed, ratio)},
    {0},
};

static const Field SCENE_FIELDS[] = {
    {.name = "$schema",
     .type = FIELD_JSON,
     .offset = offsetof(SceneFields, schema),
     .help = "Where an editor finds the output of `foldreel schema`. foldreel ignores it."},
    {FIELD(SceneFields, version, FIELD_INTEGER), .initial = "1", .min = 1, .max = 1, .help = "The format's version."},
    {FIELD(SceneFields, size, FIELD_LIST), .initial = "[1280, 720]", .min = 2, .max = 2,
     .item = &(const Field){.type = FIELD_INTEGER, .min = 1, .max = SCENE_LARGEST_SIDE},
     .help = "The picture's width and height, in pixels."},
    {FIELD(SceneFields, fps, FIELD_EITHER), .initial = "30", .forms = FPS_FORMS,
     .help = "Frames per second. 23.976, 29.97 and 59.94 mean the ratios over 1001."},
    {FIELD(SceneFields, duration, FIELD_SECONDS), .min = 0.001, .max = SCENE_MOST_SECONDS,
     .help = "The clip's length. Left out: 1 s past the end of the last action, or 5 s with no timeline."},
    {FIELD(SceneFields, vars, FIELD_JSON), .help = "Variables by name, used as \"$name\" or as ${name} inside text."},
    {FIELD(SceneFields, camera, FIELD_JSON), .help = "The camera. Left out, it frames the whole motion."},
    {FIELD(SceneFields, light, FIELD_JSON), .help = "The light."},
    {FIELD(SceneFields, wind, FIELD_JSON), .help = "The wind that flags and cloth feel."},
    {FIELD(SceneFields, gravity, FIELD_VEC3), .initial = "[0, -9.81, 0]", .min = -1000, .max = 1000,
     .help = "In metres per second squared."},
    {FIELD(SceneFields, objects, FIELD_JSON), .help = "The objects by id. An id has no dot, slash or space."},
    {FIELD(SceneFields, timeline, FIELD_LIST), .max = SCENE_MOST_ACTIONS, .item = &(const Field){.type = FIELD_JSON},
     .help = "The actions, in order."},
    {0},
};

const FieldTable SCENE_TABLE = {.size = sizeof(SceneFields), .fields = SCENE_FIELDS};

typedef struct Typed {
    const Json *source;
    const char *type;
} Typed;

static const FieldTable TYPED_TABLE = {.size = sizeof(Typed),
                                       .fields = (const Field[]){{FIELD(Typed, type, FIELD_TEXT)}, {0}}};

static const char *const RESERVED_IDS[] = {"camera", "light", "wind"};

static bool check_id(const Json *member, Error *error) {
    bool plain = member->key[0] && strlen(member->key) <= LONGEST_ID;
    for (const char *letter = member->key; *letter; letter++) {
        plain = plain && (unsigned char)*letter > ' ' && !strchr("./\x7f", *letter);
    }
    if (!plain) {
        error_set(error, STATUS_INPUT, "\"%.100s\" cannot be an id: one has 1 to %d bytes, and no dot, slash or space",
                  member->key, LONGEST_ID);
        return json_blame_key(member, error);
    }
    for (size_t i = 0; i < COUNT_OF(RESERVED_IDS); i++) {
        if (strcmp(member->key, RESERVED_IDS[i]) == 0) {
            error_set(error, STATUS_INPUT, "the id \"%s\" is reserved; its settings go at the top level", member->key);
            return json_blame_key(member, error);
        }
    }
    return true;
}

// An override that names no object of the file's has made a new one with no type.
static bool fail_unknown_object(const Json *member, Error *error) {
    Suggestion suggestion = {.word = member->key};
    for (size_t i = 0; i < member->parent->count; i++) {
        if (!member->parent->children[i]->implied) {
            suggestion_offer(&suggestion, member->parent->children[i]->key);
        }
    }
    error_set(error, STATUS_INPUT, "unknown object \"%s\"%s", member->key, suggestion_text(&suggestion));
    return json_blame_key(member, error);
}

static bool find_type(Arena *arena, const SceneRules *rules, const Json *member, ObjectDef *object, Error *error) {
    Typed typed;
    if (member->type != JSON_OBJECT) {
        return field_check_keys(NULL, 0, member, error) && error_failed();
    }
    if (!field_read_known(arena, &TYPED_TABLE, member, &typed, error)) {
        return false;
    }
    Suggestion suggestion = {.word = typed.type ? typed.type : ""};
    for (const ObjectType *const *type = rules->types; *type; type++) {
        if (strcmp((*type)->name, suggestion.word) == 0) {
            *object = (ObjectDef){.id = member->key, .type = *type, .source = member};
            return field_check_keys((const FieldTable *[]){&TYPED_TABLE, (*type)->fields}, 2, member, error);
        }
        suggestion_offer(&suggestion, (*type)->name);
    }
    if (typed.type) {
        return json_fail(json_get(member, "type"), error, "unknown type \"%.100s\"%s", typed.type,
                         suggestion_text(&suggestion));
    }
    return member->implied ? fail_unknown_object(member, error)
                           : json_fail(member, error, "\"type\" is missing%s", suggestion_text(&suggestion));
}

static bool read_settings(Arena *arena, ObjectDef *object, Error *error) {
    void *const settings = arena_raw(arena, 1, object->type->fields->size);
    object->settings = settings;
    return field_read_known(arena, object->type->fields, object->source, settings, error);
}

// The scene's own objects, then its camera, light and wind.
static bool read_objects(Scene *scene, const SceneRules *rules, const Json *members, ObjectDef *objects, Error *error) {
    Arena *const arena = &scene->arena;
    for (size_t i = 0; members && i < members->count; i++) {
        if (!check_id(members->children[i], error) ||
            !find_type(arena, rules, members->children[i], &objects[i], error) ||
            !read_settings(arena, &objects[i], error)) {
            return false;
        }
    }
    static const FieldTable NO_FIELDS = {.size = sizeof(Json *)};
    static const ObjectType NO_TYPE = {.name = "object", .fields = &NO_FIELDS};
    const ObjectType *const types[] = {rules->camera, rules->light, rules->wind};
    for (size_t i = 0; i < COUNT_OF(RESERVED_IDS); i++) {
        ObjectDef *const object = &objects[scene->object_count + i];
        *object = (ObjectDef){.id = RESERVED_IDS[i],
                              .type = types[i] ? types[i] : &NO_TYPE,
                              .source = json_get(scene->source, RESERVED_IDS[i])};
        if (!field_check_keys(&object->type->fields, 1, object->source, error) ||
            !read_settings(arena, object, error)) {
            return false;
        }
    }
    return true;
}

static bool read_cast(Scene *scene, const SceneRules *rules, const SceneFields *fields, Error *error) {
    if (fields->objects && fields->objects->type != JSON_OBJECT) {
        return field_check_keys(NULL, 0, fields->objects, error);
    }
    const size_t count = fields->objects ? fields->objects->count : 0;
    if (count > SCENE_MOST_OBJECTS) {
        return json_fail(fields->objects, error, "more than the limit of %d objects", SCENE_MOST_OBJECTS);
    }
    ObjectDef *const objects = ARENA_NEW(&scene->arena, ObjectDef, count + COUNT_OF(RESERVED_IDS));
    scene->objects = objects;
    scene->object_count = count;
    if (!read_objects(scene, rules, fields->objects, objects, error) ||
        !timeline_read(scene, rules, objects, count + COUNT_OF(RESERVED_IDS), fields->timeline, error)) {
        return false;
    }
    scene->camera = objects[count];
    scene->light = objects[count + 1];
    scene->wind = objects[count + 2];
    return true;
}

static bool read_scene(Scene *scene, const SceneRules *rules, Error *error) {
    SceneFields fields;
    if (!field_read_known(&scene->arena, &SCENE_TABLE, scene->source, &fields, error) ||
        !field_check_keys((const FieldTable *[]){&SCENE_TABLE, rules->extras}, 2, scene->source, error)) {
        return false;
    }
    if (!rate_parse(fields.fps.ratio ? fields.fps.ratio : json_digits(fields.fps.number).text, &scene->fps, error)) {
        return json_blame(json_get(scene->source, "fps"), error);
    }
    const int *const size = fields.size.items;
    scene->size = (Counts){size[0], size[1]};
    scene->duration = fields.duration;
    scene->gravity = fields.gravity;
    void *const extras = rules->extras ? arena_raw(&scene->arena, 1, rules->extras->size) : NULL;
    scene->extras = extras;
    return (!extras || field_read_known(&scene->arena, rules->extras, scene->source, extras, error)) &&
           read_cast(scene, rules, &fields, error);
}

Scene *scene_create(const Json *root, const SceneRules *rules, const Override *overrides, size_t override_count,
                    Error *error) {
    if (root->type != JSON_OBJECT) {
        (void)json_fail(root, error, "a scene is an object, not %s", json_type_name(root->type));
        return NULL;
    }
    Scene *const scene = NEW(Scene);
    scene->source = override_resolve(&scene->arena, root, (const FieldTable *[]){&SCENE_TABLE, rules->extras}, 2,
                                     overrides, override_count, error);
    if (!scene->source || !read_scene(scene, rules, error)) {
        scene_destroy(scene);
        return NULL;
    }
    return scene;
}

void scene_destroy(Scene *scene) {
    if (scene) {
        arena_free(&scene->arena);
        free(scene);
    }
}

const ObjectDef *scene_find_object(const Scene *scene, const char *id) {
    const ObjectDef *const reserved[] = {&scene->camera, &scene->light, &scene->wind};
    for (size_t i = 0; i < scene->object_count + COUNT_OF(reserved); i++) {
        const ObjectDef *const object =
            i < scene->object_count ? &scene->objects[i] : reserved[i - scene->object_count];
        if (strcmp(object->id, id) == 0) {
            return object;
        }
    }
    return NULL;
}
