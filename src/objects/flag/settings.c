#include "objects/flag/settings.h"

#include "objects/flag/pole.h"

enum { MOST_CELLS = 4000000, USUAL_CELLS_ACROSS = 84 };

static const double SHORTEST_LOOP = 0.1;

typedef struct WaveSettings {
    const Json *source;
    double wavelength, amplitude, slant, speed, phase;
} WaveSettings;

static const Field WAVE_FIELDS[] = {
    {FIELD(WaveSettings, wavelength, FIELD_NUMBER), .initial = "0.5", .min = 0.01, .max = 100,
     .help = "From crest to crest along a row, in widths of the flag."},
    {FIELD(WaveSettings, amplitude, FIELD_NUMBER), .initial = "25", .min = 0, .max = 90,
     .help = "The steepest that it tilts the cloth in a strong wind, in degrees."},
    {FIELD(WaveSettings, slant, FIELD_NUMBER), .initial = "15", .min = -75, .max = 75,
     .help = "Degrees by which the tops of its crests lean toward the pole."},
    {FIELD(WaveSettings, speed, FIELD_NUMBER), .initial = "1", .min = 0, .max = 10,
     .help = "How fast it runs downwind; 1 is the usual speed for the wind."},
    {FIELD(WaveSettings, phase, FIELD_NUMBER), .initial = "0", .help = "Where in its cycle it starts, in degrees."},
    {0},
};

static const FieldTable WAVE_TABLE = {.size = sizeof(WaveSettings), .fields = WAVE_FIELDS};

static const Field WAVES_FORMS[] = {
    {"a count", FIELD_INTEGER, offsetof(struct WaveChoice, count), .min = 0, .max = FLAG_MOST_WAVES},
    {"a list of waves", FIELD_LIST, offsetof(struct WaveChoice, list), .min = 0, .max = FLAG_MOST_WAVES,
     .item = &(const Field){.type = FIELD_TABLE, .table = &WAVE_TABLE}},
    {0},
};

static const Field LOOP_FORMS[] = {
    {"true or false", FIELD_BOOL, .offset = offsetof(struct LoopChoice, whole)},
    {"seconds", FIELD_SECONDS, offsetof(struct LoopChoice, length), .min = 0.1, .max = SCENE_MOST_SECONDS},
    {0},
};

static const Field FLAG_FIELDS[] = {
    {FIELD(FlagSettings, size, FIELD_VEC2), .initial = "[1.5, 1]", .min = 1e-3, .max = 1e4,
     .help = "Its width and height. Left out, it takes its texture's shape, with a longer side of 1.5."},
    {FIELD(FlagSettings, patches, FIELD_COUNTS), .initial = "[28, 20]", .min = 1, .max = FLAG_MOST_PATCHES,
     .help = "How many Bezier patches it has along each side. Fewer give broader waves and folds."},
    {FIELD(FlagSettings, samples, FIELD_INTEGER), .min = 1, .max = 1000,
     .help = "Mesh cells along each side of a patch. By default, enough to look smooth."},
    {FIELD(FlagSettings, waves, FIELD_EITHER), .forms = WAVES_FORMS, .initial = "4",
     .help = "The ripples that run along it: how many natural ones to sum, or a list of your own."},
    {FIELD(FlagSettings, loop, FIELD_EITHER), .forms = LOOP_FORMS, .initial = "false",
     .help = "Makes its motion repeat seamlessly, over the whole clip or every so many seconds."},
    {FIELD(FlagSettings, pole, FIELD_BOOL), .initial = "true", .help = "Shows a pole with a finial."},
    {FIELD(FlagSettings, pole_length, FIELD_NUMBER), .min = 1e-3, .max = 1e5,
     .help = "Metres from the flag's top edge to the pole's foot. By default, the pole runs out of the picture."},
    {FIELD(FlagSettings, pole_color, FIELD_COLOR), .initial = "\"#dfe3e8\"", .animated = true,
     .help = "The pole's colour."},
    {FIELD(FlagSettings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .animated = true,
     .help = "How the cloth looks. With no colour, texture or text, it shows the \"compass\" design."},
    {FIELD(FlagSettings, control_net, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws the patches' Bezier points and the net between them."},
    {FIELD(FlagSettings, patch_borders, FIELD_BOOL), .initial = "false", .animated = true,
     .help = "Draws the curves where its patches meet."},
    {0},
};

const FieldTable FLAG_TABLE = {.size = sizeof(FlagSettings), .fields = FLAG_FIELDS, .base = &PLACEMENT_TABLE};

static void define_waves(const struct WaveChoice *waves, FlagDef *def) {
    for (size_t i = 0; i < (size_t)waves->count; i++) {
        def->waves[def->wave_count++] = flag_natural_wave(i);
    }
    for (size_t i = 0; i < waves->list.count; i++) {
        const WaveSettings *const wave = (const WaveSettings *)waves->list.items + i;
        def->waves[def->wave_count++] = (FlagWave){wave->wavelength, maths_radians(wave->amplitude),
                                                   maths_radians(wave->slant), wave->speed, wave->phase / 360};
    }
}

bool flag_settings_define(const FlagSettings *settings, const Image *texture, FlagDef *def, Error *error) {
    const Json *const source = settings->placement.source;
    const Counts patches = settings->patches;
    const int most = MAX(patches.x, patches.y);
    *def = (FlagDef){.size = settings->size, .patches_x = patches.x, .patches_y = patches.y};
    def->samples = settings->samples ? settings->samples : MAX((USUAL_CELLS_ACROSS + most - 1) / most, 2);
    const double cells = (double)patches.x * patches.y * def->samples * def->samples;
    if (cells > MOST_CELLS) {
        return json_fail(json_nearest(source, "samples"), error,
                         "%dx%d patches of %d samples make %.0f cells; the limit is %d", patches.x, patches.y,
                         def->samples, cells, MOST_CELLS);
    }
    if (texture && !json_get(source, "size")) {
        const double longer = MAX(texture->width, texture->height);
        def->size = vec2_scale((Vec2){texture->width / longer, texture->height / longer}, settings->size.x);
    }
    def->clearance = pole_radius(def->size);
    define_waves(&settings->waves, def);
    return true;
}

Ticks flag_settings_loop(const FlagSettings *settings, const Scene *scene) {
    if (!settings->loop.whole) {
        return settings->loop.length;
    }
    const Ticks usual = scene->last_end < 0 ? 5 * TICKS_PER_SECOND : scene->last_end + TICKS_PER_SECOND;
    return MAX(scene->duration ? scene->duration : usual, ticks_from_seconds(SHORTEST_LOOP));
}
