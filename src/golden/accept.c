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

// What accepting one scene will do.
typedef struct Plan {
    Shelf shelf, offered;
    bool orphan;
    const char **sources; // For each offered frame, the picture to copy, or NULL where the golden is right already.
} Plan;

static bool find_sources(Arena *arena, Plan *plan, Error *error) {
    const List frames = plan->offered.manifest.frames;
    const Record *const records = frames.items;
    plan->sources = ARENA_NEW(arena, const char *, frames.count);
    for (size_t i = 0; i < frames.count; i++) {
        const char *const golden = store_picture(arena, plan->shelf.folder, plan->shelf.scene, records[i].name);
        if (store_holds(arena, golden, records[i].pixels)) {
            continue;
        }
        plan->sources[i] = store_picture(arena, plan->offered.folder, plan->shelf.scene, records[i].name);
        if (!store_holds(arena, plan->sources[i], records[i].pixels)) {
            return error_input(error, "neither \"%s\" nor \"%s\" is the picture that the report records; check again",
                               golden, plan->sources[i]);
        }
    }
    return true;
}

static bool make_plan(const Check *check, Arena *arena, const ReportedScene *reported, Plan *plan, Error *error) {
    const char *const scene = reported->name;
    *plan = (Plan){.shelf = {.folder = check->golden, .scene = scene},
                   .offered = {.folder = arena_format(arena, "%s/%s", check->report, SIDE_NAMES[SIDE_ACTUAL])},
                   .orphan = reported->orphan};
    if (!manifest_read(arena, store_manifest(arena, plan->shelf.folder, scene), &plan->shelf.manifest, error) ||
        !manifest_read(arena, store_manifest(arena, plan->offered.folder, scene), &plan->offered.manifest, error)) {
        return false;
    }
    if (!plan->orphan && !plan->offered.manifest.source) {
        return error_input(error, "the report has no frames of \"%s\"", scene);
    }
    return find_sources(arena, plan, error);
}

static bool carry_out(Check *check, Arena *arena, const Plan *plan, Error *error) {
    const Shelf *const shelf = &plan->shelf;
    if (plan->orphan) {
        return store_remove_scene(arena, shelf, &check->outcomes, error);
    }
    const Manifest *const offered = &plan->offered.manifest;
    const Record *const records = offered->frames.items;
    for (size_t i = 0; i < offered->frames.count; i++) {
        const char *const source = plan->sources[i];
        const char *const golden = store_picture(arena, shelf->folder, shelf->scene, records[i].name);
        if (source && !copy_file(source, golden, error)) {
            return false;
        }
        outcomes_add(&check->outcomes,
                     (Outcome){.scene = shelf->scene,
                               .frame = records[i].name,
                               .verdict = source ? VERDICT_WRITTEN : VERDICT_SAME,
                               .message = source ? arena_format(arena, "wrote \"%s\"", golden) : NULL});
    }
    return store_sweep_frames(arena, shelf, offered->frames, true, &check->outcomes, error) &&
           manifest_write(store_manifest(arena, shelf->folder, shelf->scene), offered->scene, offered->frames, error);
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
    // Every scene is planned before any is written, so that a report that does not fit changes nothing.
    Plan *const plans = ARENA_RAW(arena, Plan, reported.count);
    size_t planned = 0;
    bool done = true;
    for (size_t i = 0; done && i < reported.count; i++) {
        if (!count || is_among(names[i], scenes, count)) {
            done = make_plan(check, arena, &all[i], &plans[planned++], error);
        }
    }
    for (size_t i = 0; done && i < planned; i++) {
        done = carry_out(check, arena, &plans[i], error);
    }
    return done;
}

bool check_accept(Check *check, const char *const *scenes, size_t count, Error *error) {
    Arena arena = {0};
    const bool accepted = accept_scenes(check, &arena, scenes, count, error);
    arena_free(&arena);
    return accepted;
}
