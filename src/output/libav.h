// What every user of FFmpeg's libraries needs. They are never given a path: it could be taken for a URL or a pattern.
#pragma once

#include "base/error.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>

// Reads or writes an open file, which stays the caller's, from its start.
AVIOContext *libav_open_io(int descriptor, bool writing);

// Accepts NULL.
void libav_close_io(AVIOContext *io);

// Opens a regular file as one of `formats`, a list of demuxers with commas between. The file cannot make the library
// open any other. A failure has STATUS_INPUT, and says that the file is not `what`.
AVFormatContext *libav_open_input(const char *path, const char *formats, const char *what, Error *error);

// Accepts NULL.
void libav_close_input(AVFormatContext *input);

// A context for the encoder of that name, to be filled and opened.
AVCodecContext *libav_create_encoder(const char *name, Error *error);

// `options` is "key=value" pairs with spaces between.
bool libav_open_encoder(AVCodecContext *encoder, const char *options, Error *error);

// True for a status that is no failure. Otherwise the error is "cannot WHAT: CAUSE", with STATUS_ENVIRONMENT.
bool libav_check(int status, const char *what, Error *error);

// Passes on what the library allocated, and treats NULL as memory having run out.
void *libav_allocated(void *block) __attribute__((returns_nonnull));
