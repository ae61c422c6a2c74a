#include "lex/idle_arms.h"

/* The `else` of an arm that holds the barrier's statement alone. */
static TokenId else_before(const Source *source, TokenId barrier)
{
    TokenId id = previous_token(source, barrier), end = barrier + 3;

    if (end + 1 >= source->tokens.count || !token_is(source, barrier + 1, "(") ||
        !token_is(source, end, ";"))
        return NO_TOKEN;
    if (token_is(source, id, "{") && partner_of(source, id) == end + 1) {
        id = previous_token(source, id);
        end++;
    }
    if (token_is(source, id, ")") && !token_is(source, next_token(source, end), "else")) {
        id = previous_token(source, partner_of(source, id));
        id = token_is(source, id, "constexpr") ? previous_token(source, id) : id;
        id = token_is(source, id, "if") ? previous_token(source, id) : NO_TOKEN;
    }
    return token_is(source, id, "else") ? id : NO_TOKEN;
}

static bool may_leave(const Source *source, Span arm)
{
    for (TokenId id = arm.first; id < arm.last; id++)
        if (token_is_one_of(source, id, "return goto"))
            return true;
    return false;
}

/* The first token of an arm that is a block or a plain call, given its last. */
static TokenId start_of_arm(const Source *source, TokenId last)
{
    if (!token_is(source, last, ";"))
        return token_is(source, last, "}") ? partner_of(source, last) : NO_TOKEN;

    TokenId first = statement_start(source, last);

    return token_is(source, first, "if") && token_is(source, first + 1, "(") &&
                   !token_is_one_of(source, next_outer_token(source, first + 1),
                                    "if for while do switch")
               ? next_outer_token(source, first + 1)
               : NO_TOKEN;
}

/* Whether every thread that enters the braces passes one barrier, as far as they show. */
static bool has_one_barrier(const Source *source, TokenId open)
{
    int barriers = 0;

    for (TokenId id = open; id < partner_of(source, open); id++) {
        const Token *token = token_at(source, id);

        if (!str_starts_with(token->text, "__syncthreads"))
            continue;
        if (scope_of(source, id)->open != open || token->branch != token_at(source, open)->branch ||
            !token_is_one_of(source, previous_token(source, id), "; { }"))
            return false;
        barriers++;
    }
    return barriers == 1;
}

Span plain_test_of(const Source *source, TokenId keyword)
{
    TokenId open = next_token(source, keyword);

    if (!token_is(source, keyword, "if") || !token_is(source, open, "("))
        return (Span){0};

    Span test = inside_of(source, open);

    for (TokenId id = test.first; id && id <= test.last; id = next_outer_token(source, id))
        if (token_is_one_of(source, id, "; ="))
            return (Span){0};
    return test;
}

Span test_before_waiting_arm(const Source *source, TokenId barrier)
{
    if (!token_is(source, barrier, "__syncthreads") || token_at(source, barrier)->directive)
        return (Span){0};

    TokenId arm_end = previous_token(source, else_before(source, barrier));
    TokenId arm = start_of_arm(source, arm_end);
    TokenId test_end = previous_token(source, arm);
    TokenId open = token_is(source, test_end, ")") ? partner_of(source, test_end) : NO_TOKEN;
    TokenId keyword = previous_token(source, open);

    /* After an earlier arm, that one's threads would not be counted. */
    if (token_is(source, previous_token(source, keyword), "else") ||
        token_at(source, keyword)->branch != token_at(source, barrier)->branch ||
        may_leave(source, (Span){arm, arm_end}))
        return (Span){0};
    return plain_test_of(source, keyword);
}

Span test_before_idle_barrier(const Source *source, TokenId barrier)
{
    Span test = test_before_waiting_arm(source, barrier);
    TokenId arm = next_token(source, next_token(source, test.last));

    return test.first && has_one_barrier(source, arm) ? test : (Span){0};
}
