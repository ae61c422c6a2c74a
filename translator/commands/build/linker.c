/* Whatever way a build has found one of NVIDIA's libraries, the linker gets the toolkit's. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/build/command.h"
#include "commands/nvcc/libraries.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"

enum { DEEPEST_RESPONSE_FILE = 16 };

/* Options whose value, in the next word, is no input. */
static const char with_value[] = "-o -h -soname --soname -Map -L -rpath -rpath-link -T -plugin";

typedef struct {
    Arena *arena;
    Strings words;
    bool had_response_file;
} Arguments;

static void add_argument(Arguments *arguments, const char *word, int depth)
{
    Str text;

    if (word[0] != '@' || depth == DEEPEST_RESPONSE_FILE || !is_regular_file(word + 1) ||
        !read_file(arguments->arena, word + 1, &text)) {
        add_words(arguments->arena, &arguments->words, word);
        return;
    }

    Strings more = split_like_shell(arguments->arena, text.data);

    arguments->had_response_file = true;
    vec_each (each, &more)
        add_argument(arguments, *each, depth + 1);
}

/* gcc lists its own folders in COMPILER_PATH, and may have a linker there. */
static const char *real_linker(Arena *arena, const char *name)
{
    const char *const lists[] = {variable("COMPILER_PATH"), variable("PATH")};

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (Str rest = str(lists[i] ? lists[i] : ""), folder; str_split(&rest, ':', &folder);) {
            const char *path = path_join(arena, str_copy(arena, folder), name);

            if (is_executable(path) && !strstr(path, TOOLS_FOLDER "/"))
                return path;
        }
    }
    complain("there is no %s on PATH", name);
    return NULL;
}

/* What follows -l, for an input of either form. Moves past a name that is a word of its own. */
static const char *library_at(Arena *arena, const Strings *words, size_t *at)
{
    const char *word = words->items[*at], *name = NULL;

    if (word_matches(word, "-l --library") && *at + 1 < words->count)
        name = words->items[++*at];
    else if (word_matches(word, "--library=*"))
        name = strchr(word, '=') + 1;
    else if (word_matches(word, "-l?*"))
        name = word + strlen("-l");
    else
        return word_matches(word, "-*") ? NULL : library_in_path(arena, word);
    return word_matches(name, ":*") ? library_in_path(arena, name + 1) : name;
}

static void add_rocm_flags(Arena *arena, const Rocm *rocm, Strings *command)
{
    Strings flags = split_list(arena, rocm->linker_flag);

    vec_each (flag, &flags)
        if (strcmp(*flag, "-Wl") != 0)
            add_words(arena, command, *flag);
    if (needs_run_path(rocm))
        add_words(arena, command, "-rpath", rocm->library_folder);
}

static bool replace_libraries(Arena *arena, const Strings *words, Strings *replaced)
{
    Toolkit toolkit = {0};

    for (size_t at = 0; at < words->count; at++) {
        size_t first = at;
        bool is_value = at > 0 && word_matches(words->items[at - 1], with_value);
        const char *name = is_value ? NULL : library_at(arena, words, &at);

        if (name && is_left_out(name))
            continue;
        if (name && find_linked_library(name)) {
            if (!toolkit.root && !open_toolkit(arena, &toolkit))
                return false;
            warn_of_missing_twins(arena, &toolkit, name);
            add_words(arena, replaced, stand_in_library(arena, &toolkit, name));
            continue;
        }
        while (first <= at)
            add_words(arena, replaced, words->items[first++]);
    }
    if (toolkit.root && !strings_contain(words, "-r"))
        add_rocm_flags(arena, &toolkit.rocm, replaced);
    return true;
}

static int link_with(Arena *arena, int argc, char **argv)
{
    Arguments arguments = {.arena = arena};
    Strings command = {0}, replaced = {0};
    const char *linker = real_linker(arena, path_base(argv[0]));

    for (int i = 1; i < argc; i++)
        add_argument(&arguments, argv[i], 0);
    if (!linker || !replace_libraries(arena, &arguments.words, &replaced))
        return EXIT_TROUBLE;
    add_words(arena, &command, linker);
    if (!arguments.had_response_file) {
        add_all_words(arena, &command, &replaced);
        become_program(arena, &command);
        return EXIT_TROUBLE;
    }

    const char *path = scratch_path(arena, "arguments");

    if (!path || !write_file(path, str(quote_words(arena, &replaced)), default_file_mode()))
        return EXIT_TROUBLE;
    add_words(arena, &command, format(arena, "@%s", path));
    return run_program(arena, &command, (Capture){0}) == 0 ? EXIT_SUCCESS : EXIT_DIAGNOSED;
}

int run_linker(int argc, char **argv)
{
    Arena arena = {0};
    int code = link_with(&arena, argc, argv);

    arena_free(&arena);
    return code;
}
