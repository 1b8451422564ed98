#include "clip/notices.h"

#include "assets/text.h"
#include "base/suggest.h"
#include "clip/plate.h"
#include "scene/variables.h"
#include "world/world.h"

#include <string.h>

enum { MOST_AT_ONCE = 256 };

// Sizes are in frame heights.
static const double CARD_TITLE_SIZE = 0.085, TITLE_SIZE = 0.055, LABEL_SIZE = 0.046;

static void append(Letters *letters, const char *text, size_t length) {
    ARRAY_RESERVE(*letters, letters->count + length);
    memcpy(letters->items + letters->count, text, length);
    letters->count += length;
}

static void append_number(Letters *letters, double value, int decimals) {
    char digits[400];
    snprintf(digits, sizeof digits, "%.*f", decimals, value);
    const char *const shown = digits + (digits[0] == '-' && !strpbrk(digits, "123456789")); // Not "-0.00".
    append(letters, shown, strlen(shown));
}

static bool find_value(const Cast *cast, size_t view, char *name, Ticks time, double *value, Error *error) {
    char *const dot = strchr(name, '.');
    if (!dot) { // Any name but "time" has been refused as an unknown variable.
        *value = ticks_seconds(time);
        return true;
    }
    *dot = 0;
    const Scene *const scene = cast->count ? cast->reel->views.items[view].scene : cast->reel->scene;
    if (scene_find_object(scene, name)) {
        return world_value(cast->worlds[view], name, dot + 1, time, value) ||
               error_input(error, "\"%s\" has no live value called \"%s\"", name, dot + 1);
    }
    Suggestion suggestion = {.word = name};
    for (size_t i = 0; i < scene->object_count; i++) {
        suggestion_offer(&suggestion, scene->objects[i].id);
    }
    return error_input(error, "there is no object \"%s\" to take a live value from%s", name,
                       suggestion_text(&suggestion));
}

// `live` is "time" or "ID.NAME", perhaps followed by ":DECIMALS".
static bool append_live(Letters *letters, Piece live, const Cast *cast, size_t view, Ticks time, Error *error) {
    char name[256];
    snprintf(name, sizeof name, "%.*s", (int)live.length, live.text);
    char *const colon = strrchr(name, ':');
    int decimals = 2;
    if (colon && (colon[1] < '0' || colon[1] > '9' || colon[2])) {
        return error_input(error, "in ${%s}, the colon takes a number of decimals from 0 to 9", name);
    }
    if (colon) {
        decimals = colon[1] - '0';
        *colon = 0;
    }
    double value = 0;
    const bool found = find_value(cast, view, name, time, &value, error);
    append_number(letters, value, decimals);
    return found;
}

static bool expand(const Json *text, const Cast *cast, size_t view, Ticks time, Letters *letters, Error *error) {
    const char *pattern = text ? variables_pattern(text) : "";
    for (Piece piece; variables_next_piece(&pattern, &piece);) {
        if (!piece.is_name) {
            append(letters, piece.text, piece.length);
        } else if (!append_live(letters, piece, cast, view, time, error)) {
            return json_blame(text, error);
        }
    }
    append(letters, "", 1);
    return true;
}

bool notice_text(const Notice *notice, const Cast *cast, Ticks time, Letters *letters, Error *error) {
    letters->count = 0;
    return expand(notice->text, cast, notice->view, time, letters, error) &&
           expand(notice->subtitle, cast, notice->view, time, letters, error);
}

void lettering_inherit(Lettering *lettering, const ClipFields *fields) {
    if (fields->font.text) {
        lettering->font = fields->font;
    }
    if (json_get(fields->source, "captions")) {
        lettering->hides_captions = !fields->captions;
    }
    if (json_get(fields->source, "text_color")) {
        lettering->color = &fields->text_color;
    }
}

static Notice heading(const Cast *cast, Lettering lettering, size_t view, const Json *text) {
    Notice notice = {.kind = NOTICE_HEADING, .end = NOTICE_FOREVER, .view = view, .text = text};
    notice.caption = caption_default(text);
    notice.caption.mount.place = PLACE_TOP;
    notice.caption.bold = true;
    if (cast->count) { // Over shots, whose backgrounds vary, it keeps a caption's plate.
        const bool light = background_is_light(&cast->reel->views.items[view].background, cast->pictures[view]);
        notice.caption.backing = (Color){0};
        notice.caption.color = light ? COLOR_HEX(0x1c2230) : COLOR_WHITE;
    }
    if (lettering.color) {
        notice.caption.color = *lettering.color;
    }
    return notice;
}

static void add_headings(Reel *reel, const Cast *cast, Lettering lettering) {
    const ClipFields *const fields = reel_fields(reel);
    if (fields->title || fields->subtitle) {
        const bool card = reel->scene->object_count == 0 && reel->shots.count == 0 && fields->views.count == 0;
        Notice title = heading(cast, lettering, 0, json_get(fields->source, "title"));
        title.subtitle = json_get(fields->source, "subtitle");
        title.caption.across = true;
        title.caption.size = card ? CARD_TITLE_SIZE : TITLE_SIZE;
        title.caption.mount.place = card ? PLACE_CENTER : PLACE_TOP;
        ARRAY_PUSH(reel->notices, title);
    }
    for (size_t i = 0; i < reel->views.count; i++) {
        const View *const view = &reel->views.items[i];
        if (view->label) {
            Notice label = heading(cast, lettering, i, view->label);
            label.caption.size = LABEL_SIZE;
            label.caption.bold = !fields->title;
            ARRAY_PUSH(reel->notices, label);
        }
    }
}

// Those that span several panels, or else the rest.
static void add_actions(Reel *reel, size_t view, bool spanning) {
    const Scene *const scene = reel->views.count ? reel->views.items[view].scene : reel->scene;
    for (size_t i = 0; i < scene->actions.count; i++) {
        const Action *const action = &scene->actions.items[i];
        Notice notice = {.start = pace_played_time(&reel->pace, action->start),
                         .end = pace_played_time(&reel->pace, action_end(action)),
                         .view = view};
        if (action->verb == &VERB_CAPTION) {
            notice.caption = *(const Caption *)action->fields;
            notice.text = json_get(action->source, "text");
        } else if (action->verb == &VERB_OVERLAY) {
            notice.kind = NOTICE_OVERLAY;
            notice.overlay = action->fields;
        } else {
            continue;
        }
        if (spanning == (reel->views.count > 1 && (notice.overlay || notice.caption.across))) {
            ARRAY_PUSH(reel->notices, notice);
        }
    }
}

static void add_holds(Reel *reel) {
    const List holds = reel_fields(reel)->holds;
    for (size_t i = 0; i < holds.count; i++) {
        const Hold *const hold = (const Hold *)holds.items + i;
        if (hold->caption) {
            const Ticks start = reel->pace.hold_starts[i];
            Notice notice = {.start = start, .end = start + hold->length, .text = json_get(hold->source, "caption")};
            notice.caption = caption_default(notice.text);
            notice.caption.across = true;
            ARRAY_PUSH(reel->notices, notice);
        }
    }
}

static int rising(const void *a, const void *b) {
    return (*(const Ticks *)a > *(const Ticks *)b) - (*(const Ticks *)a < *(const Ticks *)b);
}

// With starts and ends each in order, too many show when one starts before that many earlier have ended.
static bool check_crowding(const Reel *reel, Error *error) {
    const size_t count = reel->notices.count;
    Ticks *const starts = NEW_ARRAY(Ticks, 2 * count + 1), *const ends = starts + count;
    for (size_t i = 0; i < count; i++) {
        starts[i] = reel->notices.items[i].start;
        ends[i] = reel->notices.items[i].end;
    }
    qsort(starts, count, sizeof(Ticks), rising);
    qsort(ends, count, sizeof(Ticks), rising);
    bool spacious = true;
    for (size_t i = MOST_AT_ONCE; spacious && i < count; i++) {
        spacious = ends[i - MOST_AT_ONCE] <= starts[i] ||
                   json_fail(json_nearest(reel->scene->source, "timeline"), error,
                             "more than the limit of %d captions and overlays show at %g s", MOST_AT_ONCE,
                             ticks_seconds(starts[i]));
    }
    free(starts);
    return spacious;
}

// Makes its picture once, as small as can be.
static bool check(Reel *reel, Notice *notice, const Cast *cast, Inputs *inputs, Error *error) {
    const Path *const file = notice->overlay ? &notice->overlay->image : &notice->caption.font;
    if (file->text) {
        inputs_add(inputs, file->resolved);
    }
    if (notice->overlay) {
        Image *const plate = plate_of_overlay(notice->overlay, 1, 1, error);
        image_release(plate);
        return plate || json_blame(file->source, error);
    }
    Letters letters = {0};
    const bool expanded = notice_text(notice, cast, pace_scene_time(&reel->pace, notice->start), &letters, error);
    notice->spoken = expanded ? arena_copy(&reel->arena, letters.items, letters.count, 1) : NULL;
    free(letters.items);
    const TextStyle style = {.font = file->resolved, .size = 1, .bold = notice->caption.bold};
    const TextStyle plain = {.font = file->resolved, .size = 1};
    double width = 0, height = 0;
    if (file->text && !text_measure("", &style, &width, &height, error)) {
        return json_blame(file->source, error);
    }
    if (!expanded || !text_measure(notice->spoken, &style, &width, &height, error)) {
        return json_blame(notice->text, error);
    }
    return !notice->subtitle || text_measure(strchr(notice->spoken, 0) + 1, &plain, &width, &height, error) ||
           json_blame(notice->subtitle, error);
}

bool notices_gather(Reel *reel, const Cast *cast, Lettering lettering, Inputs *inputs, Error *error) {
    const List overlays = reel_fields(reel)->overlays;
    for (size_t i = 0; i < overlays.count; i++) {
        ARRAY_PUSH(
            reel->notices,
            (Notice){.kind = NOTICE_OVERLAY, .end = NOTICE_FOREVER, .overlay = (const Overlay *)overlays.items + i});
    }
    add_headings(reel, cast, lettering);
    for (size_t i = 0; i < MAX(reel->views.count, 1); i++) {
        add_actions(reel, i, false);
    }
    add_actions(reel, 0, true); // Last, so that they are stacked clear of every panel's own.
    add_holds(reel);
    if (!check_crowding(reel, error)) {
        return false;
    }
    for (size_t i = 0; i < reel->notices.count; i++) {
        Notice *const notice = &reel->notices.items[i];
        notice->hidden = lettering.hides_captions && notice->kind == NOTICE_CAPTION;
        if (!notice->caption.font.text) {
            notice->caption.font = lettering.font;
        }
        if (!check(reel, notice, cast, inputs, error)) {
            return false;
        }
    }
    return true;
}
