/* The process that runs libclang. It parses one file for each request on its standard input, a
 * socket, until that is closed. Whatever befalls it costs the translator one file's answers. */
#include "syntax/clang/ask.h"
#include "syntax/clang/facts.h"
#include "base/files.h"

#include <sys/resource.h>
#include <unistd.h>

#define PRELUDE_PATH "/cu2hip-built-in/prelude.cuh"

/* The text of prelude.cuh. */
extern const char ask_prelude[];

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

typedef struct {
    Str subject, text, arguments;
} Request;

static bool receive_request(Arena *arena, Request *request)
{
    return receive_message(arena, STDIN_FILENO, &request->subject, NULL, NULL) &&
           receive_message(arena, STDIN_FILENO, &request->text, NULL, NULL) &&
           receive_message(arena, STDIN_FILENO, &request->arguments, NULL, NULL);
}

static bool send_reply(Status status, Facts facts)
{
    return send_message(STDIN_FILENO, (Str){(const char *)&status, sizeof status}) &&
           send_message(STDIN_FILENO, (Str){(const char *)facts.items, facts.count * sizeof(Fact)});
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
        {PRELUDE_PATH, ask_prelude, strlen(ask_prelude)},
    };
    CXTranslationUnit parse;

    if (clang.parseTranslationUnit2(index, NULL, arguments.items, (int)arguments.count, files,
                                    COUNT_OF(files), CXTranslationUnit_KeepGoing, &parse))
        return send_reply(STATUS_NOT_PARSED, (Facts){0});

    Facts facts = gather_facts(arena, parse, request->subject.data, PRELUDE_PATH);

    clang.disposeTranslationUnit(parse);
    return send_reply(STATUS_PARSED, facts);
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
                            : send_reply(STATUS_NO_LIBCLANG, (Facts){0});
        alarm(0);
        arena_free(&arena);
    }
    _exit(EXIT_SUCCESS); /* LLVM's destructors have nothing to do that matters. */
}
