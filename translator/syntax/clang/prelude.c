/* prelude.cuh has the basic types, and libraries.cuh outlines of classes. The other names come
 * from the tables, which have no signatures: a function becomes a template that takes anything.
 * Facts get no functions, since one of these could win over the project's own overload. */
#include "syntax/clang/prelude.h"

#include "survey/load.h"

#include <fnmatch.h>
#include <pthread.h>

#define SECTION_PREFIX "CU2HIP_USES_"

extern const char basic_prelude[], library_prelude[];

#define ANY_ARGUMENTS(result) "template <class... Rest> " result " @(Rest...);"

/* The first row that a name matches counts. The name takes the place of the @. */
static const struct {
    const char *pattern, *declaration;
} signatures[] = {
    {"@(atomic*|__ld*|__nv_atomic_*_n|__nv_atomic_fetch*)",
     "template <class Value, class... Rest> Value @(const volatile Value *, Rest...);"},
    {"__@(shfl|reduce)*_sync",
     "template <class Value, class... Rest> Value @(unsigned, Value, Rest...);"},
    {"@(tex|surf)*", "template <class Value = float, class... Rest> Value @(Rest...);"},
    {"*2float2", ANY_ARGUMENTS("float2")},
    {"*2half2*", ANY_ARGUMENTS("half2")},
    {"*2bfloat162*", ANY_ARGUMENTS("nv_bfloat162")},
    {"*@(2|_as_)half*", ANY_ARGUMENTS("half")},
    {"*@(2|_as_)bfloat16*", ANY_ARGUMENTS("nv_bfloat16")},
    {"*@(2|_as_)@(float|double)*", ANY_ARGUMENTS("float")},
    {"@(*@(2|_as_)?(u)@(int|short|ll|long)*|__hb*|is*|__cvta*|__ballot*|__match*|__pop*|__ffs*)",
     ANY_ARGUMENTS("int")},
    {"cuda*", ANY_ARGUMENTS("cudaError_t")},
    {"@(cu|nv)*", ANY_ARGUMENTS("cu2hip_anything")},
    {"*", "template <class First, class... Rest> First @(First, Rest...); unsigned @();"},
};

static Arena fixed_arena;
static Map basic_names, library_names; /* The identifiers of the two files. */
static Map sections;                   /* The names that switch a part of a file on. */
static pthread_once_t once = PTHREAD_ONCE_INIT;

/* Passes over blanks and comments. The text is empty at the end. */
static Str next_word(const char **cursor, const char *limit, TokenKind *kind)
{
    const char *start = *cursor;

    while (*cursor < limit && (*kind = lex_token(cursor, limit)) >= TOKEN_SPACE)
        start = *cursor;
    return (Str){start, (size_t)(*cursor - start)};
}

static void index_names(Map *names, const char *text)
{
    const char *limit = text + strlen(text);
    TokenKind kind;

    for (Str word; (word = next_word(&text, limit, &kind)).length;) {
        if (str_starts_with(word, SECTION_PREFIX))
            map_put(&fixed_arena, &sections, str_slice(word, strlen(SECTION_PREFIX), word.length),
                    names);
        else if (kind == TOKEN_IDENTIFIER)
            map_put(&fixed_arena, names, word, names);
    }
}

static void index_fixed_names(void)
{
    index_names(&basic_names, basic_prelude);
    index_names(&library_names, library_prelude);
}

typedef struct {
    Arena *scratch;
    const Project *project;
    Wish wish;
    Map seen;
    Buffer switches, types, others;
} Maker;

static bool is_projects_type_or_object(const Project *project, Str name)
{
    for (const Declaration *each = map_get(&project->declarations, name); each;
         each = each->same_name)
        if (each->kind > DEFINES_FUNCTION && each->scope_kind == SCOPE_FILE)
            return true;
    return false;
}

static void declare_function(Buffer *text, const char *name)
{
    size_t row = 0;

    if (str_starts_with(str(name), "make_")) {
        buffer_format(text, "template <class... Rest> %s %s(Rest...);\n", name + strlen("make_"),
                      name);
        return;
    }
    while (fnmatch(signatures[row].pattern, name, FNM_EXTMATCH) != 0)
        row++;
    for (const char *at = signatures[row].declaration; *at; at++)
        buffer_add(text, *at == '@' ? str(name) : (Str){at, 1});
    buffer_add_byte(text, '\n');
}

/* The tables do not say what kind of thing a name is, but its first use does. */
static void declare(Maker *maker, const NameRow *row, Str following, TokenKind following_kind)
{
    Str name = str(row->cuda);
    bool is_enum = row->advice && row->advice->diagnostic == DIAG_RENUMBERED_ENUM;
    bool is_type = str_ends_with(name, "_t") || following_kind == TOKEN_IDENTIFIER;

    if (is_enum)
        buffer_format(&maker->types, "enum %s : int {};\n", row->cuda);
    else if (maker->wish != WANTS_INSTANCES || map_get(&library_names, name))
        return;
    else if (is_type)
        buffer_format(&maker->types, "typedef cu2hip_anything %s;\n", row->cuda);
    else if (str_is_one_of(following, "( <"))
        declare_function(&maker->others, row->cuda);
    else if (str_starts_with(name, "CUDART_"))
        buffer_format(&maker->others, "constexpr float %s = 1;\n", row->cuda);
    else
        buffer_format(&maker->others, "constexpr cu2hip_anything %s;\n", row->cuda);
}

static void note_name(Maker *maker, Str name, Str following, TokenKind following_kind)
{
    if (map_get(&maker->seen, name))
        return;
    map_put(maker->scratch, &maker->seen, name, maker);
    if (map_get(&sections, name))
        buffer_format(&maker->switches, "#define " SECTION_PREFIX "%.*s 1\n", STR_ARG(name));

    const NameRow *row = find_name_row(name);

    if (row && strcmp(row->table, "macros") != 0 && !str_is(name, "__syncthreads") &&
        !map_get(&basic_names, name) && !is_projects_type_or_object(maker->project, name))
        declare(maker, row, following, following_kind);
}

static void note_names_in(Maker *maker, ProjectFile *file)
{
    Str bytes, last = {0};
    TokenKind kind, last_kind = TOKEN_END;

    if (!file->has_tokens || !read_as_surveyed(maker->scratch, file, &bytes))
        return;

    const char *cursor = bytes.data;

    for (Str word; (word = next_word(&cursor, bytes.data + bytes.length, &kind)).length;) {
        if (last_kind == TOKEN_IDENTIFIER)
            note_name(maker, last, word, kind);
        last_kind = str_is_one_of(last, ". ->") ? TOKEN_END : kind;
        last = word;
    }
}

Str prelude_for(Arena *arena, const Project *project, const ProjectFile *main_file, Wish wish)
{
    Arena scratch = {0};
    Maker maker = {.scratch = &scratch, .project = project, .wish = wish};
    Buffer text = {.arena = arena};

    maker.switches = maker.types = maker.others = (Buffer){.arena = &scratch};
    pthread_once(&once, index_fixed_names);
    if (wish == WANTS_SPACES)
        buffer_add_text(&maker.switches, "#define CU2HIP_SPACES_ARE_NOTES\n");
    each_file_in (file, &main_file->reaches)
        note_names_in(&maker, *file);
    buffer_format(&text, "%s%s#pragma clang force_cuda_host_device begin\n%s%s%s",
                  buffer_text(&maker.switches).data, basic_prelude,
                  wish == WANTS_INSTANCES ? library_prelude : "", buffer_text(&maker.types).data,
                  buffer_text(&maker.others).data);
    buffer_add_text(&text, "#pragma clang force_cuda_host_device end\n");
    arena_free(&scratch);
    return buffer_text(&text);
}
