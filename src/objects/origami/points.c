#include "objects/origami/points.h"

#include "base/suggest.h"
#include "models/fold/aim.h"

#include <string.h>

// As fractions of the sheet.
static const struct {
    const char *name;
    Vec2 place;
} LANDMARKS[] = {
    {"bottom-left", {0, 0}}, {"bottom", {0.5, 0}}, {"bottom-right", {1, 0}}, {"left", {0, 0.5}}, {"centre", {0.5, 0.5}},
    {"center", {0.5, 0.5}},  {"right", {1, 0.5}},  {"top-left", {0, 1}},     {"top", {0.5, 1}},  {"top-right", {1, 1}},
};

bool names_read(const Json *points, Names *names, Error *error) {
    if (points && points->type != JSON_OBJECT) {
        return json_fail(points, error, "expected an object such as {\"beak\": [1, 1]}, not %s",
                         json_type_name(points->type));
    }
    names->own = json_index(&names->arena, points);
    names->places = ARENA_NEW(&names->arena, Vec2, names->own.count);
    for (size_t i = 0; points && i < points->count; i++) {
        if (!field_read(&names->arena, &(Field){.type = FIELD_VEC2}, points->children[i], &names->places[i], error)) {
            return false;
        }
    }
    return true;
}

static bool resolve_name(const Names *names, Vec2 size, SheetPoint point, const Json *written, Vec2 *place,
                         Error *error) {
    const Json *const own = point.name ? json_index_find(names->own, point.name, strlen(point.name)) : NULL;
    if (!point.name || own) {
        *place = own ? names->places[own->index] : point.place;
        return true;
    }
    Suggestion suggestion = {.word = point.name};
    for (size_t i = 0; i < COUNT_OF(LANDMARKS); i++) {
        if (strcmp(point.name, LANDMARKS[i].name) == 0) {
            *place = (Vec2){LANDMARKS[i].place.x * size.x, LANDMARKS[i].place.y * size.y};
            return true;
        }
        suggestion_offer(&suggestion, LANDMARKS[i].name);
    }
    for (size_t i = 0; i < names->own.count; i++) {
        suggestion_offer(&suggestion, names->own.members[i]->key);
    }
    return json_fail(written, error, "unknown point \"%.100s\"%s", point.name, suggestion_text(&suggestion));
}

static bool find_between(const Names *names, const Paper *paper, const ModelPoint *point, Vec3 *place, Error *error) {
    const SheetPoint *const ends = point->between.items;
    Vec3 places[2];
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        const Json *const written = json_get(point->source, "between")->children[i];
        Vec2 sheet = {0, 0};
        if (!resolve_name(names, paper->size, ends[i], written, &sheet, error)) {
            return false;
        }
        if (!aim_place(paper, sheet, &places[i], error)) {
            return json_blame(written, error);
        }
    }
    *place = vec3_lerp(places[0], places[1], point->part);
    return true;
}

bool point_resolve(const Names *names, const Paper *paper, const SheetPoint *point, const Json *written, bool behind,
                   Vec2 *place, Error *error) {
    const ModelPoint *const now = &point->now;
    if (!now->source) {
        return resolve_name(names, paper->size, *point, written, place, error);
    }
    const bool over = json_get(now->source, "over") != NULL;
    if (over == (now->between.count > 0)) {
        return json_fail(now->source, error, "a place on the model needs either \"between\" or \"over\", and not both");
    }
    Vec3 spot = {now->over.x - paper->size.x / 2, now->over.y - paper->size.y / 2, 0};
    return (over || find_between(names, paper, now, &spot, error)) &&
           (aim_locate(paper, spot, over, behind, place) ||
            json_fail(now->source, error, "there is no paper over [%.4g, %.4g] at this step",
                      spot.x + paper->size.x / 2, spot.y + paper->size.y / 2));
}
