/* Gives a value to a local that only some threads set, and that all of them then use:
 *
 *     int base;  if (lane == 0) base = atomicAdd(count, n);  base = broadcast(base);
 *
 * nvcc compiles that as meant. To clang, passing or returning an unset value is undefined, so it
 * takes the condition for true in every lane. Only CUDA's own shuffles allow for it.
 */
#include "lex/casts.h"
#include "lex/declared.h"
#include "lex/statements.h"
#include "rules/rules.h"

/* A variable that is still not set this far on is taken to need a value. */
enum { FURTHEST_USE = 5000 };

/* One variable, on the way through its scope. */
typedef struct {
    const Source *source;
    TokenId name;
    bool may_be_set, needs_value;
} Local;

static bool is_mention(const Local *local, TokenId id)
{
    return mentions(local->source, id, local->name) && !token_at(local->source, id)->directive;
}

/* The bracket around an argument, or none if the tokens are no whole argument. */
static TokenId list_around(const Source *source, Span argument)
{
    TokenId id = previous_token(source, argument.first);

    if (!token_is_one_of(source, id, "( ,") ||
        !token_is_one_of(source, next_token(source, argument.last), ", )"))
        return NO_TOKEN;
    while (id && !token_is_one_of(source, id, "( [ { ;"))
        id = previous_outer_token(source, id);
    return id;
}

static bool is_shuffle(Str name)
{
    return str_contains(name, "_shfl") && (str_starts_with(name, "cu2hip_") || find_name_row(name));
}

/* Whether the variable is surely set after a mention, before which it is not. */
static bool take_mention(Local *local, TokenId id)
{
    const Source *source = local->source;
    Span place = {id, id};

    while (token_is(source, next_token(source, place.last), "."))
        place.last = next_token(source, next_token(source, place.last));

    TokenId after = next_token(source, place.last);
    TokenId callee = previous_token(source, list_around(source, place));
    Str callee_name = token_text(source, callee);

    if (token_is(source, after, "=") && place.last == id)
        for (TokenId use = after, last = value_after(source, after).last; use <= last; use++)
            if (is_mention(local, use) && !token_is(source, use + 1, "="))
                take_mention(local, use);
    if (is_shuffle(callee_name) || str_is_one_of(callee_name, "sizeof decltype"))
        return false;

    /* What first gets the variable or its address may be what sets it. */
    bool may_be_filled = callee || token_is(source, id - 1, "&");
    bool is_written = token_is_one_of(source, after, "= ( [") ||
                      str_starts_with(callee_name, "\"=") || (may_be_filled && !local->may_be_set);

    local->needs_value |= !is_written;
    local->may_be_set = true;
    return true;
}

static bool walk_tokens(Local *local, Span span)
{
    for (TokenId id = span.first; id && id <= span.last; id++)
        if (is_mention(local, id) && take_mention(local, id))
            return true;
    return false;
}

static bool walk(Local *local, Step step, int depth);

static bool walk_block(Local *local, TokenId last, TokenId close, int depth)
{
    for (Step step = step_after(local->source, last, close); step.span.first;
         step = step_after(local->source, step.span.last, close)) {
        if (walk(local, step, depth + 1))
            return true;
        if (step.span.last > local->name + FURTHEST_USE) {
            local->needs_value = true;
            return true;
        }
    }
    return false;
}

/* Whether control goes on behind the statement only with the variable set. */
static bool walk(Local *local, Step step, int depth)
{
    const Source *source = local->source;

    if (local->needs_value || depth > DEEPEST_STEP)
        return true;
    if (step.kind == STEP_BLOCK)
        return walk_block(local, step.span.first, step.span.last, depth);
    if (!step.body)
        return walk_tokens(local, step.span) || step_leaves(source, step) ||
               token_is_one_of(source, step.span.first, "break continue");
    if (step.kind == STEP_DO)
        return walk(local, step_at(source, step.body), depth + 1) || walk_tokens(local, step.head);
    if (walk_tokens(local, step.head))
        return true;

    bool is_set = walk(local, step_at(source, step.body), depth + 1);

    return step.other && walk(local, step_at(source, step.other), depth + 1) && is_set;
}

/* A jump past a declaration is allowed only while it has no initialiser. So this gives the last
 * label between the braces, or the opening one. */
static TokenId last_entry(const Source *source, TokenId open, TokenId close)
{
    TokenId entry = open;

    for (Step step = step_after(source, open, close); step.span.first;
         step = step_after(source, step.span.last, close))
        if (step.kind == STEP_LABEL)
            entry = step.span.last;
    return entry;
}

/* Braces suit it, and no macro can hide that it is shared. */
static bool is_plain_local(const Unit *unit, const Declared *declared)
{
    const Source *source = unit->source;
    Span name = type_name_in(source, declared->type);
    Viewpoint viewpoint = viewpoint_at(unit, declared->name);
    const Macro *macro = find_macro(&viewpoint, token_text(source, name.first), NULL);

    for (TokenId id = declared->type.first; id && id <= declared->type.last; id++)
        if (token_is_one_of(source, id, "static extern __shared__ __device__ using <"))
            return false;
    return name.first &&
           !(macro && (str_contains(macro->body, "shared") || str_contains(macro->body, "SHARED") ||
                       str_contains(macro->body, "extern")));
}

static void check_declaration(Unit *unit, Step step, TokenId close)
{
    const Source *source = unit->source;

    for (TokenId id = step.span.first; id && id < step.span.last;
         id = next_outer_token(source, id)) {
        if (token_is(source, id, "<") && template_end(source, id))
            id = template_end(source, id);
        if (!is_identifier(source, id) || !token_is_one_of(source, id + 1, "; ,"))
            continue;

        Declared declared = declared_at(source, id);
        Local local = {.source = source, .name = id};

        if (declared.type.first != step.span.first ||
            walk_tokens(&local, (Span){id + 1, step.span.last}))
            continue;
        walk_block(&local, step.span.last, close, 0);
        if (local.needs_value && is_plain_local(unit, &declared))
            insert_after(unit, id, "{}");
    }
}

/* Not an initialiser, nor a local class. */
static bool holds_statements(const Source *source, const Scope *scope)
{
    return scope->kind == SCOPE_FUNCTION ||
           (scope->kind == SCOPE_BLOCK &&
            token_is_one_of(source, previous_token(source, scope->open), ") { } ; : else do"));
}

void initialise_unset_locals(Unit *unit)
{
    const Source *source = unit->source;

    vec_each (scope, &source->scopes) {
        TokenId close = partner_of(source, scope->open);

        if (!scope->is_device || token_at(source, scope->open)->directive ||
            !holds_statements(source, scope) || (scope->is_host && is_read_as_c(unit)))
            continue;
        for (Step step = step_after(source, last_entry(source, scope->open, close), close);
             step.span.first; step = step_after(source, step.span.last, close))
            if (step.kind == STEP_SIMPLE)
                check_declaration(unit, step, close);
    }
}
