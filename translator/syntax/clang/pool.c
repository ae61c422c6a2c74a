/* Starts, watches and ends the workers. They are new processes of this same program, since a
 * fork of a process with threads could not load a library safely. */
#include "syntax/clang/pool.h"

#include "syntax/clang/ask.h"
#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_WORKERS = 3,
    PARSES_PER_NEW_WORKER = 24, /* Loading libclang costs as much as a few parses. */
    DEFAULT_SECONDS = 60,
    DEFAULT_MIB = 2048,
};

typedef struct {
    pid_t process; /* 0 until it is started. */
    int socket;
    bool is_busy, is_too_large;
} Worker;

static struct {
    pthread_mutex_t lock;
    pthread_cond_t has_idle_worker;
    Worker workers[MOST_WORKERS];
    size_t parses;
} pool = {.lock = PTHREAD_MUTEX_INITIALIZER, .has_idle_worker = PTHREAD_COND_INITIALIZER};

static unsigned long limit_from(const char *variable, unsigned long usual)
{
    const char *text = getenv(variable);
    long limit = text ? strtol(text, NULL, 10) : 0;

    return limit > 0 ? (unsigned long)limit : usual;
}

static unsigned long most_seconds(void)
{
    return limit_from("CU2HIP_LIBCLANG_SECONDS", DEFAULT_SECONDS);
}

static unsigned long most_mib(void)
{
    return limit_from("CU2HIP_LIBCLANG_MIB", DEFAULT_MIB);
}

/* The lock is never given back, so that only one thread ends the run. */
static _Noreturn void end_run(const char *message)
{
    pthread_mutex_lock(&pool.lock);
    complain("%s", message);
    exit(EXIT_TROUBLE);
}

static _Noreturn void end_for_lack_of_libclang(Arena *arena, const char *subject)
{
    const char *chosen = getenv("CU2HIP_LIBCLANG");
    const char *cause = chosen && *chosen
                            ? format(arena, "CU2HIP_LIBCLANG names %s, which is not that", chosen)
                            : "none was found";

    end_run(format(arena,
                   "%s needs libclang %d or later, and %s. Install the package libclang1-%d "
                   "(clang-libs on Fedora), or set CU2HIP_LIBCLANG to the library's path",
                   subject, OLDEST_LIBCLANG, cause, OLDEST_LIBCLANG));
}

/* Gives 0 or an error number. What libclang prints is noise. */
static int spawn_worker(pid_t *process, int socket, char *seconds)
{
    char *words[] = {"cu2hip", ASK_WORKER_ARGUMENT, seconds, NULL};
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t signals;

    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes, &signals);
    sigaddset(&signals, SIGALRM);
    posix_spawnattr_setsigdefault(&attributes, &signals);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    int error = posix_spawn(process, "/proc/self/exe", &actions, &attributes, words, environ);

    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void start_worker(Arena *arena, Worker *worker)
{
    int ends[2] = {-1, -1};
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                    ? errno
                    : spawn_worker(&worker->process, ends[1], format(arena, "%lu", most_seconds()));

    if (error)
        end_run(format(arena, "cannot start a process for libclang: %s", strerror(error)));
    close(ends[1]);
    worker->socket = ends[0];
    worker->is_too_large = false;
}

/* Gives the status of its end. A worker that is idle ends once its socket is closed. */
static int end_worker(Worker *worker)
{
    int status = 0;

    close(worker->socket);
    while (waitpid(worker->process, &status, 0) < 0 && errno == EINTR)
        continue;
    worker->process = 0;
    return status;
}

void end_ask_workers(void)
{
    for (size_t index = 0; index < MOST_WORKERS; index++)
        if (pool.workers[index].process)
            end_worker(&pool.workers[index]);
}

static Worker *idle_worker(void)
{
    for (size_t index = 0; index < MOST_WORKERS; index++)
        if (!pool.workers[index].is_busy && index * PARSES_PER_NEW_WORKER <= pool.parses)
            return &pool.workers[index];
    return NULL;
}

static Worker *take_worker(void)
{
    Worker *worker;

    pthread_mutex_lock(&pool.lock);
    while (!(worker = idle_worker()))
        pthread_cond_wait(&pool.has_idle_worker, &pool.lock);
    worker->is_busy = true;
    pthread_mutex_unlock(&pool.lock);
    return worker;
}

static void return_worker(Worker *worker)
{
    pthread_mutex_lock(&pool.lock);
    worker->is_busy = false;
    pool.parses++;
    pthread_cond_broadcast(&pool.has_idle_worker);
    pthread_mutex_unlock(&pool.lock);
}

static unsigned long resident_mib(pid_t process)
{
    char path[64], line[128] = "", *after_size;

    snprintf(path, sizeof path, "/proc/%d/statm", (int)process);

    FILE *file = fopen(path, "re");

    if (!file)
        return 0;
    if (!fgets(line, sizeof line, file))
        line[0] = '\0';
    fclose(file);
    strtoul(line, &after_size, 10);
    return strtoul(after_size, NULL, 10) * (unsigned long)getpagesize() >> 20;
}

/* Memory is watched from outside: a limit on address space would also count LLVM's mappings. */
static bool stays_small(void *context)
{
    Worker *worker = context;

    worker->is_too_large = resident_mib(worker->process) > most_mib();
    return !worker->is_too_large;
}

static const char *bury_worker(Arena *arena, Worker *worker)
{
    if (worker->is_too_large)
        kill(worker->process, SIGKILL);

    int status = end_worker(worker);

    if (worker->is_too_large)
        return format(arena, "took more than %lu MiB", most_mib());
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        return format(arena, "took more than %lu s", most_seconds());
    return "crashed";
}

static bool send_request(int socket, const Request *request)
{
    return send_message(socket, (Str){(const char *)&request->wish, sizeof request->wish}) &&
           send_message(socket, request->subject) && send_message(socket, request->text) &&
           send_message(socket, request->arguments) && send_message(socket, request->prelude);
}

const char *parse_in_worker(Arena *arena, const Request *request, Reply *reply)
{
    Worker *worker = take_worker();
    Str head;

    if (!worker->process)
        start_worker(arena, worker);

    bool has_replied = send_request(worker->socket, request) &&
                       receive_message(arena, worker->socket, &head, stays_small, worker) &&
                       receive_message(arena, worker->socket, &reply->items, NULL, NULL) &&
                       receive_message(arena, worker->socket, &reply->texts, NULL, NULL);
    const char *trouble = has_replied ? NULL : bury_worker(arena, worker);

    return_worker(worker);
    if (!has_replied) {
        *reply = (Reply){0};
        return trouble;
    }

    Status status = *(const Status *)head.data;

    if (status == STATUS_NO_LIBCLANG)
        end_for_lack_of_libclang(arena, request->subject.data);
    return status == STATUS_PARSED ? NULL : "could not start to parse";
}
