#include "commands/nvcc/definitions.h"

#include "survey/load.h"
#include "survey/macros.h"

enum { DEEPEST_QUOTING = 4 };

static void add_header_of(Arena *arena, const NameRow *row, Strings *headers)
{
    const char *header = row->header;

    if (header && header[0] == '<')
        strings_add_once(arena, headers,
                         format(arena, "%.*s", (int)strlen(header) - 2, header + 1));
    else if (header)
        strings_add_once(arena, headers,
                         format(arena, "cu2hip/%.*s", (int)strcspn(header, "?"), header));
}

/* No expression starts or ends so. */
static bool is_path(Str value)
{
    return str_starts_with(value, "/") || str_starts_with(value, "./") ||
           str_starts_with(value, "../") || str_starts_with(value, "~/") ||
           str_ends_with(value, "/") || str_contains(value, "://");
}

/* Whether the macro does nothing but make a string of its one argument. */
static bool only_quotes(Arena *arena, const Project *project, Str name, int depth)
{
    const Macro *macro = map_get(&project->macros, name);

    if (!macro || !macro->is_function || depth > DEEPEST_QUOTING)
        return false;

    Pieces body = lex_pieces(arena, macro->body);

    if (body.count == 2)
        return str_is(body.items[0].text, "#");
    return body.count == 4 && str_is(body.items[1].text, "(") &&
           only_quotes(arena, project, body.items[0].text, depth + 1);
}

typedef struct {
    bool in_strings, in_code;
} Uses;

static void note_uses(const Project *project, ProjectFile *file, Str name, Uses *uses)
{
    Arena arena = {0};
    Str bytes;

    if (file->has_tokens && read_as_surveyed(&arena, file, &bytes) &&
        memmem(bytes.data, bytes.length, name.data, name.length)) {
        const Source *source = lex_source(&arena, bytes);

        for (TokenId id = 1; id < source->tokens.count; id++) {
            if (!str_equal(token_text(source, id), name) ||
                (token_at(source, id)->directive && !in_macro_body(source, id) &&
                 token_is_one_of(source, id - 1, "ifdef ifndef defined define undef (")))
                continue;

            bool is_quoted = token_is(source, id - 1, "(") &&
                             only_quotes(&arena, project, token_text(source, id - 2), 0);

            *(is_quoted ? &uses->in_strings : &uses->in_code) = true;
        }
    }
    arena_free(&arena);
}

static bool is_only_quoted(const Project *project, Str name)
{
    Uses uses = {0};

    vec_each (file, &project->files)
        note_uses(project, *file, name, &uses);
    return uses.in_strings && !uses.in_code;
}

/* As "cub" in data/cub/x or in cub.txt: a namespace or a type is no operand of / or of a dot. */
static bool is_part_of_file_name(Str value, Str word)
{
    const char *end = word.data + word.length;
    bool is_number =
        str_is(word, "warpSize") || strspn(word.data, "abcdefghijklmnopqrstuvwxyz") == 0;

    return !is_number && !strpbrk(value.data, "(:") &&
           (*end == '/' || *end == '.' || (word.data > value.data && word.data[-1] == '/'));
}

const char *translate_definition(const Overlay *overlay, const char *definition, Strings *headers)
{
    Arena *arena = overlay->build->arena;
    const char *equals = strchr(definition, '=');

    if (!equals || is_path(str(equals + 1)))
        return definition;

    Str value = str(equals + 1);
    Buffer result = {.arena = arena};
    VEC(const NameRow *) rows = {0};

    buffer_add(&result, (Str){definition, (size_t)(value.data - definition)});
    for (const char *cursor = value.data, *limit = cursor + value.length; cursor < limit;) {
        const char *start = cursor;
        TokenKind kind = lex_token(&cursor, limit);
        Str token = {start, (size_t)(cursor - start)};
        const NameRow *row = kind == TOKEN_IDENTIFIER ? find_name_row(token) : NULL;

        if (row && row->replacement && !map_get(&overlay->project.declarations, token) &&
            !is_part_of_file_name(value, token)) {
            token = str(row->replacement);
            vec_push(arena, &rows, row);
        }
        buffer_add(&result, token);
    }
    if (!rows.count ||
        is_only_quoted(&overlay->project, (Str){definition, strcspn(definition, "(=")}))
        return definition;
    vec_each (row, &rows)
        add_header_of(arena, *row, headers);
    return result.data;
}
