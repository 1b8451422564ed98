#include "base/aside.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/maths.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_WRITERS = 64 };

static int folder_length(const char *path) {
    return (int)(file_name(path) - path);
}

// Unlike realpath, this also follows a link to a file that does not exist yet.
static char *follow_links(const char *path) {
    char *target = memory_format("%s", path);
    char link[PATH_MAX];
    ssize_t length = 0;
    for (int i = 0; i < MOST_LINKS && (length = readlink(target, link, sizeof link)) > 0; i++) {
        char *const next =
            memory_format("%.*s%.*s", link[0] == '/' ? 0 : folder_length(target), target, (int)length, link);
        free(target);
        target = next;
    }
    return target;
}

char *aside_real_name(const char *path) {
    char *const target = follow_links(path);
    char *real = realpath(target[0] == '/' ? "/" : ".", NULL), *rest = NULL;
    for (const char *part = strtok_r(target, "/", &rest); real && part; part = strtok_r(NULL, "/", &rest)) {
        if (strcmp(part, "..") == 0) {
            real[MAX(folder_length(real) - 1, 1)] = 0;
        } else if (strcmp(part, ".") != 0) {
            char *const joined = memory_format("%s/%s", real[1] ? real : "", part);
            free(real);
            real = realpath(joined, NULL);
            real = real ? real : memory_format("%s", joined);
            free(joined);
        }
    }
    free(target);
    return real ? real : memory_format("%s", path);
}

static bool make_folders(Aside *file) {
    for (char *slash = strchr(file->target + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = 0;
        const bool made = mkdir(file->target, 0777) == 0;
        const bool failed = !made && errno != EEXIST;
        *slash = '/';
        if (failed) {
            return false;
        }
        file->made_folders += made;
    }
    return true;
}

static void remove_folders(Aside *file) {
    for (char *slash; file->made_folders > 0 && (slash = strrchr(file->target, '/'));) {
        *slash = 0;
        if (rmdir(file->target) == 0) {
            file->made_folders--;
        } else if (errno == ENOTEMPTY) {
            return;
        }
    }
}

// A live writer holds a lock on its file, so one without a lock is free. Where the file system has no locks, two
// writers of one name are not kept apart.
static int claim(const char *temporary) {
    const int descriptor = open(temporary, O_RDWR | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        return -1;
    }
    const bool busy = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat held, named; // The last holder may have renamed it between the open and the lock.
    if (busy || fstat(descriptor, &held) != 0 || lstat(temporary, &named) != 0 || held.st_ino != named.st_ino ||
        held.st_nlink != 1 || (held.st_size > 0 && ftruncate(descriptor, 0) != 0)) {
        close(descriptor);
        errno = EBUSY;
        return -1;
    }
    return descriptor;
}

static FILE *open_beside(Aside *file, const struct stat *old) {
    const char *const name = file_name(file->target);
    const uint64_t tag = hash_bytes(0, name, strlen(name)); // The name itself may be too long to add to.
    for (int i = 0; i < MOST_WRITERS; i++) {
        char *const temporary =
            memory_format("%.*s.foldreel-%016" PRIx64 "-%d.part", folder_length(file->target), file->target, tag, i);
        const int descriptor = claim(temporary);
        if (descriptor >= 0) {
            file->temporary = temporary;
            if (old) {
                fchmod(descriptor, old->st_mode & 0777);
            }
            return fdopen(descriptor, "w+b");
        }
        free(temporary);
        if (errno == ENOENT && !make_folders(file)) {
            break;
        }
    }
    return NULL;
}

static FILE *open_bytes(Aside *file, bool streaming) {
    if (streaming && strcmp(file->path, "-") == 0) {
        file->direct = true;
        const int copy = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
        return copy < 0 ? NULL : fdopen(copy, "wb");
    }
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !file->path[0])) {
        return NULL;
    }
    if (!file_name(file->target)[0] || (exists && S_ISDIR(old.st_mode))) {
        errno = EISDIR;
        return NULL;
    }
    if (exists && !S_ISREG(old.st_mode)) {
        file->direct = streaming;
        return streaming ? fopen(file->path, "wbe") : tmpfile();
    }
    return open_beside(file, exists ? &old : NULL);
}

static bool open_file(Aside *file, const char *path, bool streaming, Error *error) {
    *file = (Aside){.path = memory_format("%s", path), .target = follow_links(path)};
    file->stream = open_bytes(file, streaming);
    if (!file->stream) {
        aside_failed(file, errno, error);
        aside_discard(file);
        return false;
    }
    return true;
}

bool aside_open(Aside *file, const char *path, Error *error) {
    return open_file(file, path, false, error);
}

bool aside_open_stream(Aside *file, const char *path, Error *error) {
    return open_file(file, path, true, error);
}

bool aside_failed(const Aside *file, int cause, Error *error) {
    if (file->direct && strcmp(file->path, "-") == 0) {
        return error_environment(error, "cannot write to standard output: %s", strerror(cause));
    }
    return error_environment(error, "cannot write \"%s\": %s", file->path, strerror(cause));
}

bool aside_append(Aside *file, const void *bytes, size_t size, Error *error) {
    return size == 0 || fwrite(bytes, 1, size, file->stream) == size || aside_failed(file, errno, error);
}

bool aside_flush(Aside *file, Error *error) {
    const int earlier = errno ? errno : EIO; // A stream remembers that a write failed, but not why.
    if (fflush(file->stream) != 0) {
        return aside_failed(file, errno, error);
    }
    if (ferror(file->stream)) {
        return aside_failed(file, earlier, error);
    }
    // A network file system may report a full disk only on closing. Closing a copy asks it, and keeps the lock.
    return close(fcntl(fileno(file->stream), F_DUPFD_CLOEXEC, 0)) == 0 || aside_failed(file, errno, error);
}

FILE *aside_scratch(const Aside *file, Error *error) {
    FILE *scratch = NULL;
    if (file->temporary) {
        char *const name = memory_format("%s.XXXXXX", file->temporary);
        const int descriptor = mkostemp(name, O_CLOEXEC);
        if (descriptor >= 0) {
            unlink(name);
            scratch = fdopen(descriptor, "w+b");
        }
        free(name);
    } else {
        scratch = tmpfile();
    }
    if (!scratch) {
        aside_failed(file, errno, error);
    }
    return scratch;
}

static bool send_to_device(Aside *file) {
    FILE *const device = fseek(file->stream, 0, SEEK_SET) == 0 ? fopen(file->path, "wbe") : NULL;
    if (!device) {
        return false;
    }
    char block[1 << 16];
    bool sent = true;
    for (size_t size; sent && (size = fread(block, 1, sizeof block, file->stream)) > 0;) {
        sent = fwrite(block, 1, size, device) == size;
    }
    return fclose(device) == 0 && sent && !ferror(file->stream);
}

bool aside_commit(Aside *file, Error *error) {
    bool done = aside_flush(file, error);
    if (done && !file->direct) {
        done = (file->temporary ? rename(file->temporary, file->target) == 0 : send_to_device(file)) ||
               aside_failed(file, errno, error);
    }
    if (done) {
        free(file->temporary);
        file->temporary = NULL;
        file->made_folders = 0;
    }
    aside_discard(file);
    return done;
}

void aside_discard(Aside *file) {
    if (file->temporary) {
        unlink(file->temporary);
    }
    if (file->stream) {
        fclose(file->stream);
    }
    remove_folders(file);
    free(file->path);
    free(file->target);
    free(file->temporary);
    *file = (Aside){0};
}

bool aside_write(const char *path, const void *bytes, size_t size, Error *error) {
    Aside file;
    if (!aside_open(&file, path, error)) {
        return false;
    }
    const bool done = aside_append(&file, bytes, size, error) && aside_commit(&file, error);
    aside_discard(&file);
    return done;
}
