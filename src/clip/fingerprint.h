// Hashes of what decides a clip's pixels. They do not depend on where files lie or on how a scene is laid out.
#pragma once

#include "clip/reel.h"

uint64_t fingerprint_reel(uint64_t hash, const Reel *reel);

// Of the contents of the first `count`, other than the scene files that the reel was read from.
bool fingerprint_files(uint64_t *hash, const Reel *reel, const Inputs *inputs, size_t count, Error *error);
