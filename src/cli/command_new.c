#include "base/embedded.h"
#include "base/file.h"
#include "base/suggest.h"
#include "cli/command.h"

#include <errno.h>
#include <string.h>

static const char STARTERS[] = "scenes/starters/";

static const Embedded *find_starter(Arena *arena, const char *name, Error *error) {
    Suggestion suggestion = {.word = name};
    for (const Embedded *file = EMBEDDED_FILES; file->path; file++) {
        if (strncmp(file->path, STARTERS, strlen(STARTERS)) != 0) {
            continue;
        }
        const char *const whole = file_name(file->path);
        const char *const stem = arena_format(arena, "%.*s", (int)strcspn(whole, "."), whole);
        if (strcmp(name, stem) == 0 || strcmp(name, whole) == 0) {
            return file;
        }
        suggestion_offer(&suggestion, stem);
    }
    error_set(error, STATUS_INPUT, "there is no starter \"%s\"%s", name, suggestion_text(&suggestion));
    return NULL;
}

static bool write_new_file(const char *path, const Embedded *starter, Error *error) {
    FILE *const file = fopen(path, "wxe");
    if (!file && errno == EEXIST) {
        return error_input(error, "\"%s\" exists already and was left alone; name another file with -o", path);
    }
    const bool filled = file && fwrite(starter->text, 1, starter->size, file) == starter->size;
    if (file && fclose(file) == 0 && filled) {
        return true;
    }
    error_set(error, STATUS_ENVIRONMENT, "cannot write \"%s\": %s", path, strerror(errno));
    if (file) {
        remove(path);
    }
    return false;
}

static bool run(Arguments *arguments, Error *error) {
    const Embedded *const starter = find_starter(&arguments->arena, arguments->words.items[0], error);
    if (!starter) {
        return false;
    }
    const char *const given = arguments_value(arguments, "output");
    const char *const path = given ? given : file_name(starter->path);
    if (strcmp(path, "-") == 0) {
        fputs(starter->text, stdout);
        return true;
    }
    if (!write_new_file(path, starter, error)) {
        return false;
    }
    fprintf(stderr, "Wrote \"%s\". Edit it, and make its clip with `foldreel render`.\n", path);
    return true;
}

static const Option OPTIONS[] = {
    {"output", "FILE", "Where to write it, or - for standard output (default: NAME.json)", 'o'}, {0}};

const Command NEW_COMMAND = {
    .name = "new",
    .usage = "NAME [options]",
    .summary = "Write a commented starter scene: book, cloth, flag, morph or origami",
    .details = "It never overwrites a file.\n\n  foldreel new origami && foldreel render origami.json\n",
    .least_words = 1,
    .most_words = 1,
    .options = {OPTIONS},
    .run = run,
};
