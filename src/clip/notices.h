// Finds a reel's titles, labels, captions and overlays, and fills in their live values.
#pragma once

#include "clip/reel.h"

// The scene-wide look of text. The default when zeroed.
typedef struct Lettering {
    Path font;
    const Color *color; // Of titles and labels; NULL to suit the background.
    bool hides_captions;
} Lettering;

// Takes whatever the scene gives.
void lettering_inherit(Lettering *lettering, const ClipFields *fields);

// Fills `reel->notices` once its pace is known, and finds every error in them.
bool notices_gather(Reel *reel, const Cast *cast, Lettering lettering, Inputs *inputs, Error *error);

typedef ARRAY(char) Letters;

// Replaces `letters` with the notice's text at a time of the scene's, and then its subtitle; each ends with a NUL.
bool notice_text(const Notice *notice, const Cast *cast, Ticks time, Letters *letters, Error *error);
