#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool check_readable(const char *path, size_t limit, size_t *size, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return error_input(error, "cannot read \"%s\": %s", path, strerror(errno));
    }
    if (!S_ISREG(status.st_mode)) {
        return error_input(error, "\"%s\" is %s", path, S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
    }
    *size = (size_t)status.st_size;
    return *size <= limit || error_input(error, "\"%s\" is larger than the limit of %zu MB", path, limit >> 20);
}

char *file_read(const char *path, size_t limit, size_t *size, Error *error) {
    if (!check_readable(path, limit, size, error)) {
        return NULL;
    }
    char *bytes = memory_resize(NULL, *size + 1, 1);
    FILE *const file = fopen(path, "rbe");
    *size = file ? fread(bytes, 1, *size, file) : 0;
    bytes[*size] = 0;
    if (!file || ferror(file)) {
        error_set(error, STATUS_INPUT, "cannot read \"%s\": %s", path, strerror(errno));
        free(bytes);
        bytes = NULL;
    }
    if (file) {
        fclose(file);
    }
    return bytes;
}

bool file_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path), tail = strlen(extension);
    return length >= tail && strcasecmp(path + length - tail, extension) == 0;
}

const char *file_name(const char *path) {
    const char *const slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *file_beside(Arena *arena, const char *file, const char *path) {
    return arena_format(arena, "%.*s%s", path[0] == '/' ? 0 : (int)(file_name(file) - file), file, path);
}

void inputs_add(Inputs *inputs, const char *path) {
    for (size_t i = 0; i < inputs->paths.count; i++) {
        if (strcmp(inputs->paths.items[i], path) == 0) {
            return;
        }
    }
    ARRAY_PUSH(inputs->paths, memory_format("%s", path));
}

bool inputs_include(const Inputs *inputs, const char *path) {
    struct stat wanted, input;
    if (stat(path, &wanted) != 0) {
        return false;
    }
    for (size_t i = 0; i < inputs->paths.count; i++) {
        if (stat(inputs->paths.items[i], &input) == 0 && input.st_dev == wanted.st_dev &&
            input.st_ino == wanted.st_ino) {
            return true;
        }
    }
    return false;
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->paths.count; i++) {
        free(inputs->paths.items[i]);
    }
    free(inputs->paths.items);
    *inputs = (Inputs){0};
}
