/* Initialisations that nvcc accepts and clang does not. */
#include "lex/declared.h"
#include "rules/dialect/dialect.h"

static bool is_label(const Source *source, TokenId id)
{
    return token_is(source, id, "case") ||
           (token_is(source, id, "default") && token_is(source, next_token(source, id), ":"));
}

static bool is_used_in(const Source *source, Str name, Span span)
{
    for (TokenId id = span.first; id && id <= span.last; id = next_token(source, id))
        if (str_equal(token_text(source, id), name))
            return true;
    return false;
}

/* In device code nvcc lets a later case jump past an initialisation. Braces end the variable's
 * scope first, provided that the later cases do not use it. */
void enclose_case(Unit *unit, TokenId label)
{
    const Source *source = unit->source;
    TokenId colon = label, end = partner_of(source, scope_of(source, label)->open), id;
    bool initialises = false;

    if (!is_label(source, label))
        return;
    while (colon && !token_is(source, colon, ":"))
        colon = next_outer_token(source, colon);
    for (id = next_token(source, colon); id && id < end && !is_label(source, id);)
        id = next_outer_token(source, id);
    if (!id || id >= end)
        return;
    for (TokenId name = next_token(source, colon); name < id;
         name = next_outer_token(source, name)) {
        if (!is_identifier(source, name) || !declared_at(source, name).type.first)
            continue;
        if (is_used_in(source, token_text(source, name), (Span){id, end}))
            return;
        initialises |= token_is_one_of(source, next_token(source, name), "= ( {");
    }
    if (initialises) {
        insert_after(unit, colon, " {");
        insert_after(unit, previous_token(source, id), " }");
    }
}

static bool is_variable_bound(const Source *source, TokenId bound)
{
    Span type = declaration_of(source, bound).type;
    const Scope *function = function_around(source, bound);

    return type.first > function->name && !span_has(source, type, "constexpr") &&
           (type.first < function->open || !span_has(source, type, "const"));
}

/* In host code, `int counts[n] = {0};` with a variable n is gcc's extension. */
void clear_variable_array(Unit *unit, TokenId equals)
{
    const Source *source = unit->source;
    TokenId close = previous_token(source, equals), open = next_token(source, equals);

    if (!token_is(source, close, "]") || !token_is(source, open, "{") ||
        scope_of(source, equals)->is_device || !function_around(source, equals))
        return;

    TokenId name = previous_token(source, partner_of(source, close)),
            end = partner_of(source, open);
    Span zero = inside_of(source, open), type = declared_at(source, name).type;
    bool is_plain = basic_type_of(source, type) || declared_at(source, name).stars ||
                    (type.last && cuda_name_at(unit, type.last));

    if ((!zero.first || str_is_one_of(span_text(source, zero), "0 NULL nullptr")) && is_plain &&
        !span_has(source, type, "static") && token_is(source, next_token(source, end), ";") &&
        is_variable_bound(source, previous_token(source, close)))
        respell_tokens(unit, (Span){close, end},
                       format(unit->arena, "]; __builtin_memset(%.*s, 0, sizeof %.*s)",
                              STR_ARG(token_text(source, name)),
                              STR_ARG(token_text(source, name))));
}
