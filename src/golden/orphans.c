// Goldens that belong to none of the scenes being checked.
#include "golden/check.h"
#include "json/write.h"

#include <glib.h>
#include <string.h>
#include <unistd.h>

// Where the manifest says, or beside the scenes at hand in case the golden folder has been moved.
static bool scene_exists(Arena *arena, const Shelf *shelf, const char *neighbour) {
    char *const recorded =
        g_canonicalize_filename(arena_format(arena, "%s/%s", shelf->folder, shelf->manifest.scene), NULL);
    const bool exists =
        access(recorded, F_OK) == 0 || access(file_beside(arena, neighbour, file_name(recorded)), F_OK) == 0;
    g_free(recorded);
    return exists;
}

// The scene whose folder this is, or NULL for a name that we would not have written.
static const char *scene_of_folder(Arena *arena, const char *golden, const char *path) {
    char *const name = g_uri_unescape_string(file_name(path), NULL);
    const char *const scene = name ? arena_format(arena, "%s", name) : NULL;
    g_free(name);
    return scene && strcmp(store_folder(arena, golden, scene), path) == 0 ? scene : NULL;
}

static void add_orphan(Check *check, const char *scene, const char *message) {
    outcomes_add(&check->outcomes,
                 (Outcome){.scene = scene, .verdict = VERDICT_ORPHAN, .message = message, .seconds = -1});
}

typedef struct Sweep {
    Check *check;
    const char *neighbour; // A scene's file.
    bool all;
    size_t unchecked;
    Arena arena;
} Sweep;

static bool sweep_entry(Sweep *sweep, const char *path, Error *error) {
    Check *const check = sweep->check;
    Arena *const arena = &sweep->arena;
    if (file_has_extension(path, ".png") && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        add_orphan(check, file_name(path),
                   arena_format(arena, "\"%s\" is an orphan, in no scene's folder; move it or delete it", path));
        return true;
    }
    Shelf shelf = {.folder = check->golden, .scene = scene_of_folder(arena, check->golden, path)};
    if (!shelf.scene) {
        return true;
    }
    if (!manifest_read(arena, store_manifest(arena, shelf.folder, shelf.scene), &shelf.manifest, error)) {
        return !sweep->all; // Otherwise it is for the check of that scene to report.
    }
    if (!shelf.manifest.source) {
        return store_sweep_frames(arena, &shelf, (List){0}, false, &check->outcomes, error);
    }
    if (!sweep->all && scene_exists(arena, &shelf, sweep->neighbour)) {
        sweep->unchecked++;
    } else if (check->update) {
        return store_remove_scene(arena, &shelf, &check->outcomes, error);
    } else {
        add_orphan(check, shelf.scene,
                   arena_format(arena, "the goldens in \"%s\" are orphans: \"%s\" is %s; --update removes them", path,
                                file_name(shelf.manifest.scene), sweep->all ? "not among the scenes" : "gone"));
    }
    return true;
}

bool check_other_scenes(Check *check, const CheckedScene *scenes, size_t count, bool all, Error *error) {
    Sweep sweep = {.check = check, .neighbour = scenes[0].path, .all = all};
    Json *const folders = json_add(&sweep.arena, NULL, NULL, JSON_OBJECT);
    for (size_t i = 0; i < count; i++) {
        json_add(&sweep.arena, folders, store_folder(&sweep.arena, check->golden, scenes[i].name), JSON_NULL);
    }
    const JsonIndex checked = json_index(&sweep.arena, folders);
    const List entries = store_list(&sweep.arena, check->golden);
    bool done = true;
    for (size_t i = 0; done && i < entries.count; i++) {
        const char *const path = ((const char *const *)entries.items)[i];
        done = json_index_find(checked, path, strlen(path)) || sweep_entry(&sweep, path, error);
    }
    if (sweep.unchecked) {
        error_note("\"%s\" also holds the goldens of %zu other scene%s, not checked now", check->golden,
                   sweep.unchecked, sweep.unchecked == 1 ? "" : "s");
    }
    arena_free(&sweep.arena);
    return done;
}
