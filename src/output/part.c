#include "output/part.h"

#include "base/memory.h"
#include "output/sound.h"

#include <inttypes.h>

static const char KEY[] = "comment";

void part_label_write(AVFormatContext *file, const PartLabel *label) {
    char *const text = memory_format("foldreel part %d/%d scene %" PRIu64 " range %" PRIu64 " fps %d/%d frames %" PRId64
                                     " samples %" PRId64,
                                     label->shard, label->shards, label->fingerprint, label->shared_out,
                                     label->fps.numerator, label->fps.denominator, label->frames, label->samples);
    libav_allocated(av_dict_set(&file->metadata, KEY, text, 0) < 0 ? NULL : file);
    free(text);
}

// Reads `word` and the number after it. Makes `text` NULL, and gives 0, where they are absent or out of range.
static uint64_t read_number(const char **text, const char *word, uint64_t least, uint64_t most) {
    char *rest = NULL;
    const bool named = *text && strncmp(*text, word, strlen(word)) == 0;
    const uint64_t number = named ? strtoull(*text + strlen(word), &rest, 10) : 0;
    *text = number >= least && number <= most ? rest : NULL;
    return *text ? number : 0;
}

bool part_label_read(const AVFormatContext *file, PartLabel *label) {
    const AVDictionaryEntry *const entry = av_dict_get(file->metadata, KEY, NULL, 0);
    const char *text = entry ? entry->value : NULL;
    label->shard = (int)read_number(&text, "foldreel part ", 1, INT_MAX);
    label->shards = (int)read_number(&text, "/", (uint64_t)label->shard, INT_MAX);
    label->fingerprint = read_number(&text, " scene ", 0, UINT64_MAX);
    label->shared_out = read_number(&text, " range ", 0, UINT64_MAX);
    label->fps.numerator = (int)read_number(&text, " fps ", 1, INT_MAX);
    label->fps.denominator = (int)read_number(&text, "/", 1, INT_MAX);
    label->frames = (int64_t)read_number(&text, " frames ", 1, INT_MAX);
    // Each frame's sound is rounded to whole samples.
    const uint64_t most = text ? (uint64_t)(sound_place(label->frames, label->fps) + label->frames) : 0;
    label->samples = (int64_t)read_number(&text, " samples ", 0, most);
    return text && !*text;
}
