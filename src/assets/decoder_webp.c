#include "assets/decoder.h"

#include <webp/decode.h>
#include <webp/demux.h>

// A still is an animation's only frame. The first frame may cover only part of the canvas.
static bool read_first_frame(const WebPDemuxer *file, Decoding *decoding, Error *error) {
    const Image *const image = decoding->image;
    WebPIterator frame;
    bool done = WebPDemuxGetFrame(file, 1, &frame);
    if (done) {
        const size_t width = (size_t)image->width, start = (size_t)frame.y_offset * width + (size_t)frame.x_offset;
        const size_t room = (width * (size_t)image->height - start) * sizeof(Rgba);
        done = WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, (uint8_t *)(image->pixels + start), room,
                                  image->width * (int)sizeof(Rgba));
        WebPDemuxReleaseIterator(&frame);
    }
    if (!done) {
        return error_input(error, "damaged WebP (its pixels do not decode)");
    }
    decoding_premultiply(decoding);
    return true;
}

bool decode_webp(Decoding *decoding, Error *error) {
    WebPDemuxer *const file = WebPDemux(&(WebPData){decoding->bytes, decoding->size});
    if (!file) {
        return error_input(error, "damaged WebP (the file is cut off or malformed)");
    }
    WebPChunkIterator exif;
    if (WebPDemuxGetChunk(file, "EXIF", 1, &exif)) {
        decoding_read_exif(decoding, exif.chunk.bytes, exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    const bool done = decoding_begin(decoding, WebPDemuxGetI(file, WEBP_FF_CANVAS_WIDTH),
                                     WebPDemuxGetI(file, WEBP_FF_CANVAS_HEIGHT), error) &&
                      (decoding->measuring || read_first_frame(file, decoding, error));
    WebPDemuxDelete(file);
    return done;
}
