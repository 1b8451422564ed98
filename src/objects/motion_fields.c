#include "objects/motion.h"

static const char *const WIRE_NAMES[] = {"translation", "screw", "biarc", NULL};

static const Field SPIN_FIELDS[] = {
    {FIELD(Spin, axis, FIELD_VEC3), .initial = "[0, 1, 0]", .help = "The axis' direction in the world."},
    {FIELD(Spin, angle, FIELD_NUMBER), .initial = "360", .help = "Degrees, anticlockwise seen from the axis' tip."},
    {0},
};

static const FieldTable SPIN_TABLE = {.size = sizeof(Spin), .fields = SPIN_FIELDS};

static const Field SHOW_FIELDS[] = {
    {FIELD(WireShow, wire, FIELD_BOOL), .initial = "true", .help = "Draws the path of the object's origin."},
    {FIELD(WireShow, guides, FIELD_BOOL), .initial = "false",
     .help = "Draws a screw's axis, or a biarc's joint and tangents."},
    {FIELD(WireShow, axes, FIELD_BOOL), .initial = "false",
     .help = "Draws the first, present and last poses' X, Y and Z axes in red, green and blue."},
    {FIELD(WireShow, ghosts, FIELD_INTEGER), .initial = "0", .min = 0, .max = 32,
     .help = "How many faint copies of a mesh stand along the wire, evenly spaced from end to end."},
    {FIELD(WireShow, always, FIELD_BOOL), .initial = "true",
     .help = "Shows all this for the whole clip. Otherwise, only while the action runs."},
    {FIELD(WireShow, color, FIELD_COLOR), .initial = "\"#f5b700\"", .help = "The wire's colour."},
    {FIELD(WireShow, width, FIELD_NUMBER), .initial = "0.005", .min = 0.0005, .max = 0.05,
     .help = "The wire's width, as a fraction of the frame's height."},
    {0},
};

static const FieldTable SHOW_TABLE = {.size = sizeof(WireShow), .fields = SHOW_FIELDS};

static const Field MOVE_FIELDS[] = {
    {FIELD(MoveFields, position, FIELD_VEC3), .writes = true, .help = "Where it ends. By default it stays."},
    {FIELD(MoveFields, rotation, FIELD_ROTATION), .writes = true,
     .help = "The orientation that it ends in, reached the short way. By default it is kept."},
    {FIELD(MoveFields, scale, FIELD_SCALE), .min = 1e-6, .max = FIELD_LARGEST, .writes = true,
     .help = "The scale that it ends at. By default it is kept."},
    {FIELD(MoveFields, wire, FIELD_CHOICE), .choices = WIRE_NAMES, .initial = "\"translation\"",
     .help = "The path: straight, a helix about one axis, or two arcs that leave and arrive along the object's +X."},
    {FIELD(MoveFields, spin, FIELD_TABLE), .table = &SPIN_TABLE,
     .help = "Turns added about the object's origin. None unless it is given."},
    {FIELD(MoveFields, through, FIELD_BOOL), .initial = "false",
     .help = "Passes through the end into the next move, without stopping or a jump in speed."},
    {FIELD(MoveFields, show, FIELD_TABLE), .table = &SHOW_TABLE,
     .help = "Overlays that explain the wire. None unless it is given."},
    {0},
};

const FieldTable MOVE_TABLE = {.size = sizeof(MoveFields), .fields = MOVE_FIELDS};

const Verb VERB_MOVE = {
    .name = "move",
    .help = "Carries an object to a new position, orientation and scale along a wire.",
    .fields = &MOVE_TABLE,
    .seconds = 1,
    .ease = EASE_SMOOTH,
    .moves = true,
};
