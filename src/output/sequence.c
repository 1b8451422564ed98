// Numbered PNG files, each renamed into place as it is made, and a hidden ledger of them.
//
// The ledger has a record for each frame number, at a fixed place, so shards that share a folder need no lock. A record
// counts only while the file still has the hash that it names: one that is lost, torn or out of date makes a frame be
// drawn again or left alone, never trusted or removed.
#include "output/sequence.h"

#include "base/aside.h"
#include "base/hash.h"
#include "output/format.h"
#include "output/png.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WIDEST_NUMBER = 12 };
static const char MARK[] = "{frame";

typedef struct Record {
    uint64_t content, fingerprint;
} Record;

typedef struct Sequence {
    const SinkDef *def;
    char *pattern, *ledger_path;
    _Atomic int ledger; // -1 until there is one.
    PngEncoder *encoder;
} Sequence;

// Reads "{frame}" or "{frame:N}", and gives what follows it; NULL for anything else.
static const char *read_mark(const char *mark, int *digits) {
    const char *next = mark + strlen(MARK);
    *digits = 1;
    if (next[0] == ':' && next[1] >= '0' && next[1] <= '9') {
        char *end = NULL;
        const long wanted = strtol(next + 1, &end, 10);
        *digits = (int)MIN(wanted, WIDEST_NUMBER + 1);
        next = end;
    }
    return *next == '}' && *digits <= WIDEST_NUMBER ? next + 1 : NULL;
}

// False if a mark is malformed or the path too long.
static bool frame_path(const Sequence *sequence, int64_t number, char path[PATH_MAX]) {
    const char *rest = sequence->pattern;
    size_t length = 0;
    for (const char *mark; (mark = strstr(rest, MARK));) {
        int digits = 0;
        const char *const after = read_mark(mark, &digits);
        length += (size_t)snprintf(path + length, PATH_MAX - length, "%.*s%0*" PRId64, (int)(mark - rest), rest, digits,
                                   number);
        if (!after || length >= PATH_MAX) {
            return false;
        }
        rest = after;
    }
    return length + (size_t)snprintf(path + length, PATH_MAX - length, "%s", rest) < PATH_MAX;
}

bool sequence_is_named(const char *path) {
    return file_has_extension(path, "/") || strstr(path, MARK);
}

int sequence_folder_length(const char *path) {
    const char *const mark = strstr(path, MARK);
    const char *const slash = memrchr(path, '/', mark ? (size_t)(mark - path) : strlen(path));
    return slash ? (int)(slash + 1 - path) : 0;
}

// After the part of the pattern that is within its folder.
static char *name_ledger(const char *pattern) {
    const int length = sequence_folder_length(pattern);
    const char *const rest = pattern + length;
    return memory_format("%.*s.foldreel-%016" PRIx64 ".frames", length, pattern, hash_bytes(0, rest, strlen(rest)));
}

static Record read_record(const Sequence *sequence, int64_t number) {
    Record record;
    const bool whole = pread(sequence->ledger, &record, sizeof record, number * (off_t)sizeof record) == sizeof record;
    return whole ? record : (Record){0};
}

static bool file_matches(const char *path, Record record) {
    Error ignored;
    size_t size = 0;
    char *const bytes = record.content ? file_read(path, INT_MAX, &size, &ignored) : NULL;
    const bool matches = bytes && hash_bytes(0, bytes, size) == record.content;
    free(bytes);
    return matches;
}

static void note_other_scene(const Sequence *sequence) {
    const SinkDef *const def = sequence->def;
    for (int64_t number = def->first_frame; number < def->first_frame + def->frame_count; number++) {
        const Record record = read_record(sequence, number);
        if (record.content && record.fingerprint != def->fingerprint) {
            error_note("the scene, a file that it uses or an option has changed since \"%s\" was written, so its "
                       "frames are drawn again",
                       def->path);
            return;
        }
    }
}

// Looks ahead, at the frames that are sure to be written. Each is checked again in its turn.
static bool spare_inputs(const Sequence *sequence, Error *error) {
    const SinkDef *const def = sequence->def;
    const bool gapless = def->frame_count == def->clip_frames;
    char path[PATH_MAX];
    for (int64_t number = def->first_frame; number < def->first_frame + (gapless ? def->frame_count : 1); number++) {
        if (frame_path(sequence, number, path) && !format_spare_inputs(def->inputs, path, error)) {
            return false;
        }
    }
    return true;
}

static bool sequence_open(void *writer, const SinkDef *def, Error *error) {
    Sequence *const sequence = writer;
    sequence->def = def;
    sequence->ledger = -1;
    sequence->pattern =
        memory_format("%s%s", def->path, file_has_extension(def->path, "/") ? "frame-{frame:5}.png" : "");
    char path[PATH_MAX];
    if (!frame_path(sequence, def->clip_frames + def->frame_count, path)) {
        return error_input(error,
                           "\"%s\": write the frame's number as {frame}, or as {frame:N} for N digits (up to %d), in a "
                           "path of under %d bytes",
                           def->path, WIDEST_NUMBER, PATH_MAX);
    }
    sequence->ledger_path = name_ledger(sequence->pattern);
    sequence->ledger = open(sequence->ledger_path, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
    sequence->encoder = png_encoder_create(def->width, def->height, def->transparent);
    if (def->resume) {
        note_other_scene(sequence);
    }
    return spare_inputs(sequence, error);
}

static bool sequence_holds(const void *writer, int64_t number) {
    const Sequence *const sequence = writer;
    const Record record = read_record(sequence, number);
    char path[PATH_MAX];
    return record.fingerprint == sequence->def->fingerprint && frame_path(sequence, number, path) &&
           file_matches(path, record);
}

static bool write_record(Sequence *sequence, int64_t number, Record record, Error *error) {
    if (sequence->ledger < 0) {
        sequence->ledger = open(sequence->ledger_path, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    }
    return (sequence->ledger >= 0 &&
            pwrite(sequence->ledger, &record, sizeof record, number * (off_t)sizeof record) >= 0) ||
           error_environment(error, "cannot write \"%s\": %s", sequence->ledger_path, strerror(errno));
}

static bool sequence_write(void *writer, const Delivery *frame, Error *error) {
    Sequence *const sequence = writer;
    size_t size = 0;
    const uint8_t *const bytes =
        png_encoder_run(sequence->encoder, raster_row(frame->raster, 0),
                        frame->previous ? raster_row(frame->previous, 0) : NULL, frame->changed, &size);
    char path[PATH_MAX];
    frame_path(sequence, frame->number, path);
    return format_spare_inputs(sequence->def->inputs, path, error) && aside_write(path, bytes, size, error) &&
           write_record(sequence, frame->number, (Record){hash_bytes(0, bytes, size), sequence->def->fingerprint},
                        error);
}

// Removes the stale frames: those past the clip's end that are still as foldreel wrote them.
static bool sequence_commit(void *writer, Error *error) {
    const Sequence *const sequence = writer;
    const SinkDef *const def = sequence->def;
    struct stat ledger;
    if (fstat(sequence->ledger, &ledger) != 0) {
        return true;
    }
    // A still taken at the very end of the clip has the number after the last frame's.
    const int64_t end = MAX(def->clip_frames, def->first_frame + def->frame_count);
    const int64_t recorded = ledger.st_size / (off_t)sizeof(Record);
    char path[PATH_MAX];
    for (int64_t number = end; number < recorded; number++) {
        if (frame_path(sequence, number, path) && file_matches(path, read_record(sequence, number)) &&
            !(def->inputs && inputs_include(def->inputs, path)) && unlink(path) != 0 && errno != ENOENT) {
            return error_environment(error, "cannot remove the stale frame \"%s\": %s", path, strerror(errno));
        }
    }
    return recorded <= end || ftruncate(sequence->ledger, end * (off_t)sizeof(Record)) == 0 ||
           error_environment(error, "cannot write \"%s\": %s", sequence->ledger_path, strerror(errno));
}

static void sequence_close(void *writer) {
    Sequence *const sequence = writer;
    if (sequence->ledger >= 0) {
        close(sequence->ledger);
    }
    png_encoder_destroy(sequence->encoder);
    free(sequence->pattern);
    free(sequence->ledger_path);
}

const Format SEQUENCE_FORMAT = {.name = "PNG",
                                .extension = ".png",
                                .alpha = true,
                                .longest_side = 1 << 20,
                                .size = sizeof(Sequence),
                                .open = sequence_open,
                                .holds = sequence_holds,
                                .write = sequence_write,
                                .commit = sequence_commit,
                                .close = sequence_close};
