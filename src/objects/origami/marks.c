#include "objects/origami/marks.h"

enum { ARROW_PIECES = 24 };

static const double LEAD_SECONDS = 2, FADE_SECONDS = 0.12, WIDTH = 0.005;
static const Color INK = COLOR_HEX(0x16202c);

// Dashes as starts and ends within one period.
static const Vec2 VALLEY_DASHES[] = {{0.1, 0.38}, {0.6, 0.88}}, MOUNTAIN_DASHES[] = {{0.05, 0.55}, {0.78, 0.81}};

typedef struct Pen {
    DrawList *list;
    Pose pose;
    Color color;
    double width;
} Pen;

static void stroke(const Pen *pen, Vec3 from, Vec3 to) {
    draw_list_add_line(
        pen->list, (DrawLine){pose_apply(pen->pose, from), pose_apply(pen->pose, to), pen->color, pen->width, true});
}

static void draw_crease(const Pen *pen, const Guide *guide, double size) {
    const int periods = (int)ceil(vec3_distance(guide->crease[0], guide->crease[1]) / (0.07 * size));
    for (int i = 0; i < 2 * periods; i++) {
        const Vec2 dash = (guide->mountain ? MOUNTAIN_DASHES : VALLEY_DASHES)[i % 2];
        const double period = floor(i / 2.0);
        stroke(pen, vec3_lerp(guide->crease[0], guide->crease[1], (period + dash.x) / periods),
               vec3_lerp(guide->crease[0], guide->crease[1], (period + dash.y) / periods));
    }
}

// It bows sideways, so that it reads as an arc from straight above too.
static void draw_arrow(const Pen *pen, const Guide *guide, double size) {
    const Vec3 chord = vec3_sub(guide->to, guide->from), up = {0, 0, 1};
    const Vec3 bow = vec3_scale(vec3_cross(up, chord), 0.7);
    Vec3 tip = guide->from, before = tip;
    for (int i = 0; i <= ARROW_PIECES; i++) {
        const double t = maths_lerp(0.04, 0.96, (double)i / ARROW_PIECES);
        before = tip;
        tip = vec3_add_scaled(vec3_lerp(guide->from, guide->to, t), bow, t * (1 - t));
        if (i > 0) {
            stroke(pen, before, tip);
        }
    }
    const Vec3 back = vec3_scale(vec3_unit(vec3_sub(before, tip)), fmin(0.035 * size, 0.3 * vec3_length(chord)));
    // A flap that goes behind has half a head.
    for (int side = guide->mountain ? 1 : -1; side <= 1; side += 2) {
        stroke(pen, tip, vec3_add_scaled(vec3_add(tip, back), vec3_cross(back, up), 0.5 * side));
    }
}

void marks_draw(const Script *script, Ticks time, Pose pose, DrawList *list) {
    const size_t done = script_done(script, time);
    if (done == script->cues.count) {
        return;
    }
    const Cue *const cue = &script->cues.items[done];
    const double free_from = done ? ticks_seconds(action_end(cue[-1].action)) : -INFINITY;
    const double shown = ticks_seconds(time) - fmax(free_from, ticks_seconds(cue->action->start) - LEAD_SECONDS);
    const double alpha =
        maths_smoothstep(shown / FADE_SECONDS) * maths_smoothstep((0.6 - action_progress(cue->action, time)) / 0.25);
    const Guide *const guide = &script->sequence.steps.items[cue->first_step].guide;
    const double size = vec3_length(box_size(paper_bounds(script_paper(script, done))));
    // A pale halo goes under the ink, which would be lost on a dark pattern.
    const Pen pens[] = {{list, pose, {1, 1, 1, alpha}, 1.8 * WIDTH}, {list, pose, {INK.r, INK.g, INK.b, alpha}, WIDTH}};
    for (size_t i = 0; i < COUNT_OF(pens) && alpha > 0; i++) {
        if (guide->creases) {
            draw_crease(&pens[i], guide, size);
        }
        draw_arrow(&pens[i], guide, size);
    }
}
