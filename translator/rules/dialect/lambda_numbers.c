/* Keeps the lambdas that only one of the compiler's passes sees from renaming those of kernels; see
 * lambda_numbers.h. Either kind is set apart, whichever no macro hides. */
#include "rules/rules.h"

#define ONE_PASS "cu2hip_in_one_pass"
#define BOTH_PASSES "cu2hip_in_both_passes"

enum { LONGEST_LAMBDA_HEAD = 40 };

typedef struct {
    Unit *unit;
    Arena *arena;
    Spans in_one_pass, for_device; /* The lambdas that are written out, but not those in them. */
    bool has_device_lambda_in_macro;
} Function;

static bool introduces_lambda(TokenKind kind_before, Str before)
{
    return kind_before == TOKEN_PUNCTUATOR ? !str_is_one_of(before, ") ] [ >")
                                           : str_is_one_of(before, "return else");
}

/* The lambda whose body opens here. A macro may hold its captures. */
static Span lambda_of(const Source *source, TokenId open, bool is_for_device)
{
    Span lambda = {NO_TOKEN, partner_of(source, open)};
    TokenId id = previous_token(source, open);

    for (int steps = 0; id && steps < LONGEST_LAMBDA_HEAD; steps++) {
        if (token_is(source, id, "]")) {
            const Token *before = token_at(source, previous_token(source, partner_of(source, id)));

            lambda.first = partner_of(source, id);
            return introduces_lambda(before->kind, before->text) ? lambda : (Span){0};
        }
        if (token_is_one_of(source, id, "( , = ; { } return"))
            return is_for_device ? lambda : (Span){0};
        lambda.first = token_is(source, id, ")") ? partner_of(source, id) : id;
        id = previous_token(source, lambda.first);
    }
    return (Span){0};
}

static bool is_seen(const Unit *unit, TokenId token, Pass pass)
{
    return reach_at(unit, token).in_pass[pass] != DEAD;
}

static void find_lambdas(Function *function, const Scope *body)
{
    const Source *source = function->unit->source;
    const Scope *end = source->scopes.items + source->scopes.count;
    TokenId done = body->open, close = partner_of(source, body->open);

    for (const Scope *scope = body + 1; scope < end && scope->open < close; scope++) {
        bool is_in_one_pass = is_seen(function->unit, scope->open, PASS_HOST) !=
                              is_seen(function->unit, scope->open, PASS_DEVICE);

        if (scope->open < done || token_at(source, scope->open)->directive ||
            (!scope->is_device && !is_in_one_pass))
            continue;

        Span lambda = lambda_of(source, scope->open, scope->is_device);

        if (!lambda.first || !lambda.last)
            continue;
        vec_push(function->arena, is_in_one_pass ? &function->in_one_pass : &function->for_device,
                 lambda);
        done = lambda.last;
    }
}

static TokenId end_of_lambda_at(const Spans *lambdas, size_t *next, TokenId token)
{
    if (*next == lambdas->count || lambdas->items[*next].first != token)
        return NO_TOKEN;
    return lambdas->items[(*next)++].last;
}

/* The rest of the body, as a pass sees it once macros are expanded. */
static Pieces pieces_in_pass(const Function *function, Span body, Pass pass)
{
    const Source *source = function->unit->source;
    Viewpoint from = viewpoint_at(function->unit, body.first);
    Pieces written = {0}, expanded = {0};
    size_t next_in_one_pass = 0, next_for_device = 0;

    from.pass = pass;
    for (TokenId id = body.first; id && id <= body.last; id = next_token(source, id)) {
        const Token *token = token_at(source, id);
        TokenId end = end_of_lambda_at(&function->in_one_pass, &next_in_one_pass, id) +
                      end_of_lambda_at(&function->for_device, &next_for_device, id);

        if (end)
            id = end;
        else if (is_seen(function->unit, id, pass))
            vec_push(function->arena, &written,
                     (Piece){.kind = token->kind, .text = token->text, .origin = id});
    }
    return expand_macros(function->arena, &from, written, &expanded) ? expanded : (Pieces){0};
}

/* The heads of the other lambdas, one after the other. */
static Str other_lambdas(Function *function, Span body, Pass pass)
{
    Pieces pieces = pieces_in_pass(function, body, pass);
    Buffer heads = {.arena = function->arena};
    bool is_in_head = false;

    for (size_t at = 1; at < pieces.count; at++) {
        const Piece *piece = &pieces.items[at];

        if (str_is(piece->text, "["))
            is_in_head |= introduces_lambda(piece[-1].kind, piece[-1].text);
        is_in_head &= !str_is_one_of(piece->text, "{ ;");
        if (is_in_head)
            buffer_add(&heads, piece->text);
        function->has_device_lambda_in_macro |= is_in_head && str_is(piece->text, "__device__");
    }
    return buffer_text(&heads);
}

static void set_apart(Unit *unit, const Spans *lambdas, TokenId limit, const char *tag)
{
    vec_each (lambda, lambdas) {
        bool is_done = token_is(unit->source, lambda->first + 4, tag) ||
                       token_is(unit->source, lambda->first - 4, tag);

        if (is_done || lambda->first > limit)
            continue;
        insert_before(unit, lambda->first, format(unit->arena, "[&](%s) { return ", tag));
        insert_after(unit, lambda->last, "; }({})");
        need_header(unit, lambda->first, "lambda_numbers.h");
    }
}

static void check_function(Unit *unit, Arena *arena, const Scope *scope)
{
    Function function = {.unit = unit, .arena = arena};
    Span body = {scope->open, partner_of(unit->source, scope->open)};

    find_lambdas(&function, scope);

    bool passes_differ = !str_equal(other_lambdas(&function, body, PASS_HOST),
                                    other_lambdas(&function, body, PASS_DEVICE));

    if (function.has_device_lambda_in_macro || function.for_device.count)
        set_apart(unit, &function.in_one_pass,
                  function.has_device_lambda_in_macro ? body.last
                                                      : vec_last(&function.for_device)->first,
                  ONE_PASS);
    if (passes_differ)
        set_apart(unit, &function.for_device, body.last, BOTH_PASSES);
    if (passes_differ && function.has_device_lambda_in_macro)
        report(unit, scope->name,
               (Report){.id = DIAG_DIFFERS,
                        .cure = "Move what depends on __CUDA_ARCH__ into a function of its own."},
               "macros give this function other lambdas in the host pass than in the device pass, "
               "so clang may launch the kernel of another lambda");
}

/* Whether the passes can differ at all. */
static bool reaches_arm_of_one_pass(const Unit *unit)
{
    return sets_meet(&unit->file->reaches, &unit->project->with_arms_of_one_pass);
}

/* Only a function with a device lambda, an arm of its own or a macro that has either matters. */
static bool may_matter(const Unit *unit, const Scope *function)
{
    const Source *source = unit->source;

    for (TokenId id = function->open; id < partner_of(source, function->open); id++)
        if (scope_of(source, id)->is_device ||
            (is_identifier(source, id) &&
             map_get_hashed(&unit->project->space_macros, token_text(source, id),
                            token_at(source, id)->hash)))
            return true;
    return false;
}

void keep_lambda_numbers(Unit *unit)
{
    if (unit->outer || !reaches_arm_of_one_pass(unit))
        return;
    vec_each (scope, &unit->source->scopes) {
        Arena scratch = {0};

        if (scope->kind == SCOPE_FUNCTION && !scope->is_device &&
            !token_at(unit->source, scope->open)->directive && may_matter(unit, scope))
            check_function(unit, &scratch, scope);
        arena_free(&scratch);
    }
}
