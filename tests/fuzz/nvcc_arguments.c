/* Feeds the reader of nvcc's command line with made-up lines, and checks what it may never break.
 *
 *   nvcc_arguments SEED ROUNDS    in an empty folder, where it writes an option file */
#include "base/files.h"
#include "commands/nvcc/flags.h"
#include "commands/nvcc/host_flags.h"
#include "commands/nvcc/words.h"

#include <assert.h>
#include <stdio.h>

enum { MOST_WORDS = 6, MOST_PIECES = 5, ROUNDS_PER_OPTION_FILE = 64 };

static const char *const pieces[] = {
    "-",
    "--",
    "=",
    ",",
    "\"",
    "'",
    "\\",
    " ",
    "\n",
    "[",
    "]",
    "(",
    ")",
    "$",
    "*",
    "\xff",
    "true",
    "false",
    "sm_",
    "80",
    "arch=",
    "compute_90a",
    "c++17",
    "cu",
    "a.cu",
    "b.cpp",
    "c.o",
    "-D",
    "-I",
    "-MF",
    "-O",
    "-std=c++",
    "-Xlinker",
    "-v",
    "options",
    "lib.so.1",
    "99999999999999999999",
};

static size_t below(size_t limit)
{
    return (size_t)random() % limit;
}

static void add_pieces(Buffer *text, size_t count)
{
    for (; count > 0; count--)
        buffer_add_text(text, pieces[below(COUNT_OF(pieces))]);
}

static const char *random_word(Arena *arena)
{
    const Flag *flag = &nvcc_flags[below(nvcc_flags_count)];
    Buffer word = {.arena = arena};

    switch (below(6)) {
    case 0:
        return format(arena, "--%s", flag->long_name);
    case 1:
        buffer_format(&word, "-%s=", flag->short_name ? flag->short_name : "optf");
        break;
    case 2:
        buffer_add_text(&word, below(8) ? "-Xcompiler=" : "-optf=options");
        break;
    case 3:
        return "-forward-unknown-opts";
    default:
        break;
    }
    add_pieces(&word, below(MOST_PIECES));
    return buffer_text(&word).data;
}

static Strings random_words(Arena *arena)
{
    Strings words = {0};

    for (size_t count = below(MOST_WORDS); count > 0; count--)
        add_words(arena, &words, random_word(arena));
    return words;
}

static void check_that_quoting_is_undone(Arena *arena, const Strings *words)
{
    Strings again = split_like_shell(arena, quote_words(arena, words));

    assert(again.count == words->count);
    for (size_t i = 0; i < again.count; i++)
        assert(strcmp(again.items[i], words->items[i]) == 0);
}

static bool is_accepted(Arena *arena, const Strings *words)
{
    Request request = {0};
    Strings command = {0};

    if (!parse_request(arena, words, &request))
        return false;
    assert(request.cuda_level % 10 == 0 && request.cuda_level >= 0 && request.cuda_level < 10000);
    add_host_flags_for_clang(arena, &request, &command);
    assert(word_matches(*vec_last(&command), "-O*"));
    (void)classify_inputs(&request);
    return true;
}

int main(int argc, char **argv)
{
    long accepted = 0;

    assert(argc == 3);
    srandom(strtoul(argv[1], NULL, 10));
    for (long round = 0; round < strtol(argv[2], NULL, 10); round++) {
        Arena arena = {0};
        Strings words = random_words(&arena);

        if (round % ROUNDS_PER_OPTION_FILE == 0)
            write_file("options", str(quote_words(&arena, &words)), default_file_mode());
        check_that_quoting_is_undone(&arena, &words);
        accepted += is_accepted(&arena, &words);
        arena_free(&arena);
    }
    printf("%ld\n", accepted);
    return 0;
}
