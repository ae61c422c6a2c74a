#include "commands/hipify/arguments.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/hipify/hipify.h"
#include "commands/nvcc/words.h"

#include <stdio.h>

typedef enum {
    /* These take no value. */
    SETS_SWITCH,
    MEANS_FLAGS, /* Stands for those in `text`. */
    NEEDLESS,    /* Asks for what cu2hip always does, or for what it never needs. */
    REFUSED,     /* For the reason in `text`. */

    SETS_TEXT,
    ADDS_LIST,
    MEANS_OPTION, /* cu2hip's own, in `text`. */
    FOR_CLANG,
    NEEDLESS_VALUE,
} Effect;

typedef struct {
    const char *name;
    bool is_perls; /* hipify-perl has it, and takes any prefix that fits no other. */
    Effect effect;
    size_t field;
    const char *text;
} HipifyFlag;

#define FIELD(kind, name) .effect = (kind), .field = offsetof(HipifyArguments, name)
#define SWITCH(name) FIELD(SETS_SWITCH, name)
#define WITH(kind, words) .effect = (kind), .text = (words)
#define PERL true
#define CLANG false

static const char no_roc[] = "cu2hip writes the hip* libraries' calls, which take CUDA's arguments";
static const char no_generator[] =
    "cu2hip generates no scripts or tables; its tables are data files";
static const char no_headers[] = "name the headers too, or give a folder: cu2hip DIR -o OUTDIR";

static const HipifyFlag flags[] = {
    {"o", PERL, WITH(MEANS_OPTION, "-o")},
    {"o-dir", CLANG, FIELD(SETS_TEXT, output_folder)},
    {"inplace", PERL, SWITCH(in_place)},
    {"no-backup", CLANG, SWITCH(makes_no_backup)},
    {"no-output", PERL, SWITCH(writes_nothing)},
    {"examine", PERL, WITH(MEANS_FLAGS, "no-output print-stats")},
    {"exclude-dirs", PERL, FIELD(ADDS_LIST, excluded_folders)},
    {"exclude-files", PERL, FIELD(ADDS_LIST, excluded_files)},
    {"print-stats", PERL, SWITCH(prints_statistics)},
    {"print-stats-csv", CLANG, SWITCH(writes_statistics)},
    {"o-stats", CLANG, FIELD(SETS_TEXT, statistics_file)},
    {"quiet-warnings", PERL, SWITCH(is_quiet)},
    {"whitelist", PERL, FIELD(ADDS_LIST, tolerated_names)},
    {"hip-kernel-execution-syntax", PERL, SWITCH(launches_by_macro)},
    {"I", CLANG, WITH(MEANS_OPTION, "-I")},
    {"D", CLANG, WITH(MEANS_OPTION, "-D")},
    {"p", CLANG, WITH(MEANS_OPTION, "-p")},
    {"cuda-gpu-arch", CLANG, WITH(MEANS_OPTION, "--cuda-arch")},
    {"extra-arg", CLANG, .effect = FOR_CLANG},
    {"extra-arg-before", CLANG, .effect = FOR_CLANG},
    {"help", PERL, SWITCH(wants_help)},
    {"version", PERL, SWITCH(wants_version)},

    {"cuda-kernel-execution-syntax", PERL, .effect = NEEDLESS},
    {"experimental", PERL, .effect = NEEDLESS},
    {"amap", CLANG, .effect = NEEDLESS},
    {"default-preprocessor", CLANG, .effect = NEEDLESS},
    {"skip-excluded-preprocessor-conditional-blocks", CLANG, .effect = NEEDLESS},
    {"no-undocumented-features", CLANG, .effect = NEEDLESS},
    {"no-warnings-on-undocumented-features", CLANG, .effect = NEEDLESS},
    {"use-hip-data-types", CLANG, .effect = NEEDLESS},
    {"save-temps", CLANG, .effect = NEEDLESS},
    {"v", CLANG, .effect = NEEDLESS},
    {"cuda-path", CLANG, .effect = NEEDLESS_VALUE},
    {"clang-resource-directory", CLANG, .effect = NEEDLESS_VALUE},
    {"temp-dir", CLANG, .effect = NEEDLESS_VALUE},

    {"roc", PERL, WITH(REFUSED, no_roc)},
    {"miopen", PERL, WITH(REFUSED, "MIOpen's calls do not mean what cuDNN's do")},
    {"local-headers", CLANG, WITH(REFUSED, no_headers)},
    {"local-headers-recursive", CLANG, WITH(REFUSED, no_headers)},
    {"versions", CLANG, WITH(REFUSED, "cu2hip needs no particular CUDA or LLVM; see --version")},
    {"perl", CLANG, WITH(REFUSED, no_generator)},
    {"o-hipify-perl-dir", CLANG, WITH(REFUSED, no_generator)},
    {"python", CLANG, WITH(REFUSED, no_generator)},
    {"o-python-map-dir", CLANG, WITH(REFUSED, no_generator)},
    {"md", CLANG, WITH(REFUSED, no_generator)},
    {"csv", CLANG, WITH(REFUSED, no_generator)},
    {"doc-format", CLANG, WITH(REFUSED, no_generator)},
    {"doc-roc", CLANG, WITH(REFUSED, no_generator)},
};

void print_hipify_help(void)
{
    fputs("This is cu2hip, which takes the flags of hipify-perl and hipify-clang beside its own\n"
          "(cu2hip --help), with one dash or two.\n\n"
          "usage: hipify-perl [flags] FILE...                  writes to standard output\n"
          "       hipify-clang [flags] FILE... [-- -I -D ...]  writes FILE.hip\n\n",
          stderr);
    for (const HipifyFlag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        bool is_needless = flag->effect == NEEDLESS || flag->effect == NEEDLESS_VALUE;

        if (flag->effect != REFUSED)
            fprintf(stderr, "  -%s%s%s\n", flag->name, flag->effect >= SETS_TEXT ? "=VALUE" : "",
                    is_needless ? "  (has no effect)" : "");
    }
}

static Str name_in(const char *word)
{
    const char *name = word + strspn(word, "-");

    return (Str){name, name == word || name > word + 2 ? 0 : strcspn(name, "=")};
}

static const HipifyFlag *flag_named(Str name)
{
    for (const HipifyFlag *flag = flags; flag < flags + COUNT_OF(flags); flag++)
        if (str_is(name, flag->name))
            return flag;
    return NULL;
}

static const HipifyFlag *flag_abbreviated(Str name)
{
    const HipifyFlag *found = NULL;
    int matches = 0;

    for (const HipifyFlag *flag = flags; flag < flags + COUNT_OF(flags); flag++) {
        if (flag->is_perls && strncmp(flag->name, name.data, name.length) == 0) {
            found = flag;
            matches++;
        }
    }
    return matches == 1 ? found : NULL;
}

bool has_hipify_flag(int argc, char **argv)
{
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (flag_named(name_in(argv[i])) && !word_matches(argv[i], "-[oIDp] --help --version"))
            return true;
    return false;
}

typedef struct {
    Arena *arena;
    HipifyArguments *arguments;
    Strings own_words, clang_words;
} Reading;

static bool apply(Reading *reading, const HipifyFlag *flag, const char *value)
{
    void *field = (char *)reading->arguments + flag->field;
    Str rest = str(flag->effect == MEANS_FLAGS ? flag->text : value), part;

    switch (flag->effect) {
    case SETS_SWITCH:
        *(bool *)field = !word_matches(value, "0 false");
        break;
    case MEANS_FLAGS:
        while (str_split(&rest, ' ', &part))
            apply(reading, flag_named(part), value);
        break;
    case SETS_TEXT:
        *(const char **)field = value;
        break;
    case ADDS_LIST:
        while (str_split(&rest, ',', &part))
            add_words(reading->arena, field, str_copy(reading->arena, part));
        break;
    case MEANS_OPTION:
        add_words(reading->arena, &reading->own_words, flag->text, value);
        break;
    case FOR_CLANG:
        add_words(reading->arena, &reading->clang_words, value);
        break;
    case REFUSED:
        return complain("HIPIFY's -%s is not supported: %s", flag->name, flag->text);
    case NEEDLESS:
    case NEEDLESS_VALUE:
        break;
    }
    return true;
}

static bool read_words(Reading *reading, char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++) {
        const char *word = *words, *value = strchr(word, '=');
        const HipifyFlag *flag = flag_named(name_in(word));

        if (reading->arguments->personality == AS_HIPIFY_PERL && flag_abbreviated(name_in(word)))
            flag = flag_abbreviated(name_in(word));
        if (!flag) {
            add_words(reading->arena, &reading->own_words, word);
            continue;
        }
        if (value)
            value++;
        else if (flag->effect >= SETS_TEXT)
            value = *++words;
        if (!value && flag->effect >= SETS_TEXT)
            return complain("%s needs a value", word);
        if (!apply(reading, flag, value ? value : ""))
            return false;
    }
    if (*words)
        add_word_array(reading->arena, &reading->clang_words, (const char *const *)words + 1);
    return true;
}

/* Only these of clang's flags bear on a translation that needs no toolkit and no host compiler. */
static void take_clang_flags(Reading *reading)
{
    const Strings *words = &reading->clang_words;

    for (size_t i = 0; i < words->count; i++) {
        const char *word = words->items[i], *next = i + 1 < words->count ? words->items[i + 1] : "";

        if (word_matches(word, "-I -isystem -iquote -D"))
            add_words(reading->arena, &reading->own_words, word[1] == 'D' ? "-D" : "-I", next);
        else if (word_matches(word, "-I* -D*"))
            add_words(reading->arena, &reading->own_words, word);
        else if (word_matches(word, "-isystem*"))
            add_words(reading->arena, &reading->own_words, "-I", word + strlen("-isystem"));
        else if (word_matches(word, "--cuda-gpu-arch=*"))
            add_words(reading->arena, &reading->own_words, "--cuda-arch", strchr(word, '=') + 1);
    }
}

static Personality personality_of(const char *program)
{
    if (word_matches(path_base(program), "hipify-perl"))
        return AS_HIPIFY_PERL;
    return word_matches(path_base(program), "hipify-clang") ? AS_HIPIFY_CLANG : AS_CU2HIP;
}

bool parse_hipify_arguments(Arena *arena, char **argv, HipifyArguments *arguments)
{
    Reading reading = {.arena = arena, .arguments = arguments};

    *arguments = (HipifyArguments){personality_of(argv[0]), .options = default_options()};
    add_words(arena, &reading.own_words, argv[0]);
    if (!read_words(&reading, argv + 1))
        return false;
    if (arguments->personality == AS_HIPIFY_PERL && reading.clang_words.count) {
        /* For hipify-perl, "--" only ends the flags. */
        add_words(arena, &reading.own_words, "--");
        add_all_words(arena, &reading.own_words, &reading.clang_words);
    } else {
        take_clang_flags(&reading);
    }
    vec_push(arena, &reading.own_words, NULL);
    return parse_options(arena, (int)reading.own_words.count - 1, (char **)reading.own_words.items,
                         &arguments->options);
}
