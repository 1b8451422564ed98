// A file that is written under a hidden name beside its final one, and renamed only when it is whole.
#pragma once

#include "base/error.h"

#include <stdio.h>

// Closed when zeroed.
typedef struct Aside {
    FILE *stream;
    char *path;      // The final name.
    char *temporary; // Where the bytes are until the commit. Starts with a dot.
} Aside;

// Makes missing folders. A failure has STATUS_ENVIRONMENT and leaves nothing to discard.
bool aside_open(Aside *file, const char *path, Error *error);

// Checks that every write succeeded, and renames. The file is closed whatever happens.
bool aside_commit(Aside *file, Error *error);

// Removes what was written. Does nothing to a closed file.
void aside_discard(Aside *file);

// Open, write and commit.
bool aside_write(const char *path, const void *bytes, size_t size, Error *error);
