#include "base/files.h"

#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16 };

__attribute__((format(printf, 2, 0))) static void say(const char *severity, const char *pattern,
                                                      va_list arguments)
{
    flockfile(stderr);
    fprintf(stderr, "cu2hip: %s: ", severity);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
}

bool complain(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    say("error", pattern, arguments);
    va_end(arguments);
    return false;
}

void remark(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    say("note", pattern, arguments);
    va_end(arguments);
}

/* Reads until the end of the file or of the room. Gives -1 on failure. */
static ssize_t read_up_to(int descriptor, char *bytes, size_t room)
{
    size_t length = 0;

    while (length < room) {
        ssize_t got = read(descriptor, bytes + length, room - length);

        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            return -1;
        length += got > 0 ? (size_t)got : 0;
    }
    return (ssize_t)length;
}

bool read_descriptor(Arena *arena, int descriptor, Str *contents)
{
    struct stat status;
    size_t room = fstat(descriptor, &status) == 0 ? (size_t)status.st_size + 1 : 1;
    size_t length = 0;
    char *bytes = NULL;

    for (;; room = 2 * room + CHUNK_SIZE) {
        bytes = arena_grow(arena, bytes, length, room);

        ssize_t got = read_up_to(descriptor, bytes + length, room - length);

        if (got < 0)
            return false;
        length += (size_t)got;
        if (length < room)
            break;
    }
    bytes[length] = '\0';
    *contents = (Str){bytes, length};
    return true;
}

bool read_file(Arena *arena, const char *path, Str *contents)
{
    bool is_input = strcmp(path, "-") == 0;
    int descriptor = is_input ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    bool done = descriptor >= 0 && read_descriptor(arena, descriptor, contents);

    if (!done)
        complain("cannot read '%s': %s", path, strerror(errno));
    if (descriptor >= 0 && !is_input)
        close(descriptor);
    return done;
}

bool is_regular_file(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_folder(const char *path)
{
    struct stat status;

    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool is_plain_folder(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool path_exists(const char *path)
{
    struct stat status;

    return lstat(path, &status) == 0 || (errno != ENOENT && errno != ENOTDIR);
}

const char *link_target(Arena *arena, const char *path)
{
    char target[PATH_MAX];
    ssize_t length = readlink(path, target, sizeof target);

    return length < 0 ? NULL : str_copy(arena, (Str){target, (size_t)length});
}

bool list_folder(Arena *arena, const char *path, Strings *names)
{
    DIR *folder = opendir(path);

    *names = (Strings){0};
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!str_is_one_of(str(entry->d_name), ". .."))
            vec_push(arena, names, str_copy(arena, str(entry->d_name)));
    closedir(folder);
    strings_sort(names);
    return true;
}

bool make_folder_of(const char *path)
{
    Arena arena = {0};
    bool done = make_folders(path_folder(&arena, path));

    arena_free(&arena);
    return done;
}

bool make_folders(const char *path)
{
    if (is_folder(path))
        return true;
    if (strchr(path, '/') && !make_folder_of(path))
        return false;
    if (mkdir(path, 0777) == 0 || (errno == EEXIST && is_folder(path)))
        return true;
    return complain("cannot make the folder '%s': %s", path, strerror(errno));
}

static mode_t new_file_mode;

static void read_umask(void)
{
    mode_t mask = umask(022);

    umask(mask);
    new_file_mode = 0666 & ~mask;
}

mode_t default_file_mode(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, read_umask);
    return new_file_mode;
}

bool is_free_or_starts_with(const char *path, const char *signature, size_t within)
{
    Arena arena = {0};
    Str text;
    bool is_free = !path_exists(path);

    if (!is_free && is_regular_file(path) && read_file(&arena, path, &text)) {
        if (text.length > within + strlen(signature))
            text.length = within + strlen(signature);
        is_free = !text.length || str_contains(text, signature);
    }
    arena_free(&arena);
    return is_free;
}
