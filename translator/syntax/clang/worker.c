/* The process that runs libclang. It parses one file for each request on its standard input, a
 * socket, until that is closed. Whatever befalls it costs the translator one file's answers. */
#include "syntax/clang/ask.h"
#include "syntax/clang/facts.h"
#include "syntax/clang/recorder.h"
#include "base/files.h"

#include <sys/resource.h>
#include <unistd.h>

#define PRELUDE_PATH "/cu2hip-built-in/prelude.cuh"

/* No toolkit is probed and no system header read, so answers are the same on every machine. */
static const char *const fixed_arguments[] = {
    "-xcuda",
    "--cuda-device-only",
    "--cuda-gpu-arch=sm_80",
    "--cuda-path=/cu2hip-built-in",
    "-nocudainc",
    "-nocudalib",
    "-nostdinc",
    "-std=gnu++20",
    "-w",
    "-ferror-limit=0",
    "-fno-spell-checking",
    "-Xclang",
    "-disable-pragma-debug-crash",
    "-include",
    PRELUDE_PATH,
};

static bool receive_request(Arena *arena, Request *request)
{
    Str wish;
    Str *parts[] = {&wish, &request->subject, &request->text, &request->arguments,
                    &request->prelude};

    for (size_t index = 0; index < COUNT_OF(parts); index++)
        if (!receive_message(arena, STDIN_FILENO, parts[index], NULL, NULL))
            return false;
    request->wish = *(const Wish *)wish.data;
    return true;
}

static bool send_reply(Status status, Reply reply)
{
    return send_message(STDIN_FILENO, (Str){(const char *)&status, sizeof status}) &&
           send_message(STDIN_FILENO, reply.items) && send_message(STDIN_FILENO, reply.texts);
}

static Strings all_arguments(Arena *arena, Str given)
{
    Strings arguments = {0};

    for (size_t index = 0; index < COUNT_OF(fixed_arguments); index++)
        vec_push(arena, &arguments, fixed_arguments[index]);
    for (size_t at = 0; at < given.length; at += strlen(given.data + at) + 1)
        vec_push(arena, &arguments, given.data + at);
    return arguments;
}

static bool answer(Arena *arena, CXIndex index, const Request *request)
{
    Strings arguments = all_arguments(arena, request->arguments);
    struct CXUnsavedFile files[] = {
        {request->subject.data, request->text.data, request->text.length},
        {PRELUDE_PATH, request->prelude.data, request->prelude.length},
    };
    CXTranslationUnit parse;

    if (clang.parseTranslationUnit2(index, NULL, arguments.items, (int)arguments.count, files,
                                    COUNT_OF(files), CXTranslationUnit_KeepGoing, &parse))
        return send_reply(STATUS_NOT_PARSED, (Reply){0});

    Catalogue catalogue = {.arena = arena,
                           .subject = clang.getFile(parse, request->subject.data),
                           .prelude = clang.getFile(parse, PRELUDE_PATH)};
    Reply reply = request->wish != WANTS_INSTANCES ? gather_facts(&catalogue, parse, request->wish)
                                                   : record_instances(&catalogue, parse);

    clang.disposeTranslationUnit(parse);
    return send_reply(STATUS_PARSED, reply);
}

static void prepare_process(void)
{
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    /* These get past -nostdinc. */
    unsetenv("CPATH");
    unsetenv("CPLUS_INCLUDE_PATH");
    /* A fresh process is safer than one that has recovered. */
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
}

/* The argument after ours is the most seconds that a file may take. The worker's own alarm ends
 * it, also where the translator has been killed meanwhile. */
int run_ask_worker(int argc, char **argv)
{
    unsigned seconds = argc > 2 ? (unsigned)strtoul(argv[2], NULL, 10) : 0;

    if (!seconds) {
        complain(ASK_WORKER_ARGUMENT " is for cu2hip's own use");
        return EXIT_TROUBLE;
    }
    prepare_process();

    /* Instantiations are visited only if the first argument is 1. */
    CXIndex index = load_libclang() ? clang.createIndex(1, 0) : NULL;

    for (bool is_open = true; is_open;) {
        Arena arena = {0};
        Request request;

        is_open = receive_request(&arena, &request);
        alarm(seconds);
        if (is_open)
            is_open = index ? answer(&arena, index, &request)
                            : send_reply(STATUS_NO_LIBCLANG, (Reply){0});
        alarm(0);
        arena_free(&arena);
    }
    _exit(EXIT_SUCCESS); /* LLVM's destructors have nothing to do that matters. */
}
