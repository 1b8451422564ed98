#include "output/libav.h"

#include "base/memory.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { IO_BUFFER = 1 << 16 };

#if LIBAVFORMAT_VERSION_MAJOR >= 61
typedef const uint8_t WrittenByte;
#else
typedef uint8_t WrittenByte;
#endif

// Each has a place of its own, because MP4 reads a file back while it writes it.
typedef struct Cursor {
    int descriptor;
    int64_t place;
} Cursor;

void *libav_allocated(void *block) {
    return block ? block : memory_resize(NULL, SIZE_MAX, SIZE_MAX); // Fails as our own allocations do.
}

bool libav_check(int status, const char *what, Error *error) {
    return status >= 0 || error_environment(error, "cannot %s: %s", what, av_err2str(status));
}

static int read_bytes(void *opaque, uint8_t *bytes, int size) {
    Cursor *const cursor = opaque;
    const ssize_t count = pread(cursor->descriptor, bytes, (size_t)size, cursor->place);
    if (count <= 0) {
        return count == 0 ? AVERROR_EOF : AVERROR(errno);
    }
    cursor->place += count;
    return (int)count;
}

static int write_bytes(void *opaque, WrittenByte *bytes, int size) {
    Cursor *const cursor = opaque;
    for (ssize_t done = 0, count = 0; done < size; done += count, cursor->place += count) {
        count = pwrite(cursor->descriptor, bytes + done, (size_t)(size - done), cursor->place);
        if (count < 0) {
            return AVERROR(errno);
        }
    }
    return size;
}

static int64_t seek(void *opaque, int64_t offset, int whence) {
    Cursor *const cursor = opaque;
    struct stat status;
    if (whence == AVSEEK_SIZE) {
        return fstat(cursor->descriptor, &status) == 0 ? status.st_size : AVERROR(errno);
    }
    return whence == SEEK_SET ? cursor->place = offset : AVERROR(EINVAL);
}

AVIOContext *libav_open_io(int descriptor, bool writing) {
    av_log_set_level(AV_LOG_QUIET);
    Cursor *const cursor = NEW(Cursor);
    cursor->descriptor = descriptor;
    return libav_allocated(avio_alloc_context(libav_allocated(av_malloc(IO_BUFFER)), IO_BUFFER, writing, cursor,
                                              writing ? NULL : read_bytes, writing ? write_bytes : NULL, seek));
}

void libav_close_io(AVIOContext *io) {
    if (io) {
        free(io->opaque);
        av_free(io->buffer);
        avio_context_free(&io);
    }
}

static int refuse_to_open(AVFormatContext *context, AVIOContext **io, const char *url, int flags,
                          AVDictionary **options) {
    (void)context, (void)io, (void)url, (void)flags, (void)options;
    return AVERROR(EPERM);
}

static void close_file(AVIOContext *io) {
    close(((Cursor *)io->opaque)->descriptor);
    libav_close_io(io);
}

AVFormatContext *libav_open_input(const char *path, const char *formats, const char *what, Error *error) {
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        error_set(error, STATUS_INPUT, "\"%s\" is %s", path,
                  S_ISDIR(status.st_mode) ? "a folder" : "not a regular file");
        return NULL;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        error_set(error, STATUS_INPUT, "cannot read \"%s\": %s", path, strerror(errno));
        return NULL;
    }
    AVIOContext *const io = libav_open_io(descriptor, false);
    AVFormatContext *input = libav_allocated(avformat_alloc_context());
    input->pb = io;
    input->io_open = refuse_to_open;
    input->format_whitelist = libav_allocated(av_strdup(formats));
    input->protocol_whitelist = libav_allocated(av_strdup("none"));
    if (avformat_open_input(&input, "", NULL, NULL) < 0) {
        close_file(io);
        error_set(error, STATUS_INPUT, "\"%s\" is not %s", path, what);
        return NULL;
    }
    return input;
}

void libav_close_input(AVFormatContext *input) {
    if (input) {
        AVIOContext *const io = input->pb;
        avformat_close_input(&input);
        close_file(io);
    }
}

AVCodecContext *libav_create_encoder(const char *name, Error *error) {
    av_log_set_level(AV_LOG_QUIET);
    const AVCodec *const codec = avcodec_find_encoder_by_name(name);
    if (!codec) {
        error_set(error, STATUS_ENVIRONMENT, "this system's libavcodec was built without the %s encoder", name);
        return NULL;
    }
    AVCodecContext *const encoder = libav_allocated(avcodec_alloc_context3(codec));
    encoder->flags |= AV_CODEC_FLAG_BITEXACT | AV_CODEC_FLAG_GLOBAL_HEADER;
    return encoder;
}

bool libav_open_encoder(AVCodecContext *encoder, const char *options, Error *error) {
    AVDictionary *parsed = NULL;
    int status = av_dict_parse_string(&parsed, options, "=", " ", 0);
    status = status < 0 ? status : avcodec_open2(encoder, NULL, &parsed);
    av_dict_free(&parsed);
    return status >= 0 || error_environment(error, "cannot start the encoder: %s", av_err2str(status));
}
