// Takes goldens from a report's folder, rendering nothing.
#include "base/aside.h"
#include "golden/check.h"
#include "golden/report.h"

#include <string.h>

enum { LARGEST_PICTURE = 1 << 30 };

static bool copy_file(const char *from, const char *to, Error *error) {
    size_t size = 0;
    char *const bytes = file_read(from, LARGEST_PICTURE, &size, error);
    const bool copied = bytes && aside_write(to, bytes, size, error);
    free(bytes);
    return copied;
}

// Finds a picture for every record before it writes any, so that a report that does not fit changes nothing.
static bool accept_frames(Check *check, Arena *arena, const Shelf *shelf, const Shelf *offered, Error *error) {
    const List frames = offered->manifest.frames;
    const Record *const records = frames.items;
    const char **const sources = ARENA_NEW(arena, const char *, frames.count);
    for (size_t i = 0; i < frames.count; i++) {
        const char *const golden = store_picture(arena, shelf->folder, shelf->scene, records[i].name);
        if (store_holds(arena, golden, records[i].pixels)) {
            continue;
        }
        sources[i] = store_picture(arena, offered->folder, shelf->scene, records[i].name);
        if (!store_holds(arena, sources[i], records[i].pixels)) {
            return error_input(error, "neither \"%s\" nor \"%s\" is the picture that the report records; check again",
                               golden, sources[i]);
        }
    }
    for (size_t i = 0; i < frames.count; i++) {
        const char *const golden = store_picture(arena, shelf->folder, shelf->scene, records[i].name);
        if (sources[i] && !copy_file(sources[i], golden, error)) {
            return false;
        }
        outcomes_add(&check->outcomes,
                     (Outcome){.scene = shelf->scene,
                               .frame = records[i].name,
                               .verdict = sources[i] ? VERDICT_WRITTEN : VERDICT_SAME,
                               .message = sources[i] ? arena_format(arena, "wrote \"%s\"", golden) : NULL});
    }
    return store_sweep_frames(arena, shelf, frames, true, &check->outcomes, error) &&
           manifest_write(store_manifest(arena, shelf->folder, shelf->scene), offered->manifest.scene, frames, error);
}

static bool accept_scene(Check *check, Arena *arena, const ReportedScene *reported, Error *error) {
    Shelf shelf = {.folder = check->golden, .scene = reported->name};
    Shelf offered = {.folder = arena_format(arena, "%s/%s", check->report, SIDE_NAMES[SIDE_ACTUAL])};
    if (!manifest_read(arena, store_manifest(arena, shelf.folder, shelf.scene), &shelf.manifest, error) ||
        !manifest_read(arena, store_manifest(arena, offered.folder, shelf.scene), &offered.manifest, error)) {
        return false;
    }
    if (reported->orphan) {
        return store_remove_scene(arena, &shelf, &check->outcomes, error);
    }
    if (!offered.manifest.source) {
        return error_input(error, "the report has no frames of \"%s\"", shelf.scene);
    }
    return accept_frames(check, arena, &shelf, &offered, error);
}

static bool is_among(const char *name, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

static bool accept_scenes(Check *check, Arena *arena, const char *const *scenes, size_t count, Error *error) {
    List reported;
    if (!report_read(arena, check->report, &reported, error)) {
        return false;
    }
    const ReportedScene *const all = reported.items;
    const char **const names = ARENA_RAW(arena, const char *, reported.count);
    for (size_t i = 0; i < reported.count; i++) {
        names[i] = all[i].name;
    }
    for (size_t i = 0; i < count; i++) {
        if (!is_among(scenes[i], names, reported.count)) {
            return error_input(error, "the report in \"%s\" has no scene \"%s\"", check->report, scenes[i]);
        }
    }
    for (size_t i = 0; i < reported.count; i++) {
        if ((!count || is_among(names[i], scenes, count)) && !accept_scene(check, arena, &all[i], error)) {
            return false;
        }
    }
    return true;
}

bool check_accept(Check *check, const char *const *scenes, size_t count, Error *error) {
    Arena arena = {0};
    const bool accepted = accept_scenes(check, &arena, scenes, count, error);
    arena_free(&arena);
    return accepted;
}
