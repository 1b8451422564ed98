#include "objects/origami/fields.h"

#define PAPER_MATERIAL .table = &MATERIAL_TABLE, .initial = "{\"specular\": 0}"

static const Field ORIGAMI_FIELDS[] = {
    {FIELD(OrigamiSettings, size, FIELD_VEC2), .initial = "[1, 1]", .min = 0.001, .max = 1000,
     .help = "The sheet's width and height, in metres. A FOLD file's sheet is scaled to the longer of them."},
    {FIELD(OrigamiSettings, front, FIELD_TABLE), PAPER_MATERIAL,
     .help = "The side that starts toward +Z. With no colour or texture, it is the pattern washi."},
    {FIELD(OrigamiSettings, back, FIELD_TABLE), PAPER_MATERIAL,
     .help = "The other side. With no colour or texture, it is the pattern yuzen."},
    {FIELD(OrigamiSettings, thickness, FIELD_NUMBER), .min = 0, .max = 10, .animated = true,
     .help = "How thick the paper is drawn, in metres. By default, 0.0003 of its longer side."},
    {FIELD(OrigamiSettings, edges, FIELD_NUMBER), .initial = "0.5", .min = 0, .max = 1, .animated = true,
     .help = "How darkly edges and creases are shaded."},
    {FIELD(OrigamiSettings, marks, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Shows each coming step as a diagram does: a valley or mountain line, and an arrow."},
    {FIELD(OrigamiSettings, points, FIELD_JSON),
     .help = "Names for places on the sheet, such as {\"beak\": [1, 1]}, for use in actions."},
    {FIELD(OrigamiSettings, file, FIELD_PATH),
     .help = "A FOLD file to start from: a crease pattern or a folded state."},
    {FIELD(OrigamiSettings, frame, FIELD_INTEGER), .initial = "0",
     .help = "Which of the file's frames: 0 is its key frame and -1 its last."},
    {0},
};

const FieldTable ORIGAMI_TABLE = {.size = sizeof(OrigamiSettings), .fields = ORIGAMI_FIELDS, .base = &PLACEMENT_TABLE};

#define PLACE_FORM .name = "a place on the sheet", .type = FIELD_VEC2, .offset = offsetof(SheetPoint, place)
#define NAME_FORM .name = "a point's name", .type = FIELD_TEXT, .offset = offsetof(SheetPoint, name)

static const Field END_FORMS[] = {{PLACE_FORM}, {NAME_FORM}, {0}};
static const Field END_ITEM = {.type = FIELD_EITHER, .forms = END_FORMS, .size = sizeof(SheetPoint)};

static const Field MODEL_POINT_FIELDS[] = {
    {FIELD(ModelPoint, between, FIELD_LIST), .item = &END_ITEM, .min = 2, .max = 2,
     .help = "Two points; it lies on the straight line through their present positions."},
    {FIELD(ModelPoint, part, FIELD_NUMBER), .initial = "0.5", .min = -100, .max = 100,
     .help = "How far along that line: 0 at the first point and 1 at the second."},
    {FIELD(ModelPoint, over, FIELD_VEC2),
     .help = "Instead of between: it lies over this place of the sheet as it was before any step."},
    {0},
};
static const FieldTable MODEL_POINT_TABLE = {.size = sizeof(ModelPoint), .fields = MODEL_POINT_FIELDS};

static const Field POINT_FORMS[] = {
    {PLACE_FORM},
    {NAME_FORM},
    {.name = "a place on the model",
     .type = FIELD_TABLE,
     .offset = offsetof(SheetPoint, now),
     .table = &MODEL_POINT_TABLE},
    {0},
};

static const Field POINT_ITEM = {.type = FIELD_EITHER, .forms = POINT_FORMS, .size = sizeof(SheetPoint)};

static const char *const ALL[] = {"all", NULL};
static const char *const WAYS[] = {"valley", "mountain", NULL};
static const char *const DIRECTIONS[] = {"sideways", "upward", NULL};

static const Field LAYER_FORMS[] = {
    {.name = "a count", .type = FIELD_INTEGER, .offset = offsetof(LayerChoice, count), .min = 1, .max = FIELD_LARGEST},
    {.name = "\"all\"", .type = FIELD_CHOICE, .offset = offsetof(LayerChoice, word), .choices = ALL},
    {0},
};

static const Field PICK_FIELDS[] = {
    {FIELD(FoldFields, pick, FIELD_EITHER), .forms = POINT_FORMS, .required = true,
     .help = "A point that moves: metres from the unfolded sheet's bottom left corner, or a name."},
    {FIELD(FoldFields, to, FIELD_EITHER), .forms = POINT_FORMS,
     .help = "The point of the sheet to whose present position the pick goes."},
    {FIELD(FoldFields, layers, FIELD_EITHER), .forms = LAYER_FORMS,
     .help = "How many layers to take at the pick, or all. By default, the picked one and those that it must move."},
    {0},
};

#define LINE_FIELD                                                                                                     \
    FIELD(FoldFields, line, FIELD_LIST), .item = &POINT_ITEM, .min = 2, .max = 2,                                      \
                                         .help = "Instead of to: two points whose present positions the crease joins."
#define WAY_FIELD                                                                                                      \
    FIELD(FoldFields, way, FIELD_CHOICE), .choices = WAYS, .initial = "\"valley\"",                                    \
                                          .help = "A valley sets out toward the object's +Z, and a mountain away."

static const Field FOLD_FIELDS[] = {
    {LINE_FIELD},
    {WAY_FIELD},
    {FIELD(FoldFields, angle, FIELD_NUMBER), .initial = "180", .min = 0.1, .max = 180,
     .help = "How far the flap turns, in degrees. Less than 180 is a bend."},
    {0},
};

static const Field TUCK_FIELDS[] = {
    {LINE_FIELD},
    {FIELD(FoldFields, outside, FIELD_BOOL), .initial = "false",
     .help = "Wraps the flap's halves round the outside, instead of pushing them in between the layers."},
    {0},
};

static const Field CURVE_FIELDS[] = {
    {FIELD(FoldFields, lift, FIELD_NUMBER), .required = true, .min = 1e-5, .max = 1000,
     .help = "How far above to the pick ends, in metres."},
    {WAY_FIELD},
    {FIELD(FoldFields, apex, FIELD_EITHER), .forms = POINT_FORMS,
     .help = "Rolls round a cone with its tip at this point, instead of a cylinder."},
    {0},
};

static const Field FLIP_FIELDS[] = {
    {FIELD(FoldFields, direction, FIELD_CHOICE), .choices = DIRECTIONS, .initial = "\"sideways\"",
     .help = "Like a page or like a calendar, as seen with the object's first rotation."},
    {0},
};

static const Field NO_FIELDS[] = {{0}};

static const FieldTable PICK_TABLE = {.size = sizeof(FoldFields), .fields = PICK_FIELDS};
static const FieldTable FOLD_TABLE = {.size = sizeof(FoldFields), .fields = FOLD_FIELDS, .base = &PICK_TABLE};
static const FieldTable TUCK_TABLE = {.size = sizeof(FoldFields), .fields = TUCK_FIELDS, .base = &PICK_TABLE};
static const FieldTable CURVE_TABLE = {.size = sizeof(FoldFields), .fields = CURVE_FIELDS, .base = &PICK_TABLE};
static const FieldTable FLIP_TABLE = {.size = sizeof(FoldFields), .fields = FLIP_FIELDS};
static const FieldTable UNFOLD_TABLE = {.size = sizeof(FoldFields), .fields = NO_FIELDS};

#define PAPER_VERB(verb_name, table, verb_help)                                                                        \
    { .name = (verb_name), .help = (verb_help), .fields = &(table), .seconds = 1, .occupies = "paper" }

const Verb VERB_FOLD = PAPER_VERB("fold", FOLD_TABLE, "Folds a flap flat, or bends it to an angle.");
const Verb VERB_CREASE = PAPER_VERB("crease", FOLD_TABLE, "Folds a flap and opens it again, leaving the crease.");
const Verb VERB_TUCK = PAPER_VERB("tuck", TUCK_TABLE, "Makes an inside or outside reverse fold.");
const Verb VERB_CURVE = PAPER_VERB("curve", CURVE_TABLE, "Rolls a flap up without a crease.");
const Verb VERB_FLIP = PAPER_VERB("flip", FLIP_TABLE, "Turns the model over.");
const Verb VERB_UNFOLD = PAPER_VERB("unfold", UNFOLD_TABLE, "Takes back the latest step that is still in place.");
