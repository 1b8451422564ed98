#include "objects/book/fields.h"

#include "assets/pages.h"

static const char *const PAPERS[] = {"paper", "plastic", "board", NULL};
static const char *const LAYOUTS[] = {"spread", "single", NULL};
static const char *const BINDINGS[] = {"left", "right", "top", NULL};
static const char *const ARRANGEMENTS[] = {"stack", "row", "grid", NULL};
static const char *const CORNERS[] = {"top", "middle", "bottom", NULL};
static const char *const ALIGNMENTS[] = {"left", "center", "right", NULL};

static const Field TEXT_PAGE_FIELDS[] = {
    {FIELD(TextPageFields, text, FIELD_TEXT), .required = true,
     .help = "The words. They are wrapped; \"\" is a blank page."},
    {FIELD(TextPageFields, size, FIELD_NUMBER), .initial = "0.06", .min = 0.005, .max = 1,
     .help = "Of the letters, as a fraction of the page's height. They shrink if they would not fit."},
    {FIELD(TextPageFields, color, FIELD_COLOR), .initial = "\"#23201c\"", .help = "Of the letters."},
    {FIELD(TextPageFields, background, FIELD_COLOR), .initial = "\"white\"", .help = "Of the page."},
    {FIELD(TextPageFields, align, FIELD_CHOICE), .choices = ALIGNMENTS, .initial = "\"center\"",
     .help = "How the lines are aligned."},
    {FIELD(TextPageFields, bold, FIELD_BOOL), .initial = "false", .help = "Uses the bold face."},
    {FIELD(TextPageFields, font, FIELD_PATH), .help = "A font file. By default, DejaVu Sans."},
    {0},
};

static const FieldTable TEXT_PAGE_TABLE = {.size = sizeof(TextPageFields), .fields = TEXT_PAGE_FIELDS};

static const Field ENTRY_FORMS[] = {
    {.name = "an image, folder or PDF", .type = FIELD_PATH, .offset = offsetof(PageEntry, path)},
    {.name = "a page of text", .type = FIELD_TABLE, .offset = offsetof(PageEntry, text), .table = &TEXT_PAGE_TABLE},
    {0},
};

static const Field ENTRY = {.type = FIELD_EITHER, .forms = ENTRY_FORMS, .size = sizeof(PageEntry)};

static const Field PAGES_FORMS[] = {
    {.name = "an image, folder or PDF", .type = FIELD_PATH, .offset = offsetof(PagesField, path)},
    {.name = "a list of pages",
     .type = FIELD_LIST,
     .offset = offsetof(PagesField, entries),
     .item = &ENTRY,
     .min = 1,
     .max = PAGES_MOST},
    {.name = "a number of sample pages",
     .type = FIELD_INTEGER,
     .offset = offsetof(PagesField, samples),
     .min = 1,
     .max = PAGES_MOST},
    {0},
};

static const Field BOOK_FIELDS[] = {
    {FIELD(BookSettings, pages, FIELD_EITHER), .forms = PAGES_FORMS, .initial = "32",
     .help = "A PDF, a folder of images, a list of files and pages of text, or a number of sample pages."},
    {FIELD(BookSettings, range, FIELD_TEXT),
     .help = "Which pages to use, such as \"3-10\" or \"1,4-7,10-\". By default, all."},
    {FIELD(BookSettings, size, FIELD_VEC2), .min = 1e-3, .max = 1e3,
     .help = "One page's width and height, in metres. By default, the first page's shape with a longer side of 1."},
    {FIELD(BookSettings, thickness, FIELD_NUMBER), .min = 1e-6, .max = 1e3,
     .help = "Of the closed book, in metres. By default it follows the number of leaves."},
    {FIELD(BookSettings, paper, FIELD_CHOICE), .choices = PAPERS, .initial = "\"paper\"",
     .help = "What the leaves are made of: plastic is stiffer, and board does not bend."},
    {FIELD(BookSettings, cover, FIELD_CHOICE), .choices = PAPERS,
     .help = "What the first and last leaves are made of. By default, the same."},
    {FIELD(BookSettings, layout, FIELD_CHOICE), .choices = LAYOUTS, .initial = "\"spread\"",
     .help = "A spread has a page on each side of a leaf. A single has one to a leaf, and shows one at a time."},
    {FIELD(BookSettings, binding, FIELD_CHOICE), .choices = BINDINGS, .initial = "\"left\"",
     .help = "The first page's bound edge: right for right-to-left books, top for calendars."},
    {FIELD(BookSettings, arrangement, FIELD_MIX), .choices = ARRANGEMENTS, .initial = "\"stack\"", .animated = true,
     .help = "Whether the pages are bound in a stack, or laid out in a row or a grid."},
    {FIELD(BookSettings, open, FIELD_INTEGER), .initial = "0", .min = 0, .max = PAGES_MOST,
     .help = "How many leaves are already turned."},
    {FIELD(BookSettings, gutter, FIELD_NUMBER), .initial = "0.4", .min = 0, .max = 1, .animated = true,
     .help = "How dark the pages are where they meet the spine."},
    {FIELD(BookSettings, cone, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws the cone or cylinder that the turning leaf is wrapped round."},
    {FIELD(BookSettings, finger, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws the finger of a drag, and the point that it holds."},
    {FIELD(BookSettings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .initial = "{\"specular\": 0}",
     .help = "The paper. Its colour tints the pages, and its texture shows on blank sides."},
    {0},
};

const FieldTable BOOK_TABLE = {.size = sizeof(BookSettings), .fields = BOOK_FIELDS, .base = &PLACEMENT_TABLE};

static const Field FINGER_POINT = {.type = FIELD_VEC2, .min = -100, .max = 100};

static const Field DRAG_FIELDS[] = {
    {FIELD(DragFields, path, FIELD_LIST), .item = &FINGER_POINT, .required = true, .min = 1, .max = 100000,
     .help = "Finger points [x, y], passed at equal intervals. The open book spans -1 to 1 both ways."},
    {FIELD(DragFields, hold, FIELD_BOOL), .initial = "false", .help = "The finger stays down at the end."},
    {0},
};

static const FieldTable DRAG_TABLE = {.size = sizeof(DragFields), .fields = DRAG_FIELDS};

const Verb VERB_DRAG = {.name = "drag",
                        .help =
                            "Moves a leaf with a finger. It catches a falling leaf, or takes the top one on its side.",
                        .fields = &DRAG_TABLE,
                        .seconds = 1,
                        .ease = EASE_LINEAR,
                        .occupies = "leaves"};

static const Field TURN_FIELDS[] = {
    {FIELD(TurnFields, leaves, FIELD_INTEGER), .initial = "1", .min = -PAGES_MOST, .max = PAGES_MOST,
     .help = "How many leaves to turn. A negative number turns back."},
    {FIELD(TurnFields, corner, FIELD_CHOICE), .choices = CORNERS, .initial = "\"top\"",
     .help = "Where they are lifted. With a top binding, top is the right corner and bottom the left."},
    {0},
};

static const FieldTable TURN_TABLE = {.size = sizeof(TurnFields), .fields = TURN_FIELDS};

const Verb VERB_TURN = {.name = "turn",
                        .help = "Turns leaves as a reader would. Several riffle through the air together.",
                        .fields = &TURN_TABLE,
                        .seconds = 1,
                        .occupies = "leaves"};
