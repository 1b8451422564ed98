#include "clip/reel.h"

#include "base/interrupt.h"
#include "clip/clip.h"
#include "clip/notices.h"
#include "clip/shot.h"

#include <glib.h>
#include <string.h>

enum { DEEPEST_SHOTS = 16 };

typedef struct Loader {
    SceneRules rules;
    Inputs *inputs;
    const char *open_files[DEEPEST_SHOTS + 1]; // At each depth down to this one; NULL for a scene with no file.
    Cast *first;
    const Scene *outermost; // Its size and rate hold throughout.
    size_t shot_count, depth;
} Loader;

// What a shot takes from the scene that lists it, unless it has its own.
typedef struct Heritage {
    Background background;
    Lettering lettering;
} Heritage;

static Reel *load(Loader *loader, Recipe recipe, Heritage heritage, Error *error);

static Scene *create_scene(const Loader *loader, Recipe recipe, Error *error) {
    return scene_create(recipe.root, &loader->rules, recipe.overrides, recipe.override_count, error);
}

// From the view's own scene, where the variables in it have that view's values.
static const Json *own_label(const Scene *scene, const ViewField *field, size_t index) {
    const Json *const views = json_get(scene->source, "views");
    return json_get(views && index < views->count ? views->children[index] : field->source, "label");
}

static bool load_views(const Loader *loader, Reel *reel, Recipe recipe, Background background, Error *error) {
    const List given = reel_fields(reel)->views;
    if (given.count == 0) {
        ARRAY_PUSH(reel->views, (View){.scene = reel->scene, .background = background});
    }
    if (given.count > (size_t)loader->outermost->size.x) {
        return json_fail(json_get(reel->scene->source, "views"), error, "the frame is narrower than %zu panels",
                         given.count);
    }
    for (size_t i = 0; i < given.count; i++) {
        const ViewField *const field = (const ViewField *)given.items + i;
        Recipe own = recipe;
        Scene *const scene =
            recipe_add(&reel->arena, &own, field->set, error) ? create_scene(loader, own, error) : NULL;
        if (!scene) {
            return json_blame(field->source, error);
        }
        ARRAY_PUSH(reel->views, (View){scene, background, own_label(scene, field, i)});
        if (!background_read(&reel->arena, scene->extras, &reel->views.items[i].background, error)) {
            return false;
        }
    }
    return true;
}

static bool is_open(const Loader *loader, const char *path) {
    Inputs open = {0};
    for (size_t depth = 0; depth <= loader->depth; depth++) {
        if (loader->open_files[depth]) {
            inputs_add(&open, loader->open_files[depth]);
        }
    }
    const bool found = inputs_include(&open, path);
    inputs_free(&open);
    return found;
}

static Reel *load_included(Loader *loader, const ShotFields *fields, Recipe recipe, Heritage heritage, Error *error) {
    const char *const path = fields->scene.resolved;
    if (path && is_open(loader, path)) {
        error_set(error, STATUS_INPUT, "the shots form a loop: \"%s\" includes itself", path);
        return NULL;
    }
    if (++loader->shot_count > MOST_SHOTS || loader->depth == DEEPEST_SHOTS) {
        error_set(error, STATUS_INPUT, "the limit is %d shots in all, nested %d deep", MOST_SHOTS, DEEPEST_SHOTS);
        return NULL;
    }
    loader->open_files[++loader->depth] = path;
    Reel *const reel = load(loader, recipe, heritage, error);
    loader->depth--;
    return reel;
}

static bool load_shot(Loader *loader, Reel *reel, const Json *entry, Ticks start, Heritage heritage, Error *error) {
    ShotFields fields;
    Recipe recipe;
    if (!shot_read(&reel->arena, entry, reel->scene, loader->inputs, &fields, &recipe, error)) {
        return false;
    }
    if (reel->shots.count == 0 && fields.transition.length > 0) {
        return json_fail(json_get(entry, "transition"), error,
                         "a transition leads from the shot before, and the first has none; to fade in, begin with "
                         "{\"background\": \"black\", \"duration\": 0.1}");
    }
    Reel *const included = load_included(loader, &fields, recipe, heritage, error);
    if (!included) {
        return json_blame(entry, error);
    }
    fields.transition.length = MIN(fields.transition.length, included->duration);
    ARRAY_PUSH(reel->shots, (Shot){included, start, fields.transition});
    reel->transparent |= included->transparent;
    const Path *const audio = &reel_fields(included)->audio;
    if (audio->text) {
        error_note("a shot's own sound (\"%s\") is not used; give \"audio\" to the outermost scene", audio->text);
    }
    return true;
}

static Ticks nearest_frame(const Loader *loader, Ticks time) {
    return ticks_of_frame(ticks_frame_count(time, loader->outermost->fps), loader->outermost->fps);
}

static bool load_shots(Loader *loader, Reel *reel, Heritage heritage, Ticks *duration, Error *error) {
    const ClipFields *const fields = reel_fields(reel);
    if (reel->scene->object_count || fields->views.count) {
        return json_fail(json_get(reel->scene->source, fields->views.count ? "views" : "objects"), error,
                         "a scene that has shots cannot have these too; move them into a shot");
    }
    Ticks total = 0;
    for (size_t i = 0; i < fields->shots.count; i++) {
        const Json *const entry = ((const Json *const *)fields->shots.items)[i];
        if (!load_shot(loader, reel, entry, nearest_frame(loader, total), heritage, error)) {
            return false;
        }
        total += reel->shots.items[i].reel->duration;
    }
    *duration = reel->scene->duration ? reel->scene->duration : total;
    return true;
}

// `copies` holds, for each name that is taken, the number of its last copy.
static void add_mark(Reel *reel, GHashTable *copies, const char *name, Ticks time) {
    const int first = 1;
    int *const last = g_hash_table_lookup(copies, name);
    char *unique = arena_format(&reel->arena, "%s", name);
    while (last && g_hash_table_contains(copies, unique)) {
        unique = arena_format(&reel->arena, "%s-%d", name, ++*last);
    }
    g_hash_table_insert(copies, unique, arena_copy(&reel->arena, &first, 1, sizeof first));
    ARRAY_PUSH(reel->marks, (Mark){unique, time});
}

// In the scene's own time.
static void gather_marks(Reel *reel) {
    const Scene *const scene = reel->views.count ? reel->views.items[0].scene : reel->scene;
    GHashTable *const copies = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < scene->mark_count; i++) {
        add_mark(reel, copies, scene->marks[i].name, scene->marks[i].time);
    }
    for (size_t i = 0; i < reel->shots.count; i++) {
        const Shot *const shot = &reel->shots.items[i];
        // A mark at a shot's very end still shows that shot.
        const Ticks last = i + 1 < reel->shots.count ? MAX(shot[1].start - 2, shot->start) : NOTICE_FOREVER;
        for (size_t j = 0; j < shot->reel->marks.count; j++) {
            const Mark mark = shot->reel->marks.items[j];
            add_mark(reel, copies, mark.name, MIN(shot->start + mark.time, last));
        }
    }
    g_hash_table_destroy(copies);
}

static int by_time(const void *a, const void *b) {
    const Mark *const first = a, *const second = b;
    return first->time != second->time ? (first->time < second->time ? -1 : 1) : strcmp(first->name, second->name);
}

static bool set_pace(Reel *reel, Ticks duration, Error *error) {
    gather_marks(reel);
    if (!pace_read(&reel->arena, reel_fields(reel), duration, reel->marks.items, reel->marks.count, &reel->pace,
                   error)) {
        return false;
    }
    reel->duration = pace_duration(&reel->pace);
    size_t kept = 0;
    for (size_t i = 0; i < reel->marks.count; i++) {
        const Mark mark = reel->marks.items[i];
        if (mark.time >= pace_scene_time(&reel->pace, 0) && mark.time <= duration) {
            reel->marks.items[kept++] = (Mark){mark.name, pace_played_time(&reel->pace, mark.time)};
        }
    }
    reel->marks.count = kept;
    if (kept) {
        qsort(reel->marks.items, kept, sizeof(Mark), by_time);
    }
    return true;
}

static bool fill(Loader *loader, Reel *reel, Recipe recipe, Heritage heritage, Cast *cast, Error *error) {
    const ClipFields *const fields = reel_fields(reel);
    lettering_inherit(&heritage.lettering, fields);
    if (!background_read(&reel->arena, fields, &heritage.background, error)) {
        return false;
    }
    Ticks duration = 0;
    const bool loaded = fields->shots.count ? load_shots(loader, reel, heritage, &duration, error)
                                            : load_views(loader, reel, recipe, heritage.background, error);
    if (!loaded || !cast_create(cast, reel, loader->inputs, error)) {
        return false;
    }
    for (size_t i = 0; i < cast->count; i++) {
        duration = MAX(duration, world_duration(cast->worlds[i]));
        reel->transparent |= !background_is_opaque(&reel->views.items[i].background, cast->pictures[i]);
    }
    return set_pace(reel, duration, error) && notices_gather(reel, cast, heritage.lettering, loader->inputs, error);
}

static Reel *load(Loader *loader, Recipe recipe, Heritage heritage, Error *error) {
    Reel *const reel = NEW(Reel);
    reel->scene = interrupt_check(error) ? create_scene(loader, recipe, error) : NULL;
    if (!loader->outermost) {
        loader->outermost = reel->scene;
    }
    Cast cast = {0};
    if (!reel->scene || !fill(loader, reel, recipe, heritage, &cast, error)) {
        cast_free(&cast);
        cast_free(loader->first); // It may be of one of this reel's shots.
        reel_destroy(reel);
        return NULL;
    }
    if (cast.count && !loader->first->count) {
        *loader->first = cast;
    } else {
        cast_free(&cast);
    }
    return reel;
}

Reel *reel_load(const Json *root, const Override *overrides, size_t override_count, Inputs *inputs, Cast *first,
                Error *error) {
    Loader loader = {.rules = clip_rules(), .inputs = inputs, .first = first};
    loader.open_files[0] = root->place.file;
    Reel *const reel =
        load(&loader, (Recipe){root, overrides, override_count}, (Heritage){.background = BACKGROUND_DEFAULT}, error);
    return reel;
}

void reel_destroy(Reel *reel) {
    if (!reel) {
        return;
    }
    for (size_t i = 0; i < reel->views.count; i++) {
        if (reel->views.items[i].scene != reel->scene) {
            scene_destroy(reel->views.items[i].scene);
        }
    }
    for (size_t i = 0; i < reel->shots.count; i++) {
        reel_destroy(reel->shots.items[i].reel);
    }
    if (reel->scene) {
        scene_destroy(reel->scene);
    }
    free(reel->views.items);
    free(reel->shots.items);
    free(reel->notices.items);
    free(reel->marks.items);
    arena_free(&reel->arena);
    free(reel);
}
