#include "clip/fingerprint.h"

#include "base/hash.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static uint64_t hash_text(uint64_t hash, const char *text) {
    return text ? hash_bytes(hash, text, strlen(text) + 1) : hash;
}

static uint64_t hash_json(uint64_t hash, const Json *value) {
    const double facts[] = {value->type, value->boolean, value->number, (double)value->count};
    uint64_t sum = hash_text(hash_bytes(hash, facts, sizeof facts), value->string);
    for (size_t i = 0; i < value->count; i++) {
        sum = hash_json(hash_text(sum, value->children[i]->key), value->children[i]);
    }
    return sum;
}

uint64_t fingerprint_reel(uint64_t hash, const Reel *reel) {
    uint64_t sum = hash_json(hash, reel->scene->source);
    for (size_t i = 0; i < reel->shots.count; i++) {
        sum = fingerprint_reel(sum, reel->shots.items[i].reel);
    }
    return sum;
}

static bool is_scene_file(const Reel *reel, const char *path) {
    const char *const file = reel->scene->source->place.file;
    bool found = file && strcmp(file, path) == 0;
    for (size_t i = 0; !found && i < reel->shots.count; i++) {
        found = is_scene_file(reel->shots.items[i].reel, path);
    }
    return found;
}

static bool hash_file(uint64_t *hash, const char *path, Error *error) {
    char piece[1 << 16];
    FILE *const file = fopen(path, "rbe");
    for (size_t size = sizeof piece; file && size == sizeof piece;) {
        size = fread(piece, 1, sizeof piece, file);
        *hash = hash_bytes(*hash, piece, size);
    }
    const bool read = (file && !ferror(file)) || error_input(error, "cannot read \"%s\": %s", path, strerror(errno));
    if (file) {
        fclose(file);
    }
    return read;
}

bool fingerprint_files(uint64_t *hash, const Reel *reel, const Inputs *inputs, size_t count, Error *error) {
    for (size_t i = 0; i < count; i++) {
        const char *const path = inputs->paths.items[i];
        struct stat status;
        // What matters in a folder is among the inputs too.
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && !is_scene_file(reel, path) &&
            !hash_file(hash, path, error)) {
            return false;
        }
    }
    return true;
}
