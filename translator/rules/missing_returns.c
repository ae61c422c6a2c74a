/* Gives a function the `return` that its last statement lacks. nvcc warns, and the caller gets some
 * value. Clang takes the end for unreachable, and with it all that leads there. */
#include "lex/declared.h"
#include "rules/rules.h"

#define SPECIFIERS                                                                                 \
    "__host__ __device__ __forceinline__ __noinline__ __inline__ __inline inline static "          \
    "constexpr "

enum { DEEPEST_STATEMENT = 200 };

/* A statement that cannot be read has no `last`. */
typedef struct {
    TokenId last;
    bool may_end; /* Control may go on behind it. */
} Statement;

static Statement read_statement(const Source *source, TokenId first, int depth);

/* A call is judged by its name's last word. A wrong "no" costs a needless return. */
static bool never_ends(const Source *source, TokenId id)
{
    Str name = token_text(source, id);
    const char *underscore = memrchr(name.data, '_', name.length);
    Str word =
        underscore ? str_slice(name, (size_t)(underscore + 1 - name.data), name.length) : name;

    if (str_is(name, "assert"))
        return token_is(source, id + 1, "(") && token_is_one_of(source, id + 2, "0 false");
    return str_is_one_of(name, "return goto throw") ||
           (token_is(source, id + 1, "(") &&
            str_is_one_of(word, "abort ABORT exit EXIT THROW fatal FATAL panic terminate trap "
                                "unreachable UNREACHABLE"));
}

/* What follows a return is reached only through a label, or where an #if leaves the return out. */
static bool is_cut_off(const Source *source, TokenId first, TokenId stop)
{
    return stop && !token_is(source, next_token(source, first), ":") &&
           branch_is_within(source, token_at(source, first)->branch,
                            token_at(source, stop)->branch);
}

static Statement read_block(const Source *source, TokenId open, int depth)
{
    TokenId close = partner_of(source, open), last = open, stop = NO_TOKEN;

    while (last && last < close && next_token(source, last) < close) {
        TokenId first = next_token(source, last);
        Statement statement = read_statement(source, first, depth + 1);

        if (!is_cut_off(source, first, stop) && !token_is(source, first, ";"))
            stop = statement.may_end ? NO_TOKEN : first;
        last = statement.last;
    }
    return last && last < close ? (Statement){close, !stop} : (Statement){0};
}

static Statement read_if(const Source *source, TokenId keyword, int depth)
{
    TokenId open = next_token(source, keyword);
    bool is_constant = token_is(source, open, "constexpr");
    Statement arm = read_statement(
        source, next_outer_token(source, is_constant ? next_token(source, open) : open), depth + 1);
    TokenId next = next_token(source, arm.last);

    if (!arm.last || !token_is(source, next, "else"))
        return (Statement){arm.last, arm.may_end || !is_constant};

    Statement other = read_statement(source, next_token(source, next), depth + 1);

    return (Statement){other.last, arm.may_end || other.may_end};
}

static bool is_endless(const Source *source, TokenId open)
{
    if (token_is_one_of(source, open + 1, "true 1"))
        return partner_of(source, open) == open + 2;
    for (TokenId id = open; id < partner_of(source, open); id++)
        if (token_is(source, id, ";"))
            return token_is(source, id + 1, ";");
    return false;
}

/* A switch whose cases return is taken to have one for every value. */
static Statement read_headed(const Source *source, TokenId keyword, int depth)
{
    TokenId open = next_token(source, keyword), body = next_outer_token(source, open);

    if (!token_is(source, keyword, "switch"))
        return (Statement){read_statement(source, body, depth + 1).last, !is_endless(source, open)};

    TokenId last = token_is(source, body, "{") ? partner_of(source, body) : NO_TOKEN;
    Span cases = {body, last};

    return (Statement){last,
                       span_has(source, cases, "break") && !span_has(source, cases, "return")};
}

static Statement read_statement(const Source *source, TokenId first, int depth)
{
    TokenId id = first;

    if (!first || depth > DEEPEST_STATEMENT || token_is(source, first, "try"))
        return (Statement){0};
    if (token_is(source, first, "{"))
        return read_block(source, first, depth);
    if (token_is(source, first, "if"))
        return read_if(source, first, depth);
    if (token_is_one_of(source, first, "for while switch"))
        return read_headed(source, first, depth);
    if (token_is(source, first, "do")) {
        Statement body = read_statement(source, next_token(source, first), depth + 1);
        Statement tail = read_statement(source, next_token(source, body.last), depth + 1);

        return body.last ? (Statement){tail.last, body.may_end && tail.may_end} : body;
    }

    /* This takes in labels, and a macro that has no semicolon of its own. */
    bool may_end = true;

    for (; id && !token_is_one_of(source, id, "; }"); id = next_outer_token(source, id))
        may_end &= !is_identifier(source, id) || !never_ends(source, id);
    return token_is(source, id, ";") ? (Statement){id, may_end} : (Statement){0};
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
    bool is_status = str_ends_with(token_text(source, type), "_t") && cuda_name_at(unit, type);

    if (token_is(source, type, "*") || basic_type_of(source, (Span){type, type}))
        return "0";
    if (is_status || names_vector(unit, type) ||
        token_is_one_of(source, type, "half half2 __half __half2 dim3 CUresult cudaError"))
        return is_read_as_c(unit) ? NULL : "{}";
    if (token_is(source, type, "&"))
        type = before_specifiers(source, type);
    if (token_is(source, type, ">"))
        type = previous_token(source, template_start(source, type));
    return left_side(unit, function, token_text(source, type));
}

static bool is_reference_or_class(const Source *source, TokenId type)
{
    vec_each (scope, &source->scopes)
        if (scope->kind == SCOPE_CLASS &&
            str_equal(token_text(source, scope->name), token_text(source, type)))
            return true;
    return token_is(source, type, "&");
}

static void check_function(Unit *unit, const Scope *function)
{
    const Source *source = unit->source;
    TokenId close = partner_of(source, function->open);
    TokenId type = before_specifiers(source, start_of_name(source, function->name));
    bool is_void =
        !token_is(source, type, "*") && span_has(source, (Span){function->head, type}, "void");

    if (type < function->head || is_void || token_is(source, function->name, "main") ||
        token_at(source, close)->branch != token_at(source, function->open)->branch ||
        !read_block(source, function->open, 0).may_end)
        return;

    const char *value = value_for(unit, function, type);
    TokenId last = previous_token(source, close);
    Span body = {function->open, close};

    if (value && last == close - 1)
        insert_after(unit, last, format(unit->arena, " return %s;", value));
    else if (value)
        insert_before(unit, close, format(unit->arena, "return %s; ", value));
    else if (!span_has(source, body, "return") && !span_has(source, body, "static_assert") &&
             is_reference_or_class(source, type))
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
