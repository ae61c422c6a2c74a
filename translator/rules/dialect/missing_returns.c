/* A function that ends without its value runs on under -fno-strict-return, unless it promises a
 * reference or a class with a destructor. There clang still takes the end for unreachable, and with
 * it all that leads there. */
#include "lex/declared.h"
#include "rules/rules.h"
#include "syntax/outline.h"

#define SPECIFIERS                                                                                 \
    "__host__ __device__ __forceinline__ __noinline__ __inline__ __inline inline static "          \
    "constexpr "

static bool may_end(const Source *source, const Node *statement);

/* What follows a return is reached only through a label, or where an #if leaves the return out. */
static bool block_may_end(const Source *source, const Node *block)
{
    TokenId stop = NO_TOKEN;

    each_in_list (statement, block->left) {
        TokenId start = statement->start ? statement->start : statement->site;

        if (!stop || token_is(source, next_token(source, start), ":") ||
            !branch_is_within(source, token_at(source, start)->branch,
                              token_at(source, stop)->branch))
            stop = may_end(source, statement) ? NO_TOKEN : start;
    }
    return !stop;
}

/* A call is judged by its name, as `exit` is. */
static bool never_comes_back(const Node *call)
{
    Str name = callee_name(call);
    const char *underscore = memrchr(name.data, '_', name.length);
    Str word =
        underscore ? str_slice(name, (size_t)(underscore + 1 - name.data), name.length) : name;

    if (str_is(name, "assert"))
        return call->right && call->right->kind == NODE_NUMBER && !call->right->number;
    return str_is_one_of(word, "throw abort ABORT exit EXIT THROW fatal FATAL panic terminate trap "
                               "unreachable UNREACHABLE");
}

/* A switch, and a chain of `if constexpr`, are taken to have an arm for every value. */
static bool choice_may_end(const Source *source, const Node *choice)
{
    bool is_plain_if = token_is(source, choice->site, "if") &&
                       token_is(source, next_token(source, choice->site), "(");

    return may_end(source, choice->left) ||
           (choice->right ? may_end(source, choice->right) : is_plain_if);
}

/* Whether control may go on behind the statement. */
static bool may_end(const Source *source, const Node *statement)
{
    const Node *test = statement->condition;

    switch (statement->kind) {
    case NODE_LIST:
        return block_may_end(source, statement);
    case NODE_IF:
        return choice_may_end(source, statement);
    case NODE_LOOP:
        return test && (test->kind != NODE_NUMBER || !test->number);
    case NODE_CALL:
        return !never_comes_back(statement);
    case NODE_NAME:
        return !str_is_one_of(statement->text, "goto throw");
    default:
        return statement->kind != NODE_RETURN;
    }
}

/* A macro without a semicolon may be anything. */
static bool function_may_end(Unit *unit, const Scope *function)
{
    const Source *source = unit->source;
    TreeSource from = tree_source_of(unit);

    from.with_dead_arms = true;

    const Node *body = read_function(&from, function)->body;

    return body && may_end(source, body) &&
           token_is_one_of(source, previous_token(source, partner_of(source, function->open)),
                           "; : { }");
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

    if (type < function->head || !close ||
        token_at(source, close)->branch != token_at(source, function->open)->branch)
        return;

    const char *value = value_for(unit, function, type);
    TokenId last = previous_token(source, close);
    Span body = {function->open, close};

    if (!value && (span_has(source, body, "return") || span_has(source, body, "static_assert") ||
                   !is_reference_or_has_destructor(source, type)))
        return;
    if (!function_may_end(unit, function))
        return;
    if (!value)
        report(unit, close, (Report){.id = DIAG_MISSING_RETURN},
               "'%.*s' ends without returning its value",
               STR_ARG(token_text(source, function->name)));
    else if (last == close - 1)
        insert_after(unit, last, format(unit->arena, " return %s;", value));
    else
        insert_before(unit, close, format(unit->arena, "return %s; ", value));
}

void add_missing_returns(Unit *unit)
{
    if (unit->outer || !is_read_by_nvcc(unit))
        return;
    vec_each (scope, &unit->source->scopes)
        if (scope->kind == SCOPE_FUNCTION && !token_at(unit->source, scope->open)->directive)
            check_function(unit, scope);
}
