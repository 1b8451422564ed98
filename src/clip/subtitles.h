// A clip's captions as a SubRip (.srt) file.
#pragma once

#include "clip/reel.h"

// Those that show between two played times, counted from the first. Returns how many there are.
size_t subtitles_write(const Reel *reel, Ticks from, Ticks to, FILE *stream);
