#include "golden/report.h"

#include "base/aside.h"
#include "golden/store.h"
#include "json/scan.h"
#include "json/write.h"

#include <string.h>
#include <unistd.h>

enum { REPORT_VERSION = 1 };

void report_escape(FILE *stream, const char *text) {
    while (*text) {
        const size_t size = json_character_size(text);
        const bool noncharacter = strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0;
        if (strchr("&<>\"'\n\t", *text)) {
            fprintf(stream, "&#%d;", *text);
        } else if (!size || (unsigned char)*text < ' ' || noncharacter) {
            fputs("\xef\xbf\xbd", stream); // XML has no way to write these.
        } else {
            fwrite(text, 1, size, stream);
        }
        text += size ? size : 1;
    }
}

const char *report_picture(Arena *arena, const Outcome *outcome, Side side) {
    return outcome->pictures[side] ? store_picture(arena, SIDE_NAMES[side], outcome->scene, outcome->frame) : NULL;
}

static void add_result(Arena *arena, Json *results, const Outcome *outcome) {
    Json *const result = json_add(arena, results, NULL, JSON_OBJECT);
    json_add_text(arena, result, "scene", outcome->scene);
    json_add_text(arena, result, "frame", outcome->frame);
    if (outcome->seconds >= 0) {
        json_add_number(arena, result, "seconds", outcome->seconds);
    }
    json_add_text(arena, result, "verdict", VERDICT_NAMES[outcome->verdict]);
    json_add_text(arena, result, "cause", outcome->cause);
    json_add_text(arena, result, "message", outcome->message);
    if (outcome->difference.pixels) {
        json_add_number(arena, result, "pixels", (double)outcome->difference.pixels);
        json_add_number(arena, result, "largest", outcome->difference.largest);
        json_add_number(arena, result, "outliers", outcome->difference.outliers);
        json_add_number(arena, result, "drift", outcome->difference.drift);
    }
    for (Side side = 0; side < SIDE_COUNT; side++) {
        json_add_text(arena, result, SIDE_NAMES[side], report_picture(arena, outcome, side));
    }
    json_add_text(arena, result, "command", verdict_fails(outcome->verdict) ? outcome->command : NULL);
}

static void write_json(FILE *stream, const Report *report) {
    Arena arena = {0};
    Json *const root = json_add(&arena, NULL, NULL, JSON_OBJECT);
    json_add_number(&arena, root, "version", REPORT_VERSION);
    json_add_text(&arena, root, "foldreel", FOLDREEL_VERSION);
    json_add_text(&arena, root, "environment", report->environment);
    json_add_text(&arena, root, "note", report->note);
    json_add_bool(&arena, root, "passed", !report->outcomes->failures);
    Json *const results = json_add(&arena, root, "results", JSON_ARRAY);
    for (size_t i = 0; i < report->outcomes->all.count; i++) {
        add_result(&arena, results, &report->outcomes->all.items[i]);
    }
    json_write(stream, root);
    arena_free(&arena);
}

static void write_attribute(FILE *stream, const char *name, const char *value) {
    fprintf(stream, " %s=\"", name);
    report_escape(stream, value);
    fputc('"', stream);
}

static void write_case(FILE *stream, const Outcome *outcome) {
    fputs("    <testcase", stream);
    write_attribute(stream, "classname", outcome->scene);
    write_attribute(stream, "name", outcome->frame ? outcome->frame : outcome->scene);
    if (!verdict_fails(outcome->verdict)) {
        fputs("/>\n", stream);
        return;
    }
    const char *const element = outcome->verdict == VERDICT_ERROR ? "error" : "failure";
    fprintf(stream, ">\n      <%s", element);
    write_attribute(stream, "type", VERDICT_NAMES[outcome->verdict]);
    write_attribute(stream, "message", outcome->message);
    fputc('>', stream);
    report_escape(stream, outcome->command ? outcome->command : "");
    fprintf(stream, "</%s>\n    </testcase>\n", element);
}

static void write_junit(FILE *stream, const Report *report) {
    const Outcomes *const outcomes = report->outcomes;
    const size_t errors = outcomes->counts[VERDICT_ERROR];
    char *const counts = memory_format("name=\"foldreel check\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"",
                                       outcomes->all.count, outcomes->failures - errors, errors);
    fprintf(stream, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites %s>\n  <testsuite %s>\n", counts, counts);
    for (size_t i = 0; i < outcomes->all.count; i++) {
        write_case(stream, &outcomes->all.items[i]);
    }
    fputs("  </testsuite>\n</testsuites>\n", stream);
    free(counts);
}

static const struct {
    const char *name;
    void (*write)(FILE *stream, const Report *report);
} PARTS[] = {{"report.json", write_json}, {"junit.xml", write_junit}, {"index.html", report_write_page}};

bool report_write(const Report *report, Error *error) {
    bool written = true;
    for (size_t i = 0; written && i < COUNT_OF(PARTS); i++) {
        char *const path = memory_format("%s/%s", report->folder, PARTS[i].name);
        Aside file = {0};
        written = aside_open(&file, path, error);
        if (written) {
            PARTS[i].write(file.stream, report);
            written = aside_commit(&file, error);
        }
        free(path);
    }
    return written;
}

static const char *text_of(const Json *object, const char *key) {
    const Json *const member = json_get(object, key);
    return member ? member->string : NULL;
}

static const Json *read_results(Arena *arena, const char *folder, Error *error) {
    const Json *const root = json_read(arena, arena_format(arena, "%s/%s", folder, PARTS[0].name), error);
    const Json *const version = json_get(root, "version"), *const results = json_get(root, "results");
    bool known = version && version->number == REPORT_VERSION && results && text_of(root, "foldreel");
    for (size_t i = 0; known && i < results->count; i++) {
        known = text_of(results->children[i], "scene") && text_of(results->children[i], "verdict");
    }
    if (root && !known) {
        (void)json_fail(root, error, "this is not a report that this foldreel can read");
    }
    return known ? results : NULL;
}

static bool has_text(const Json *object, const char *key, const char *wanted) {
    const char *const text = text_of(object, key);
    return text && wanted && strcmp(text, wanted) == 0;
}

static bool has_verdict(const Json *result, Verdict verdict) {
    return has_text(result, "verdict", VERDICT_NAMES[verdict]);
}

bool report_read(Arena *arena, const char *folder, List *scenes, Error *error) {
    const Json *const results = read_results(arena, folder, error);
    if (!results) {
        return false;
    }
    ReportedScene *const found = ARENA_RAW(arena, ReportedScene, results->count);
    *scenes = (List){0, found};
    for (size_t i = 0; i < results->count; i++) {
        const Json *const result = results->children[i];
        const ReportedScene scene = {text_of(result, "scene"),
                                     has_verdict(result, VERDICT_ORPHAN) && !text_of(result, "frame")};
        const bool listed = scenes->count && has_text(result, "scene", found[scenes->count - 1].name);
        if (has_verdict(result, VERDICT_ERROR)) {
            error_note("\"%s\" could not be checked, so it has nothing to accept", scene.name);
            scenes->count -= listed;
        } else if (!listed && (scene.orphan || json_get(result, "seconds"))) {
            found[scenes->count++] = scene;
        }
    }
    return true;
}

void report_clear(const char *folder) {
    Arena arena = {0};
    Error ignored;
    const Json *const results = read_results(&arena, folder, &ignored);
    for (size_t i = 0; results && i < results->count; i++) {
        const char *const scene = text_of(results->children[i], "scene"), *const frame =
                                                                              text_of(results->children[i], "frame");
        for (Side side = 0; side < SIDE_COUNT; side++) {
            const char *const pictures = arena_format(&arena, "%s/%s", folder, SIDE_NAMES[side]);
            if (frame && text_of(results->children[i], SIDE_NAMES[side])) {
                unlink(store_picture(&arena, pictures, scene, frame));
            }
            if (side == SIDE_ACTUAL) {
                unlink(store_manifest(&arena, pictures, scene));
            }
            rmdir(store_folder(&arena, pictures, scene));
            rmdir(pictures);
        }
    }
    for (size_t i = 0; results && i < COUNT_OF(PARTS); i++) {
        unlink(arena_format(&arena, "%s/%s", folder, PARTS[i].name));
    }
    arena_free(&arena);
}
