// An .srt output of `render`. It needs no frames, so it is not a sink.
#pragma once

#include "base/aside.h"
#include "cli/selection.h"

// Writes all of it aside, for the caller to commit or discard. Its times match the video of the selected frames, or for
// a shard the video that the parts will be joined into.
bool subtitle_file_write(Aside *file, const char *path, const Clip *clip, const Selection *selection,
                         const Inputs *inputs, Error *error);
