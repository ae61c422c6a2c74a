/* CUDA's functions under their own symbols, for what links without a header: AC_CHECK_LIB, and
 * Fortran's bind(C). Each library gets an archive of forwarders, which the host's C compiler makes
 * from the declarations in the toolkit's headers. */
#include "base/cache.h"
#include "base/files.h"
#include "base/map.h"
#include "base/paths.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/toolkit.h"
#include "commands/nvcc/words.h"
#include "lex/token.h"
#include "tables/tables.h"

#include <stdio.h>

/* In the preprocessed probe, a name in quotes and what the headers make of it follow this. */
#define MARK "cu2hip_export"

/* Such callers pass CUDA's numbers. These are HIP's enumerators in the order of CUDA's. */
static const struct {
    const char *type, *enumerators;
} renumbered[] = {
    {"hipblasOperation_t", "HIPBLAS_OP_N, HIPBLAS_OP_T, HIPBLAS_OP_C"},
    {"hipblasFillMode_t",
     "HIPBLAS_FILL_MODE_LOWER, HIPBLAS_FILL_MODE_UPPER, HIPBLAS_FILL_MODE_FULL"},
    {"hipblasDiagType_t", "HIPBLAS_DIAG_NON_UNIT, HIPBLAS_DIAG_UNIT"},
    {"hipblasSideMode_t", "HIPBLAS_SIDE_LEFT, HIPBLAS_SIDE_RIGHT"},
    {"hipsolverEigMode_t", "HIPSOLVER_EIG_MODE_NOVECTOR, HIPSOLVER_EIG_MODE_VECTOR"},
    {"hipsolverFillMode_t", "HIPSOLVER_FILL_MODE_LOWER, HIPSOLVER_FILL_MODE_UPPER"},
    {"hipsolverOperation_t", "HIPSOLVER_OP_N, HIPSOLVER_OP_T, HIPSOLVER_OP_C"},
    {"hipsolverSideMode_t", "HIPSOLVER_SIDE_LEFT, HIPSOLVER_SIDE_RIGHT"},
};

static const char helpers[] =
    "static int cu2hip_choose(int at, const int *among, int count)\n"
    "{ return at >= 0 && at < count ? among[at] : -1; }\n"
    "static void cu2hip_refuse(const char *why)\n"
    "{ int dprintf(int, const char *, ...); dprintf(2, \"%s\\n\", why); __builtin_exit(1); }\n";

typedef VEC(Str) Tokens;

typedef struct {
    size_t start, name, close; /* Of its declaration, its name and its last parenthesis. */
    bool has_body;
} Function;

typedef struct {
    Arena *arena;
    Tokens tokens;
    Map functions;      /* Name to Function. */
    Map renumbered;     /* HIP's enums whose numbers are not CUDA's. */
    Map rocms_symbols;  /* What the library's twins export. */
    const char *symbol; /* The one in hand. */
    Buffer *source;
} Exporter;

static Tokens tokens_of(Arena *arena, Str text)
{
    Tokens tokens = {0};
    const char *limit = text.data + text.length;

    for (const char *cursor = text.data; cursor < limit;) {
        const char *start = cursor;

        if (*start == '#')
            cursor = strchrnul(start, '\n');
        else if (lex_token(&cursor, limit) < TOKEN_SPACE)
            vec_push(arena, &tokens, (Str){start, (size_t)(cursor - start)});
    }
    vec_push(arena, &tokens, str(";"));
    return tokens;
}

static size_t closing(const Tokens *tokens, size_t open)
{
    size_t at = open;

    for (int depth = 0; at + 2 < tokens->count; at++) {
        depth +=
            str_is_one_of(tokens->items[at], "( [ {") - str_is_one_of(tokens->items[at], ") ] }");
        if (depth == 0)
            break;
    }
    return at;
}

static void find_functions(Exporter *exporter)
{
    const Tokens *tokens = &exporter->tokens;
    size_t start = 0;

    for (size_t at = 1; at + 1 < tokens->count; at++) {
        Str token = tokens->items[at];

        if (str_is(token, "(")) {
            Function *function = arena_new(exporter->arena, Function, 1);
            size_t close = closing(tokens, at);

            *function = (Function){start, at - 1, close, str_is(tokens->items[close + 1], "{")};
            map_put(exporter->arena, &exporter->functions, tokens->items[at - 1], function);
            at = close;
        } else if (str_is_one_of(token, "{ ;")) {
            at = closing(tokens, at);
            start = at + 1;
        }
    }
}

static void copy_tokens(const Exporter *exporter, size_t first, size_t end)
{
    for (size_t at = first; at < end; at++) {
        Str token = exporter->tokens.items[at];

        if (str_is(token, "__attribute__"))
            at = closing(&exporter->tokens, at + 1);
        else if (!str_is_one_of(token, "static extern inline __inline __inline__"))
            buffer_format(exporter->source, "%.*s ", STR_ARG(token));
    }
}

static const char *enumerators_of(Str type)
{
    for (size_t i = 0; i < COUNT_OF(renumbered); i++)
        if (str_is(type, renumbered[i].type))
            return renumbered[i].enumerators;
    return NULL;
}

/* Passes on the parameter in these tokens. False if its numbers cannot be converted. */
static bool add_argument(const Exporter *exporter, size_t first, size_t end, Buffer *arguments)
{
    const Str *tokens = exporter->tokens.items;
    size_t name = first;

    while (name + 1 < end && !str_is_one_of(tokens[name + 1], "[ ) __attribute__"))
        name++;

    const char *enumerators = name > first ? enumerators_of(tokens[name - 1]) : NULL;

    if (enumerators) {
        buffer_format(arguments, "cu2hip_choose(%.*s, (const int[]){%s}, %zu)",
                      STR_ARG(tokens[name]), enumerators, str_count(str(enumerators), ',') + 1);
        return true;
    }
    for (size_t at = first; at < name; at++)
        if (map_get(&exporter->renumbered, tokens[at]))
            return false;
    buffer_add(arguments, tokens[name]);
    return name > first && !str_is(tokens[name], "*");
}

/* NULL if the call cannot be passed on. */
static const char *arguments_for(const Exporter *exporter, const Function *function)
{
    Buffer arguments = {.arena = exporter->arena};
    size_t first = function->name + 2;

    if (function->close <= first + 1)
        return "";
    for (size_t at = first; at <= function->close; at++) {
        if (at < function->close && !str_is(exporter->tokens.items[at], ",")) {
            at = closing(&exporter->tokens, at);
            continue;
        }
        if (!add_argument(exporter, first, at, &arguments))
            return NULL;
        buffer_add_text(&arguments, at < function->close ? ", " : "");
        first = at + 1;
    }
    return arguments.data;
}

/* A probe still finds the symbol. The linker warns whoever uses it, and a call ends the program. */
static void add_refusal(const Exporter *exporter)
{
    const char *name = exporter->symbol;
    const char *why = format(exporter->arena,
                             "cu2hip: %s takes values that HIP numbers differently; call it from C "
                             "or C++, through its header",
                             name);

    buffer_format(exporter->source,
                  "__attribute__((used, section(\".gnu.warning.%s\")))\n"
                  "static const char cu2hip_why_%s[] = \"%s\";\n"
                  "void %s(void) { cu2hip_refuse(\"%s\"); }\n",
                  name, name, why, name, why);
}

static void add_forwarder(const Exporter *exporter, Str target)
{
    const Function *function = map_get(&exporter->functions, target);

    if (!function || !(function->has_body || map_get(&exporter->rocms_symbols, target)))
        return;

    const char *arguments = arguments_for(exporter, function);

    if (!arguments) {
        add_refusal(exporter);
        return;
    }
    copy_tokens(exporter, function->start, function->name);
    buffer_add_text(exporter->source, exporter->symbol);
    copy_tokens(exporter, function->name + 1, function->close + 1);
    buffer_format(exporter->source, "{ return %.*s(%s); }\n", STR_ARG(target), arguments);
}

static void add_forwarders(Exporter *exporter, Str marked)
{
    Tokens tokens = tokens_of(exporter->arena, marked);

    for (size_t at = 0; at + 3 < tokens.count; at++) {
        Str quoted = tokens.items[at + 1];

        if (!str_is(tokens.items[at], MARK) || !str_is(tokens.items[at + 3], ";"))
            continue;
        exporter->symbol = str_copy(exporter->arena, str_slice(quoted, 1, quoted.length - 1));
        if (!map_get(&exporter->functions, str(exporter->symbol)))
            add_forwarder(exporter, tokens.items[at + 2]);
    }
}

static Str probe_for(Exporter *exporter, const Library *library)
{
    Buffer probe = {.arena = exporter->arena};

    buffer_format(&probe, "#include <%.*s>\n" MARK ";\n", (int)strcspn(library->headers, " "),
                  library->headers);
    for (const NameRow *row = name_rows; row < name_rows + name_rows_count; row++) {
        if (row->advice && row->advice->diagnostic == DIAG_RENUMBERED_ENUM && row->replacement)
            map_put(exporter->arena, &exporter->renumbered, str(row->replacement), exporter);
        if (row->replacement && !row->qualifier && strcmp(row->table, library->name) == 0)
            buffer_format(&probe, MARK " \"%s\" %s;\n", row->cuda, row->cuda);
    }
    return buffer_text(&probe);
}

static void list_symbols(Exporter *exporter, const Strings *files)
{
    Strings command = {0};

    add_words(exporter->arena, &command, "nm", "-DP", "--defined-only");
    add_all_words(exporter->arena, &command, files);

    const char *answer = ask_program(exporter->arena, &command, NULL);

    for (Str rest = str(answer ? answer : ""), line; str_split(&rest, '\n', &line);)
        map_put(exporter->arena, &exporter->rocms_symbols,
                (Str){line.data, strcspn(line.data, "@ \n")}, exporter);
}

/* The path of the forwarders' source; NULL if the host compiler cannot read the headers. */
static const char *write_source(Exporter *exporter, const Toolkit *toolkit, const Library *library)
{
    Arena *arena = exporter->arena;
    const char *probe = scratch_path(arena, "probe.c"), *path = scratch_path(arena, "symbols.i");
    Strings command = {0};
    Str text;

    if (!probe || !write_file(probe, probe_for(exporter, library), default_file_mode()))
        return NULL;
    add_words(arena, &command, "cc", "-E", "-P", "-DCU2HIP_QUIET", "-I", toolkit->include_folder,
              probe, "-o", path);
    if (!ask_program(arena, &command, NULL) || !read_file(arena, path, &text))
        return NULL;

    size_t mark = (size_t)(strstr(text.data, MARK ";") - text.data);
    Str declarations = str(str_copy(arena, str_slice(text, 0, mark)));

    exporter->tokens = tokens_of(arena, declarations);
    find_functions(exporter);
    buffer_add(exporter->source, declarations);
    buffer_format(exporter->source, "%s#pragma GCC visibility push(hidden)\n", helpers);
    add_forwarders(exporter, str_slice(text, mark, text.length));
    return write_file(path, buffer_text(exporter->source), default_file_mode()) ? path : NULL;
}

static const char *make_object(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    Buffer text = {.arena = arena};
    Exporter exporter = {.arena = arena, .source = &text};
    Strings missing = {0}, command = {0};
    Strings twins = installed_libraries(arena, &toolkit->rocm, library->twins, &missing);

    if (twins.count)
        list_symbols(&exporter, &twins);

    const char *source =
        exporter.rocms_symbols.count ? write_source(&exporter, toolkit, library) : NULL;
    const char *object = scratch_path(arena, "symbols.o"), *said;

    /* A library that is not installed, or whose header is for C++ alone, exports nothing. */
    add_words(arena, &command, "cc", "-c", "-w", "-fPIC", "-o", object, "-x", "cpp-output",
              source ? source : "/dev/null");
    if (object && ask_program(arena, &command, &said))
        return object;
    fprintf(stderr,
            "cu2hip: warning: the toolkit's %s library lacks CUDA's symbols; cc says:\n%.2000s",
            library->name, object ? said : "");
    return NULL;
}

const char *symbols_archive(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    if (!*library->twins)
        return NULL;
    return format(arena, "%s/libexec/symbols/%s.a", toolkit->root, library->name);
}

static void fill_archive(Arena *arena, const Toolkit *toolkit, const Library *library)
{
    const char *archive = symbols_archive(arena, toolkit, library);
    Strings command = {0};
    Str contents;

    if (!archive || !read_file(arena, archive, &contents) || !str_is(contents, EMPTY_ARCHIVE))
        return;

    const char *object = make_object(arena, toolkit, library);
    const char *draft = scratch_path(arena, path_base(archive));

    if (!object)
        return;
    add_words(arena, &command, "ar", "qcsD", draft, object);
    if (run_program(arena, &command, (Capture){0}) == 0)
        keep_sealed(arena, draft, archive);
}

void export_cuda_symbols(Arena *arena, const Toolkit *toolkit)
{
    for (const Library *library = libraries; library < libraries + libraries_count; library++)
        fill_archive(arena, toolkit, library);
}
