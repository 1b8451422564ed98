#include "clip/fields.h"

#include "clip/clip.h"

#define LONGEST_SECONDS 86400
#define LIST_OF(...) .item = (&(const Field){__VA_ARGS__})

static const char *const PLACES[] = {"top-left", "top",         "top-right", "left",         "center",
                                     "right",    "bottom-left", "bottom",    "bottom-right", NULL};

static const Field MOUNT_FIELDS[] = {
    {FIELD(Mount, offset, FIELD_VEC2), .initial = "[0, 0]", .min = -10, .max = 10,
     .help = "A shift from its place, right and up, in frame heights."},
    {FIELD(Mount, fade, FIELD_SECONDS), .initial = "0", .max = LONGEST_SECONDS,
     .help = "Seconds that it takes to appear, and to vanish."},
    {0},
};
static const FieldTable MOUNT_TABLE = {sizeof(Mount), MOUNT_FIELDS, NULL};

#define PLACE_FIELD(name_of_default)                                                                                   \
    { FIELD(Mount, place, FIELD_CHOICE), .choices = PLACES, .initial = (name_of_default), .help = "Where it stands." }

static const Field CAPTION_FIELDS[] = {
    {FIELD(Caption, text, FIELD_TEXT), .required = true,
     .help = "Plain text. ${ID.NAME} or ${ID.NAME:DECIMALS} shows an object's live value, and ${time} the time."},
    PLACE_FIELD("\"bottom\""),
    {FIELD(Caption, size, FIELD_NUMBER), .initial = "0.042", .min = 0.005, .max = 1,
     .help = "The size of the letters, in frame heights."},
    {FIELD(Caption, color, FIELD_COLOR), .initial = "\"white\"", .help = "The colour of the letters."},
    {FIELD(Caption, backing, FIELD_COLOR), .initial = "\"#0b0e14c0\"",
     .help = "The colour of the plate behind them, or \"transparent\"."},
    {FIELD(Caption, bold, FIELD_BOOL), .initial = "false", .help = "Heavier letters."},
    {FIELD(Caption, across, FIELD_BOOL), .initial = "false",
     .help = "With views: shown once across the frame, instead of in each panel."},
    {FIELD(Caption, font, FIELD_PATH), .help = "A font file, instead of the scene's."},
    {0},
};
static const FieldTable CAPTION_TABLE = {sizeof(Caption), CAPTION_FIELDS, &MOUNT_TABLE};

static const Field OVERLAY_FIELDS[] = {
    {FIELD(Overlay, image, FIELD_PATH), .required = true, .help = "A PNG, JPEG, WebP or SVG file."},
    PLACE_FIELD("\"top-right\""),
    {FIELD(Overlay, height, FIELD_NUMBER), .initial = "0.12", .min = 0.005, .max = 1,
     .help = "In frame heights. It is made smaller if it would be wider than the frame."},
    {FIELD(Overlay, opacity, FIELD_NUMBER), .initial = "1", .max = 1, .help = "From 0, unseen, to 1."},
    {FIELD(Overlay, color, FIELD_COLOR),
     .help = "Repaints it in one colour: for a black equation on a dark scene. By default it keeps its own."},
    {FIELD(Overlay, backing, FIELD_COLOR), .help = "The colour of a plate behind it. By default there is none."},
    {0},
};
static const FieldTable OVERLAY_TABLE = {sizeof(Overlay), OVERLAY_FIELDS, &MOUNT_TABLE};

const Verb VERB_CAPTION = {
    .name = "caption", .help = "Shows text.", .fields = &CAPTION_TABLE, .seconds = 3, .background = true};
const Verb VERB_OVERLAY = {.name = "overlay",
                           .help = "Shows an image, such as an equation, over the picture.",
                           .fields = &OVERLAY_TABLE,
                           .seconds = 3,
                           .background = true};

static const char *const GRADIENT_SHAPES[] = {"linear", "radial", NULL};
static const Field GRADIENT_FIELDS[] = {
    {FIELD(Gradient, gradient, FIELD_CHOICE), .choices = GRADIENT_SHAPES, .initial = "\"linear\"",
     .help = "Its shape."},
    {FIELD(Gradient, colors, FIELD_LIST), LIST_OF(.type = FIELD_COLOR), .required = true, .min = 2, .max = 64,
     .help = "Evenly spaced, from the start or the centre."},
    {FIELD(Gradient, angle, FIELD_NUMBER), .initial = "180", .min = -360, .max = 360,
     .help = "Where a linear one runs, in degrees clockwise from upward, as in CSS."},
    {FIELD(Gradient, center, FIELD_VEC2), .initial = "[0.5, 0.5]", .min = -10, .max = 10,
     .help = "Of a radial one, from [0, 0] at the bottom left to [1, 1] at the top right."},
    {0},
};
static const FieldTable GRADIENT_TABLE = {sizeof(Gradient), GRADIENT_FIELDS, NULL};

static const Field BACKGROUND_FORMS[] = {
    {"a colour or an image file", FIELD_PATH, offsetof(BackgroundField, name),
     .help = "Or \"sky\" or \"transparent\"."},
    {"a list of colours", FIELD_LIST, offsetof(BackgroundField, colors), LIST_OF(.type = FIELD_COLOR), .min = 2,
     .max = 64, .help = "A gradient from top to bottom."},
    {"a gradient", FIELD_TABLE, offsetof(BackgroundField, gradient), .table = &GRADIENT_TABLE, .help = "In full."},
    {0},
};

static const Field VIEW_FIELDS[] = {
    {FIELD(ViewField, label, FIELD_TEXT), .help = "Text at the top of the panel."},
    {FIELD(ViewField, set, FIELD_JSON), .help = "Values for this panel, by variable name or dotted path."},
    {0},
};
static const FieldTable VIEW_TABLE = {sizeof(ViewField), VIEW_FIELDS, NULL};

static const Field TIME_FORMS[] = {
    {"seconds", FIELD_SECONDS, offsetof(TimeField, seconds), .max = LONGEST_SECONDS},
    {"a mark's name", FIELD_TEXT, offsetof(TimeField, mark), .help = NULL},
    {0},
};
#define TIME_FIELD(Struct, member) FIELD(Struct, member, FIELD_EITHER), .forms = TIME_FORMS, .size = sizeof(TimeField)

static const Field HOLD_FIELDS[] = {
    {TIME_FIELD(Hold, at), .help = "When the picture stops: seconds or a mark. By default, at the end."},
    {"for", FIELD_SECONDS, offsetof(Hold, length), .initial = "2", .max = LONGEST_SECONDS,
     .help = "How long it stands still."},
    {FIELD(Hold, caption, FIELD_TEXT), .help = "Text to show across the frame meanwhile."},
    {0},
};
static const FieldTable HOLD_TABLE = {sizeof(Hold), HOLD_FIELDS, NULL};

static const Field SLOW_MOTION_FIELDS[] = {
    {TIME_FIELD(SlowMotion, from), .help = "Seconds or a mark. By default, the start."},
    {TIME_FIELD(SlowMotion, to), .help = "Seconds or a mark. By default, the end."},
    {FIELD(SlowMotion, speed, FIELD_NUMBER), .initial = "0.25", .min = 0.001, .max = 1000,
     .help = "Scene seconds per second played. Above 1 it is faster."},
    {0},
};
static const FieldTable SLOW_MOTION_TABLE = {sizeof(SlowMotion), SLOW_MOTION_FIELDS, NULL};

static const char *const TRANSITION_TYPES[] = {"cut", "fade", "curl", NULL};
static const Field TRANSITION_FIELDS[] = {
    {FIELD(Transition, type, FIELD_CHOICE), .choices = TRANSITION_TYPES, .required = true, .help = "Its kind."},
    {"for", FIELD_SECONDS, offsetof(Transition, length), .max = LONGEST_SECONDS,
     .help = "How long it takes. By default 0.5 s for a fade and 1 s for a curl."},
    {0},
};
static const FieldTable TRANSITION_TABLE = {sizeof(Transition), TRANSITION_FIELDS, NULL};
static const Field TRANSITION_FORMS[] = {
    {"a name", FIELD_CHOICE, offsetof(Transition, type), .choices = TRANSITION_TYPES},
    {"an object", FIELD_TABLE, 0, .table = &TRANSITION_TABLE},
    {0},
};

static const Field SHOT_FIELDS[] = {
    {FIELD(ShotFields, scene, FIELD_PATH), .help = "A scene file. The shot's other scene fields replace the file's."},
    {FIELD(ShotFields, set, FIELD_JSON), .help = "Values for this shot, by variable name or dotted path."},
    {FIELD(ShotFields, transition, FIELD_EITHER), .forms = TRANSITION_FORMS, .size = sizeof(Transition),
     .help = "How it replaces the shot before: \"cut\" (the default), \"fade\" or \"curl\"."},
    {0},
};
const FieldTable SHOT_TABLE = {sizeof(ShotFields), SHOT_FIELDS, NULL};

static const Field CLIP_FIELDS[] = {
    {FIELD(ClipFields, background, FIELD_EITHER), .forms = BACKGROUND_FORMS, .size = sizeof(BackgroundField),
     .help = "A colour, an image (scaled to cover), a gradient, \"sky\" or \"transparent\". By default, a slate glow."},
    {FIELD(ClipFields, title, FIELD_TEXT),
     .help = "A heading: at the top, or in the middle of a scene with no objects."},
    {FIELD(ClipFields, subtitle, FIELD_TEXT), .help = "Smaller text under the title."},
    {FIELD(ClipFields, text_color, FIELD_COLOR),
     .help = "Of titles and labels. By default white or near black, whichever shows on the background."},
    {FIELD(ClipFields, font, FIELD_PATH),
     .help = "A font file for titles, labels and captions. DejaVu Sans supplies what it lacks."},
    {FIELD(ClipFields, captions, FIELD_BOOL), .initial = "true",
     .help = "False keeps captions out of the picture, for a figure. They are still written to an .srt file."},
    {FIELD(ClipFields, overlays, FIELD_LIST), LIST_OF(.type = FIELD_TABLE, .table = &OVERLAY_TABLE), .max = 100,
     .help = "Images that show throughout, such as a logo."},
    {FIELD(ClipFields, views, FIELD_LIST), LIST_OF(.type = FIELD_TABLE, .table = &VIEW_TABLE), .max = 16,
     .help = "Panels from left to right, each the scene with some values changed."},
    {FIELD(ClipFields, shots, FIELD_LIST), LIST_OF(.type = FIELD_JSON), .max = MOST_SHOTS,
     .help = "Scenes in sequence: each a file's name, or a scene that may also have scene, set and transition."},
    {TIME_FIELD(ClipFields, start), .help = "Seconds or a mark: what comes before it is simulated but not shown."},
    {FIELD(ClipFields, holds, FIELD_LIST), LIST_OF(.type = FIELD_TABLE, .table = &HOLD_TABLE), .max = 1000,
     .help = "Pauses. They lengthen the clip, and the timeline's times do not count them."},
    {FIELD(ClipFields, slow_motion, FIELD_LIST), LIST_OF(.type = FIELD_TABLE, .table = &SLOW_MOTION_TABLE), .max = 1000,
     .help = "Spans that play at another speed."},
    {FIELD(ClipFields, audio, FIELD_PATH), .help = "A sound file that starts with the clip."},
    {0},
};
static const FieldTable CLIP_TABLE = {sizeof(ClipFields), CLIP_FIELDS, NULL};

SceneRules clip_rules(void) {
    static const Verb *const VERBS[] = {&VERB_CAPTION, &VERB_OVERLAY, NULL};
    SceneRules rules = world_rules();
    rules.verbs = VERBS;
    rules.extras = &CLIP_TABLE;
    return rules;
}

Caption caption_default(const Json *source) {
    static const FieldTable WITHOUT_TEXT = {sizeof(Caption), CAPTION_FIELDS + 1, &MOUNT_TABLE};
    Arena arena = {0};
    Caption caption;
    Error unused;
    field_read_table(&arena, &WITHOUT_TEXT, NULL, &caption, &unused);
    arena_free(&arena);
    caption.mount.source = source;
    return caption;
}
