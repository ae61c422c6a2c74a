/* Clang takes a `const __device__` variable for a constant that either side may fold away, and
 * leaves it out of the code object, where the host's symbol functions look for it. It keeps one
 * that says __constant__, which is where it puts both. */
#include "rules/dialect/census.h"
#include "rules/rules.h"

/* Whether the declaration is of constants, one of which the host may name. */
static bool declares_named_constant(const Unit *unit, TokenId first)
{
    const Source *source = unit->source;
    bool is_const = false, is_constexpr = false, is_named = false, is_in_value = false;
    int steps = 0;

    for (TokenId id = first; id && !token_is(source, id, ";"); id = next_outer_token(source, id)) {
        TokenId next = next_token(source, id);

        if (++steps > LONGEST_STATEMENT ||
            token_is_one_of(source, id, "__constant__ __shared__ __managed__ extern operator"))
            return false;
        is_in_value = token_is(source, id, "=") || (is_in_value && !token_is(source, id, ","));
        if (is_in_value)
            continue;
        if (token_is(source, id, "(") &&
            !token_is_one_of(source, previous_token(source, id), ATTRIBUTE_WORDS))
            return false;
        is_constexpr |= token_is(source, id, "constexpr");
        is_const = token_is(source, id, "const") || (is_const && !token_is(source, id, "*"));
        if (is_identifier(source, id) && token_is_one_of(source, next, "= [ {")) {
            if (!is_const && !is_constexpr)
                return false;
            is_named |= may_be_named_as_symbol(unit, token_text(source, id));
        }
        if (token_is(source, id, "<") && template_end(source, id))
            id = template_end(source, id);
    }
    return is_named;
}

void keep_constant_symbols(Unit *unit)
{
    const Source *source = unit->source;

    for (TokenId id = 1; id < source->tokens.count; id++)
        if (scope_of(source, id)->kind <= SCOPE_NAMESPACE && !token_at(source, id)->directive &&
            token_is(source, id, "__device__") && !is_claimed(unit, id) &&
            declares_named_constant(unit, statement_start(source, id)))
            respell_tokens(unit, (Span){id, id}, "__device__ __constant__");
}
