/* A function that ends without its value runs on under -fno-strict-return, unless it promises a
 * reference or a class with a destructor. There clang still takes the end for unreachable, and with
 * it all that leads there. */
#include "lex/declared.h"
#include "lex/statements.h"
#include "rules/rules.h"

#define SPECIFIERS                                                                                 \
    "__host__ __device__ __forceinline__ __noinline__ __inline__ __inline inline static "          \
    "constexpr "

static bool may_end(const Source *source, Step step, int depth);

/* What follows a return is reached only through a label, or where an #if leaves the return out. */
static bool block_may_end(const Source *source, Span braces, int depth)
{
    TokenId stop = NO_TOKEN;

    for (Step step = step_after(source, braces.first, braces.last); step.span.first;
         step = step_after(source, step.span.last, braces.last))
        if (!stop || step.kind == STEP_LABEL ||
            !branch_is_within(source, token_at(source, step.span.first)->branch,
                              token_at(source, stop)->branch))
            stop = may_end(source, step, depth + 1) ? NO_TOKEN : step.span.first;
    return !stop;
}

static bool is_endless(const Source *source, Span head)
{
    if (token_is_one_of(source, head.first + 1, "true 1"))
        return head.last == head.first + 2;
    for (TokenId id = head.first; id < head.last; id++)
        if (token_is(source, id, ";"))
            return token_is(source, id + 1, ";");
    return false;
}

/* Whether control may go on behind the statement. A switch whose cases return, and a chain of
 * `if constexpr`, are taken to have an arm for every value. */
static bool may_end(const Source *source, Step step, int depth)
{
    if (depth > DEEPEST_STEP)
        return false;
    switch (step.kind) {
    case STEP_UNREADABLE:
        return false;
    case STEP_BLOCK:
        return block_may_end(source, step.span, depth);
    case STEP_IF:
        if (!step.other && !token_is(source, step.head.first - 1, "constexpr"))
            return true;
        return may_end(source, step_at(source, step.body), depth + 1) ||
               may_end(source, step_at(source, step.other), depth + 1);
    case STEP_LOOP:
        return !is_endless(source, step.head);
    case STEP_DO:
        return !is_endless(source, step.head) &&
               may_end(source, step_at(source, step.body), depth + 1);
    case STEP_SWITCH:
        return span_has(source, step.span, "break") && !span_has(source, step.span, "return");
    default: /* A macro without a semicolon may be anything. */
        return token_is_one_of(source, step.span.last, "; :") && !step_leaves(source, step);
    }
}

/* The class before the name in `Tally::operator+=`, or the name itself. */
static TokenId start_of_name(const Source *source, TokenId name)
{
    while (token_is(source, previous_token(source, name), "::")) {
        TokenId owner = previous_token(source, previous_token(source, name));

        if (token_is(source, owner, ">"))
            owner = previous_token(source, template_start(source, owner));
        if (!is_identifier(source, owner))
            break;
        name = owner;
    }
    return name;
}

static TokenId before_specifiers(const Source *source, TokenId id)
{
    do
        id = previous_token(source, id);
    while (token_is_one_of(source, id, SPECIFIERS "const"));
    return id;
}

/* An assignment operator gives its left side. `type` is the last name of what it returns. */
static const char *left_side(Unit *unit, const Scope *function, Str type)
{
    const Source *source = unit->source;
    const Scope *outer = &source->scopes.items[function->parent];
    TokenId name = function->name, open = name + 2, start = start_of_name(source, name);

    if (!token_is(source, name, "operator") || !token_is(source, open, "(") ||
        !token_is_one_of(source, name + 1, "= += -= *= /= %= &= |= ^= <<= >>= ++ --") ||
        token_is(source, partner_of(source, open) + 1, "const"))
        return NULL;
    if (str_equal(token_text(source, open + 1), type) && token_is(source, open + 2, "&") &&
        token_is(source, open + 4, ","))
        return str_copy(unit->arena, token_text(source, open + 3));
    if (start == name && outer->kind == SCOPE_CLASS)
        start = outer->name;
    return str_equal(token_text(source, start), type) ? "*this" : NULL;
}

/* `type` is the last token of the function's type. NULL where no value is known to suit it. */
static const char *value_for(Unit *unit, const Scope *function, TokenId type)
{
    const Source *source = unit->source;

    if (token_is(source, type, "&"))
        type = before_specifiers(source, type);
    if (token_is(source, type, ">"))
        type = previous_token(source, template_start(source, type));
    return left_side(unit, function, token_text(source, type));
}

static bool is_reference_or_has_destructor(const Source *source, TokenId type)
{
    vec_each (scope, &source->scopes)
        if (scope->kind == SCOPE_FUNCTION && token_is(source, scope->name - 1, "~") &&
            str_equal(token_text(source, scope->name), token_text(source, type)))
            return true;
    return token_is(source, type, "&");
}

static void check_function(Unit *unit, const Scope *function)
{
    const Source *source = unit->source;
    TokenId close = partner_of(source, function->open);
    TokenId type = before_specifiers(source, start_of_name(source, function->name));

    if (type < function->head ||
        token_at(source, close)->branch != token_at(source, function->open)->branch ||
        !may_end(source, step_at(source, function->open), 0))
        return;

    const char *value = value_for(unit, function, type);
    TokenId last = previous_token(source, close);
    Span body = {function->open, close};

    if (value && last == close - 1)
        insert_after(unit, last, format(unit->arena, " return %s;", value));
    else if (value)
        insert_before(unit, close, format(unit->arena, "return %s; ", value));
    else if (!span_has(source, body, "return") && !span_has(source, body, "static_assert") &&
             is_reference_or_has_destructor(source, type))
        report(unit, close, (Report){.id = DIAG_MISSING_RETURN},
               "'%.*s' ends without returning its value",
               STR_ARG(token_text(source, function->name)));
}

void add_missing_returns(Unit *unit)
{
    if (unit->outer || !is_read_by_nvcc(unit))
        return;
    vec_each (scope, &unit->source->scopes)
        if (scope->kind == SCOPE_FUNCTION && !token_at(unit->source, scope->open)->directive)
            check_function(unit, scope);
}
