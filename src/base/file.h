// Reading files, and keeping count of which ones a run has read.
#pragma once

#include "base/numbering.h"

// The whole of a regular file, followed by a NUL that `size` does not count. Release with free().
// Fails, naming the path, for a folder, a device, a pipe, or more than `limit` bytes.
char *file_read(const char *path, size_t limit, size_t *size, Error *error);

// Whether the path ends in `extension` (such as ".png"), in any letter case.
bool file_has_extension(const char *path, const char *extension);

// The part after the last slash.
const char *file_name(const char *path);

// `path` as seen from the folder that holds `file`.
const char *file_beside(Arena *arena, const char *file, const char *path);

// The files and folders that a run depends on, once each in order of first use. Empty when zeroed; not thread-safe.
typedef struct Inputs {
    ARRAY(char *) paths;
    Numbering names, files;     // By path, and by device and inode.
    ARRAY(uint32_t) file_paths; // For each of `files`, a path that led to it.
} Inputs;

void inputs_add(Inputs *inputs, const char *path);

// Whether `path` is one of them, by any name.
bool inputs_include(const Inputs *inputs, const char *path);

void inputs_free(Inputs *inputs);
