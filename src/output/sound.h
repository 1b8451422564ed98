// Reading a sound file of any usual format as 48 kHz, 16-bit samples, in mono or stereo.
#pragma once

#include "base/error.h"
#include "base/ticks.h"

enum { SOUND_RATE = 48000 };

typedef struct Sound Sound;

// A video file gives its sound track. Failures here and in reading have STATUS_INPUT. `path` outlives the sound.
Sound *sound_open(const char *path, Error *error);

// Accepts NULL.
void sound_close(Sound *sound);

// 1 or 2. More are mixed down.
int sound_channels(const Sound *sound);

// `count` samples of each channel, interleaved, from sample `from`, which is not before the end of the last read.
// Past the file's end there is silence.
bool sound_read(Sound *sound, int64_t from, int16_t *samples, int count, Error *error);

// The sample at which a frame begins.
int64_t sound_place(int64_t frame, Rate fps);

// Decodes as much of the file as these frames need, to find any fault in it.
bool sound_check(const char *path, int64_t frames, Rate fps, Error *error);
