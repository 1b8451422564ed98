#include "clip/subtitles.h"

#include <ctype.h>
#include <string.h>

static const char WORD_JOINER[] = "\xE2\x81\xA0";

typedef struct Cue {
    Ticks start, end;
    size_t order;
    const char *text;
} Cue;

typedef ARRAY(Cue) Cues;

// Adds them in the reel's played time.
static void gather(const Reel *reel, Cues *cues) {
    for (size_t i = 0; i < reel->shots.count; i++) {
        const Shot *const shot = &reel->shots.items[i];
        const Ticks end = i + 1 < reel->shots.count ? shot[1].start : shot->start + shot->reel->duration;
        const size_t first = cues->count;
        gather(shot->reel, cues);
        for (size_t j = first; j < cues->count; j++) {
            Cue *const cue = &cues->items[j];
            cue->start = pace_played_time(&reel->pace, MIN(shot->start + cue->start, end));
            cue->end = pace_played_time(&reel->pace, MIN(shot->start + cue->end, end));
        }
    }
    for (size_t i = 0; i < reel->notices.count; i++) {
        const Notice *const notice = &reel->notices.items[i];
        if (notice->kind == NOTICE_CAPTION && notice->spoken[strspn(notice->spoken, " \t\r\n")]) {
            const Cue cue = {notice->start, notice->end, cues->count, notice->spoken};
            ARRAY_PUSH(*cues, cue);
        }
    }
}

static int in_order(const void *a, const void *b) {
    const Cue *const first = a, *const second = b;
    if (first->start != second->start) {
        return first->start < second->start ? -1 : 1;
    }
    if (first->end != second->end) {
        return first->end < second->end ? -1 : 1;
    }
    return first->order < second->order ? -1 : 1;
}

static void write_time(Ticks time, const char *after, FILE *stream) {
    const long long millis = ticks_frame_count(time, (Rate){1000, 1});
    fprintf(stream, "%02lld:%02lld:%02lld,%03lld%s", millis / 3600000, millis / 60000 % 60, millis / 1000 % 60,
            millis % 1000, after);
}

// SubRip has no escapes. An invisible joiner keeps a player from taking text for a tag or for the next cue's times.
static bool needs_joiner(const char *at) {
    return (at[0] == '<' && !isspace((unsigned char)at[1])) ||
           (at[0] == '{' && at[1] && (at[1] == '\\' || at[2] == ':')) ||
           (at[0] == '\\' && isalpha((unsigned char)at[1])) || strncmp(at, "->", 2) == 0;
}

// Without blank lines, which would end the cue.
static void write_lines(const char *text, FILE *stream) {
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        const size_t length = strcspn(line, "\r\n");
        if (strspn(line, " \t") < length) {
            for (const char *at = line; at < line + length; at++) {
                fprintf(stream, "%c%s", *at, needs_joiner(at) ? WORD_JOINER : "");
            }
            fputc('\n', stream);
        }
        line += length;
    }
}

size_t subtitles_write(const Reel *reel, Ticks from, Ticks to, FILE *stream) {
    Cues cues = {0};
    ARRAY_RESERVE(cues, 1);
    gather(reel, &cues);
    qsort(cues.items, cues.count, sizeof(Cue), in_order);
    size_t written = 0;
    const Cue *last = NULL;
    for (const Cue *cue = cues.items; cue < cues.items + cues.count; cue++) {
        if (MAX(cue->start, from) >= MIN(cue->end, to)) {
            continue;
        }
        const bool together = last && last->start == cue->start && last->end == cue->end; // As in several views.
        if (!together) {
            fprintf(stream, "%s%zu\n", written ? "\n" : "", written + 1);
            write_time(MAX(cue->start, from) - from, " --> ", stream);
            write_time(MIN(cue->end, to) - from, "\n", stream);
            written++;
        }
        if (!together || strcmp(last->text, cue->text) != 0) {
            write_lines(cue->text, stream);
        }
        last = cue;
    }
    fputs(written ? "\n" : "", stream);
    free(cues.items);
    return written;
}
