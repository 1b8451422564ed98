// The names of numbered PNG files.
#pragma once

#include <stdbool.h>

// Whether an output's path ends in a slash or holds {frame}.
bool sequence_is_named(const char *path);

// How much of such a path, with its slash, is the last folder that all the frames share.
int sequence_folder_length(const char *path);
