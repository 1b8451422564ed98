// The camera as a function of time: the user's fields and actions, with automatic framing for what they leave out.
#pragma once

#include "objects/object.h"

typedef struct CameraRig CameraRig;

// The stage's objects are created, and outlive the rig.
CameraRig *camera_create(const Stage *stage, Ticks duration, Error *error);
void camera_destroy(CameraRig *rig);

// Frames another stage's motion as well. Call before camera_at.
void camera_include(CameraRig *rig, const Stage *stage, Ticks duration);

// Keeps that share of the height free at the top, if the margin does not already. Call before camera_at.
void camera_leave_headroom(CameraRig *rig, double share);

// `aspect` is the picture's width over its height.
bool camera_at(CameraRig *rig, double aspect, Ticks time, Camera *camera, Error *error);
