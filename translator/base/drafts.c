#include "base/drafts.h"

#include "base/files.h"
#include "base/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_BYTES_A_CALL = 1 << 30 };

typedef struct Draft {
    struct Draft *next;
    atomic_bool is_ours; /* It exists, and an exit is to remove it. */
    char path[];
} Draft;

/* The list only grows, so that a signal handler can walk it without a lock. */
static Draft *_Atomic drafts;
static atomic_uint draft_count;
static atomic_bool is_ending;
static atomic_int drafts_being_made;
static const char *_Atomic state_of_files = "no file is half written";

static void remove_drafts(void)
{
    is_ending = true;
    while (drafts_being_made > 0)
        continue;
    for (Draft *draft = drafts; draft; draft = draft->next)
        if (draft->is_ours)
            unlink(draft->path);
}

void keep_drafts(void)
{
    for (Draft *draft = drafts; draft; draft = draft->next)
        draft->is_ours = false;
}

void say_on_interrupt(const char *text)
{
    state_of_files = text;
}

static void end_on_signal(int number)
{
    const char *parts[] = {"\ncu2hip: error: interrupted; ", state_of_files, "\n"};

    remove_drafts();
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        (void)!write(STDERR_FILENO, parts[i], strlen(parts[i]));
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

void remove_stray_drafts(const char *folder)
{
    Arena arena = {0};
    Strings names;

    list_folder(&arena, folder, &names);
    vec_each (name, &names) {
        if (!str_starts_with(str(*name), OWN_PREFIX) || !str_ends_with(str(*name), ".tmp"))
            continue;

        pid_t maker = (pid_t)strtol(*name + strlen(OWN_PREFIX), NULL, 10);

        if (maker > 0 && (maker == getpid() || (kill(maker, 0) != 0 && errno == ESRCH)))
            unlink(path_join(&arena, folder, *name));
    }
    arena_free(&arena);
}

static Draft *new_draft(const char *folder)
{
    size_t room = strlen(folder) + sizeof "/" OWN_PREFIX "4294967295-4294967295.tmp";
    Draft *draft = calloc(1, sizeof *draft + room);

    if (!draft) {
        complain("out of memory");
        exit(EXIT_TROUBLE);
    }
    do
        snprintf(draft->path, room, "%s/" OWN_PREFIX "%d-%u.tmp", strcmp(folder, "/") ? folder : "",
                 getpid(), draft_count++);
    while (access(draft->path, F_OK) == 0);
    draft->next = drafts;
    while (!atomic_compare_exchange_weak(&drafts, &draft->next, draft))
        continue;
    return draft;
}

/* No signal handler, on any thread, may pass over a draft that is about to exist. Gives a file's
 * descriptor, 0 for a link, or -1. */
static int create_draft(Draft *draft, const char *link_to)
{
    sigset_t all, before;
    int result = -1;

    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    drafts_being_made++;
    errno = EINTR;
    if (!is_ending)
        result = link_to ? symlink(link_to, draft->path)
                         : open(draft->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    draft->is_ours = result >= 0;
    drafts_being_made--;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return result;
}

static bool give_up(Draft *draft, const char *destination)
{
    complain("cannot write '%s': %s", destination, strerror(errno));
    if (draft->is_ours)
        unlink(draft->path);
    draft->is_ours = false;
    return false;
}

static bool pour_bytes(Str bytes, int descriptor)
{
    while (bytes.length) {
        ssize_t written = write(descriptor, bytes.data, bytes.length);

        if (written < 0)
            return false;
        bytes = str_slice(bytes, (size_t)written, bytes.length);
    }
    return true;
}

static bool pour_file(int source, int descriptor)
{
    ssize_t copied;

    do
        copied = sendfile(descriptor, source, NULL, MOST_BYTES_A_CALL);
    while (copied > 0);
    return copied == 0;
}

/* Access lists are among these. */
static void copy_attributes(const char *path, int descriptor)
{
    char names[XATTR_LIST_MAX], value[XATTR_SIZE_MAX];
    ssize_t length = llistxattr(path, names, sizeof names);

    for (const char *name = names; name - names < length; name += strlen(name) + 1) {
        ssize_t size = lgetxattr(path, name, value, sizeof value);

        if (size >= 0)
            fsetxattr(descriptor, name, value, (size_t)size, 0);
    }
}

/* What root adds to a user's folder, as a container does to a mounted checkout, is that user's. */
static void take_owner(const char *folder, const char *destination, int descriptor)
{
    struct stat status;

    if (lstat(destination, &status) == 0 && S_ISREG(status.st_mode))
        copy_attributes(destination, descriptor);
    else if (geteuid() != 0 || stat(folder, &status) != 0)
        return;
    if (fchown(descriptor, status.st_uid, status.st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, status.st_gid);
}

static Draft *draft_of(const char *folder, const char *destination, const Contents *contents)
{
    int source = contents->copy_of ? open(contents->copy_of, O_RDONLY | O_CLOEXEC) : -1;

    if (contents->copy_of && source < 0) {
        complain("cannot read '%s': %s", contents->copy_of, strerror(errno));
        return NULL;
    }

    Draft *draft = new_draft(folder);
    int descriptor = create_draft(draft, contents->link_to);
    bool is_whole = descriptor >= 0;

    if (is_whole && !contents->link_to) {
        is_whole =
            source < 0 ? pour_bytes(contents->bytes, descriptor) : pour_file(source, descriptor);
        if (is_whole)
            take_owner(folder, destination, descriptor);
        is_whole = is_whole && fchmod(descriptor, contents->mode) == 0 &&
                   (!contents->is_durable || fsync(descriptor) == 0);
        is_whole &= close(descriptor) == 0;
    }
    if (!is_whole)
        give_up(draft, destination);
    if (source >= 0)
        close(source);
    return is_whole ? draft : NULL;
}

const char *make_draft(const char *folder, const char *destination, const Contents *contents)
{
    Draft *draft = draft_of(folder, destination, contents);

    return draft ? draft->path : NULL;
}

Hash hash_contents(const Contents *contents)
{
    if (contents->copy_of)
        return hash_path(contents->copy_of);
    return contents->link_to ? hash_link(contents->link_to) : hash_bytes(contents->bytes);
}

bool has_mode(const char *path, const Contents *contents)
{
    struct stat status;

    return contents->link_to ||
           (lstat(path, &status) == 0 && status.st_mode == (S_IFREG | contents->mode));
}

static bool replace(const char *path, const Contents *contents)
{
    Hash hash = has_mode(path, contents) ? hash_path(path) : HASH_UNKNOWN;

    if (hash > HASH_UNKNOWN && hash == hash_contents(contents))
        return true;

    Arena arena = {0};
    const char *folder = path_folder(&arena, path);
    Draft *draft = make_folders(folder) ? draft_of(folder, path, contents) : NULL;

    arena_free(&arena);
    if (!draft)
        return false;
    if (rename(draft->path, path) != 0)
        return give_up(draft, path);
    draft->is_ours = false;
    return true;
}

bool write_file(const char *path, Str contents, mode_t mode)
{
    return replace(path, &(Contents){.bytes = contents, .mode = mode});
}

bool copy_file(const char *from, const char *to, mode_t mode)
{
    return replace(to, &(Contents){.copy_of = from, .mode = mode});
}

bool write_link(const char *path, const char *target)
{
    return replace(path, &(Contents){.link_to = target});
}
