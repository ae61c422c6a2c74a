/* The keyword `template`, where nvcc does not insist on its rules. */
#include "lex/declared.h"
#include "rules/dialect/dialect.h"
#include "survey/signatures.h"

/* Whether the head of a template around `place` declares it, as in `<class T, int count>`. */
static bool is_template_parameter(const Source *source, TokenId name, TokenId place)
{
    for (const Scope *scope = scope_of(source, place); scope->kind != SCOPE_FILE;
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

/* The opening brace of the outermost template around the token. */
static TokenId start_of_template_around(const Source *source, TokenId id)
{
    TokenId open = NO_TOKEN;

    for (const Scope *scope = scope_of(source, id); scope->kind != SCOPE_FILE;
         scope = &source->scopes.items[scope->parent])
        if (token_is(source, scope->head, "template") && !token_is(source, scope->head + 2, ">"))
            open = scope->open;
    return open;
}

/* An alias, a constant or a class that a template declares is taken to depend on its parameters. */
static bool is_declared_in_template(const Source *source, TokenId name, TokenId place)
{
    for (TokenId id = start_of_template_around(source, place); id && id < name; id++)
        if (mentions(source, id, name) && token_is_one_of(source, id + 1, "= ; {"))
            return true;
    return false;
}

static bool is_dependent(const Source *source, Span type, TokenId place, bool counts_declared)
{
    for (TokenId id = type.first; id <= type.last; id++)
        if (is_identifier(source, id) &&
            (is_template_parameter(source, id, place) ||
             (counts_declared && is_declared_in_template(source, id, place))))
            return true;
    return false;
}

/* `name<...>(` could also be two comparisons. */
static bool is_call_with_arguments(const Source *source, TokenId name)
{
    TokenId close = token_is(source, name + 1, "<") ? template_end(source, name + 1) : NO_TOKEN;

    return close && token_is(source, close + 1, "(") &&
           !span_has(source, (Span){name, close}, "&&") &&
           !span_has(source, (Span){name, close}, "||");
}

static bool follows_typename(const Source *source, TokenId qualifier)
{
    while (token_is(source, qualifier - 1, "::") && is_identifier(source, qualifier - 2) &&
           !token_is(source, qualifier - 2, "typename"))
        qualifier -= 2;
    return token_is(source, qualifier - 1, "typename");
}

/* A template's file need not include the class that it is used with. */
static bool is_member_template(const Unit *unit, TokenId name)
{
    uint32_t hash = token_at(unit->source, name)->hash;

    vec_each (file, &unit->project->files)
        for (const Signature *each = first_signature(*file, hash, 0);
             each && each <= vec_last(&(*file)->signatures) && each->name_hash == hash; each++)
            if (each->is_template && each->is_within_class)
                return true;
    return false;
}

/* nvcc finds the template by itself in `typename Map::view<>`, and in device code also in
 * `Traits<T>::convert<4>(x)`. */
void add_missing_template(Unit *unit, TokenId colons)
{
    const Source *source = unit->source;
    TokenId name = colons + 1, last = colons - 1;

    if (!token_is(source, name + 1, "<") || !is_identifier(source, name) ||
        token_is(source, name, "operator"))
        return;

    TokenId first = token_is_one_of(source, last, "> >>") ? template_start(source, last) : last;
    bool has_arguments = first != last;
    bool is_type = first && follows_typename(source, first - has_arguments);
    bool is_call =
        first && scope_of(source, colons)->is_device && is_call_with_arguments(source, name);

    if (!is_type && !is_call)
        return;
    if ((is_type && has_arguments) || is_dependent(source, (Span){first, last}, colons,
                                                   is_type || is_member_template(unit, name)))
        respell_tokens(unit, (Span){colons, colons}, "::template ");
}

static bool has_independent_type(const Source *source, TokenId object)
{
    if (!is_identifier(source, object) || !is_local_variable(source, object))
        return false;

    Span type = declaration_of(source, object).type;

    return !span_has(source, type, "auto") && !span_has(source, type, "decltype") &&
           !is_dependent(source, type, object, true);
}

/* So it does in device code for `tile.get<0>()` and `equal.operator()<true>(a, b)`. */
void add_missing_member_template(Unit *unit, TokenId access)
{
    const Source *source = unit->source;
    TokenId name = access + 1;
    bool is_operator = token_is(source, name, "operator") && token_is(source, name + 1, "(") &&
                       token_is(source, name + 3, "<");

    if (!scope_of(source, access)->is_device || !is_identifier(source, name) ||
        !(is_operator || is_call_with_arguments(source, name)) ||
        !start_of_template_around(source, access) || has_independent_type(source, access - 1))
        return;
    if (is_operator || is_member_template(unit, name))
        insert_before(unit, name, "template ");
}
