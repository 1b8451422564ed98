#include "render/surfaces.h"

// A sheet with this many triangles carries a highlight well enough on its vertices.
enum { FINE_SHEET_TRIANGLES = 2000 };

static Vec4f vec4(Vec3 xyz, double w) {
    return (Vec4f){(float)xyz.x, (float)xyz.y, (float)xyz.z, (float)w};
}

Uniforms surfaces_uniforms(const View *view, const Light *light) {
    const Quat into = quat_inverse(view->camera.rotation);
    return (Uniforms){
        .lens = vec4((Vec3){2 * view->focal / view->width, -2 * view->focal / view->height, VIEW_NEAR}, 0),
        .light = vec4(quat_rotate(into, light->toward), light->ambient),
        .up = vec4(quat_rotate(into, (Vec3){0, 1, 0}), 0),
        .tint = vec4((Vec3){light->color.r, light->color.g, light->color.b}, light->intensity),
    };
}

static bool is_white(Vec4f color) {
    return color.x == 1 && color.y == 1 && color.z == 1;
}

static unsigned lighting_features(const Pass *pass, const DrawItem *item, const Surface *surface) {
    if (!surface_is_lit(item, surface)) {
        return 0;
    }
    const bool mapped = surface->normal_map && item->mesh.uvs;
    const bool fine_sheet = item->fine || (item->mesh.triangle_count >= FINE_SHEET_TRIANGLES && !item->back.hidden);
    const bool per_pixel = mapped || pass->quality == QUALITY_BEST ||
                           (pass->quality == QUALITY_NORMAL && surface->specular > 0 && !fine_sheet);
    return FEATURE(LIT) | (pass->features & FEATURE(SHADOWED)) | (per_pixel ? FEATURE(PER_PIXEL) : 0) |
           (mapped ? FEATURE(NORMAL_MAPPED) : 0) | (surface->specular > 0 ? FEATURE(GLOSSY) : 0) |
           (surface->sheen > 0 ? FEATURE(SHEEN) : 0) | (is_white(pass->uniforms.tint) ? 0 : FEATURE(TINTED));
}

static unsigned features_of(const Pass *pass, const DrawItem *item, const Surface *surface, Taps taps) {
    if (item->shadow_only) {
        return FEATURE(SHADOW_ONLY) | FEATURE(SHADOWED) | FEATURE(BLENDED);
    }
    return (pass->features & ~FEATURE(SHADOWED)) | lighting_features(pass, item, surface) |
           (surface->texture && item->mesh.uvs ? FEATURE(TEXTURED) : 0) | (item->mesh.paint ? FEATURE(PAINTED) : 0) |
           (surface_blends(surface) ? FEATURE(BLENDED) : 0) | (taps == TAPS_TWO ? FEATURE(TWO_TAPS) : 0) |
           (taps == TAPS_MANY ? FEATURE(MANY_TAPS) : 0);
}

static void bind_image(const Pass *pass, GLuint unit, Image *image, const Surface *surface, Taps taps, float *width,
                       float *height) {
    textures_bind(&pass->renderer->textures, &pass->renderer->gl, unit, image, taps == TAPS_MANY, surface->repeat);
    *width = (float)image->width;
    *height = (float)image->height;
}

static bool draw_batch(const Pass *pass, const DrawItem *item, const Batch *batch, Uniforms *uniforms, Error *error) {
    const Gl *const gl = &pass->renderer->gl;
    const Surface *const surface = batch->back && !item->shadow_only ? &item->back : &item->front;
    const Color color = surface->color;
    uniforms->color = vec4(vec3_scale((Vec3){color.r, color.g, color.b}, color.a), color.a);
    unsigned features = features_of(pass, item, surface, batch->taps) & ~(batch->exposed ? FEATURE(SHADOWED) : 0);
    features |= features & FEATURE(TEXTURED) && is_white(uniforms->color) ? 0 : FEATURE(COLORED);
    uniforms->finish = vec4((Vec3){surface->specular, surface->sheen, batch->back ? -1 : 1}, 0);
    uniforms->light.w = (float)maths_lerp(pass->uniforms.light.w, 1, surface->scatter);
    uniforms->uv_map = surface->mirror_u ? (Vec4f){-1, 1, 0, 0} : (Vec4f){1, 0, 0, 0};
    Vec4f *const sizes = &uniforms->image_size;
    if (features & FEATURE(TEXTURED)) {
        bind_image(pass, UNIT_TEXTURE, surface->texture, surface, batch->taps, &sizes->x, &sizes->y);
    }
    if (features & FEATURE(NORMAL_MAPPED)) {
        bind_image(pass, UNIT_NORMAL_MAP, surface->normal_map, surface, batch->taps, &sizes->z, &sizes->w);
    }
    if (!programs_use(&pass->renderer->programs, gl, features, uniforms, error)) {
        return false;
    }
    (features & FEATURE(BLENDED) ? gl->Enable : gl->Disable)(GL_BLEND);
    // A cut-out is solid where it shows, and hides what is behind it; a veil does not.
    gl->DepthMask((color.a == 1 || item->skin) && !item->shadow_only);
    gl->DrawRangeElements(GL_TRIANGLES, 0, (GLuint)item->mesh.vertex_count - 1, (GLsizei)(3 * batch->count),
                          GL_UNSIGNED_INT, batch->triangles);
    return true;
}

static bool draw_batches(const Pass *pass, const DrawItem *item, const Batches *batches, Uniforms *uniforms,
                         Error *error) {
    for (size_t i = 0; i < batches->count; i++) {
        if (!draw_batch(pass, item, &batches->items[i], uniforms, error)) {
            return false;
        }
    }
    return true;
}

bool surfaces_draw(const Pass *pass, const Placed *placed, const Batches *batches, Error *error) {
    const Gl *const gl = &pass->renderer->gl;
    const DrawItem *const item = placed->item;
    if (item->shadow_only && !(pass->features & FEATURE(SHADOWED))) {
        return true;
    }
    Uniforms uniforms = pass->uniforms;
    uniforms.lens.z *= (float)(1 - item->sink / pass->focal);
    affine_store(&placed->to_view, uniforms.to_view);
    const Vec3 squared = vec3_mul(item->pose.scale, item->pose.scale);
    for (int i = 0; i < 3; i++) {
        uniforms.normal_to_view[i] = vec4(vec3_div(placed->to_view.row[i], squared), 0);
    }
    gl_attribute(gl, ATTRIBUTE_POSITION, 3, GL_FLOAT, 0, item->mesh.positions);
    gl_attribute(gl, ATTRIBUTE_NORMAL, 3, GL_FLOAT, 0, item->mesh.normals);
    gl_attribute(gl, ATTRIBUTE_UV, 2, GL_FLOAT, 0, item->mesh.uvs);
    gl_attribute(gl, ATTRIBUTE_PAINT, 4, GL_UNSIGNED_BYTE, 0, item->mesh.paint);
    if (!item->skin || !item_blends(item)) {
        return draw_batches(pass, item, batches, &uniforms, error);
    }
    // A first round finds the nearest layer, and a second colours it.
    gl->ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    bool drawn = draw_batches(pass, item, batches, &uniforms, error);
    gl->ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    gl->DepthFunc(GL_EQUAL);
    drawn = drawn && draw_batches(pass, item, batches, &uniforms, error);
    gl->DepthFunc(GL_GREATER);
    return drawn;
}
