// How x264 is set, and told what stands still.
#pragma once

#include "output/format.h"
#include "output/libav.h"

// Opens a libx264 context whose size and rate are filled.
bool h264_open(AVCodecContext *encoder, const SinkDef *def, Error *error);

// Asks for finer steps in the blocks that are as they were in the frame before. Depends on the pixels alone.
void h264_favour_still_blocks(AVFrame *frame, const Delivery *delivery);
