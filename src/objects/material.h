// A `material` as the user writes it, and the Surface that it becomes.
#pragma once

#include "assets/picture.h"
#include "objects/object.h"

typedef struct Material {
    const Json *source;
    Color color;
    Path texture, normal_map;
    Color backing;
    const char *text;
    Color text_color;
    Path font;
    double specular, sheen;
    bool unlit;
} Material;

// A kind declares {FIELD(Settings, material, FIELD_TABLE), .table = &MATERIAL_TABLE, .initial = its own defaults}.
extern const FieldTable MATERIAL_TABLE;

// A material's loaded images. Empty when zeroed. A kind may put an image of its own in an empty `texture.original`.
typedef struct MaterialImages {
    Picture texture, normal_map;
    bool tinted;       // The user gave a colour and a texture.
    Color first_color; // Otherwise this colour, a kind's default or the ground of a text, is not to tint the texture.
} MaterialImages;

// `texture` is an image file or a built-in pattern's name. `size` is the metres that it covers, for its shape.
bool material_load(const Material *material, Vec2 size, const Stage *stage, MaterialImages *images, Error *error);
void material_free(MaterialImages *images);

// White or near black, whichever shows against this colour.
Color material_standing_out(Color color);

// `pixels` is how large the whole texture appears when seen squarely (see moment_pixels), or zero when that is not
// known. A texture shows its own colours unless the user gave a `color` too.
Surface material_surface(const Material *material, MaterialImages *images, Vec2 pixels);
