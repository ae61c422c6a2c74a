/* The keyword `template`, where nvcc does not insist on its rules. */
#include "lex/declared.h"
#include "rules/dialect/dialect.h"

/* Whether the head of a template around the token declares it, as in `<class T, int count>`. */
static bool is_template_parameter(const Source *source, TokenId name)
{
    for (const Scope *scope = scope_of(source, name); scope->kind != SCOPE_FILE;
         scope = &source->scopes.items[scope->parent]) {
        TokenId end = token_is(source, scope->head, "template")
                          ? template_end(source, next_token(source, scope->head))
                          : NO_TOKEN;

        for (TokenId id = scope->head; id < end; id++)
            if (str_equal(token_text(source, id), token_text(source, name)) &&
                is_identifier(source, id - 1) && token_is_one_of(source, id + 1, ", > = >>"))
                return true;
    }
    return false;
}

/* In device code, nvcc finds the template in `Traits<T>::convert<4>(x)` by itself. */
void add_missing_template(Unit *unit, TokenId colons)
{
    const Source *source = unit->source;
    TokenId name = colons + 1, last = colons - 1;

    if (!scope_of(source, colons)->is_device || !token_is(source, name + 1, "<") ||
        !is_identifier(source, name) || token_is(source, name, "operator"))
        return;

    TokenId close = template_end(source, name + 1);
    TokenId first = token_is_one_of(source, last, "> >>") ? template_start(source, last) : last;

    if (!close || !first || !token_is(source, close + 1, "(") ||
        span_has(source, (Span){name, close}, "&&") || span_has(source, (Span){name, close}, "||"))
        return;
    for (TokenId id = first; id <= last; id++) {
        if (is_identifier(source, id) && is_template_parameter(source, id)) {
            respell_tokens(unit, (Span){colons, colons}, "::template ");
            return;
        }
    }
}
