// Which of the faces that stay go with which half while a tuck opens. Any parting that keeps the upper half above the
// lower is possible; this one keeps the edges that join the halves far from where they must open.
#pragma once

#include "models/fold/aim.h"

// Starts from the halves of a gap in the stack, and keeps those of the flap, of the faces that it hinges on and, unless
// it goes outside, of those that it lands on. `mouth` is where the halves part most.
void halves_loosen(Paper *paper, const Aim *aim, bool outside, Vec3 mouth);
