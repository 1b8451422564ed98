// The camera's fields and verbs.
#pragma once

#include "objects/object.h"

typedef struct CameraSettings {
    Placement placement; // Only its position and rotation are fields.
    Vec3 target, from;
    double fov, margin;
} CameraSettings;

typedef struct OrbitFields {
    const Json *source;
    double angle, rise;
} OrbitFields;

typedef struct ZoomFields {
    const Json *source;
    const char *to;
    double factor;
} ZoomFields;

extern const Verb VERB_ORBIT, VERB_ZOOM;
extern const ObjectType CAMERA_TYPE;
