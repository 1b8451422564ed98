#include "world/camera_fields.h"

static const Field CAMERA_FIELDS[] = {
    {FIELD(Placement, position, FIELD_VEC3), .animated = true,
     .help = "Where it stands. By default, just far enough away to see the whole motion."},
    {FIELD(CameraSettings, target, FIELD_VEC3), .animated = true,
     .help = "What it looks at. By default, the middle of the motion."},
    {FIELD(Placement, rotation, FIELD_ROTATION), .initial = "[0, 0, 0]", .animated = true,
     .help = "When given, its orientation in place of looking at the target. It looks along its own -Z."},
    {FIELD(CameraSettings, fov, FIELD_NUMBER), .initial = "32", .min = 0.01, .max = 170, .animated = true,
     .help = "The vertical field of view, in degrees. An automatic camera on books and flags alone takes 16."},
    {FIELD(CameraSettings, from, FIELD_VEC3),
     .help = "Without a position, the side to look from, such as [1, 1, 2]. By default, the objects' best side."},
    {FIELD(CameraSettings, margin, FIELD_NUMBER), .initial = "0.06", .min = -1, .max = 0.45,
     .help = "Without a position, the share of the frame left free on each side."},
    {0},
};

static const Field ORBIT_FIELDS[] = {
    {FIELD(OrbitFields, angle, FIELD_NUMBER), .initial = "360",
     .help = "Degrees about the vertical through the target; positive goes to the right."},
    {FIELD(OrbitFields, rise, FIELD_NUMBER), .initial = "0", .min = -180, .max = 180,
     .help = "Degrees up and over the target."},
    {0},
};

static const Field ZOOM_FIELDS[] = {
    {FIELD(ZoomFields, to, FIELD_TEXT),
     .help = "An object's id: it fills the frame, and is followed. By default, the camera's own view."},
    {FIELD(ZoomFields, factor, FIELD_NUMBER), .initial = "1", .min = 0.01, .max = 100,
     .help = "How many times closer than that to go."},
    {0},
};

static const FieldTable CAMERA_TABLE = {.size = sizeof(CameraSettings), .fields = CAMERA_FIELDS};
static const FieldTable ORBIT_TABLE = {.size = sizeof(OrbitFields), .fields = ORBIT_FIELDS};
static const FieldTable ZOOM_TABLE = {.size = sizeof(ZoomFields), .fields = ZOOM_FIELDS};

const Verb VERB_ORBIT = {.name = "orbit",
                         .help = "Takes the camera round its target.",
                         .fields = &ORBIT_TABLE,
                         .seconds = 1,
                         .occupies = "orbit"};

const Verb VERB_ZOOM = {.name = "zoom",
                        .help = "Takes the camera up to an object, or back.",
                        .fields = &ZOOM_TABLE,
                        .seconds = 1,
                        .occupies = "zoom"};

static const Verb *const CAMERA_VERBS[] = {&VERB_MOVE, &VERB_ORBIT, &VERB_ZOOM, NULL};

const ObjectType CAMERA_TYPE = {
    .name = "camera", .help = "Left out, it frames the whole motion.", .fields = &CAMERA_TABLE, .verbs = CAMERA_VERBS};
