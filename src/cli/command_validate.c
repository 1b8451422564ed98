#include "base/interrupt.h"
#include "cli/clip_options.h"
#include "output/sound.h"

static void print_summary(const char *path, const ClipInfo *info) {
    printf("%s: ok, %dx%d, %g s, %lld frame%s at %g fps\n", path, info->width, info->height,
           ticks_seconds(info->duration), (long long)info->frame_count, info->frame_count == 1 ? "" : "s",
           (double)info->fps.numerator / info->fps.denominator);
    for (size_t i = 0; i < info->mark_count; i++) {
        printf("  mark %s at %g s\n", info->marks[i].name, ticks_seconds(info->marks[i].time));
    }
}

static bool check_sound(const ClipInfo *info, Error *error) {
    return !info->audio || sound_check(info->audio, info->frame_count, info->fps, error);
}

static bool run(Arguments *arguments, Error *error) {
    ClipOptions options = {0};
    if (!clip_options_read(arguments, &options, NULL, error)) {
        return false;
    }
    for (size_t i = 0; i < arguments->words.count && interrupt_check(error); i++) {
        const SceneSource source = scene_source_of_file(&arguments->arena, arguments->words.items[i]);
        OpenClip opened = {0};
        Error failure;
        if (open_clip(&opened, &source, &options, &failure) && check_sound(clip_info(opened.clip), &failure)) {
            print_summary(source.path, clip_info(opened.clip));
        } else {
            command_report(&failure, error);
        }
        open_clip_free(&opened);
    }
    return error->status == STATUS_DONE;
}

const Command VALIDATE_COMMAND = {
    .name = "validate",
    .usage = "SCENE... [options]",
    .summary = "Check scenes and the files that they name, without rendering",
    .details = "Prints each scene's size, length and marks, and goes on past a scene that has an error.\n",
    .least_words = 1,
    .most_words = SIZE_MAX,
    .options = {SCENE_OPTIONS},
    .run = run,
};
