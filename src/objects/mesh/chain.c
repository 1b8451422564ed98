#include "objects/mesh/chain.h"

#include "base/interrupt.h"
#include "base/suggest.h"

static bool unknown_shape(const Path *path, Error *error) {
    if (strpbrk(path->text, "./")) {
        return error_input(error, "\"%s\" is not named like a mesh file; use " SHAPE_FORMATS, path->text);
    }
    return error_input(error, "unknown shape \"%s\"%s", path->text, SUGGEST(path->text, SHAPE_NAMES));
}

static bool read_file(const Link *link, const MeshSettings *settings, Inputs *inputs, Shape *shape, Error *error) {
    const bool overruled = json_get(settings->material.source, "color") || settings->material.texture.text;
    if (!shape_load(link->shape->resolved, !overruled && !link->color, inputs, shape, error)) {
        return false;
    }
    const bool z_up =
        settings->up == UP_Z || (settings->up == UP_AUTO && file_has_extension(link->shape->text, ".stl"));
    for (size_t i = 0; i < shape->positions.count && z_up; i++) {
        const Vec3 at = shape->positions.items[i];
        shape->positions.items[i] = (Vec3){at.x, at.z, -at.y};
    }
    return true;
}

static bool read_shape(const Link *link, const MeshSettings *settings, Inputs *inputs, Shape *shape, Error *error) {
    if (shape_is_file(link->shape->text)) {
        return read_file(link, settings, inputs, shape, error);
    }
    if (!shape_generate(link->shape->text, shape)) {
        return unknown_shape(link->shape, error);
    }
    for (size_t i = 0; i < shape->positions.count && link_is(link, "plane"); i++) {
        shape->positions.items[i] = vec3_mul(shape->positions.items[i], (Vec3){settings->size.x, settings->size.y, 1});
    }
    return true;
}

static bool load_solid(Link *link, const MeshSettings *settings, Inputs *inputs, Error *error) {
    const SolidOptions options = {
        .fit = settings->fit && shape_is_file(link->shape->text),
        .textured = link_is(link, "plane") || settings->material.texture.text || settings->material.normal_map.text,
        .crease = maths_radians(settings->crease),
    };
    Shape shape = {0};
    const bool read = read_shape(link, settings, inputs, &shape, error);
    link->solid = read ? solid_create(&shape, options) : NULL;
    shape_free(&shape);
    if (!link->solid) {
        return read &&
               error_input(error, "cannot use \"%s\": it has no triangles with any area", link->shape->resolved);
    }
    const Box bounds = link->solid->bounds;
    return MAX(vec3_length(bounds.low), vec3_length(bounds.high)) <= FIELD_LARGEST ||
           error_input(error, "\"%s\" reaches more than %.0f m from its origin; let \"fit\" be true",
                       link->shape->resolved, FIELD_LARGEST);
}

static bool load_link(Chain *chain, Link *link, const MeshSettings *settings, Inputs *inputs, Error *error) {
    for (const Link *earlier = chain->links.items; earlier < link; earlier++) {
        if (link_is(earlier, link->shape->text) && !earlier->color == !link->color) {
            link->solid = earlier->solid;
            link->summand = earlier->summand;
            link->borrowed = true;
            return true;
        }
    }
    if (!load_solid(link, settings, inputs, error)) {
        return json_blame(link->shape->source ? link->shape->source : settings->placement.source, error);
    }
    if (chain->links.count > 1) {
        link->summand = summand_create(&chain->arena, &link->solid->polyhedron);
    }
    return interrupt_check(error);
}

static bool check_size(const Link *from, const Link *to, Error *error) {
    const double predicted = minkowski_predict(&from->summand, &to->summand);
    if (predicted <= CHAIN_MOST_TRIANGLES || to->action->length == 0) {
        return true;
    }
    return json_fail(
        to->shape->source, error,
        "morphing \"%s\" (%zu triangles) into \"%s\" (%zu triangles) would make about %.0f triangles, and "
        "the limit is %d; simplify or smooth either mesh, or go by way of a plain shape such as \"sphere\"",
        from->shape->text, from->solid->polyhedron.face_count, to->shape->text, to->solid->polyhedron.face_count,
        predicted, CHAIN_MOST_TRIANGLES);
}

bool chain_load(Chain *chain, const ObjectDef *def, Inputs *inputs, Error *error) {
    const MeshSettings *const settings = def->settings;
    chain->coloring = settings->coloring;
    ARRAY_PUSH(chain->links, (Link){.shape = &settings->shape});
    for (size_t i = 0; i < def->actions.count; i++) {
        const Action *const action = &def->actions.items[i];
        if (action->verb == &VERB_MORPH) {
            const MorphFields *const fields = action->fields;
            const Color *const color = json_get(action->source, "color") ? &fields->color : NULL;
            ARRAY_PUSH(chain->links, (Link){.shape = &fields->shape, .color = color, .action = action});
        }
    }
    for (Link *link = chain->links.items; link < chain->links.items + chain->links.count; link++) {
        if (!load_link(chain, link, settings, inputs, error) || (link->action && !check_size(link - 1, link, error))) {
            return false;
        }
    }
    return true;
}

void chain_free(Chain *chain) {
    for (size_t i = 0; i < chain->links.count; i++) {
        Link *const link = &chain->links.items[i];
        solid_destroy(link->borrowed ? NULL : link->solid);
        minkowski_free(&link->sum);
        blend_free(&link->blend);
    }
    free(chain->links.items);
    arena_free(&chain->arena);
}

Link *chain_link_at(const Chain *chain, Ticks time) {
    Link *link = &chain->links.items[chain->links.count - 1];
    while (link->action && link->action->start > time) {
        link--;
    }
    return link;
}

Phase chain_phase(const Chain *chain, Ticks time) {
    Link *const link = chain_link_at(chain, time);
    const double t = link->action ? action_progress(link->action, time) : 1;
    return (Phase){t < 1 ? link - 1 : link, t > 0 ? link : link - 1, t};
}

const Minkowski *chain_sum(Phase phase, Error *error) {
    Link *const link = phase.to;
    link->wanted = true;
    // The prediction has been held to the limit. This is for a pair that belies it.
    const size_t limit = 2 * (size_t)CHAIN_MOST_TRIANGLES;
    if (link->sum.triangle_count == 0 &&
        !minkowski_pair(&phase.from->summand, &link->summand, limit, &link->sum, error)) {
        minkowski_free(&link->sum);
        json_locate(link->shape->source, error);
        return NULL;
    }
    return &link->sum;
}

const Blend *chain_blend(const Chain *chain, Phase phase, Error *error) {
    const Minkowski *const sum = chain_sum(phase, error);
    if (sum && !phase.to->blend.facets.items) {
        phase.to->blend = blend_create(phase.from->solid, phase.to->solid, sum, chain->coloring == COLORING_FACES);
    }
    return sum ? &phase.to->blend : NULL;
}

void chain_tidy(Chain *chain) {
    for (Link *link = chain->links.items; link < chain->links.items + chain->links.count; link++) {
        if (!link->wanted) {
            minkowski_free(&link->sum);
            blend_free(&link->blend);
        }
        link->wanted = false;
    }
}

Box phase_bounds(Phase phase) {
    const Box from = phase.from->solid->bounds, to = phase.to->solid->bounds;
    return (Box){vec3_lerp(from.low, to.low, phase.t), vec3_lerp(from.high, to.high, phase.t)};
}
