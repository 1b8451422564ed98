// A mesh object's exact geometry.
#pragma once

#include "objects/mesh/chain.h"

// Adds one welded part. A morph has all of its faces, those that are buried and those without area too.
bool mesh_export(Phase phase, Pose pose, Snapshot *snapshot, Error *error);
