#include "objects/cloth/settings.h"

#include <string.h>

static const char *const FABRIC_NAMES[] = {"cotton", "silk", "denim", "velvet", NULL};

// Bending lengths are longer than a swatch's, since a fold needs several cells of a usual grid to look round.
static const struct {
    Fabric numbers; // Density, stretch, shear, bend, damping, friction, drag.
    double specular, sheen;
} FABRICS[] = {
    [FABRIC_COTTON] = {{0.15, 5000, 60, 0.028, 0.004, 0.5, 1.2}, 0.04, 0.15},
    [FABRIC_SILK] = {{0.06, 3000, 15, 0.021, 0.002, 0.25, 1.2}, 0.55, 0.3},
    [FABRIC_DENIM] = {{0.45, 20000, 500, 0.06, 0.01, 0.7, 1.2}, 0, 0.05},
    [FABRIC_VELVET] = {{0.35, 8000, 50, 0.046, 0.01, 0.8, 1.2}, 0, 0.9},
};

#define FABRIC_NUMBER(member) .name = #member, .type = FIELD_NUMBER, .offset = offsetof(OwnFabric, numbers.member)

static const Field FABRIC_FIELDS[] = {
    {FIELD(OwnFabric, like, FIELD_CHOICE), .choices = FABRIC_NAMES, .initial = "\"cotton\"",
     .help = "The fabric that supplies the numbers that are left out."},
    {FABRIC_NUMBER(density), .min = 0.001, .max = 100, .help = "Its mass, in kilograms a square metre."},
    {FABRIC_NUMBER(stretch), .min = 1, .max = 1e6, .help = "Its stiffness along the threads, in newtons a metre."},
    {FABRIC_NUMBER(shear), .min = 0.01, .max = 1e6, .help = "Its stiffness against skewing, in newtons a metre."},
    {FABRIC_NUMBER(bend), .min = 0, .max = 1,
     .help = "Its bending length in metres. A strip that overhangs by twice this droops about 42 degrees."},
    {FABRIC_NUMBER(damping), .min = 0, .max = 1, .help = "How fast ripples die away, in square metres a second."},
    {FABRIC_NUMBER(friction), .min = 0, .max = 10, .help = "Its coefficient of friction on solids and on cloth."},
    {FABRIC_NUMBER(drag), .min = 0, .max = 10, .help = "Its drag coefficient, broadside on. With 0 it feels no air."},
    {0},
};

static const FieldTable FABRIC_TABLE = {.size = sizeof(OwnFabric), .fields = FABRIC_FIELDS};

static const Field FABRIC_FORMS[] = {
    {.name = "a fabric's name", .type = FIELD_CHOICE, .offset = offsetof(FabricChoice, name), .choices = FABRIC_NAMES},
    {.name = "an object", .type = FIELD_TABLE, .offset = offsetof(FabricChoice, own), .table = &FABRIC_TABLE},
    {0},
};

static const char *const PIN_NAMES[] = {"none",     "top",       "bottom",      "left",         "right",
                                        "top-left", "top-right", "bottom-left", "bottom-right", NULL};

// The rectangle of the sheet that each name covers, from "top" on.
static const Vec2 PIN_SPANS[][2] = {
    {{0, 1}, {1, 1}}, {{0, 0}, {1, 0}}, {{0, 0}, {0, 1}}, {{1, 0}, {1, 1}},
    {{0, 1}, {0, 1}}, {{1, 1}, {1, 1}}, {{0, 0}, {0, 0}}, {{1, 0}, {1, 0}},
};

static const Field PLACE_FORMS[] = {
    {.name = "an edge or corner", .type = FIELD_CHOICE, .offset = offsetof(PinPlace, name), .choices = PIN_NAMES + 1},
    {.name = "a point [u, v]", .type = FIELD_VEC2, .offset = offsetof(PinPlace, point), .min = 0, .max = 1},
    {0},
};

static const Field PIN_PLACE = {.type = FIELD_EITHER, .forms = PLACE_FORMS, .size = sizeof(PinPlace)};

static const Field PIN_FORMS[] = {
    {.name = "an edge or corner", .type = FIELD_CHOICE, .offset = offsetof(PinChoice, name), .choices = PIN_NAMES},
    {.name = "a list of edges, corners and points",
     .type = FIELD_LIST,
     .offset = offsetof(PinChoice, places),
     .item = &PIN_PLACE,
     .min = 0,
     .max = 1000},
    {0},
};

static const Field CLOTH_FIELDS[] = {
    {FIELD(ClothSettings, size, FIELD_VEC2), .initial = "[1, 1]", .min = 0.01, .max = 1000,
     .help = "Its width and height when flat, in metres."},
    {FIELD(ClothSettings, grid, FIELD_COUNTS), .min = 2, .max = CLOTH_MOST_PARTICLES_A_SIDE,
     .help = "Particles across and up. The default is about 2,500 in all, in square cells."},
    {FIELD(ClothSettings, fabric, FIELD_EITHER), .forms = FABRIC_FORMS, .size = sizeof(FabricChoice),
     .initial = "\"cotton\"", .help = "What it is made of: a name, or numbers of your own."},
    {FIELD(ClothSettings, pin, FIELD_EITHER), .forms = PIN_FORMS, .size = sizeof(PinChoice), .initial = "\"none\"",
     .help = "What is held: an edge, a corner, or a list of those and of points [u, v] from the bottom left."},
    {FIELD(ClothSettings, follow, FIELD_TEXT), .help = "The id of an object that carries its pins along from time 0."},
    {FIELD(ClothSettings, gather, FIELD_NUMBER), .initial = "0", .min = 0, .max = 0.8, .animated = true,
     .help = "The share of its width that is taken up in pleats. Raise it to draw a curtain."},
    {FIELD(ClothSettings, gather_to, FIELD_CHOICE), .choices = (const char *const[]){"center", "left", "right", NULL},
     .initial = "\"center\"", .help = "The part that stays in place as it gathers."},
    {FIELD(ClothSettings, pleats, FIELD_INTEGER), .min = 1, .max = CLOTH_MOST_PARTICLES_A_SIDE / 4.0,
     .help = "How many pleats it gathers into. The default is one for every ten particles across."},
    {FIELD(ClothSettings, wrap, FIELD_NUMBER), .initial = "0", .min = -340, .max = 340, .animated = true,
     .help = "Curves its width through this many degrees, like a collar. The sides go back, toward its -Z."},
    {FIELD(ClothSettings, self_collision, FIELD_BOOL), .initial = "true",
     .help = "It cannot pass through itself, or through other cloth that has this too."},
    {FIELD(ClothSettings, preroll, FIELD_SECONDS), .initial = "0", .min = 0, .max = 600,
     .help = "Seconds that are simulated before the clip starts, so that it opens on settled cloth."},
    {FIELD(ClothSettings, substeps, FIELD_INTEGER), .min = 4, .max = 1000,
     .help = "Solver passes in each 1/120 s. More stretch less. The default suits the grid, the fabric and the wind."},
    {FIELD(ClothSettings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .animated = true,
     .initial = "{\"color\": \"#c8473f\"}", .help = "How it looks. The fabric chooses `specular` and `sheen`."},
    {FIELD(ClothSettings, strain, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Colours it by strain, from blue for none through green and yellow to red."},
    {FIELD(ClothSettings, strain_range, FIELD_NUMBER), .initial = "0.02", .min = 1e-5, .max = 10, .animated = true,
     .help = "The strain that is shown as red."},
    {0},
};

const FieldTable CLOTH_TABLE = {.size = sizeof(ClothSettings), .fields = CLOTH_FIELDS, .base = &PLACEMENT_TABLE};

static const Field RELEASE_FIELDS[] = {
    {FIELD(PinAction, pin, FIELD_EITHER), .forms = PIN_FORMS, .size = sizeof(PinChoice),
     .help = "Which of its pins, written like the cloth's own `pin`. The default is all."},
    {0},
};

static const Field PULL_FIELDS[] = {
    {FIELD(PinAction, by, FIELD_VEC3), .required = true, .help = "How far they move in the world, in metres."},
    {0},
};

static const FieldTable RELEASE_TABLE = {.size = sizeof(PinAction), .fields = RELEASE_FIELDS};
static const FieldTable PULL_TABLE = {.size = sizeof(PinAction), .fields = PULL_FIELDS, .base = &RELEASE_TABLE};

const Verb VERB_PULL = {.name = "pull", .help = "Moves some of a cloth's pins.", .fields = &PULL_TABLE, .seconds = 1};
const Verb VERB_RELEASE = {.name = "release",
                           .help = "Lets go of a cloth's pins at its start; the rest of its time is for the fall.",
                           .fields = &RELEASE_TABLE,
                           .seconds = 1};

static FabricName fabric_name(const ClothSettings *settings) {
    return settings->fabric.own.source ? settings->fabric.own.like : settings->fabric.name;
}

Fabric cloth_fabric(const ClothSettings *settings) {
    const OwnFabric *const own = &settings->fabric.own;
    OwnFabric merged = {.numbers = FABRICS[fabric_name(settings)].numbers};
    for (const Field *field = FABRIC_FIELDS; field->name; field++) {
        if (field->type == FIELD_NUMBER && json_get(own->source, field->name)) {
            memcpy((char *)&merged + field->offset, (const char *)own + field->offset, sizeof(double));
        }
    }
    return merged.numbers;
}

static bool material_gives(const ObjectDef *def, const char *name) {
    bool given = json_get(json_get(def->source, "material"), name);
    for (size_t i = 0; i < def->actions.count; i++) {
        given = given || json_get(json_get(def->actions.items[i].source, "material"), name);
    }
    return given;
}

Material cloth_material(const ObjectDef *def, const ClothSettings *settings) {
    Material material = settings->material;
    material.specular = material_gives(def, "specular") ? material.specular : FABRICS[fabric_name(settings)].specular;
    material.sheen = material_gives(def, "sheen") ? material.sheen : FABRICS[fabric_name(settings)].sheen;
    return material;
}

static void choose_span(Vec2 from, Vec2 to, Counts grid, bool *chosen) {
    for (int row = (int)round(from.y * (grid.y - 1)); row <= (int)round(to.y * (grid.y - 1)); row++) {
        for (int column = (int)round(from.x * (grid.x - 1)); column <= (int)round(to.x * (grid.x - 1)); column++) {
            chosen[row * grid.x + column] = true;
        }
    }
}

void cloth_choose_pins(const Json *source, const PinChoice *choice, Counts grid, bool *chosen) {
    if (choice->name > 0) {
        choose_span(PIN_SPANS[choice->name - 1][0], PIN_SPANS[choice->name - 1][1], grid, chosen);
    }
    const PinPlace *const places = choice->places.items;
    for (size_t i = 0; i < choice->places.count; i++) {
        const bool named = json_get(source, "pin")->children[i]->type == JSON_STRING;
        const Vec2 *const span = PIN_SPANS[places[i].name];
        choose_span(named ? span[0] : places[i].point, named ? span[1] : places[i].point, grid, chosen);
    }
}
