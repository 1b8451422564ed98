#include "output/cadence.h"

// Every frame costs about the same, so leaving some out saves more than further harm to each would.
static double fastest_rate(int squeeze) {
    return squeeze >= 22 ? 6 : squeeze >= 16 ? 10 : squeeze >= 8 ? 15 : squeeze >= 1 ? 30 : HUGE_VAL;
}

Cadence cadence_create(const SinkDef *def, int units, int shortest) {
    const double fastest = fmin((double)units / shortest, fastest_rate(def->squeeze));
    const double rate = (double)def->fps.numerator / def->fps.denominator;
    return (Cadence){.def = def, .units = units, .shortest = shortest, .stride = MAX((int64_t)ceil(rate / fastest), 1)};
}

Rect cadence_take(Cadence *cadence, const Delivery *frame) {
    const Rect changed = rect_union(cadence->missed, frame->changed);
    const bool has_time = cadence_time(cadence, frame->index) + cadence->shortest <= cadence_end(cadence);
    const bool shown = frame->index == 0 || (frame->index % cadence->stride == 0 && has_time);
    cadence->missed = shown ? (Rect){0} : changed;
    return shown ? changed : (Rect){0};
}

int64_t cadence_time(const Cadence *cadence, int64_t index) {
    const Rate fps = cadence->def->fps;
    return (int64_t)maths_nearest((double)(index * cadence->units) * fps.denominator / fps.numerator);
}

int64_t cadence_end(const Cadence *cadence) {
    return MAX(cadence_time(cadence, cadence->def->frame_count), cadence->shortest);
}
