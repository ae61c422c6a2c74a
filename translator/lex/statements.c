#include "lex/statements.h"

static Step read_step(const Source *source, TokenId first, int depth);

static Span parentheses_at(const Source *source, TokenId open)
{
    return token_is(source, open, "(") && partner_of(source, open)
               ? (Span){open, partner_of(source, open)}
               : (Span){0};
}

static Step read_headed(const Source *source, TokenId keyword, StepKind kind, int depth)
{
    TokenId open = next_token(source, keyword);
    Step step = {.kind = kind, .span.first = keyword};

    if (token_is(source, open, "constexpr"))
        open = next_token(source, open);
    step.head = parentheses_at(source, open);
    step.body = step.head.last ? next_token(source, step.head.last) : NO_TOKEN;
    step.span.last = read_step(source, step.body, depth + 1).span.last;
    if (kind == STEP_IF && step.span.last &&
        token_is(source, next_token(source, step.span.last), "else")) {
        step.other = next_token(source, next_token(source, step.span.last));
        step.span.last = read_step(source, step.other, depth + 1).span.last;
    }
    return step.span.last ? step : (Step){0};
}

static Step read_do(const Source *source, TokenId keyword, int depth)
{
    TokenId body = next_token(source, keyword);
    TokenId last = read_step(source, body, depth + 1).span.last;
    Step tail = last ? read_step(source, next_token(source, last), depth + 1) : (Step){0};

    if (tail.kind != STEP_LOOP)
        return (Step){0};
    return (Step){STEP_DO, {keyword, tail.span.last}, tail.head, .body = body};
}

static Step read_simple(const Source *source, TokenId first)
{
    bool is_label =
        token_is(source, first, "case") || token_is(source, next_token(source, first), ":");
    TokenId last = NO_TOKEN;

    for (TokenId id = first; id; id = next_token(source, last)) {
        if (token_is_one_of(source, id, "} if for while do switch else"))
            break;
        last = partner_of(source, id) > id ? partner_of(source, id) : id;
        if (token_is(source, id, is_label ? ":" : ";"))
            break;
    }
    return last ? (Step){.kind = is_label ? STEP_LABEL : STEP_SIMPLE, .span = {first, last}}
                : (Step){0};
}

static Step read_step(const Source *source, TokenId first, int depth)
{
    if (!first || depth > DEEPEST_STEP || token_is(source, first, "try"))
        return (Step){0};
    if (token_is(source, first, "{") && partner_of(source, first))
        return (Step){.kind = STEP_BLOCK, .span = {first, partner_of(source, first)}};
    if (token_is(source, first, "if"))
        return read_headed(source, first, STEP_IF, depth);
    if (token_is(source, first, "switch"))
        return read_headed(source, first, STEP_SWITCH, depth);
    if (token_is_one_of(source, first, "for while"))
        return read_headed(source, first, STEP_LOOP, depth);
    return token_is(source, first, "do") ? read_do(source, first, depth)
                                         : read_simple(source, first);
}

Step step_at(const Source *source, TokenId first)
{
    return read_step(source, first, 0);
}

Step step_after(const Source *source, TokenId last, TokenId close)
{
    TokenId first = next_token(source, last);

    if (!first || first >= close)
        return (Step){0};

    Step step = step_at(source, first);

    return step.kind && step.span.last < close
               ? step
               : (Step){.span = {first, previous_token(source, close)}};
}

static bool never_comes_back(const Source *source, TokenId id)
{
    Str name = token_text(source, id);
    const char *underscore = memrchr(name.data, '_', name.length);
    Str word =
        underscore ? str_slice(name, (size_t)(underscore + 1 - name.data), name.length) : name;

    if (!token_is(source, next_token(source, id), "("))
        return false;
    if (str_is(name, "assert"))
        return token_is_one_of(source, next_token(source, id + 1), "0 false");
    return str_is_one_of(word, "abort ABORT exit EXIT THROW fatal FATAL panic terminate trap "
                               "unreachable UNREACHABLE");
}

bool step_leaves(const Source *source, Step step)
{
    for (TokenId id = step.span.first; id && id <= step.span.last;
         id = next_outer_token(source, id))
        if (is_identifier(source, id) &&
            (token_is_one_of(source, id, "return goto throw") || never_comes_back(source, id)))
            return true;
    return false;
}
