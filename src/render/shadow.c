#include "render/shadow.h"

#include "base/wide.h"

#include <string.h>

enum { MOST_BLUR = 16, LONGEST_SIDE = 4096 };

// How many deviations the mean is moved back for each share of the blur that is empty. At the rim of a slanted sheet
// the mean is of the sheet's nearer part alone, and the rim would lie in its own shadow.
static const float RIM_BIAS = 3.5F;

Quat shadow_orientation(const Light *light) {
    return quat_looking_from(light->toward);
}

Box shadow_light_bounds(const Light *light, Pose pose, Box local) {
    const Quat into = quat_inverse(shadow_orientation(light));
    return pose_apply_box((Pose){quat_rotate(into, pose.position), quat_multiply(into, pose.rotation), pose.scale},
                          local);
}

static double steps_beyond(double excess, double step) {
    return excess > 0 ? ceil(excess / step) * step : 0;
}

static Box grow_to_hold(Box stage, Box casters) {
    const double step = vec3_length(box_size(stage)) / 8;
    const Vec3 below = vec3_sub(stage.low, casters.low), above = vec3_sub(casters.high, stage.high);
    const double slack = step / 8; // Within the map's margin.
    return (Box){vec3_sub(stage.low, (Vec3){steps_beyond(below.x - slack, step), steps_beyond(below.y - slack, step),
                                            steps_beyond(below.z - slack, step)}),
                 vec3_add(stage.high, (Vec3){steps_beyond(above.x - slack, step), steps_beyond(above.y - slack, step),
                                             steps_beyond(above.z - slack, step)})};
}

ShadowLayout shadow_lay_out(const DrawList *list, const Placed *placed, Quality quality) {
    Box casters = box_empty();
    bool received = false;
    for (size_t i = 0; i < list->items.count; i++) {
        const DrawItem *const item = placed[i].item;
        received |= item->shadow_only || surface_is_lit(item, &item->front) || surface_is_lit(item, &item->back);
        if (placed[i].footprint.casts) {
            casters = box_union(casters, placed[i].footprint.lit);
        }
    }
    if (!list->light.shadows || !received || box_is_empty(casters) || !(vec3_length(box_size(casters)) > 0)) {
        return (ShadowLayout){0};
    }
    const bool staged = !box_is_empty(list->stage) && vec3_length(box_size(list->stage)) > 0;
    const Box held =
        staged ? grow_to_hold(shadow_light_bounds(&list->light, POSE_IDENTITY, list->stage), casters) : casters;
    const double diagonal = vec3_length(box_size(held)), margin = diagonal / 16;
    const Vec3 size = vec3_add(box_size(held), (Vec3){margin, margin, margin});
    const double side = quality == QUALITY_DRAFT ? 256 : quality == QUALITY_NORMAL ? 384 : 1024;
    const double texel = sqrt(size.x * size.y) / side;
    const double blur = MIN(1.5 + list->light.softness * side / 50, MOST_BLUR);
    const int border = 2 * (int)blur + 4;
    return (ShadowLayout){.orientation = shadow_orientation(&list->light),
                          .centre = box_centre(held),
                          .texel = texel,
                          .depth = size.z,
                          .blur = blur,
                          .width = MIN((int)(size.x / texel) + border, LONGEST_SIDE),
                          .height = MIN((int)(size.y / texel) + border, LONGEST_SIDE)};
}

double shadow_spread(const ShadowLayout *layout) {
    return (layout->blur + 5) * layout->texel;
}

Affine shadow_map_from(const ShadowLayout *layout, Pose pose, Vec3 scale, Vec3 shift) {
    const Affine lit = affine_between(pose, quat_rotate(layout->orientation, layout->centre), layout->orientation);
    return (Affine){{vec3_scale(lit.row[0], scale.x), vec3_scale(lit.row[1], scale.y), vec3_scale(lit.row[2], scale.z)},
                    vec3_add(vec3_mul(lit.shift, scale), shift)};
}

static void store_map(const ShadowLayout *layout, Pose pose, Vec3 scale, Vec3 shift, Vec4f rows[3]) {
    const Affine map = shadow_map_from(layout, pose, scale, shift);
    affine_store(&map, rows);
}

static bool draw_casters(Renderer *renderer, const ShadowLayout *layout, const Placed *placed, size_t count,
                         Error *error) {
    const Gl *const gl = &renderer->gl;
    const Vec3 scale = {2 / (layout->width * layout->texel), 2 / (layout->height * layout->texel), 1 / layout->depth};
    gl->Disable(GL_BLEND);
    gl_attribute(gl, ATTRIBUTE_NORMAL, 0, 0, 0, NULL);
    gl_attribute(gl, ATTRIBUTE_PAINT, 0, 0, 0, NULL);
    for (size_t i = 0; i < count; i++) {
        const DrawItem *const item = placed[i].item;
        const Surface *const surface = item->front.hidden ? &item->back : &item->front;
        if (!placed[i].footprint.casts || surface->color.a < 0.5) {
            continue;
        }
        const bool cut_out = item->mesh.uvs && surface->texture && !surface->texture->opaque;
        Uniforms uniforms = {.uv_map = {.x = 1}};
        store_map(layout, item->pose, scale, (Vec3){0, 0, 0.5}, uniforms.to_view);
        if (cut_out) {
            textures_bind(&renderer->textures, gl, UNIT_TEXTURE, surface->texture, false, surface->repeat);
        }
        if (!programs_use(&renderer->programs, gl, FEATURE(DEPTH_ONLY) | (cut_out ? FEATURE(TEXTURED) : 0), &uniforms,
                          error)) {
            return false;
        }
        gl_attribute(gl, ATTRIBUTE_POSITION, 3, GL_FLOAT, 0, item->mesh.positions);
        gl_attribute(gl, ATTRIBUTE_UV, 2, GL_FLOAT, 0, cut_out ? item->mesh.uvs : NULL);
        gl->DrawRangeElements(GL_TRIANGLES, 0, (GLuint)item->mesh.vertex_count - 1,
                              (GLsizei)(3 * item->mesh.triangle_count), GL_UNSIGNED_INT, item->mesh.triangles);
    }
    return true;
}

// Three runs of `count`: whether there is a caster, its depth from the map's middle, and the square of that.
WIDE_KERNEL(make_moments, (const float *restrict depths, size_t count, float *restrict moments),
            (depths, count, moments)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float behind = depths[i] > 0 ? 0.5F - depths[i] : 0;
        moments[i] = depths[i] > 0 ? 1.0F : 0.0F;
        moments[count + i] = behind;
        moments[2 * count + i] = behind * behind;
    }
}

INLINE uint32_t level_of(float value) {
    return (uint32_t)(int32_t)(MIN(value, 1.0F) * SHADOW_LEVELS + 0.5F);
}

// Red is the casters' mean depth, green its deviation, and blue the share of the blur that they cover.
WIDE_KERNEL(pack_moments, (const float *restrict moments, size_t count, uint32_t *restrict texels),
            (moments, count, texels)) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float cover = moments[i], weight = 1 / (cover + 1e-12F), mean = moments[count + i] * weight;
        const float deviation = sqrtf(MAX(moments[2 * count + i] * weight - mean * mean, 0));
        texels[i] = level_of(cover > 0 ? 0.5F + mean + RIM_BIAS * (1 - cover) * deviation : 1) |
                    level_of(deviation) << 10 | level_of(cover) << 20;
    }
}

typedef struct Blur {
    int radius;
    float weight[MOST_BLUR + 1];
} Blur;

static Blur make_blur(double width) {
    Blur blur = {.radius = (int)ceil(width) - 1};
    double total = -1;
    for (int i = 0; i <= blur.radius; i++) {
        total += 2 * maths_smoothstep(1 - i / width);
    }
    for (int i = 0; i <= blur.radius; i++) {
        blur.weight[i] = (float)(maths_smoothstep(1 - i / width) / total);
    }
    return blur;
}

// Reads `radius` strides before and after the `count` values.
WIDE_KERNEL(blur_run,
            (const Blur *blur, const float *restrict from, ptrdiff_t stride, ptrdiff_t count, float *restrict to),
            (blur, from, stride, count, to)) {
#pragma omp simd
    for (ptrdiff_t i = 0; i < count; i++) {
        to[i] = blur->weight[0] * from[i];
    }
    for (int tap = 1; tap <= blur->radius; tap++) {
        const float weight = blur->weight[tap];
#pragma omp simd
        for (ptrdiff_t i = 0; i < count; i++) {
            to[i] += weight * (from[i - tap * stride] + from[i + tap * stride]);
        }
    }
}

// No caster is within the blur's radius of the border, so rows and their three runs do not spill into each other.
static void blur_texels(const ShadowLayout *layout, const float *depths, Arena *scratch, uint32_t *texels) {
    const Blur blur = make_blur(layout->blur);
    const size_t width = (size_t)layout->width, height = (size_t)layout->height, edge = (size_t)blur.radius;
    const size_t row = 3 * width;
    float *const moments = ARENA_NEW(scratch, float, row + 2 * edge) + edge;
    float *const across = ARENA_RAW(scratch, float, row *(height + 2 * edge)) + row * edge;
    memset(across - row * edge, 0, row * edge * sizeof *across);
    memset(across + row * height, 0, row * edge * sizeof *across);
    for (size_t y = 0; y < height; y++) {
        make_moments(depths + y * width, width, moments);
        blur_run(&blur, moments, 1, (ptrdiff_t)row, across + y * row);
    }
    for (size_t y = 0; y < height; y++) {
        blur_run(&blur, across + y * row, (ptrdiff_t)row, (ptrdiff_t)row, moments);
        pack_moments(moments, width, texels + y * width);
    }
}

bool shadow_draw(ShadowMap *map, Renderer *renderer, const ShadowLayout *layout, const Placed *placed, size_t count,
                 Arena *scratch, Error *error) {
    const Gl *const gl = &renderer->gl;
    const Rect whole = {0, 0, layout->width, layout->height};
    const bool resized = map->target.width != layout->width || map->target.height != layout->height;
    if (!target_prepare(&map->target, gl, layout->width, layout->height, TARGET_DEPTH_ONLY, error)) {
        return false;
    }
    target_begin(&map->target, gl, whole);
    if (!draw_casters(renderer, layout, placed, count, error)) {
        return false;
    }
    float *const depths = ARENA_RAW(scratch, float, rect_area(whole));
    target_read(&map->target, gl, whole, NULL, depths);
    ARRAY_RESIZE(map->texels, rect_area(whole));
    blur_texels(layout, depths, scratch, map->texels.items);
    if (!map->texture) {
        gl->GenTextures(1, &map->texture);
    }
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    gl->BindTexture(GL_TEXTURE_2D, map->texture);
    if (resized) {
        texture_set_sampling(gl, false, false);
        gl->TexImage2D(GL_TEXTURE_2D, 0, GL_RGB10_A2, layout->width, layout->height, 0, GL_RGBA,
                       GL_UNSIGNED_INT_2_10_10_10_REV, NULL);
    }
    gl->TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, layout->width, layout->height, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV,
                      map->texels.items);
    return true;
}

void shadow_bind(const ShadowMap *map, const Gl *gl, const ShadowLayout *layout, const Camera *camera,
                 Uniforms *uniforms) {
    const Vec3 scale = {1 / (layout->width * layout->texel), 1 / (layout->height * layout->texel), -1 / layout->depth};
    store_map(layout, (Pose){camera->position, camera->rotation, {1, 1, 1}}, scale, (Vec3){0.5, 0.5, 0.5},
              uniforms->view_to_shadow);
    uniforms->up.w = (float)layout->texel;
    uniforms->lens.w = (float)MAX(0.7 * layout->texel / layout->depth, 1.5 / SHADOW_LEVELS);
    gl->ActiveTexture(GL_TEXTURE0 + UNIT_SHADOW);
    gl->BindTexture(GL_TEXTURE_2D, map->texture);
}

void shadow_free(ShadowMap *map, const Gl *gl) {
    target_free(&map->target, gl);
    gl->DeleteTextures(1, &map->texture);
    free(map->texels.items);
}
