#include "cli/selection.h"

#include "base/hash.h"

#include <ctype.h>
#include <string.h>

// Moves `text` past the digits. Gives -1 where there are none.
static int64_t read_whole(const char **text) {
    char *rest = NULL;
    if (!isdigit((unsigned char)**text)) {
        return -1;
    }
    const int64_t number = strtoll(*text, &rest, 10);
    *text = rest;
    return number;
}

static bool mark_frames(const char *given, int64_t count, bool *wanted, Error *error) {
    for (const char *text = given;; text++) {
        text += strspn(text, " ");
        const int64_t first = read_whole(&text);
        int64_t last = first;
        if (*text == '-') {
            text++;
            last = read_whole(&text);
        }
        if (first < 0 || last < first || (*text && *text != ',')) {
            return error_input(error, "--frames takes numbers and rising ranges, such as 0-29,47, not \"%s\"", given);
        }
        if (last >= count) {
            return error_input(error, "--frames asks for frame %lld, but the clip's frames are 0 to %lld",
                               (long long)last, (long long)count - 1);
        }
        memset(wanted + first, true, (size_t)(last - first + 1));
        if (!*text) {
            return true;
        }
    }
}

static bool keep_shard(Selection *selection, const char *given, Error *error) {
    const char *text = given;
    const int64_t shard = read_whole(&text), count = (int64_t)selection->numbers.count;
    const bool slash = *text == '/';
    text += slash;
    const int64_t shards = slash ? read_whole(&text) : -1;
    if (*text || shard < 1 || shard > shards) {
        return error_input(error, "--shard takes I/N with I from 1 to N, such as 2/8, not \"%s\"", given);
    }
    if (shards > count) {
        return error_input(error, "--shard %s: there are only %lld frames to share out", given, (long long)count);
    }
    selection->shared_out = hash_bytes(0, selection->numbers.items, (size_t)count * sizeof(int64_t));
    const int64_t first = count * (shard - 1) / shards;
    selection->numbers.count = (size_t)(count * shard / shards - first);
    memmove(selection->numbers.items, selection->numbers.items + first, selection->numbers.count * sizeof(int64_t));
    selection->shard = (int)shard;
    selection->shards = (int)shards;
    return true;
}

bool selection_read(Selection *selection, const Arguments *arguments, const Clip *clip, Error *error) {
    const ClipInfo *const info = clip_info(clip);
    const char *const at = arguments_value(arguments, "at"), *const frames = arguments_value(arguments, "frames");
    const char *const shard = arguments_value(arguments, "shard");
    if (at) {
        Ticks time = 0;
        if (frames || shard) {
            return error_input(error, "--at gives one picture, so it cannot go with --%s", frames ? "frames" : "shard");
        }
        if (!clip_find_time(clip, at, &time, error)) {
            return false;
        }
        ARRAY_PUSH(selection->numbers, MIN(ticks_frame_count(time, info->fps), info->frame_count - 1));
        ARRAY_PUSH(selection->times, time);
        return true;
    }
    bool *const wanted = NEW_ARRAY(bool, (size_t)info->frame_count);
    bool done = !frames || mark_frames(frames, info->frame_count, wanted, error);
    for (int64_t number = 0; done && number < info->frame_count; number++) {
        if (!frames || wanted[number]) {
            ARRAY_PUSH(selection->numbers, number);
        }
    }
    free(wanted);
    done = done && (!shard || keep_shard(selection, shard, error));
    for (size_t i = 0; done && i < selection->numbers.count; i++) {
        ARRAY_PUSH(selection->times, ticks_of_frame(selection->numbers.items[i], info->fps));
    }
    return done;
}

void selection_free(Selection *selection) {
    free(selection->numbers.items);
    free(selection->times.items);
}
