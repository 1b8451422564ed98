// The page files in a folder.
#pragma once

#include "base/memory.h"

typedef struct FolderFiles {
    size_t count;
    const char **paths;
} FolderFiles;

// The PNG, JPEG and WebP files, or the PDFs when there are none of those, in natural order. Hidden files and
// subfolders are left out. Finding nothing is an error.
bool folder_list_pages(Arena *arena, const char *folder, FolderFiles *files, Error *error);

// As strcmp, but runs of digits compare by value ("p2" before "p10") and ASCII letter case comes second.
int folder_natural_order(const char *a, const char *b);
