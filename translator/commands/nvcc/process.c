#include "commands/nvcc/process.h"

#include "base/files.h"
#include "base/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

/* What a signal handler must undo. */
static char scratch_folder[PATH_MAX];
static volatile sig_atomic_t running_child;

bool is_executable(const char *path)
{
    return is_regular_file(path) && access(path, X_OK) == 0;
}

const char *variable(const char *name)
{
    const char *value = getenv(name);

    return value && *value ? value : NULL;
}

const char *find_program(Arena *arena, const char *name)
{
    Str rest = str(variable("PATH") ? variable("PATH") : "/usr/bin:/bin"), folder;

    if (strchr(name, '/'))
        return is_executable(name) ? name : NULL;
    while (str_split(&rest, ':', &folder)) {
        const char *path = path_join(arena, str_copy(arena, folder), name);

        if (is_executable(path))
            return path;
    }
    return NULL;
}

/* Takes no lock and no memory, so that a signal handler may call it.
 * NOLINTBEGIN(bugprone-signal-handler) */
static void remove_tree(int parent, const char *name)
{
    int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct dirent64 entries[8];
    ssize_t length;

    if (folder < 0)
        return;
    while ((length = getdents64(folder, entries, sizeof entries)) > 0) {
        for (ssize_t at = 0; at < length;) {
            const struct dirent64 *entry = (const void *)((const char *)entries + at);

            if (!str_is_one_of(str(entry->d_name), ". ..") &&
                unlinkat(folder, entry->d_name, 0) != 0)
                remove_tree(folder, entry->d_name);
            at += entry->d_reclen;
        }
    }
    close(folder);
    unlinkat(parent, name, AT_REMOVEDIR);
}

/* NOLINTEND(bugprone-signal-handler) */

static void remove_scratch_folder(void)
{
    remove_tree(AT_FDCWD, scratch_folder);
}

static void end_on_signal(int number)
{
    if (running_child > 0) {
        kill(running_child, number);
        waitpid(running_child, NULL, 0);
    }
    remove_scratch_folder();
    signal(number, SIG_DFL);
    raise(number);
}

static bool make_scratch_folder(Arena *arena)
{
    const char *parent = path_resolve(arena, variable("TMPDIR") ? variable("TMPDIR") : "/tmp");
    const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGPIPE};

    snprintf(scratch_folder, sizeof scratch_folder, "%s/cu2hip-XXXXXX", parent);
    if (!mkdtemp(scratch_folder)) {
        scratch_folder[0] = '\0';
        return complain("cannot make a folder in '%s': %s; set TMPDIR", parent, strerror(errno));
    }
    atexit(remove_scratch_folder);
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (signal(endings[i], end_on_signal) == SIG_IGN)
            signal(endings[i], SIG_IGN);
    return true;
}

const char *scratch_path(Arena *arena, const char *name)
{
    if (!scratch_folder[0] && !make_scratch_folder(arena))
        return NULL;
    return path_join(arena, scratch_folder, name);
}

static char **as_arguments(Arena *arena, const Strings *command)
{
    char **arguments = arena_new(arena, char *, command->count + 1);

    return memcpy(arguments, command->items, command->count * sizeof *arguments);
}

static int spawn(Arena *arena, const Strings *command, Capture capture, pid_t *child)
{
    const int mode = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;

    posix_spawn_file_actions_init(&actions);
    if (capture.output)
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, capture.output, mode, 0666);
    if (capture.errors && capture.errors == capture.output)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    else if (capture.errors)
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, capture.errors, mode, 0666);

    int error = posix_spawnp(child, command->items[0], &actions, NULL, as_arguments(arena, command),
                             environ);

    posix_spawn_file_actions_destroy(&actions);
    return error;
}

int run_program(Arena *arena, const Strings *command, Capture capture)
{
    const char *name = command->items[0];
    pid_t child;
    int status = 0;

    fflush(NULL);

    int error = spawn(arena, command, capture, &child);

    if (error) {
        complain("cannot run '%s': %s", name, strerror(error));
        return -1;
    }
    running_child = child;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    running_child = 0;
    if (WIFEXITED(status))
        return WEXITSTATUS(status);
    complain("'%s' was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
    return -1;
}

const char *ask_program(Arena *arena, const Strings *command, const char **said)
{
    const char *path = scratch_path(arena, "answer");
    int code = path ? run_program(arena, command, (Capture){path, path}) : -1;
    Str text = str("");

    if (code >= 0 && !read_file(arena, path, &text))
        code = -1;
    if (said)
        *said = text.data;
    return code == 0 ? text.data : NULL;
}

void become_program(Arena *arena, const Strings *command)
{
    fflush(NULL);
    remove_scratch_folder();
    execvp(command->items[0], as_arguments(arena, command));
    complain("cannot run '%s': %s", command->items[0], strerror(errno));
}

bool write_output(const char *path, Str contents, const char *mode)
{
    FILE *file = path && strcmp(path, "-") != 0 ? fopen(path, mode) : stdout;
    bool done = file && fwrite(contents.data, 1, contents.length, file) == contents.length;

    if (file && (file == stdout ? fflush(file) : fclose(file)) != 0)
        done = false;
    return done || complain("cannot write '%s': %s", path ? path : "-", strerror(errno));
}
