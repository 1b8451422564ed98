// Putting the MP4 parts of a sharded render together.
#pragma once

#include "base/error.h"

#include <stddef.h>

// The parts may come in any order. The picture is copied as it is. Their sound is lossless, and is encoded here in one
// run, because separate runs of AAC do not meet without a gap.
bool join_parts(const char *const *paths, size_t count, const char *output, Error *error);
