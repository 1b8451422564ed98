// A file that is written under a hidden name beside its final one, and renamed only when it is whole.
// A symbolic link is followed, and the file that is replaced passes on its permissions. A device or a pipe is never
// replaced: it is sent the bytes at the commit. What a killed process left is taken over by the next to write that
// name.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Closed when zeroed.
typedef struct Aside {
    FILE *stream;    // Can also be read and sought.
    char *path;      // The final name, as given.
    char *target;    // The same, after links.
    char *temporary; // Where the bytes are until the commit. Starts with a dot. NULL for a device or a pipe.
    int made_folders;
    bool direct; // `stream` is the device or the pipe itself.
} Aside;

// Makes missing folders. A failure has STATUS_ENVIRONMENT and leaves nothing to discard.
bool aside_open(Aside *file, const char *path, Error *error);

// For bytes that are only ever appended: a device, a pipe or "-" (standard output) gets them at once.
bool aside_open_stream(Aside *file, const char *path, Error *error);

// fwrite, failing with the cause.
bool aside_append(Aside *file, const void *bytes, size_t size, Error *error);

// Checks that every write so far succeeded.
bool aside_flush(Aside *file, Error *error);

// Fills the error for a write that failed with this errno, and is false.
bool aside_failed(const Aside *file, int cause, Error *error);

// Room on the same disk, for a first pass. It has no name, so it is gone once closed.
FILE *aside_scratch(const Aside *file, Error *error);

// Checks that every write succeeded, and renames. The file is closed whatever happens.
bool aside_commit(Aside *file, Error *error);

// Removes what was written, and the folders made for it. Does nothing to a closed file.
void aside_discard(Aside *file);

// The one name that every path to a file leads to, whether or not it or its folders exist. Release with free().
char *aside_real_name(const char *path);

// Open, write and commit.
bool aside_write(const char *path, const void *bytes, size_t size, Error *error);
