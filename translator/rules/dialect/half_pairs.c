/* `pair = {a, b};` for a half2. HIP's class takes the list equally well for itself and for its raw
 * form, so the list is given its type. */
#include "rules/rules.h"

#define PAIR_TYPES "half2 __half2 nv_half2 __nv_half2"

static bool mentions_pairs(const Source *source)
{
    for (TokenId id = 1; id < source->tokens.count; id++)
        if (is_identifier(source, id) && token_is_one_of(source, id, PAIR_TYPES))
            return true;
    return false;
}

static TokenId before_subscripts(const Source *source, TokenId id)
{
    while (token_is(source, id, "]"))
        id = previous_token(source, partner_of(source, id));
    return id;
}

/* The last name in what `equals` assigns to, as in `*a.b[i] =`. NO_TOKEN in a declaration. */
static TokenId assigned_name(const Source *source, TokenId equals)
{
    const TokenId name = before_subscripts(source, previous_token(source, equals));
    TokenId before = previous_token(source, name);
    if (token_is(source, before, "*"))
        before = previous_token(source, before);
    const bool assigns = token_is_one_of(source, before, "; { } ) : else . ->");
    return assigns && is_identifier(source, name) ? name : NO_TOKEN;
}

/* The last word of the type with which `name` is declared there, or NO_TOKEN if it is only used. */
static TokenId declared_type(const Source *source, TokenId name)
{
    TokenId type = previous_token(source, name);
    while (token_is_one_of(source, type, "* & const __restrict__ __restrict"))
        type = previous_token(source, type);
    if (token_is(source, type, ",")) {
        const TokenId earlier = before_subscripts(source, previous_token(source, type));
        const bool follows_name =
            is_identifier(source, earlier) &&
            token_is_one_of(source, previous_token(source, earlier), PAIR_TYPES);
        return follows_name ? previous_token(source, earlier) : NO_TOKEN;
    }
    return is_identifier(source, type) && !token_is_one_of(source, type, "return else") ? type
                                                                                        : NO_TOKEN;
}

/* Goes by the nearest declaration of the name above. */
static bool is_pair(const Source *source, TokenId name)
{
    for (TokenId id = name - 1; id != NO_TOKEN; id--) {
        if (!str_equal(token_text(source, id), token_text(source, name)))
            continue;
        const TokenId type = declared_type(source, id);
        if (type != NO_TOKEN)
            return token_is_one_of(source, type, PAIR_TYPES);
    }
    return false;
}

void rewrite_half_pairs(Unit *unit)
{
    const Source *source = unit->source;
    if (!mentions_pairs(source))
        return;
    for (TokenId open = 1; open < source->tokens.count; open++) {
        if (!token_is(source, open, "{") || !token_is(source, previous_token(source, open), "="))
            continue;
        const TokenId name = assigned_name(source, previous_token(source, open));
        if (name != NO_TOKEN && is_pair(source, name))
            respell_tokens(unit, (Span){open, open}, "__half2{");
    }
}
