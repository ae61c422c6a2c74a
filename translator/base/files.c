#include "base/files.h"

#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_SIZE = 1 << 16 };

/* A temporary file beside the one that it will replace. */
typedef struct Draft {
    struct Draft *next;
    char *path, *destination;
    bool is_staged;
    atomic_bool exists;
} Draft;

/* The list only grows, so that a signal handler can walk it without a lock. */
static Draft *_Atomic drafts;
static atomic_uint draft_count;
static atomic_bool is_ending;
static atomic_int drafts_being_made;

bool complain(const char *pattern, ...)
{
    va_list arguments;

    va_start(arguments, pattern);
    flockfile(stderr);
    fputs("cu2hip: error: ", stderr);
    vfprintf(stderr, pattern, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
    return false;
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

static bool read_all(Arena *arena, int descriptor, Str *contents)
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
    bool done = descriptor >= 0 && read_all(arena, descriptor, contents);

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

static bool make_folder_of(const char *path)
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

static void remove_drafts(void)
{
    is_ending = true;
    while (drafts_being_made > 0)
        continue;
    for (Draft *draft = drafts; draft; draft = draft->next)
        if (draft->exists)
            unlink(draft->path);
}

static void end_on_signal(int number)
{
    static const char message[] = "\ncu2hip: error: interrupted; no file is half written\n";

    remove_drafts();
    (void)!write(STDERR_FILENO, message, sizeof message - 1);
    signal(number, SIG_DFL);
    raise(number);
}

void clean_up_on_exit(void)
{
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};

    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_on_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    atexit(remove_drafts);
}

static Draft *new_draft(const char *destination)
{
    Draft *draft = calloc(1, sizeof *draft);
    int folder_length = (int)(path_base(destination) - destination);

    if (draft)
        draft->destination = strdup(destination);
    if (!draft || !draft->destination ||
        asprintf(&draft->path, "%.*s.cu2hip-%d-%u.tmp", folder_length, destination, getpid(),
                 draft_count++) < 0) {
        complain("out of memory");
        exit(EXIT_TROUBLE);
    }
    draft->next = drafts;
    while (!atomic_compare_exchange_weak(&drafts, &draft->next, draft))
        continue;
    return draft;
}

/* No signal handler, on any thread, may pass over a draft that is about to exist. */
static int create_draft(Draft *draft)
{
    sigset_t all, before;
    int descriptor = -1;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    drafts_being_made++;
    errno = EINTR;
    if (!is_ending)
        descriptor = open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    draft->exists = descriptor >= 0;
    drafts_being_made--;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return descriptor;
}

static bool give_up(Draft *draft)
{
    complain("cannot write '%s': %s", draft->destination, strerror(errno));
    if (draft->exists)
        unlink(draft->path);
    draft->exists = false;
    return false;
}

static bool commit(Draft *draft)
{
    if (rename(draft->path, draft->destination) != 0)
        return give_up(draft);
    draft->exists = false;
    return true;
}

/* What a file is to hold: `bytes`, or else what `descriptor` reads. */
typedef struct {
    Str bytes;
    int descriptor;
    size_t length;
} Contents;

static Str chunk_at(const Contents *contents, size_t offset, char room[CHUNK_SIZE])
{
    size_t left = contents->length - offset;
    size_t length = left < CHUNK_SIZE ? left : CHUNK_SIZE;

    if (contents->descriptor < 0)
        return str_slice(contents->bytes, offset, offset + length);

    errno = EIO; /* For a file that shrinks meanwhile. */
    ssize_t got = pread(contents->descriptor, room, length, (off_t)offset);

    return (Str){room, got > 0 ? (size_t)got : 0};
}

static bool already_holds(const char *path, const Contents *contents, mode_t mode)
{
    struct stat status;

    if (lstat(path, &status) != 0 || status.st_mode != (S_IFREG | mode) ||
        (size_t)status.st_size != contents->length)
        return false;

    Contents old = {.descriptor = open(path, O_RDONLY | O_CLOEXEC), .length = contents->length};
    char old_room[CHUNK_SIZE], new_room[CHUNK_SIZE];
    bool same = true;

    if (old.descriptor < 0)
        return false;
    for (size_t offset = 0; same && offset < contents->length; offset += CHUNK_SIZE)
        same = str_equal(chunk_at(&old, offset, old_room), chunk_at(contents, offset, new_room));
    close(old.descriptor);
    return same;
}

/* Gives how much the kernel has copied by itself, which some file systems do not offer. */
static size_t copy_in_kernel(const Contents *contents, int descriptor)
{
    off_t offset = 0;

    while (contents->descriptor >= 0 && (size_t)offset < contents->length)
        if (copy_file_range(contents->descriptor, &offset, descriptor, NULL,
                            contents->length - (size_t)offset, 0) <= 0)
            break;
    return (size_t)offset;
}

static bool pour(const Contents *contents, int descriptor)
{
    char room[CHUNK_SIZE];

    for (size_t offset = copy_in_kernel(contents, descriptor); offset < contents->length;) {
        Str chunk = chunk_at(contents, offset, room);
        ssize_t written = chunk.length ? write(descriptor, chunk.data, chunk.length) : -1;

        if (written < 0)
            return false;
        offset += (size_t)written;
    }
    return true;
}

static bool replace(const char *path, const Contents *contents, mode_t mode, bool is_staged)
{
    if (already_holds(path, contents, mode))
        return true;
    if (!make_folder_of(path))
        return false;

    Draft *draft = new_draft(path);
    int descriptor = create_draft(draft);

    if (descriptor < 0)
        return give_up(draft);

    /* A staged file takes an input's place, so it must be on the disk before it does. */
    bool whole = pour(contents, descriptor) && fchmod(descriptor, mode) == 0 &&
                 (!is_staged || fsync(descriptor) == 0);

    if (close(descriptor) != 0 || !whole)
        return give_up(draft);
    draft->is_staged = is_staged;
    return is_staged || commit(draft);
}

bool write_file(const char *path, Str contents, mode_t mode)
{
    return replace(path, &(Contents){contents, -1, contents.length}, mode, false);
}

bool stage_file(const char *path, Str contents, mode_t mode)
{
    return replace(path, &(Contents){contents, -1, contents.length}, mode, true);
}

bool commit_staged_files(void)
{
    bool done = true;

    for (Draft *draft = drafts; draft; draft = draft->next)
        if (draft->exists && draft->is_staged)
            done &= commit(draft);
    return done;
}

bool copy_file(const char *from, const char *to, mode_t mode)
{
    struct stat status;
    int descriptor = open(from, O_RDONLY | O_CLOEXEC);
    bool done = descriptor >= 0 && fstat(descriptor, &status) == 0;

    if (done)
        done = replace(to, &(Contents){.descriptor = descriptor, .length = (size_t)status.st_size},
                       mode, false);
    else
        complain("cannot read '%s': %s", from, strerror(errno));
    if (descriptor >= 0)
        close(descriptor);
    return done;
}

bool write_link(const char *path, const char *target)
{
    char old[PATH_MAX];
    ssize_t length = readlink(path, old, sizeof old);

    if (length >= 0 && str_is((Str){old, (size_t)length}, target))
        return true;
    if (!make_folder_of(path))
        return false;

    Draft *draft = new_draft(path);

    draft->exists = true;
    return symlink(target, draft->path) == 0 ? commit(draft) : give_up(draft);
}
