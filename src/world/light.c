#include "world/light.h"

typedef struct LightSettings {
    const Json *source;
    Vec3 direction;
    Color color;
    double intensity, ambient, softness;
    bool shadows;
} LightSettings;

static const Field LIGHT_FIELDS[] = {
    {FIELD(LightSettings, direction, FIELD_VEC3), .initial = "[0.4, -0.55, -0.73]", .animated = true,
     .help = "The way that the light travels: [0, -1, 0] shines straight down."},
    {FIELD(LightSettings, color, FIELD_COLOR), .initial = "\"white\"", .animated = true,
     .help = "Tints everything that is lit."},
    {FIELD(LightSettings, intensity, FIELD_NUMBER), .initial = "1", .min = 0, .max = 10, .animated = true,
     .help = "At 1, a surface that faces +Z shows about its own colour."},
    {FIELD(LightSettings, ambient, FIELD_NUMBER), .initial = "0.34", .min = 0, .max = 1, .animated = true,
     .help = "The share of the light that reaches a shadow."},
    {FIELD(LightSettings, shadows, FIELD_BOOL), .initial = "true", .animated = true,
     .help = "Whether objects cast shadows."},
    {FIELD(LightSettings, softness, FIELD_NUMBER), .initial = "0.4", .min = 0, .max = 1, .animated = true,
     .help = "How blurred the shadows are."},
    {0},
};

static const FieldTable LIGHT_TABLE = {.size = sizeof(LightSettings), .fields = LIGHT_FIELDS};

const ObjectType LIGHT_TYPE = {
    .name = "light", .help = "A distant light, with a soft fill from the surroundings.", .fields = &LIGHT_TABLE};

static bool check_direction(const LightSettings *settings, const Json *source, Error *error) {
    const Json *const given = json_get(source, "direction");
    return !given || vec3_length(settings->direction) > 0 || json_fail(given, error, "a direction cannot be zero");
}

bool light_check(const ObjectDef *def, Error *error) {
    bool valid = check_direction(def->settings, def->source, error);
    for (size_t i = 0; valid && i < def->actions.count; i++) {
        valid = check_direction(def->actions.items[i].fields, def->actions.items[i].source, error);
    }
    return valid;
}

Light light_at(const ObjectDef *def, Ticks time) {
    LightSettings settings;
    scene_settings_at(def, time, &settings);
    // A tween between opposite directions passes through zero.
    const Vec3 direction = vec3_length(settings.direction) > 0 ? settings.direction : (Vec3){0, -1, 0};
    return (Light){.toward = vec3_scale(vec3_unit(direction), -1),
                   .color = settings.color,
                   .intensity = settings.intensity,
                   .ambient = settings.ambient,
                   .softness = settings.softness,
                   .shadows = settings.shadows};
}
