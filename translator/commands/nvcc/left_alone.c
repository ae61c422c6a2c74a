/* Headers that the compiler read past the overlay, and rightly so: they go with a library that is
 * built for ROCm already. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/headers_read.h"
#include "commands/nvcc/words.h"
#include "lex/source.h"
#include "survey/foreign_headers.h"
#include "tables/mappings.h"

static void leave_those_named(Arena *arena, HeadersRead *headers, Str name);

static void leave_with_its_includes(Arena *arena, HeadersRead *headers, HeaderRead *header)
{
    Str text;

    header->is_left_alone = true;
    if (header->owner > HEADER_OF_SYSTEM || !is_regular_file(header->path) ||
        !read_file(arena, header->path, &text))
        return;

    const Source *source = lex_source(arena, text);

    vec_each (line, &source->directives)
        if (line->kind == DIRECTIVE_INCLUDE && line->span.first + 2 <= line->span.last &&
            token_at(source, line->span.first + 2)->kind == TOKEN_STRING)
            leave_those_named(arena, headers, token_text(source, line->span.first + 2));
}

/* The name has its quotes or angle brackets, and may hold a '*'. Clang's path ends with it. */
static void leave_those_named(Arena *arena, HeadersRead *headers, Str name)
{
    const char *pattern = format(arena, "*/%.*s", (int)name.length - 2, name.data + 1);

    vec_each (header, headers)
        if (!header->is_left_alone && word_matches(header->path, pattern))
            leave_with_its_includes(arena, headers, header);
}

void find_headers_left_alone(const Build *build, HeadersRead *headers)
{
    Arena arena = {0};

    vec_each (folder, &build->settings.include_folders) {
        if (!is_foreign_folder(&arena, *folder))
            continue;

        Str start = str(*folder);

        while (start.length > 1 && str_ends_with(start, "/"))
            start.length--;
        vec_each (header, headers)
            header->is_left_alone |= path_below(str_copy(&arena, start), header->path) != NULL;
    }
    for (const IncludeRow *row = mapped_include_rows(); row->cuda; row++)
        for (Str rest = str(row->replacements ? row->replacements : ""), name;
             str_split(&rest, ' ', &name);)
            leave_those_named(&arena, headers, name);
    arena_free(&arena);
}
