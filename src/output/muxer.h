// A container that libavformat writes into a file set aside.
#pragma once

#include "base/aside.h"
#include "output/libav.h"

// Closed when zeroed.
typedef struct Muxer {
    AVFormatContext *context;
    AVPacket *packet;
    Aside *file;
} Muxer;

// `format` is libavformat's name. The file is emptied first.
bool muxer_open(Muxer *muxer, Aside *file, const char *format, Error *error);
void muxer_close(Muxer *muxer);

// A stream for an open encoder's packets; with NULL, one for the caller to describe.
AVStream *muxer_add_stream(Muxer *muxer, const AVCodecContext *encoder);

// Call once the streams are added.
bool muxer_begin(Muxer *muxer, Error *error);

// Takes the packet's data. Its times are in `unit`.
bool muxer_write(Muxer *muxer, const AVStream *stream, AVPacket *packet, AVRational unit, Error *error);

// Gives the encoder a frame, or NULL at the end, and writes the packets that come out.
bool muxer_encode(Muxer *muxer, const AVStream *stream, AVCodecContext *encoder, const AVFrame *frame, Error *error);

// After this the file is whole.
bool muxer_end(Muxer *muxer, Error *error);
