/* Launches keep their chevrons. This rule mends the spellings that only nvcc reads, and
 * __launch_bounds__, whose later arguments mean other things in HIP. */
#include "rules/rules.h"

/* The run of tokens from `first` on that consist of one mark. */
static Span run_of(const Source *source, TokenId first, const char *tokens, size_t *length)
{
    Span run = {first, first};

    *length = 0;
    for (TokenId id = first; token_is_one_of(source, id, tokens); id = next_token(source, id)) {
        *length += token_text(source, id).length;
        run.last = id;
    }
    return run;
}

/* More than three marks close templates first. */
static Span closing_chevrons(const Source *source, TokenId id, size_t *length)
{
    for (; id && !token_is_one_of(source, id, "; ) }"); id = next_outer_token(source, id)) {
        Span run = run_of(source, id, "> >> >>>", length);
        TokenId after = next_token(source, run.last);

        if (*length >= 3 &&
            (!after || token_is(source, after, "(") || is_identifier(source, after)))
            return run;
        id = run.last;
    }
    return (Span){0};
}

/* nvcc reads a braced list there as a dim3. */
static void name_braced_dimensions(Unit *unit, Span configuration)
{
    const Source *source = unit->source;
    Spans arguments = split_at_commas(unit->arena, source, configuration);

    for (size_t i = 0; i < arguments.count && i < 2; i++) {
        Span list = arguments.items[i];

        if (token_is(source, list.first, "{") && partner_of(source, list.first) == list.last) {
            respell_tokens(unit, (Span){list.first, list.first}, "dim3(");
            respell_tokens(unit, (Span){list.last, list.last}, ")");
        }
    }
}

static TokenId rewrite_launch(Unit *unit, TokenId first)
{
    const Source *source = unit->source;
    size_t opened, closed;
    Span open = run_of(source, first, "< << <<<", &opened);

    if (opened != 3 || token_is(source, previous_token(source, first), "operator"))
        return open.last;

    Span close = closing_chevrons(source, next_token(source, open.last), &closed);

    if (!close.first)
        return open.last;
    if (open.first != open.last)
        respell_tokens(unit, open, "<<<");
    if (close.first != close.last && !token_is(source, close.last, ">>>")) {
        Buffer marks = {.arena = unit->arena};

        for (size_t i = 3; i < closed; i++)
            buffer_add_text(&marks, "> ");
        buffer_add_text(&marks, ">>>");
        respell_tokens(unit, close, marks.data);
    }
    name_braced_dimensions(unit, (Span){open.last + 1, close.first - 1});
    return open.last;
}

/* With one argument it is HIP's. The table's adapter takes the rest. */
static bool has_one_bound(Unit *unit, TokenId name)
{
    const Source *source = unit->source;
    Viewpoint from = viewpoint_at(unit, name);
    Span arguments = inside_of(source, name + 1);
    Pieces expanded;

    if (!token_is(source, name + 1, "(") || in_macro_body(source, name) ||
        !expand_macros(unit->arena, &from, pieces_of_span(unit->arena, source, arguments),
                       &expanded))
        return false;
    vec_each (piece, &expanded)
        if (str_is(piece->text, ",") || (expanded.count == 1 && str_is(piece->text, "0")))
            return false;
    return true;
}

void rewrite_launches(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->kind == TOKEN_PUNCTUATOR && token->text.data[0] == '<')
            id = rewrite_launch(unit, id);
        else if (token_is(source, id, "__launch_bounds__") && has_one_bound(unit, id))
            claim_token(unit, id);
    }
}
