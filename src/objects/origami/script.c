#include "objects/origami/script.h"

#include "objects/origami/fold_file.h"
#include "objects/origami/points.h"

// In the sheet's plane, and as upright or as level as the sheet's first rotation lets it be. Across a table, away from
// the viewer counts as up.
static Vec3 flip_axis(Quat rotation, FlipWay way) {
    const Quat back = quat_inverse(rotation);
    const Vec3 up = quat_rotate(back, (Vec3){0, 1, 0});
    const Vec3 away = fabs(up.z) > 0.7 ? quat_rotate(back, (Vec3){0, 0, -1}) : up;
    const Vec3 top = vec3_unit((Vec3){away.x, away.y, 0});
    return way == FLIP_UPWARD ? (Vec3){-top.y, top.x, 0} : vec3_scale(top, -1);
}

static bool read_request(const Action *action, const Names *names, const Paper *paper, FoldRequest *request,
                         Error *error) {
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

    };
    if (json_get(source, "pick") && request->by_line == (json_get(source, "to") != NULL)) {
        return json_fail(source, error, "%s needs %s", verb->name,
                         verb == &VERB_CURVE ? "\"to\"" : "either \"to\" or \"line\", and not both");
    }
    const SheetPoint *const line = fields->line.items;
    const struct {
        const char *name;
        const SheetPoint *point;
        Vec2 *place;
    } points[] = {{"pick", &fields->pick, &request->pick},
                  {"to", &fields->to, &request->to},
                  {"apex", &fields->apex, &request->apex},
                  {"line", line, &request->line[0]},
                  {"line", line ? line + 1 : NULL, &request->line[1]}};
    for (size_t i = 0; i < COUNT_OF(points); i++) {
        const Json *const written = json_get(source, points[i].name);
        if (written &&
            !point_resolve(names, paper, points[i].point, written, request->mountain, points[i].place, error)) {
            return false;
        }
    }
    return true;
}

static bool add_cue(Script *script, const Action *action, const Names *names, Quat rotation, Error *error) {
    Sequence *const sequence = &script->sequence;
    const size_t first_step = sequence->steps.count;
    FoldRequest request;
    if (!read_request(action, names, sequence_paper(sequence, first_step), &request, error)) {
        return false;
    }
    request.axis = flip_axis(rotation, ((const FoldFields *)action->fields)->direction);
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
        load_sheet(def, inputs, &script->sequence.initial, error) && names_read(settings->points, &names, error);

    for (size_t i = 0; i < def->actions.count && planned; i++) {
        const Action *const action = &def->actions.items[i];
        planned = action->verb == &VERB_SET || action->verb->moves ||
                  add_cue(script, action, &names, settings->placement.rotation, error);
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
