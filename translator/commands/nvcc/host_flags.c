#include "commands/nvcc/host_flags.h"

#include "commands/nvcc/words.h"

/* Flags whose value is the next word. */
static const char with_value[] = "-iquote -idirafter -imacros -isysroot --sysroot -B -Xclang "
                                 "-Xlinker -Xassembler --param -L -l -u -z -T";

static const char for_the_linker[] = "-Wl,* -Xlinker -L* -l* -u -z -T -shared* -static* -rdynamic "
                                     "-pie -no-pie -fuse-ld=* -s";

/* These tune gcc's optimiser and messages. Its link-time objects are not clang's, and its
 * warnings are not clang's either, so that -Werror would stop builds that gcc accepts. */
static const char for_gcc_alone[] =
    "--param* -flto* -fno-lto -ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin "
    "-fno-gnu-unique -ftree-* -fno-tree-* -fipa-* -fno-ipa-* -floop-* -fgraphite* -fopt-info* "
    "-fvar-tracking* -fno-var-tracking* -fno-lifetime-dse -flifetime-dse* -fvect-cost-model* "
    "-fno-aggressive-loop-optimizations -fconcepts* -fmax-errors=* -fconstexpr-ops-limit=* "
    "-fno-canonical-system-headers -fext-numeric-literals -Werror -pedantic-errors";

/* Both passes must read the same text and lay out types alike. */
static const char for_both_passes[] =
    "-i* --sysroot* --gcc-* -B* -Xclang -Xassembler -stdlib=* -nostdinc* -pthread -m* -fopenmp* "
    "-fPIC -fpic -fPIE -fpie -fsigned-char -funsigned-char -fshort-* -fpack-struct* -fchar8_t "
    "-fno-char8_t -fms-extensions -fno-operator-names -fno-exceptions -fno-rtti -fwrapv "
    "-fno-strict-* -fpermissive -ftemplate-* -fconstexpr-* -ffile-prefix-map=* "
    "-fdebug-prefix-map=* -fmacro-prefix-map=* -fdiagnostics-* -Wno-* -Wp,* -Wa,* -w -v -pipe "
    "--version --coverage -dump* -print-*";

/* The value of the flag that the word at *at starts with. If that is the next word, *at moves. */
static const char *take_value(const Strings *words, size_t *at, const char *flag)
{
    const char *rest = words->items[*at] + strlen(flag);

    return *rest || *at + 1 == words->count ? rest : words->items[++*at];
}

static bool take_listed_flag(Arena *arena, Request *request, const Strings *words, size_t *at)
{
    const struct {
        const char *flag;
        Strings *list;
    } lists[] = {
        {"-D", &request->definitions},         {"-U", &request->undefinitions},
        {"-I", &request->include_folders},     {"-isystem", &request->system_folders},
        {"-include", &request->pre_includes},  {"-MT", &request->dependency_targets},
        {"-MQ", &request->dependency_targets},
    };

    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        if (str_starts_with(str(words->items[*at]), lists[i].flag)) {
            add_words(arena, lists[i].list, take_value(words, at, lists[i].flag));
            return true;
        }
    }
    return false;
}

static bool take_single_flag(Request *request, const Strings *words, size_t *at)
{
    const char *word = words->items[*at];

    if (word_matches(word, "-MD -MMD")) {
        request->lists_dependencies = true;
        request->omits_system_headers = word_matches(word, "-MMD");
    } else if (word_matches(word, "-MP")) {
        request->adds_phony_targets = true;
    } else if (word_matches(word, "-MF*")) {
        request->dependency_file = take_value(words, at, "-MF");
    } else if (word_matches(word, "-std=c++* -std=gnu++*")) {
        request->standard = word + strlen("-std=");
    } else {
        return false;
    }
    return true;
}

void take_preprocessor_flags(Arena *arena, Request *request)
{
    Strings words = request->host_flags;

    request->host_flags = (Strings){0};
    for (size_t at = 0; at < words.count; at++)
        if (!take_listed_flag(arena, request, &words, &at) &&
            !take_single_flag(request, &words, &at))
            add_words(arena, &request->host_flags, words.items[at]);

    /* As for nvcc, its own -O comes last, and wins. */
    if (request->host_optimisation)
        add_words(arena, &request->host_flags, format(arena, "-O%s", request->host_optimisation));
}

void take_search_flags(Arena *arena, Request *request)
{
    const Strings *words = &request->host_flags;
    const struct {
        const char *flag;
        Strings *list;
    } lists[] = {
        {"-iquote", &request->include_folders},
        {"--include-directory=", &request->include_folders},
        {"-idirafter", &request->system_folders},
        {"-imacros", &request->pre_includes},
        {"--include=", &request->pre_includes},
    };

    for (size_t at = 0; at < words->count; at++) {
        if (word_matches(words->items[at], "-x*"))
            request->language = take_value(words, &at, "-x");
        for (size_t i = 0; i < COUNT_OF(lists); i++)
            if (str_starts_with(str(words->items[at]), lists[i].flag))
                add_words(arena, lists[i].list, take_value(words, &at, lists[i].flag));
    }
}

void add_host_flags_for_clang(Arena *arena, const Request *request, Strings *command)
{
    const Strings *words = &request->host_flags;
    const char *optimisation = "-O0";

    for (size_t at = 0; at < words->count; at++) {
        const char *word = words->items[at], *value = NULL;

        if (word_matches(word, with_value) && at + 1 < words->count)
            value = words->items[++at];
        if (word_matches(word, for_the_linker) || word_matches(word, for_gcc_alone) ||
            word_matches(word, "-std=*"))
            continue;
        if (word_matches(word, "-O*"))
            optimisation = word;
        else if (word_matches(word, for_both_passes))
            add_words(arena, command, word, value);
        else
            add_words(arena, command, "-Xarch_host", word);
    }
    if (word_matches(optimisation, "-Ofast"))
        add_words(arena, command, "-Xarch_host", "-ffast-math");
    /* Where gcc keeps an INFINITY that the source names, clang makes any value of it. */
    if (word_matches(optimisation, "-Ofast") || strings_contain(words, "-ffast-math") ||
        strings_contain(words, "-ffinite-math-only"))
        add_words(arena, command, "-Xarch_host", "-fno-finite-math-only");
    if (word_matches(optimisation, "-Ofast -O4 -O5 -O6 -O7 -O8 -O9"))
        optimisation = "-O3";
    add_words(arena, command, "-Xarch_host", optimisation);
}
