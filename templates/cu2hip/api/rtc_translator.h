/* Has cu2hip compile a source at run time, as it compiles a file. This needs only libc, and serves
 * NVRTC's adapter and libcu2hip alike.
 *
 * `cu2hip --run-time-job` reads fields from its input: a letter, a text and a NUL each. It writes
 * the log to its standard error, and to its output an outcome, each name expression and its symbol
 * with a NUL after both, another NUL, and the code object. */
#ifndef CU2HIP_API_RTC_TRANSLATOR_H
#define CU2HIP_API_RTC_TRANSLATOR_H

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

/* Strict C declares none of these, and <unistd.h> would take names that programs use. */
int cu2hip_fileno(FILE *file) __asm__("fileno");
int cu2hip_access(const char *path, int mode) __asm__("access");
extern char **cu2hip_environ __asm__("environ");

#define CU2HIP_RTC_JOB_ARGUMENT "--run-time-job"

enum {
    CU2HIP_RTC_SOURCE = 's',
    CU2HIP_RTC_SOURCE_NAME = 'p',
    CU2HIP_RTC_HEADER_NAME = 'h',
    CU2HIP_RTC_HEADER_TEXT = 't', /* Of the header that was named last. */
    CU2HIP_RTC_EXPRESSION = 'n',
    CU2HIP_RTC_FLAG = 'f', /* As hipRTC takes it. */
    CU2HIP_RTC_NVCC_FLAG = 'c',
    CU2HIP_RTC_USUAL_HIPCC = 'u' /* Serves if no other is found. */
};

typedef enum cu2hip_rtc_outcome {
    CU2HIP_RTC_UNASKED = 0,
    CU2HIP_RTC_COMPILED = 'c',
    CU2HIP_RTC_REFUSED = 'r', /* The source cannot work on AMD. */
    CU2HIP_RTC_FAILED = 'f',  /* Clang rejects it beside HIP's headers; hipRTC has fewer. */
    CU2HIP_RTC_UNAVAILABLE = 'u'
} cu2hip_rtc_outcome;

/* A NUL that `size` does not count follows the data. */
typedef struct cu2hip_rtc_text {
    char *data;
    size_t size;
    int is_incomplete; /* Memory ran out. */
} cu2hip_rtc_text;

typedef struct cu2hip_rtc_answer {
    cu2hip_rtc_outcome outcome;
    cu2hip_rtc_text log, reply;
    const char *names, *image; /* Within the reply. */
    size_t names_size, image_size;
} cu2hip_rtc_answer;

static inline void cu2hip_rtc_append(cu2hip_rtc_text *text, const char *more, size_t size)
{
    char *grown = (char *)realloc(text->data, text->size + size + 1);
    if (!grown) {
        text->is_incomplete = 1;
        return;
    }
    if (size)
        memcpy(grown + text->size, more, size);
    text->data = grown;
    text->size += size;
    grown[text->size] = '\0';
}

static inline void cu2hip_rtc_say(cu2hip_rtc_text *log, const char *words)
{
    cu2hip_rtc_append(log, words, strlen(words));
}

static inline void cu2hip_rtc_add_field(cu2hip_rtc_text *request, char kind, const char *value)
{
    cu2hip_rtc_append(request, &kind, 1);
    cu2hip_rtc_append(request, value, strlen(value) + 1);
}

static inline void cu2hip_rtc_clear(cu2hip_rtc_answer *answer)
{
    free(answer->log.data);
    free(answer->reply.data);
    memset(answer, 0, sizeof *answer);
}

static inline int cu2hip_rtc_is_turned_off(void)
{
    const char *named = getenv("CU2HIP_TRANSLATOR");
    return named && strcmp(named, "off") == 0;
}

static inline int cu2hip_rtc_is_program(const char *path)
{
    enum { executable = 1 };
    return cu2hip_access(path, executable) == 0;
}

/* The one that CU2HIP_TRANSLATOR names, else `usual`, which may be NULL, else PATH's. */
static inline int cu2hip_rtc_find_translator(const char *usual, char *path, size_t room)
{
    const char *named = getenv("CU2HIP_TRANSLATOR"), *folders = getenv("PATH");
    if (named && *named)
        return (size_t)snprintf(path, room, "%s", named) < room && cu2hip_rtc_is_program(path);
    if (usual && (size_t)snprintf(path, room, "%s", usual) < room && cu2hip_rtc_is_program(path))
        return 1;
    while (folders && *folders) {
        const int length = (int)strcspn(folders, ":");
        if (*folders == '/' &&
            (size_t)snprintf(path, room, "%.*s/cu2hip", length, folders) < room &&
            cu2hip_rtc_is_program(path))
            return 1;
        folders += length + (folders[length] == ':');
    }
    return 0;
}

/* The exit status is not asked for: a program that ignores SIGCHLD gets none. */
static inline int cu2hip_rtc_spawn(char *translator, FILE *const streams[3])
{
    char job[] = CU2HIP_RTC_JOB_ARGUMENT;
    char *const words[] = {translator, job, NULL};
    posix_spawn_file_actions_t actions;
    pid_t child;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int number = 0; number < 3 && !error; number++)
        error = posix_spawn_file_actions_adddup2(&actions, cu2hip_fileno(streams[number]), number);
    if (!error)
        error = posix_spawn(&child, translator, &actions, NULL, words, cu2hip_environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR) {
    }
    return error;
}

static inline void cu2hip_rtc_read_all(FILE *file, cu2hip_rtc_text *text)
{
    char piece[16384];
    rewind(file);
    for (size_t size; (size = fread(piece, 1, sizeof piece, file)) > 0;)
        cu2hip_rtc_append(text, piece, size);
}

static inline int cu2hip_rtc_exchange(char *translator, const cu2hip_rtc_text *request,
                                      cu2hip_rtc_answer *answer)
{
    FILE *const streams[3] = {tmpfile(), tmpfile(), tmpfile()};
    int error = request->is_incomplete ? ENOMEM : 0;
    if (!error && (!streams[0] || !streams[1] || !streams[2] ||
                   fwrite(request->data, 1, request->size, streams[0]) != request->size ||
                   fflush(streams[0]) != 0 || fseek(streams[0], 0, SEEK_SET) != 0))
        error = EIO;
    if (!error)
        error = cu2hip_rtc_spawn(translator, streams);
    if (!error) {
        cu2hip_rtc_read_all(streams[1], &answer->reply);
        cu2hip_rtc_read_all(streams[2], &answer->log);
    }
    for (int number = 0; number < 3; number++)
        if (streams[number])
            fclose(streams[number]);
    return !error && answer->reply.is_incomplete ? ENOMEM : error;
}

static inline void cu2hip_rtc_split_reply(cu2hip_rtc_answer *answer)
{
    const char *at = answer->reply.data + 1, *end = answer->reply.data + answer->reply.size;
    const char outcome = answer->reply.data[0];
    if (outcome == CU2HIP_RTC_REFUSED || outcome == CU2HIP_RTC_FAILED)
        answer->outcome = (cu2hip_rtc_outcome)outcome;
    answer->names = at;
    while (at < end && *at)
        at += strlen(at) + 1;
    if (outcome != CU2HIP_RTC_COMPILED || at + 1 >= end)
        return;
    answer->outcome = CU2HIP_RTC_COMPILED;
    answer->names_size = (size_t)(at - answer->names);
    answer->image = at + 1;
    answer->image_size = (size_t)(end - answer->image);
}

/* `translator` is NULL if there is none. Unless the outcome is "compiled" or "refused", hipRTC is
 * to be tried, and the log says why. */
static inline void cu2hip_rtc_ask(char *translator, const cu2hip_rtc_text *request,
                                  cu2hip_rtc_answer *answer)
{
    const int error = translator ? cu2hip_rtc_exchange(translator, request, answer) : 0;
    answer->outcome = CU2HIP_RTC_UNAVAILABLE;
    if (!translator) {
        cu2hip_rtc_say(&answer->log, "cu2hip: note: there is no cu2hip on PATH or where "
                                     "CU2HIP_TRANSLATOR says\n");
    } else if (error) {
        cu2hip_rtc_say(&answer->log, "cu2hip: note: cannot run the translator: ");
        cu2hip_rtc_say(&answer->log, strerror(error));
        cu2hip_rtc_say(&answer->log, "\n");
    } else if (answer->reply.size) {
        cu2hip_rtc_split_reply(answer);
    }
}

static inline int cu2hip_rtc_is_settled(const cu2hip_rtc_answer *answer)
{
    return answer->outcome == CU2HIP_RTC_COMPILED || answer->outcome == CU2HIP_RTC_REFUSED;
}

/* Completes the log after hipRTC has had its turn. If both failed, the first errors are the better.
 */
static inline void cu2hip_rtc_add_plain_log(cu2hip_rtc_answer *answer, int has_compiled,
                                            const char *log)
{
    if (answer->outcome == CU2HIP_RTC_FAILED && !has_compiled)
        return;
    if (answer->outcome != CU2HIP_RTC_UNASKED)
        cu2hip_rtc_say(&answer->log,
                       "cu2hip: note: so hipRTC got the source untranslated: it has no inline PTX, "
                       "cooperative groups or libcu++, and nothing checked it for hazards\n");
    cu2hip_rtc_say(&answer->log, log);
}

#endif
