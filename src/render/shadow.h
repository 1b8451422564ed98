// Soft shadows from a variance shadow map (Donnelly and Lauritzen, 2006): the casters' depths and squared depths are
// blurred once, so that a pixel needs one bilinear read. Comparing many depths per pixel is far slower on llvmpipe.
// Texels with no caster are kept out of the moments, where they would let light leak in steps round every outline.
#pragma once

#include "render/context.h"
#include "render/placed.h"
#include "render/target.h"

// How the map lies in the light's space. It has no padding, so that it can be hashed.
typedef struct ShadowLayout {
    Quat orientation;
    Vec3 centre;
    double texel, depth; // In metres; `depth` is the map's range.
    double blur;         // In texels.
    int width, height;   // 0 when the picture has no shadows.
} ShadowLayout;

enum { SHADOW_LEVELS = 1023 };

// Empty when zeroed.
typedef struct ShadowMap {
    Target target;
    GLuint texture;
    ARRAY(uint32_t) texels; // Its rows. The lowest ten bits are the casters' mean depth, or the farthest with none.
} ShadowMap;

// The light's space has its origin at the world's, and +Z toward the light.
Quat shadow_orientation(const Light *light);
Box shadow_light_bounds(const Light *light, Pose pose, Box local);

// Covers the stage, and grows in coarse steps round casters that leave it, so that texels stay put between pictures.
ShadowLayout shadow_lay_out(const DrawList *list, const Placed *placed, Quality quality);

// From a pose's own space to the light's space about the map's centre, then scaled and shifted.
Affine shadow_map_from(const ShadowLayout *layout, Pose pose, Vec3 scale, Vec3 shift);

// How far a caster's influence spreads sideways, in metres.
double shadow_spread(const ShadowLayout *layout);

bool shadow_draw(ShadowMap *map, Renderer *renderer, const ShadowLayout *layout, const Placed *placed, size_t count,
                 Arena *scratch, Error *error);

// Binds the map, and fills the uniforms that lead to it.
void shadow_bind(const ShadowMap *map, const Gl *gl, const ShadowLayout *layout, const Camera *camera,
                 Uniforms *uniforms);

void shadow_free(ShadowMap *map, const Gl *gl);
