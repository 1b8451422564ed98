// What the video formats share: a writer that gives YUV rasters to one of libavcodec's encoders.
#pragma once

#include "output/format.h"
#include "output/soundtrack.h"

typedef struct FootageKind {
    const char *container, *encoder; // By FFmpeg's names.
    SoundCodec sound;
    bool (*open_encoder)(AVCodecContext *encoder, const SinkDef *def, Error *error);
    void (*annotate)(AVFrame *frame, const Delivery *delivery); // Adds hints for the encoder. May be NULL.
} FootageKind;

// Closed when zeroed.
typedef struct Footage {
    Aside file;
    const SinkDef *def;
    FootageKind kind;
    Muxer muxer;
    AVCodecContext *encoder;
    AVStream *stream;
    Soundtrack sound;
} Footage;

bool footage_open(Footage *footage, const SinkDef *def, FootageKind kind, Error *error);

// A Format's functions, for a writer that starts with a Footage.
bool footage_write(void *writer, const Delivery *delivery, Error *error);
bool footage_complete(void *writer, Error *error);
void footage_close(void *writer);
