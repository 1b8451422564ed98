// Where a cloth will be, foretold without simulating, for the automatic camera.
#pragma once

#include "objects/cloth/rig.h"

void reach_add(Rig *rig, const Stage *stage, Ticks time, Extent *extent);

// The side from which it looks best.
Vec3 reach_viewpoint(Rig *rig, const Stage *stage);

// Whether nothing ever holds or stops it and nothing else is to be seen, so that the view had better fall with it.
bool reach_is_adrift(const Rig *rig, const Stage *stage);
