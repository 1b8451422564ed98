#include "objects/material.h"

static const Field MATERIAL_FIELDS[] = {
    {FIELD(Material, color, FIELD_COLOR), .initial = "\"white\"", .animated = true,
     .help = "Its colour. Given with a texture, it tints the texture."},
    {FIELD(Material, texture, FIELD_PATH), .help = "An image file or a built-in pattern. Its alpha counts."},
    {FIELD(Material, normal_map, FIELD_PATH), .help = "An image of tangent-space normals, with green toward its top."},
    {FIELD(Material, specular, FIELD_NUMBER), .initial = "0.15", .min = 0, .max = 1, .animated = true,
     .help = "How strong its highlights are."},
    {FIELD(Material, sheen, FIELD_NUMBER), .initial = "0", .min = 0, .max = 1, .animated = true,
     .help = "How much it brightens toward its outline, as velvet does."},
    {FIELD(Material, unlit, FIELD_BOOL), .initial = "false", .help = "Shows its colours exactly, with no shading."},
    {0},
};

const FieldTable MATERIAL_TABLE = {.size = sizeof(Material), .fields = MATERIAL_FIELDS};

static bool load_picture(Path path, Vec2 size, const Stage *stage, Picture *picture, Error *error) {
    (void)size;
    if (!path.text) {
        return true;
    }
    inputs_add(stage->inputs, path.resolved);
    picture->original = picture_load(path.resolved, error);
    return picture->original || json_blame(path.source, error);
}

bool material_load(const Material *material, Vec2 size, const Stage *stage, MaterialImages *images, Error *error) {
    images->tinted = json_get(material->source, "color") != NULL;
    images->kind_color = material->color;
    return load_picture(material->texture, size, stage, &images->texture, error) &&
           load_picture(material->normal_map, size, stage, &images->normal_map, error);
}

void material_free(MaterialImages *images) {
    picture_free(&images->texture);
    picture_free(&images->normal_map);
}

static bool same_color(Color a, Color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

Surface material_surface(const Material *material, MaterialImages *images, Vec2 pixels) {
    const bool chosen = images->tinted || !same_color(material->color, images->kind_color);
    return (Surface){
        .color = images->texture.original && !chosen ? COLOR_WHITE : material->color,
        .texture = picture_fitted(&images->texture, pixels.x, pixels.y),
        .normal_map = picture_fitted(&images->normal_map, pixels.x, pixels.y),
        .specular = material->specular,
        .sheen = material->sheen,
        .unlit = material->unlit,
    };
}
