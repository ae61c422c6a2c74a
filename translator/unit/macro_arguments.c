#include "unit/macro_arguments.h"

Span call_with_argument(const Source *source, TokenId argument)
{
    TokenId open = previous_token(source, argument);

    if (!token_is_one_of(source, open, "( ,") ||
        !token_is_one_of(source, next_token(source, argument), ", )"))
        return (Span){0};
    for (int steps = 0; open && steps < LONGEST_STATEMENT; steps++) {
        if (token_is_one_of(source, open, "( [ { ;"))
            break;
        open = previous_outer_token(source, open);
    }

    TokenId name = previous_token(source, open);
    bool is_call =
        token_is(source, open, "(") && partner_of(source, open) && is_identifier(source, name);

    return is_call ? (Span){name, partner_of(source, open)} : (Span){0};
}

static bool have_one_meaning(Arena *arena, const Viewpoint *from, const Names *names)
{
    vec_each (name, names)
        if (candidate_macros(arena, from, *name).count > 1)
            return false;
    return true;
}

bool expand_call(const Unit *unit, Arena *arena, Span call, Pieces *expansion, bool *is_sure)
{
    if (!call.first || !map_get(&unit->project->macros, token_text(unit->source, call.first)))
        return false;

    Viewpoint from = viewpoint_at(unit, call.first);
    Names looked_up = {0};

    if (in_macro_body(unit->source, call.first))
        from.offset = UINT32_MAX - 2;

    Viewpoint listing = from;

    listing.looked_up = &looked_up;
    if (!find_macro(&from, token_text(unit->source, call.first), NULL) ||
        !expand_macros(arena, &listing, pieces_of_span(arena, unit->source, call), expansion))
        return false;
    if (is_sure)
        *is_sure = have_one_meaning(arena, &from, &looked_up);
    return true;
}

static bool makes_only_members(const Unit *unit, Span call, Str name)
{
    Arena scratch = {0};
    Pieces pieces = {0};
    bool is_sure;
    bool are_members = expand_call(unit, &scratch, call, &pieces, &is_sure) && is_sure;

    vec_each (piece, &pieces)
        if (str_equal(piece->text, name))
            are_members &= piece > pieces.items && str_is_one_of(piece[-1].text, ". ->");
    arena_free(&scratch);
    return are_members;
}

/* For a name in a list such as `#define FIELDS(X) X(warpSize)`, if this file shows all uses of it.
 */
static bool is_listed_as_member(const Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    Str list = token_text(source, directive_of(source, name)->span.first + 2);
    bool is_used = false;

    if (unit->file->kind == FILE_HEADER || unit->file->reached_by.count > 1)
        return false;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (!str_equal(token_text(source, id), list))
            continue;
        if (in_macro_body(source, id))
            return false;
        if (token_at(source, id)->directive)
            continue;

        Span use = {id, partner_of(source, next_token(source, id))};

        if (!makes_only_members(unit, use, token_text(source, name)))
            return false;
        is_used = true;
    }
    return is_used;
}

bool is_member_by_macro(const Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    Span call = call_with_argument(source, name);

    if (!call.first)
        return false;
    if (token_is_one_of(source, call.first, "offsetof __builtin_offsetof"))
        return next_token(source, name) == call.last;
    if (is_macro_parameter(source, call.first))
        return is_listed_as_member(unit, name);
    return makes_only_members(unit, call, token_text(source, name));
}
