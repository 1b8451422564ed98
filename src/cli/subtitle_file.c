#include "cli/subtitle_file.h"

#include "output/format.h"

bool subtitle_file_write(Aside *file, const char *path, const Clip *clip, const Selection *selection,
                         const Inputs *inputs, Error *error) {
    const ClipInfo *const info = clip_info(clip);
    const size_t count = selection->numbers.count;
    const int64_t first = selection->shards ? 0 : selection->numbers.items[0];
    const int64_t end = selection->shards ? info->frame_count : selection->numbers.items[count - 1] + 1;
    if (!selection->shards && end - first != (int64_t)count) {
        return error_input(error, "\"%s\": subtitles need one unbroken range of --frames", path);
    }
    if (!format_spare_inputs(inputs, path, error) || !aside_open(file, path, error)) {
        return false;
    }
    if (clip_write_subtitles(clip, ticks_of_frame(first, info->fps), ticks_of_frame(end, info->fps), file->stream) ==
        0) {
        error_note("\"%s\" is empty, because no caption shows", path);
    }
    return aside_flush(file, error);
}
