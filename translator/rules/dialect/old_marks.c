/* Takes out what release 0.1 wrote into a tree, where a flag or a type now does the work. */
#include "lex/declared.h"
#include "rules/rules.h"
#include "tables/templates.h"
#include "unit/edits.h"

#define FORWARDER "CU2HIP_FORWARD_"

/* `cu2hip_aliasing<T>` becomes `T`. The closing sign may be half of a `>>`. */
static void unwrap_type(Unit *unit, TokenId mark)
{
    const Source *source = unit->source;
    TokenId close = token_is(source, mark + 1, "<") ? template_end(source, mark + 1) : NO_TOKEN;

    if (!close)
        return;
    respell_tokens(unit, (Span){mark, mark + 1}, "");
    respell_tokens(unit, (Span){close, close}, token_is(source, close, ">>") ? ">" : "");
}

/* Whether --single-source has given AMD alone the initialiser of a local, or a last `return`. */
static bool is_needless_choice(const Source *source, TokenId macro)
{
    return str_is_one_of(span_text(source, inside_of(source, macro + 1)), "{}") ||
           (token_is(source, macro + 2, "return") && token_is_one_of(source, macro + 3, "0 {"));
}

/* A macro that followed a user's operator on vectors, on a line of its own. */
static void remove_forwarder(Unit *unit, TokenId first, TokenId last)
{
    if (last)
        remove_bytes(unit, token_at(unit->source, first - 1)->end,
                     token_at(unit->source, last)->end);
}

/* The mark stays on a function, and goes from an operator. */
static void settle_preference(Unit *unit, TokenId mark, Span whole)
{
    const Source *source = unit->source;

    if (span_has(source, (Span){statement_start(source, whole.first), mark}, "operator"))
        remove_bytes(unit, offset_before_line(source, whole.first),
                     token_at(source, whole.last)->end);
    else
        need_header(unit, whole.first - 1, "preferred.h");
}

static void remove_choice(Unit *unit, TokenId macro)
{
    const Source *source = unit->source;
    TokenId close = partner_of(source, macro + 1);

    if (!close)
        return;
    if (token_is(source, macro + 2, "CU2HIP_PREFERRED"))
        settle_preference(unit, macro + 2, (Span){macro, close});
    else if (str_starts_with(token_text(source, macro + 2), FORWARDER))
        remove_forwarder(unit, macro, close);
    else if (is_needless_choice(source, macro))
        remove_bytes(unit, offset_before_line(source, macro), token_at(source, close)->end);
}

static void remove_mark(Unit *unit, TokenId id)
{
    const Source *source = unit->source;

    if (token_is(source, id, ONLY_MACRO))
        remove_choice(unit, id);
    else if (is_claimed(unit, id)) /* It is within such a choice. */
        return;
    else if (token_is(source, id, "cu2hip_aliasing"))
        unwrap_type(unit, id);
    else if (token_is(source, id, "cu2hip_zero") && template_end(source, id + 1))
        respell_tokens(unit, (Span){id, template_end(source, id + 1) + 2}, "0");
    else if (token_is(source, id, "CU2HIP_PREFERRED"))
        settle_preference(unit, id, (Span){id, id});
    else if (str_starts_with(token_text(source, id), FORWARDER))
        remove_forwarder(unit, id, partner_of(source, id + 1));
}

/* Ours stood among the lines that open a translated file. A user's own pragma stays. */
static bool is_our_pragma(const Unit *unit, const Directive *line)
{
    const Source *source = unit->source;

    return line->span.first < first_code_token(source) &&
           str_is(span_text(source, line->span),
                  "#pragma GCC diagnostic ignored \"-Wnarrowing\"") &&
           !token_is(source, line->span.first - 1, "push") && is_read_by_nvcc(unit) &&
           (file_has_text(unit, str("<hip/")) || file_has_text(unit, str(SUPPORT_FOLDER)));
}

void remove_old_marks(Unit *unit)
{
    const Source *source = unit->source;

    if (unit->outer)
        return;
    vec_each (line, &source->directives) {
        TokenId first = line->span.first;

        if ((line->kind == DIRECTIVE_INCLUDE && is_retired_header(token_text(source, first + 2))) ||
            (line->kind == DIRECTIVE_PRAGMA && is_our_pragma(unit, line)))
            remove_bytes(unit, offset_before_line(source, first), line->end);
    }
    if (file_has_text(unit, str("cu2hip_")) || file_has_text(unit, str("CU2HIP_")))
        for (TokenId id = 1; id < source->tokens.count; id++)
            remove_mark(unit, id);
}
