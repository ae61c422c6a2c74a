#include "write/commit.h"

#include "base/files.h"
#include "base/paths.h"
#include "write/path_lines.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

/* Two lines a step: the hash that the path had and the path, then the draft or "-". */
#define JOURNAL_NAME OWN_PREFIX "journal"

/* The deepest plain folder on the way. `*next` is the part after it, unless that is the path. */
static const char *deepest_folder(Arena *arena, const char *root, const char *path,
                                  const char **next)
{
    const char *folder = root;

    for (const char *slash = path + strlen(root); (slash = strchr(slash + 1, '/'));) {
        *next = str_copy(arena, (Str){path, (size_t)(slash - path)});
        if (!is_plain_folder(*next))
            return folder;
        folder = *next;
    }
    *next = NULL;
    return folder;
}

const char *obstacle_between(Arena *arena, const char *root, const char *path)
{
    const char *next;

    deepest_folder(arena, root, path, &next);
    return next && path_exists(next) ? next : NULL;
}

bool prepare_step(Arena *arena, const char *root, const char *path, const Contents *contents,
                  Step *step)
{
    const char *next, *folder = deepest_folder(arena, root, path, &next);
    Step made = {.path = path,
                 .before = next ? HASH_OF_NOTHING : hash_path(path),
                 .obstacle = next && path_exists(next) ? next : NULL};

    if (made.before > HASH_UNKNOWN && made.before == hash_contents(contents) &&
        has_mode(path, contents)) {
        made.after = made.before;
    } else {
        made.draft = make_draft(folder, path, contents);
        if (!made.draft)
            return false;
        made.after = contents->copy_of ? hash_path(made.draft) : hash_contents(contents);
    }
    *step = made;
    return true;
}

/* ---- Taking steps ---- */

typedef enum { TAKEN, OVERTAKEN, FAILED } Outcome;

/* As make_folders(), but what root makes belongs to the owner of the folder around it. */
static bool make_owned_folders(Arena *arena, const char *folder)
{
    const char *parent = path_folder(arena, folder);
    struct stat status;

    if (is_folder(folder))
        return true;
    if (!make_owned_folders(arena, parent) || mkdir(folder, 0777) != 0)
        return false;
    if (geteuid() == 0 && stat(parent, &status) == 0)
        (void)!chown(folder, status.st_uid, status.st_gid);
    return true;
}

static bool remove_empty_tree(Arena *arena, const char *folder)
{
    Strings names;

    if (is_plain_folder(folder) && list_folder(arena, folder, &names))
        vec_each (name, &names)
            remove_empty_tree(arena, path_join(arena, folder, *name));
    return rmdir(folder) == 0;
}

/* Only root can give a draft away, so another user's file is written over instead. */
static bool copy_into_foreign_file(const Step *step)
{
    struct stat old, draft;

    if (lstat(step->path, &old) != 0 || lstat(step->draft, &draft) != 0 || !S_ISREG(old.st_mode) ||
        !S_ISREG(draft.st_mode) || (old.st_uid == draft.st_uid && old.st_gid == draft.st_gid) ||
        old.st_nlink > 1 || hash_path(step->path) != step->before)
        return false;

    int from = open(step->draft, O_RDONLY | O_CLOEXEC), to = open(step->path, O_WRONLY | O_CLOEXEC);
    bool done = from >= 0 && to >= 0 &&
                (!draft.st_size || !posix_fallocate(to, 0, draft.st_size)) &&
                sendfile(to, from, NULL, (size_t)draft.st_size) == draft.st_size &&
                ftruncate(to, draft.st_size) == 0;

    if (from >= 0)
        close(from);
    if (to >= 0)
        close(to);
    return done;
}

static bool rename_with(const Step *step, unsigned flags)
{
    return renameat2(AT_FDCWD, step->draft, AT_FDCWD, step->path, flags) == 0;
}

/* The two files trade places, so that a save up to the last moment shows, and is undone. */
static Outcome put_in_place(const Step *step)
{
    bool is_new = step->before <= HASH_OF_FOLDER;

    if (!is_new && copy_into_foreign_file(step))
        return TAKEN;
    if (rename_with(step, is_new ? RENAME_NOREPLACE : RENAME_EXCHANGE)) {
        if (is_new || hash_path(step->draft) == step->before)
            return TAKEN;
        return rename_with(step, RENAME_EXCHANGE) ? OVERTAKEN : FAILED;
    }
    if (errno == EEXIST)
        return OVERTAKEN;
    /* Network file systems have no such flags. */
    return (errno == EINVAL || errno == ENOSYS) && rename_with(step, 0) ? TAKEN : FAILED;
}

static Outcome take_step(Arena *arena, const char *root, const Step *step)
{
    const char *folder = path_folder(arena, step->path);

    if (obstacle_between(arena, root, step->path))
        return OVERTAKEN;

    Hash now = hash_path(step->path);

    /* The removals may have taken a folder along. */
    if (now != step->before && !(step->before == HASH_OF_FOLDER && now == HASH_OF_NOTHING))
        return OVERTAKEN;
    if (step->draft) {
        if (now == HASH_OF_FOLDER && !remove_empty_tree(arena, step->path))
            return FAILED;
        return make_owned_folders(arena, folder) ? put_in_place(step) : FAILED;
    }
    if (unlink(step->path) != 0)
        return FAILED;
    while (strcmp(folder, root) != 0 && rmdir(folder) == 0)
        folder = path_folder(arena, folder);
    return TAKEN;
}

static bool changes_something(const Step *step)
{
    return step->draft || step->before != step->after;
}

/* When a commit is taken up again, the steps that were taken look overtaken. */
static bool take_steps(Arena *arena, const char *root, Steps steps, bool is_resumed)
{
    size_t failures = 0;
    bool done = true;

    vec_each (step, &steps) {
        if (is_resumed && step->draft && !path_exists(step->draft))
            continue;

        Outcome outcome = take_step(arena, root, step);

        if (outcome == FAILED) {
            failures++;
            complain("cannot write '%s': %s", step->path, strerror(errno));
        } else if (step->draft) {
            unlink(step->draft);
        }
        if (outcome == OVERTAKEN && !is_resumed)
            done = complain("'%s' was changed during the run, and stays as it is; run cu2hip again",
                            step->path);
    }
    if (failures)
        return complain("%zu of %zu files are done; the next run finishes the others",
                        steps.count - failures, steps.count);
    unlink(path_join(arena, root, JOURNAL_NAME));
    return done;
}

static bool write_journal(Arena *arena, const char *root, Steps steps)
{
    Buffer text = {.arena = arena};

    vec_each (step, &steps) {
        buffer_format(&text, "%016" PRIx64 " ", step->before);
        add_path_line(&text, path_below(root, step->path));
        add_path_line(&text, step->draft ? path_below(root, step->draft) : "-");
    }
    return write_file(path_join(arena, root, JOURNAL_NAME), buffer_text(&text),
                      default_file_mode());
}

bool commit_steps(const char *root, Steps steps)
{
    Arena arena = {0};
    Steps changes = {0};
    sigset_t all, before;
    bool done = true;

    vec_each (step, &steps)
        if (changes_something(step))
            vec_push(&arena, &changes, *step);

    /* Only renames are left, so an interrupt can wait. */
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    if (changes.count)
        done = write_journal(&arena, root, changes);
    if (changes.count && done) {
        keep_drafts();
        done = take_steps(&arena, root, changes, false);
    }
    say_on_interrupt(done ? "all files were written by then" : "see above for what is done");
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    arena_free(&arena);
    return done;
}

bool has_unfinished_commit(const char *root)
{
    Arena arena = {0};
    bool found = is_regular_file(path_join(&arena, root, JOURNAL_NAME));

    arena_free(&arena);
    return found;
}

static bool read_journal(Arena *arena, const char *root, Steps *steps)
{
    const char *path = path_join(arena, root, JOURNAL_NAME);
    Str rest, first, second = {0};

    if (!read_file(arena, path, &rest))
        return false;
    while (take_line_of(&rest, &first)) {
        Step step = {0};

        if (take_hash(&first, &step.before) && take_line_of(&rest, &second))
            step.path = path_within(arena, root, first);
        if (step.path && !str_is(second, "-")) {
            step.draft = path_within(arena, root, second);
            if (!step.draft || !str_starts_with(str(path_base(step.draft)), OWN_PREFIX))
                step.path = NULL;
        }
        if (!step.path)
            return complain("'%s' is damaged; remove it, and run cu2hip again", path);
        vec_push(arena, steps, step);
    }
    return true;
}

bool finish_commit(const char *root)
{
    Arena arena = {0};
    Steps steps = {0};

    remark("finishing the run that was cut short in '%s'", root);

    bool done = read_journal(&arena, root, &steps) && take_steps(&arena, root, steps, true);

    arena_free(&arena);
    return done;
}

/* ---- Locks ---- */

typedef VEC(int) Descriptors;

/* From the top down, so that no two runs wait for each other. Where a folder cannot be locked, as
 * on some network file systems, each step still checks its file. */
static void lock_folder(Arena *arena, Descriptors *held, const char *folder, int kind)
{
    if (strchr(folder + 1, '/'))
        lock_folder(arena, held, path_folder(arena, folder), LOCK_SH);

    int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

    if (descriptor < 0)
        return;
    vec_push(arena, held, descriptor);
    if (flock(descriptor, kind | LOCK_NB) == 0 || errno != EWOULDBLOCK)
        return;
    if (isatty(STDERR_FILENO))
        remark("waiting for another run in '%s'", folder);
    flock(descriptor, kind);
}

void lock_tree(const char *folder)
{
    static Arena arena;
    static Descriptors held;

    while (held.count)
        close(held.items[--held.count]);
    lock_folder(&arena, &held, folder, LOCK_EX);
}
