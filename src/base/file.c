#include "base/file.h"

#include "base/hash.h"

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

static uint32_t find_file(const Inputs *inputs, const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? numbering_find(&inputs->files, (NumberKey){status.st_dev, status.st_ino})
                                    : NUMBER_NONE;
}

void inputs_add(Inputs *inputs, const char *path) {
    const size_t length = strlen(path);
    const uint32_t name =
        numbering_add(&inputs->names, (NumberKey){hash_bytes(0, path, length), hash_bytes(1, path, length)});
    if (name == inputs->paths.count) {
        ARRAY_PUSH(inputs->paths, memory_format("%s", path));
    }
    struct stat status;
    if (stat(path, &status) == 0) {
        const uint32_t file = numbering_add(&inputs->files, (NumberKey){status.st_dev, status.st_ino});
        ARRAY_RESIZE(inputs->file_paths, inputs->files.keys.count);
        inputs->file_paths.items[file] = name;
    }
}

bool inputs_include(const Inputs *inputs, const char *path) {
    const uint32_t file = find_file(inputs, path);
    // The inode of an input that has since been removed may have gone to another file.
    return file != NUMBER_NONE && find_file(inputs, inputs->paths.items[inputs->file_paths.items[file]]) == file;
}

void inputs_free(Inputs *inputs) {
    for (size_t i = 0; i < inputs->paths.count; i++) {
        free(inputs->paths.items[i]);
    }
    free(inputs->paths.items);
    numbering_free(&inputs->names);
    numbering_free(&inputs->files);
    free(inputs->file_paths.items);
    *inputs = (Inputs){0};
}
