// Files from shaders/ and scenes/ that are compiled into the program.
#pragma once

#include <stddef.h>

typedef struct Embedded {
    const char *path; // From the project's root, such as "scenes/flag.json".
    const char *text; // Followed by a NUL that `size` does not count.
    size_t size;
} Embedded;

// Sorted by path; ends with a NULL path.
extern const Embedded EMBEDDED_FILES[];

// NULL when there is no such file.
const Embedded *embedded_find(const char *path);
