#include "survey/spaces.h"

/* A macro that holds a whole function says nothing of the head that follows it. */
static Pieces after_last_body(Pieces pieces)
{
    size_t start = pieces.count;

    while (start > 0 && !str_is_one_of(pieces.items[start - 1].text, "; }"))
        start--;
    return start ? (Pieces){.items = pieces.items + start, .count = pieces.count - start} : pieces;
}

unsigned spaces_of_pieces(Arena *arena, const Viewpoint *from, Pieces pieces)
{
    Pieces expanded = {0};
    unsigned spaces = 0;

    expand_macros(arena, from, pieces, &expanded);
    expanded = after_last_body(expanded);
    vec_each (piece, &expanded)
        spaces |= spaces_of_word(piece->text);
    return spaces;
}

static unsigned spaces_of_use(void *context, const Source *source, TokenId name)
{
    Viewpoint *from = context;
    const Token *token = token_at(source, name);

    if (!map_get_hashed(&from->project->space_macros, token->text, token->hash))
        return 0;

    Arena scratch = {0};
    TokenId open = next_token(source, name);
    bool has_arguments = token_is(source, open, "(") && partner_of(source, open);
    Span use = {name, has_arguments ? partner_of(source, open) : name};

    from->offset = token->start;

    unsigned spaces = spaces_of_pieces(&scratch, from, pieces_of_span(&scratch, source, use));

    arena_free(&scratch);
    return spaces;
}

void mark_spaces(Project *project, const ProjectFile *file, Source *source)
{
    Viewpoint from = {.project = project, .file = file, .pass = PASS_DEVICE};

    if (project->space_macros.count)
        find_spaces(source, &(SpaceMacros){spaces_of_use, &from});
}
