/* Gives a value to a local that only some threads set, and that all of them then pass on:
 *
 *     int base;  if (lane == 0) base = atomicAdd(count, n);  base = broadcast(base);
 *
 * nvcc compiles that as meant. To clang, passing an unset value is undefined, so it takes the
 * condition for true in every lane. CUDA's own shuffles allow for it; a program's wrappers do not.
 */
#include "rules/rules.h"

/* The last token of the statement that starts at `first`, if that is a block or a simple one. */
static TokenId statement_end(const Source *source, TokenId first)
{
    TokenId id = first;

    if (token_is(source, first, "{"))
        return partner_of(source, first);
    while (id && !token_is_one_of(source, id, "; }"))
        id = next_outer_token(source, id);
    return id;
}

/* The ';', brace or unclosed bracket before the tokens that lead up to `id`. */
static TokenId opener_before(const Source *source, TokenId id)
{
    id = previous_token(source, id);
    while (id && !token_is_one_of(source, id, "; { } ( [")) {
        if (token_is_one_of(source, id, ") ]"))
            id = partner_of(source, id);
        id = id ? previous_token(source, id) : NO_TOKEN;
    }
    return id;
}

static bool is_mention(const Source *source, TokenId id, Str name)
{
    return str_equal(token_text(source, id), name) && !token_at(source, id)->directive &&
           !token_is_one_of(source, previous_token(source, id), ". -> ::");
}

static bool declares_without_value(const Source *source, TokenId name)
{
    TokenId opener = opener_before(source, name);
    TokenId first = next_token(source, opener), second = next_token(source, first);

    if (!token_is_one_of(source, next_token(source, name), "; ,") ||
        !token_is_one_of(source, opener, "; { }") || !is_identifier(source, first) ||
        !(is_identifier(source, second) || token_is_one_of(source, second, "* :: <")))
        return false;

    bool in_initialiser = false;

    for (TokenId id = first; id && id < name; id = next_outer_token(source, id)) {
        if (token_is_one_of(source, id,
                            "return else do case delete throw static extern __shared__"))
            return false;
        if (token_is_one_of(source, id, "= ,"))
            in_initialiser = token_is(source, id, "=");
    }

    TokenId before = previous_token(source, name);

    return !in_initialiser &&
           (is_identifier(source, before) || token_is_one_of(source, before, "* > ,"));
}

static bool is_passed_to_own_function(Unit *unit, TokenId id)
{
    const Source *source = unit->source;

    if (!token_is_one_of(source, previous_token(source, id), "( ,") ||
        !token_is_one_of(source, next_token(source, id), ", )"))
        return false;

    TokenId open = opener_before(source, id), callee = previous_token(source, open);

    return token_is(source, open, "(") &&
           (is_identifier(source, callee) || token_is(source, callee, ">")) &&
           !token_is_one_of(source, callee, "if while switch sizeof return") &&
           !cuda_name_at(unit, callee) && !str_starts_with(token_text(source, callee), "cu2hip_");
}

/* A jump past a declaration is allowed only while it has no initialiser. */
static bool may_be_jumped_over(const Source *source, TokenId name, const Scope *function)
{
    for (TokenId id = function->open; id < partner_of(source, function->open); id++)
        if (token_is(source, id, "goto") || (token_is_one_of(source, id, "case default") &&
                                             scope_of(source, id) == scope_of(source, name)))
            return true;
    return false;
}

/* `assigned` is set within a branch that ends at `end`. */
static void initialise_if_passed(Unit *unit, TokenId assigned, TokenId end)
{
    const Source *source = unit->source;
    const Scope *function = function_around(source, assigned);
    Str name = token_text(source, assigned);
    TokenId declared = assigned - 1;

    if (!function)
        return;
    while (declared > function->open && !is_mention(source, declared, name))
        declared--;
    if (declared == function->open || !declares_without_value(source, declared))
        return;
    for (TokenId id = end; id < partner_of(source, scope_of(source, declared)->open); id++) {
        if (!is_mention(source, id, name) || !is_passed_to_own_function(unit, id))
            continue;
        if (!may_be_jumped_over(source, declared, function))
            respell_tokens(unit, (Span){declared, declared},
                           format(unit->arena, "%.*s{}", STR_ARG(name)));
        return;
    }
}

static void check_branch(Unit *unit, TokenId keyword)
{
    const Source *source = unit->source;
    TokenId open = next_token(source, keyword), close = partner_of(source, open);

    if (!token_is(source, open, "(") || !close)
        return;

    TokenId end = statement_end(source, next_token(source, close));

    if (token_is(source, next_token(source, end), "else"))
        return;
    for (TokenId id = close + 1; id < end; id++)
        if (token_is(source, id + 1, "=") && is_identifier(source, id) &&
            token_is_one_of(source, id - 1, ") { } ;"))
            initialise_if_passed(unit, id, end);
}

void initialise_unset_locals(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Scope *scope = scope_of(source, id);

        if (scope->is_device && token_is(source, id, "if") &&
            !(scope->is_host && is_read_as_c(unit)) && !token_at(source, id)->directive)
            check_branch(unit, id);
    }
}
