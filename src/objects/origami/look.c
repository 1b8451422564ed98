#include "objects/origami/look.h"

#include "assets/pattern.h"
#include "objects/origami/contact.h"
#include "objects/origami/skin.h"

// As fractions of the sheet's longer side, of the model's size (twice), and of the frame's height.
static const double USUAL_THICKNESS = 3e-4, THICKEST_STACK = 0.1, CONTACT = 0.02, BORDER = 0.0036;

static bool load_side(const Material *material, const char *usual, Vec2 size, const Stage *stage,
                      MaterialImages *images, Error *error) {
    if (!material->texture.text && !json_get(material->source, "color")) {
        images->texture.original = pattern_create(usual, size);
    }
    return material_load(material, size, stage, images, error);
}

bool look_load(Look *look, const OrigamiSettings *settings, Vec2 size, const Stage *stage, Error *error) {
    look->fade = contact_create_fade();
    return load_side(&settings->front, "washi", size, stage, &look->front, error) &&
           load_side(&settings->back, "yuzen", size, stage, &look->back, error);
}

void look_free(Look *look) {
    material_free(&look->front);
    material_free(&look->back);
    image_release(look->fade);
}

static Box posture_bounds(const Posture *posture) {
    Box bounds = box_empty();
    for (size_t i = 0; i < posture->paper->vertices.count; i++) {
        bounds = box_add(bounds, posture->places[i]);
    }
    return bounds;
}

// Thick enough for the depth buffer to tell layers apart at this distance, and thin enough for a deep pile to keep its
// shape.
static double layer_thickness(const OrigamiSettings *settings, const Posture *posture, double model_size,
                              double pixel) {
    double deepest = 1;
    for (size_t i = 0; i < posture->paper->faces.count; i++) {
        deepest = fmax(deepest, fabs(posture->offsets[i]));
    }
    const double wanted = settings->thickness > 0 ? settings->thickness : USUAL_THICKNESS * paper_span(posture->paper);
    return fmin(fmax(wanted, pixel / 8), THICKEST_STACK * model_size / deepest);
}

static bool is_opaque(const Surface *surface) {
    return surface->color.a >= 1 && (!surface->texture || surface->texture->opaque);
}

// Paper that is thicker than a pixel has a surface for each side.
static void add_skin(DrawItem item, const Sight *sight, SkinStyle style, DrawList *list) {
    const int shells = style.thickness > style.pixel;
    for (style.shell = shells; style.shell >= -shells; style.shell -= 2) {
        item.mesh = skin_build(&list->arena, sight, &style);
        item.front.hidden = style.shell < 0;
        item.back.hidden = style.shell > 0;
        draw_list_add(list, &item);
    }
}

void look_draw(Look *look, const OrigamiSettings *settings, const Posture *posture, Pose pose, const Moment *moment,
               DrawList *list) {
    const Box bounds = posture_bounds(posture);
    const double size = vec3_length(box_size(bounds));
    const double pixel =
        1 / moment_pixels(moment, pose_apply(pose, box_centre(bounds)), fmax(pose.scale.x, pose.scale.y));
    const SkinStyle style = {.thickness = layer_thickness(settings, posture, size, pixel),
                             .border = BORDER * moment->height * pixel,
                             .darkness = settings->edges,
                             .pixel = pixel};
    const Vec2 pixels = vec2_scale(posture->paper->size, 1 / pixel);
    DrawItem item = {.pose = pose,
                     .front = material_surface(&settings->front, &look->front, pixels),
                     .back = material_surface(&settings->back, &look->back, pixels),
                     .intricate = true};
    item.back.mirror_u = true;
    const bool opaque = is_opaque(&item.front) && is_opaque(&item.back), thick = style.thickness > pixel;
    const Vec3 eye = pose_undo(pose, moment->camera.position);
    // Sight takes layers to have no thickness, so it cannot tell which of a thick one's surfaces show.
    const Sight drawn = sight_find(&list->arena, posture, eye, style.thickness, opaque && !thick);
    add_skin(item, &drawn, style, list);
    if (opaque && list->light.shadows && settings->edges > 0 && !item.front.unlit && !item.back.unlit) {
        const Sight seen = thick ? sight_find(&list->arena, posture, eye, style.thickness, true) : drawn;
        const ContactStyle contact = {.thickness = style.thickness,

                                      .width = CONTACT * size,
                                      .darkness = MIN(settings->edges, 0.99),
                                      .light = quat_rotate(quat_inverse(pose.rotation), list->light.toward)};
        contact_draw(&seen, &contact, look->fade, pose, list);
    }
}
