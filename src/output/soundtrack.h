// Encoding a sound file into a video, a frame's worth at a time, so that it is exactly as long as the picture.
#pragma once

#include "output/muxer.h"
#include "output/sink.h"
#include "output/sound.h"

#include <libswresample/swresample.h>

typedef enum SoundCodec { SOUND_AAC, SOUND_OPUS, SOUND_LOSSLESS } SoundCodec;

// When zeroed it stands for no sound, and writing to it does nothing.
typedef struct Soundtrack {
    Muxer *muxer;
    const AVStream *stream;
    AVCodecContext *encoder;
    SwrContext *converter;
    Sound *source;
    Rate fps;
    int16_t *pending; // Room for one packet's samples.
    int64_t length;   // In samples, with those pending.
} Soundtrack;

// Adds a stream for def->audio, if there is one, and checks the part of it that the frames need. Call it between the
// picture's stream and muxer_begin. Call soundtrack_close whatever happens.
bool soundtrack_open(Soundtrack *track, Muxer *muxer, const SinkDef *def, SoundCodec codec, Error *error);
void soundtrack_close(Soundtrack *track);

// Adds the sound that goes with the clip's frame of that number. Numbers rise.
bool soundtrack_write(Soundtrack *track, int64_t number, Error *error);

// For joining: takes what follows from another file with as many channels, and adds its samples from..end.
bool soundtrack_switch(Soundtrack *track, const char *path, Error *error);
bool soundtrack_append(Soundtrack *track, int64_t from, int64_t end, Error *error);

// Call it before muxer_end.
bool soundtrack_end(Soundtrack *track, Error *error);
