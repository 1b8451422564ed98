#include "objects/material.h"

#include "assets/ensign.h"
#include "assets/pattern.h"
#include "assets/relief.h"
#include "assets/text.h"
#include "base/suggest.h"
#include "draw/frame.h"

#include <string.h>
#include <unistd.h>

static const Field MATERIAL_FIELDS[] = {
    {FIELD(Material, color, FIELD_COLOR), .initial = "\"white\"", .animated = true,
     .help = "Its colour. Given with a texture, it tints the texture."},
    {FIELD(Material, texture, FIELD_PATH), .help = "An image file or a built-in design. Its alpha counts."},
    {FIELD(Material, backing, FIELD_COLOR),
     .help = "A colour behind the texture, which shows where that is clear. By default there is none."},
    {FIELD(Material, normal_map, FIELD_PATH),
     .help = "An image of tangent-space normals with green toward its top, or \"weave\" or \"creases\"."},
    {FIELD(Material, text, FIELD_TEXT), .help = "Words in its middle, over its colour or texture, as large as fits."},
    {FIELD(Material, text_color, FIELD_COLOR),
     .help = "The words' colour. By default, white or near black, whichever stands out."},
    {FIELD(Material, font, FIELD_PATH), .help = "A font file for the words. By default, DejaVu Sans Bold."},
    {FIELD(Material, specular, FIELD_NUMBER), .initial = "0.15", .min = 0, .max = 1, .animated = true,
     .help = "How strong its highlights are."},
    {FIELD(Material, sheen, FIELD_NUMBER), .initial = "0", .min = 0, .max = 1, .animated = true,
     .help = "How much it brightens toward its outline, as velvet does."},
    {FIELD(Material, unlit, FIELD_BOOL), .initial = "false", .help = "Shows its colours exactly, with no shading."},
    {0},
};

const FieldTable MATERIAL_TABLE = {.size = sizeof(Material), .fields = MATERIAL_FIELDS};

// A family of generated pictures. Lists of them end with a zeroed one.
typedef struct BuiltIns {
    const char *const *names;
    Image *(*create)(const char *name, Vec2 size);
} BuiltIns;

static const BuiltIns TEXTURES[] = {{PATTERN_NAMES, pattern_create}, {ENSIGN_NAMES, ensign_create}, {0}};
static const BuiltIns NORMAL_MAPS[] = {{RELIEF_NAMES, relief_create}, {0}};

static bool load_picture(Path path, const BuiltIns *families, Vec2 size, const Stage *stage, Picture *picture,
                         Error *error) {
    if (!path.text) {
        return true;
    }
    Suggestion suggestion = {.word = path.text};
    for (const BuiltIns *family = families; family->names; family++) {
        picture->original = family->create(path.text, size);
        if (picture->original) {
            return true;
        }
        suggestion_offer_all(&suggestion, family->names);
    }
    inputs_add(stage->inputs, path.resolved);
    if (!strpbrk(path.text, "./") && access(path.resolved, F_OK) != 0) {
        return json_fail(path.source, error, "\"%.200s\" is neither a file nor a built-in name%s", path.text,
                         suggestion_text(&suggestion));
    }
    picture->original = picture_load(path.resolved, error);
    return picture->original || json_blame(path.source, error);
}

Color material_standing_out(Color color) {
    return 0.3 * color.r + 0.59 * color.g + 0.11 * color.b > 0.6 ? COLOR_HEX(0x1b2233) : COLOR_WHITE;
}

static void add_backing(Color color, Picture *texture) {
    const Image *const top = texture->original;
    const size_t count = (size_t)top->width * (size_t)top->height;
    const Rgba backing = color_premultiplied(color);
    Image *const backed = image_create(top->width, top->height);
    for (size_t i = 0; i < count; i++) {
        backed->pixels[i] = backing;
    }
    pixels_over(backed->pixels, top->pixels, backed->pixels, count);
    backed->opaque = top->opaque || backing.a == 255;
    picture_free(texture);
    texture->original = backed;
}

// Replaces the texture, if there is one, with a copy that bears the words.
static bool add_text(const Material *material, Vec2 size, const Stage *stage, Picture *texture, Error *error) {
    Image *const ground = texture->original ? picture_enlarged(texture->original) : picture_blank(size);
    const Color paper = texture->original ? (Color){0} : material->color;
    const TextStyle style = {
        .font = material->font.resolved,
        .size = 0.45 * MIN(ground->width, ground->height),
        .color = json_get(material->source, "text_color") ? material->text_color : material_standing_out(paper),
        .bold = !material->font.text,
        .align = TEXT_CENTER,
    };
    if (style.font) {
        inputs_add(stage->inputs, style.font);
    }
    Image *const card = text_card(ground->width, ground->height, paper, material->text, &style, error);
    if (card) {
        pixels_over(card->pixels, card->pixels, ground->pixels, (size_t)card->width * (size_t)card->height);
        card->opaque = card->opaque || ground->opaque;
    }
    image_release(ground);
    picture_free(texture);
    texture->original = card;
    return card || json_blame(json_nearest(material->source, "text"), error);
}

bool material_load(const Material *material, Vec2 size, const Stage *stage, MaterialImages *images, Error *error) {
    images->tinted = material->texture.text && json_get(material->source, "color");
    images->first_color = material->color;
    if (!load_picture(material->texture, TEXTURES, size, stage, &images->texture, error)) {
        return false;
    }
    if (images->texture.original && material->backing.a > 0) {
        add_backing(material->backing, &images->texture);
    }
    return load_picture(material->normal_map, NORMAL_MAPS, size, stage, &images->normal_map, error) &&
           (!material->text || add_text(material, size, stage, &images->texture, error));
}

void material_free(MaterialImages *images) {
    picture_free(&images->texture);
    picture_free(&images->normal_map);
}

static bool same_color(Color a, Color b) {
    return a.r == b.r && a.g == b.g && a.b == b.b && a.a == b.a;
}

Surface material_surface(const Material *material, MaterialImages *images, Vec2 pixels) {
    const bool chosen = images->tinted || !same_color(material->color, images->first_color);
    return (Surface){
        .color = images->texture.original && !chosen ? COLOR_WHITE : material->color,
        .texture = picture_fitted(&images->texture, pixels.x, pixels.y),
        .normal_map = picture_fitted(&images->normal_map, pixels.x, pixels.y),
        .specular = material->specular,
        .sheen = material->sheen,
        .unlit = material->unlit,
    };
}
