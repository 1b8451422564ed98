#include "objects/origami/script.h"

#include "base/suggest.h"
#include "objects/origami/fold_file.h"

#include <string.h>

// As fractions of the sheet.
static const struct {
    const char *name;
    Vec2 place;
} LANDMARKS[] = {
    {"bottom-left", {0, 0}}, {"bottom", {0.5, 0}}, {"bottom-right", {1, 0}}, {"left", {0, 0.5}}, {"centre", {0.5, 0.5}},
    {"center", {0.5, 0.5}},  {"right", {1, 0.5}},  {"top-left", {0, 1}},     {"top", {0.5, 1}},  {"top-right", {1, 1}},
};

typedef struct Names {
    Arena arena;
    JsonIndex own;
    Vec2 *places; // By their order in the file.
    Vec2 size;
} Names;

static bool read_names(const Json *points, Names *names, Error *error) {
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

// `written` is the point in the file, for messages.
static bool resolve(const Names *names, SheetPoint point, const Json *written, Vec2 *place, Error *error) {
    const Json *const own = point.name ? json_index_find(names->own, point.name, strlen(point.name)) : NULL;
    if (!point.name || own) {
        *place = own ? names->places[own->index] : point.place;
        return true;
    }
    Suggestion suggestion = {.word = point.name};
    for (size_t i = 0; i < COUNT_OF(LANDMARKS); i++) {
        if (strcmp(point.name, LANDMARKS[i].name) == 0) {
            *place = (Vec2){LANDMARKS[i].place.x * names->size.x, LANDMARKS[i].place.y * names->size.y};
            return true;
        }
        suggestion_offer(&suggestion, LANDMARKS[i].name);
    }
    for (size_t i = 0; i < names->own.count; i++) {
        suggestion_offer(&suggestion, names->own.members[i]->key);
    }
    return json_fail(written, error, "unknown point \"%.100s\"%s", point.name, suggestion_text(&suggestion));
}

static bool read_request(const Action *action, const Names *names, FoldRequest *request, Error *error) {
    const FoldFields *const fields = action->fields;
    const Json *const source = action->source;
    const Verb *const verb = action->verb;
    *request = (FoldRequest){
        .action = verb == &VERB_TUCK     ? FOLD_TUCK
                  : verb == &VERB_CURVE  ? FOLD_CURVE
                  : verb == &VERB_FLIP   ? FOLD_FLIP
                  : verb == &VERB_UNFOLD ? FOLD_UNFOLD
                                         : FOLD_BEND,
        .by_line = fields->line.count > 0,
        .mountain = fields->way == WAY_MOUNTAIN,
        .angle = json_get(source, "angle") ? maths_radians(fields->angle) : 0,
        .layers = json_get(source, "layers") && !fields->layers.count ? FOLD_ALL_LAYERS : fields->layers.count,
        .outside = fields->outside,
        .lift = fields->lift,
        .conical = json_get(source, "apex") != NULL,
        .axis = fields->direction == FLIP_UPWARD ? (Vec3){-1, 0, 0} : (Vec3){0, -1, 0},
    };
    if (json_get(source, "pick") && request->by_line == (json_get(source, "to") != NULL)) {
        return json_fail(source, error, "%s needs %s", verb->name,
                         verb == &VERB_CURVE ? "\"to\"" : "either \"to\" or \"line\", and not both");
    }
    for (size_t i = 0; i < fields->line.count; i++) {
        const SheetPoint point = ((const SheetPoint *)fields->line.items)[i];
        if (!resolve(names, point, json_get(source, "line"), &request->line[i], error)) {
            return false;
        }
    }
    return resolve(names, fields->pick, json_get(source, "pick"), &request->pick, error) &&
           resolve(names, fields->to, json_get(source, "to"), &request->to, error) &&
           resolve(names, fields->apex, json_get(source, "apex"), &request->apex, error);
}

static bool add_cue(Script *script, const Action *action, const Names *names, Error *error) {
    Sequence *const sequence = &script->sequence;
    const size_t first_step = sequence->steps.count;
    FoldRequest request;
    if (!read_request(action, names, &request, error)) {
        return false;
    }
    if (!sequence_add(sequence, &request, error) ||
        (action->verb == &VERB_CREASE && !sequence_add(sequence, &(FoldRequest){.action = FOLD_UNFOLD}, error))) {
        error_prefix(error, "step %zu (%s)", script->cues.count + 1, action->verb->name);
        return json_blame(action->source, error);
    }
    ARRAY_PUSH(script->cues, (Cue){action, first_step, sequence->steps.count});
    return true;
}

static bool load_sheet(const ObjectDef *def, Inputs *inputs, Paper *paper, Error *error) {
    const OrigamiSettings *const settings = def->settings;
    if (!settings->file.text) {
        *paper = paper_sheet(settings->size);
        return true;
    }
    inputs_add(inputs, settings->file.resolved);
    Arena arena = {0};
    const Json *const root = json_read(&arena, settings->file.resolved, error);
    const double span = json_get(def->source, "size") ? MAX(settings->size.x, settings->size.y) : 0;
    const bool loaded = root && fold_file_read(root, settings->frame, span, paper, error);
    arena_free(&arena);
    return loaded || json_blame(settings->file.source, error);
}

bool script_plan(Script *script, const ObjectDef *def, Inputs *inputs, Error *error) {
    const OrigamiSettings *const settings = def->settings;
    Names names = {0};
    bool planned =
        load_sheet(def, inputs, &script->sequence.initial, error) && read_names(settings->points, &names, error);
    names.size = script->sequence.initial.size;
    for (size_t i = 0; i < def->actions.count && planned; i++) {
        const Action *const action = &def->actions.items[i];
        planned = action->verb == &VERB_SET || action->verb->moves || add_cue(script, action, &names, error);
    }
    arena_free(&names.arena);
    return planned;
}

void script_free(Script *script) {
    sequence_free(&script->sequence);
    free(script->cues.items);
}

size_t script_done(const Script *script, Ticks time) {
    size_t low = 0, high = script->cues.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (action_end(script->cues.items[middle].action) <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const Paper *script_paper(const Script *script, size_t done) {
    return sequence_paper(&script->sequence, done ? script->cues.items[done - 1].end_step : 0);
}

Posture script_posture(Arena *arena, const Script *script, Ticks time) {
    const size_t done = script_done(script, time);
    if (done == script->cues.count || time <= script->cues.items[done].action->start) {
        return posture_at_rest(arena, script_paper(script, done));
    }
    const Cue *const cue = &script->cues.items[done];
    const double progress = action_progress(cue->action, time);
    const FoldStep *const step = &script->sequence.steps.items[cue->first_step];
    if (cue->action->verb != &VERB_CREASE) {
        return posture_in_step(arena, step, progress);
    }
    const double folded = maths_sin(PI * progress);
    return progress <= 0.5 ? posture_in_step(arena, step, folded) : posture_in_step(arena, step + 1, 1 - folded);
}
