// Giving YUV rasters to a video encoder.
#pragma once

#include "output/muxer.h"
#include "output/raster.h"
#include "output/sink.h"

// A context for the encoder of that name, with the output's size, rate and colours; still to be opened.
AVCodecContext *footage_create_encoder(const char *name, const SinkDef *def, Error *error);

// A frame that borrows the raster's planes. Release with av_frame_free.
AVFrame *footage_wrap(const AVCodecContext *encoder, const Raster *raster, int64_t index);

// Encodes the raster as the frame `index` from the file's start, and writes the packets that come out.
bool footage_encode(Muxer *muxer, const AVStream *stream, AVCodecContext *encoder, const Raster *raster, int64_t index,
                    Error *error);
