/* Reads nvcc's command line by the table of flags. */
#include "commands/nvcc/request.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/common/options.h"
#include "commands/nvcc/flags.h"
#include "commands/nvcc/host_flags.h"
#include "commands/nvcc/words.h"

#include <ctype.h>
#include <stdio.h>

/* Option files may name each other; these limits end a cycle. */
enum { MOST_NESTING = 16, MOST_OPTION_FILES = 1000 };

typedef struct {
    Arena *arena;
    Request *request;
    Strings unknown_flags;
    int depth, option_files;
    const char *folder; /* Where a recorded command ran; NULL for one that is to be carried out. */
    bool is_hosts;      /* The words are those of gcc or clang. */
} Parser;

static bool parse_words(Parser *parser, const Strings *words);

static bool parse_text(Parser *parser, const char *text)
{
    Strings words = (parser->is_hosts ? split_like_shell : split_option_file)(parser->arena, text);

    parser->depth++;
    bool done = parse_words(parser, &words);
    parser->depth--;
    return done;
}

static bool parse_option_files(Parser *parser, const char *list)
{
    Strings paths = split_paths(parser->arena, list);

    vec_each (path, &paths) {
        Str text;

        if (parser->depth >= MOST_NESTING || ++parser->option_files > MOST_OPTION_FILES)
            return complain("the option file '%s' leads back to itself", *path);
        if (!read_file(parser->arena,
                       path_join(parser->arena, parser->folder ? parser->folder : "", *path),
                       &text) ||
            !parse_text(parser, text.data))
            return false;
    }
    return true;
}

/* 750 for "sm_75" or "compute_75"; 0 for another word that -gencode takes; else -1. */
static int level_named(const char *word)
{
    if (word_matches(word, "arch code lto_*"))
        return 0;
    if (word_matches(word, "native all all-major"))
        return DEFAULT_CUDA_LEVEL;
    return cuda_level_of(word) ? cuda_level_of(word) : -1;
}

static bool note_levels(Parser *parser, const Flag *flag, const char *value)
{
    char *copy = str_copy(parser->arena, str(value)), *rest;
    const char *separators = ",=[]\"'\\ ";

    for (char *word = strtok_r(copy, separators, &rest); word;
         word = strtok_r(NULL, separators, &rest)) {
        int level = level_named(word);

        if (level < 0)
            return complain("-%s takes NVIDIA's names, such as sm_80, and not '%s'; CU2HIP_ARCH "
                            "chooses the AMD architectures",
                            flag->short_name, word);
        if (level > parser->request->cuda_level)
            parser->request->cuda_level = level;
    }
    return true;
}

static bool note_error_kinds(Parser *parser, const char *list)
{
    Request *request = parser->request;
    Strings kinds = split_list(parser->arena, list);

    vec_each (kind, &kinds) {
        if (word_matches(*kind, "all-warnings"))
            request->warnings_are_errors = true;
        else if (word_matches(*kind, "reorder deprecated-declarations"))
            add_words(parser->arena, &request->clang_flags,
                      format(parser->arena, "-Werror=%s", *kind));
        else if (!word_matches(*kind, "cross-execution-space-call default-stream-launch "
                                      "missing-launch-bounds ext-lambda-captures-this"))
            return complain("-Werror takes a kind, such as all-warnings, and not '%s'", *kind);
    }
    return true;
}

static Strings shell_words_of(Arena *arena, const char *list)
{
    Strings items = split_list(arena, list), words = {0};

    vec_each (item, &items) {
        Strings more = split_like_shell(arena, *item);

        add_all_words(arena, &words, &more);
    }
    return words;
}

static bool apply_ptxas_option(Parser *parser, const char *option)
{
    if (word_matches(option, "-v --verbose"))
        return parse_text(parser, "--resource-usage");
    if (word_matches(option, "-fmad=false --fmad=false -maxrregcount=* --maxrregcount=*"))
        return parse_text(parser, option);
    if (!word_matches(option, "-dlcm* --def-load-cache* -dscm* --def-store-cache*"))
        return false;
    fprintf(stderr,
            "cu2hip: warning: -Xptxas %s has no effect on AMD GPUs; data that blocks share while "
            "they run needs volatile or atomic accesses\n",
            option);
    return true;
}

static bool check_tool_options(Parser *parser, const Flag *flag, const char *list)
{
    Strings options = shell_words_of(parser->arena, list);
    bool is_ptxas = strcmp(flag->short_name, "Xptxas") == 0;

    vec_each (option, &options) {
        bool is_value = **option != '-';

        /* Its number is the next word. */
        if (is_ptxas && word_matches(*option, "-maxrregcount --maxrregcount") &&
            option != vec_last(&options))
            *option = format(parser->arena, "%s=%s", option[0], option[1]);
        if (is_ptxas && word_matches(*option, "false"))
            return complain("write ptxas's option and its value as one word, with '='");
        if (!is_value && !word_matches(*option, flag->text) &&
            !(is_ptxas && apply_ptxas_option(parser, *option)))
            return complain("'-%s %s' cannot be honoured for AMD GPUs; leave it out of the AMD "
                            "build",
                            flag->short_name, *option);
    }
    return true;
}

static bool check_choice(const Flag *flag, const char *value, const char *choices)
{
    return !choices || word_matches(value, choices) ||
           complain("-%s takes one of '%s', and not '%s'", flag->short_name, choices, value);
}

static bool read_number(const Flag *flag, const char *value, int *number)
{
    size_t digits = strspn(value, "0123456789");

    if (digits == 0 || digits > 9 || value[digits])
        return complain("-%s takes a number, and not '%s'", flag->short_name, value);
    *number = (int)strtol(value, NULL, 10);
    return true;
}

static bool append(Parser *parser, Strings *list, Strings more)
{
    add_all_words(parser->arena, list, &more);
    return true;
}

static bool apply_flag(Parser *parser, const Flag *flag, const char *value)
{
    Arena *arena = parser->arena;
    void *field = (char *)parser->request + flag->field;

    switch (flag->kind) {
    case FLAG_SWITCH:
        *(bool *)field = true;
        return true;
    case FLAG_SHORTHAND:
        return parse_text(parser, flag->text);
    case FLAG_TEXT:
        *(const char **)field = value;
        return check_choice(flag, value, flag->text);
    case FLAG_NUMBER:
        return read_number(flag, value, field);
    case FLAG_BOOLEAN:
        *(bool *)field = is_true(value);
        return check_choice(flag, value, "true false");
    case FLAG_ITEM:
        add_words(arena, field, value);
        return true;
    case FLAG_PATHS:
        return append(parser, field, split_paths(arena, value));
    case FLAG_LIST:
        return append(parser, field, split_list(arena, value));
    case FLAG_SHELL_WORDS:
        return append(parser, field, shell_words_of(arena, value));
    case FLAG_LEVELS:
        return note_levels(parser, flag, value);
    case FLAG_OPTION_FILES:
        return parse_option_files(parser, value);
    case FLAG_ERROR_KINDS:
        return note_error_kinds(parser, value);
    case FLAG_TOOL_OPTIONS:
        return check_tool_options(parser, flag, value);
    case FLAG_FOR_CLANG:
        add_words(arena, &parser->request->clang_flags, format(arena, "%s%s", flag->text, value));
        return true;
    case FLAG_REFUSED:
        return complain("-%s cannot be honoured for AMD GPUs: %s", flag->short_name, flag->text);
    case FLAG_NO_EFFECT:
        break;
    }
    return true;
}

/* Finds the flag that a word starts with, and the value that the word holds, if any. */
static const Flag *match_flag(const char *word, const char **value)
{
    const char *name = word + (word[1] == '-' ? 2 : 1);
    const char *end = strchrnul(name, '=');
    const Flag *flag = find_nvcc_flag((Str){name, (size_t)(end - name)});

    *value = *end ? end + 1 : NULL;
    if (flag)
        return *value && !flag_takes_value(flag) ? NULL : flag;
    if (word[1] == '\0' || word[2] == '\0')
        return NULL;

    /* "-t4" is a flag and its value, but "-trigraphs" is the host compiler's. */
    bool is_joined =
        strchr("DILOUl", word[1]) || (strchr("mt", word[1]) && isdigit((unsigned char)word[2]));

    *value = word + 2;
    return is_joined ? find_nvcc_flag((Str){word + 1, 1}) : NULL;
}

static bool note_recorded_flag(Parser *parser, const Flag *flag, const char *value)
{
    if (flag->kind == FLAG_TEXT && flag->field == offsetof(Request, language))
        parser->request->language = value;
    if (flag->kind == FLAG_PATHS || flag->kind == FLAG_LIST || flag->kind == FLAG_SHELL_WORDS ||
        flag->kind == FLAG_OPTION_FILES)
        return apply_flag(parser, flag, value);
    return true;
}

/* Takes the word at *next, and its value, and moves *next past them. */
static bool parse_word(Parser *parser, const Strings *words, size_t *next)
{
    const char *word = words->items[(*next)++], *value;

    /* CMake makes its maps of C++ modules only during the build. */
    if (parser->folder && word[0] == '@')
        return str_ends_with(str(word), ".modmap") || parse_option_files(parser, word + 1);
    if (parser->is_hosts || (parser->folder && word[0] != '-')) {
        add_words(parser->arena, &parser->request->host_flags, word);
        return true;
    }
    if (word[0] != '-') {
        vec_push(parser->arena, &parser->request->inputs, (Input){.path = word});
        return true;
    }

    const Flag *flag = match_flag(word, &value);

    if (!flag) {
        add_words(parser->arena, &parser->unknown_flags, word);
        add_words(parser->arena, &parser->request->host_flags, word);
        return true;
    }
    if (!value && flag_takes_value(flag)) {
        if (*next == words->count)
            return complain("%s needs a value", word);
        value = words->items[(*next)++];
    }
    return (parser->folder ? note_recorded_flag : apply_flag)(parser, flag, value ? value : "");
}

static bool parse_words(Parser *parser, const Strings *words)
{
    for (size_t next = 0; next < words->count;)
        if (!parse_word(parser, words, &next))
            return false;
    return true;
}

/* The earliest phase that a flag names. -dlink with -lib, -cubin or -fatbin does both. */
static Phase phase_of(const Request *request)
{
    if (request->only_lists_dependencies)
        return PHASE_DEPENDENCIES;
    if (request->only_preprocesses)
        return PHASE_PREPROCESS;
    if (request->makes_library)
        return PHASE_LIBRARY;
    if (request->links_device_code)
        return PHASE_DEVICE_LINK;
    if (request->makes_cubin || request->makes_fatbin || request->makes_ptx)
        return request->makes_cubin ? PHASE_CUBIN : PHASE_FATBIN;
    return request->only_compiles ? PHASE_COMPILE : PHASE_LINK;
}

static bool classify(const Request *request, Input *input)
{
    const char *extension = path_extension(input->path);
    const char *language = request->language;

    if (word_matches(extension, ".o .obj .lo .a .lib .so") ||
        strstr(path_base(input->path), ".so."))
        input->kind = INPUT_LINKED;
    else if (language ? word_matches(language, "cu") : word_matches(extension, ".cu .hip"))
        input->kind = INPUT_CUDA;
    else if (language ? word_matches(language, "c") : word_matches(extension, ".c .i"))
        input->kind = INPUT_C;
    else if (language || word_matches(extension, ".cc .cpp .cxx .c++ .C .ii"))
        input->kind = INPUT_CXX;
    else if (word_matches(extension, ".ptx .cubin .fatbin .ltoir"))
        return complain("'%s' holds NVIDIA's code; give its CUDA source instead", input->path);
    else
        return complain("cannot tell what '%s' is; -x names a source's language", input->path);
    return true;
}

bool classify_inputs(Request *request)
{
    size_t sources = 0;

    if (request->inputs.count == 0)
        return complain("no input files; --help describes the command");
    vec_each (input, &request->inputs) {
        if (!classify(request, input))
            return false;
        sources += input->kind != INPUT_LINKED;
    }
    if (request->phase < PHASE_COMPILE)
        return true;
    if (sources == 0)
        return complain("no source files: objects and libraries can only be linked");
    if (sources > 1 && (request->output || request->dependency_file))
        return complain("-o and -MF name one file, but each of the sources makes its own");
    return true;
}

bool parse_request(Arena *arena, const Strings *words, Request *request)
{
    Parser parser = {.arena = arena, .request = request};

    if (!parse_words(&parser, words))
        return false;
    if (parser.unknown_flags.count && !request->forwards_unknown_flags)
        return complain("unknown option '%s'; -Xcompiler passes one to the host compiler",
                        parser.unknown_flags.items[0]);
    take_preprocessor_flags(arena, request);
    request->phase = phase_of(request);
    return true;
}

static bool is_command_of_nvcc(const Strings *words)
{
    for (size_t i = 0; i < words->count && words->items[i][0] != '-'; i++)
        if (word_matches(path_base(words->items[i]), "*nvcc nvcc[-_]* nvcc.exe"))
            return true;
    return false;
}

bool read_recorded_command(Arena *arena, const Strings *words, const char *folder, Request *request)
{
    Parser parser = {arena, request, .folder = folder, .is_hosts = !is_command_of_nvcc(words)};
    bool done = parse_words(&parser, words);
    Strings passed_on = request->host_flags;

    /* What -Xcompiler passes may name option files too. */
    request->host_flags = (Strings){0};
    parser.is_hosts = true;
    done &= parse_words(&parser, &passed_on);
    take_preprocessor_flags(arena, request);
    take_search_flags(arena, request);
    return done;
}
