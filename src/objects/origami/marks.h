// Teaching marks in the manner of origami diagrams.
#pragma once

#include "objects/origami/script.h"

// Adds the lines for the step that is coming or has just begun: its crease, dashed for a valley and dash-dotted for a
// mountain, and an arrow.
void marks_draw(const Script *script, Ticks time, Pose pose, DrawList *list);
