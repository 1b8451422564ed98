// Whether a step's moving faces run into those that stay.
#pragma once

#include "models/fold/step.h"

// Looks at a few dozen instants of the motion, and between them for faces that pass flat through another. Of a tuck,
// whose path is not a turn, it looks at the end alone. `plane` is the picked one.
bool sweep_check(const FoldStep *step, size_t plane, Error *error);
