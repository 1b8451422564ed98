// Half of what x264's usual presets spend goes on looking ahead for the blocks that later frames will reuse. Here those
// are known exactly: they are the ones whose pixels have stopped changing. So the look-ahead is off, and such blocks
// are marked instead.
#include "output/h264.h"

#include <string.h>

enum { BLOCK = 16, STILL_STEPS = 5, ALL_STEPS = 51 };

// The bytes depend on the number of threads, so it is fixed.
#define COMMON "threads=3 x264-params=cpu-independent=1:stitchable=1"

bool h264_open(AVCodecContext *encoder, const SinkDef *def, Error *error) {
    char options[512];
    if (def->best) {
        snprintf(options, sizeof options, "preset=medium crf=%d " COMMON, 17 + def->squeeze);
    } else {
        snprintf(options, sizeof options,
                 "preset=superfast crf=%.1f " COMMON ":scenecut=0:b-adapt=0:rc-lookahead=0:mbtree=0:weightp=0:weightb=0"
                 ":partitions=none:qcomp=0.99:ipratio=2:pbratio=1.2:aq-strength=0.65",
                 23.6 + def->squeeze);
    }
    return libav_open_encoder(encoder, options, error);
}

static bool block_is_still(const Delivery *delivery, Rect block) {
    const Rect part = rect_intersect(block, rect_grow(delivery->changed, 1)); // With the padding of an odd size.
    const size_t stride = (size_t)delivery->raster->strides[0];
    for (int y = part.y0; y < part.y1; y++) {
        const size_t start = (size_t)y * stride + (size_t)part.x0;
        if (memcmp(delivery->raster->planes[0] + start, delivery->previous->planes[0] + start,
                   (size_t)rect_width(part)) != 0) {
            return false;
        }
    }
    return true;
}

void h264_favour_still_blocks(AVFrame *frame, const Delivery *delivery) {
    if (!delivery->previous) {
        return;
    }
    const size_t most = (size_t)(frame->width / BLOCK / 2 + 1) * (size_t)(frame->height / BLOCK + 1);
    AVRegionOfInterest *const runs = memory_resize(NULL, most, sizeof *runs);
    size_t count = 0;
    for (int y = 0; y < frame->height; y += BLOCK) {
        bool running = false;
        for (int x = 0; x < frame->width; x += BLOCK) {
            const Rect block = {x, y, MIN(x + BLOCK, frame->width), MIN(y + BLOCK, frame->height)};
            const bool still = block_is_still(delivery, block);
            if (still && running) {
                runs[count - 1].right = block.x1;
            } else if (still) {
                runs[count++] = (AVRegionOfInterest){.self_size = sizeof *runs,
                                                     .top = block.y0,
                                                     .bottom = block.y1,
                                                     .left = block.x0,
                                                     .right = block.x1,
                                                     .qoffset = {-STILL_STEPS, ALL_STEPS}};
            }
            running = still;
        }
    }
    if (count > 0) {
        const AVFrameSideData *const data =
            libav_allocated(av_frame_new_side_data(frame, AV_FRAME_DATA_REGIONS_OF_INTEREST, count * sizeof *runs));
        memcpy(data->data, runs, count * sizeof *runs);
    }
    free(runs);
}
