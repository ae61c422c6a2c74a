/* nvcc hands host code to gcc, which computes a call's arguments from the last to the first. Clang
 * goes the other way, as both do in device code. That shows where two arguments change one state.
 */
#include "lex/declared.h"
#include "rules/rules.h"

#define DRAWING_FUNCTIONS                                                                          \
    "rand rand_r random drand48 lrand48 mrand48 erand48 getc fgetc getchar strtok va_arg"
#define ENGINE_TYPES                                                                               \
    "mt19937 mt19937_64 default_random_engine minstd_rand minstd_rand0 ranlux24 ranlux48 "         \
    "knuth_b random_device"
#define CHANGING_SIGNS "= += -= *= /= %= ^= |= &= <<= >>= ++ --"

typedef struct {
    Unit *unit;
    Map stateful; /* The file's functions and macros whose next result depends on the last call. */
} Search;

static bool is_changed(const Source *source, TokenId name)
{
    return is_identifier(source, name) && (token_is_one_of(source, name + 1, CHANGING_SIGNS) ||
                                           token_is_one_of(source, name - 1, "++ --"));
}

/* A static local, a reference, or what the function does not declare. */
static bool outlives_call(const Source *source, TokenId name, const Scope *function)
{
    Declared declared = declaration_of(source, name);

    if (token_is_one_of(source, name - 1, ". -> * :: using") ||
        declared_at(source, name).type.first)
        return false;
    return !declared.type.first || declared.name < function->head ||
           span_has(source, declared.type, "static") ||
           (is_parameter_of(function, &declared) && token_is(source, declared.name - 1, "&"));
}

static bool is_engine(const Source *source, TokenId name)
{
    return token_is_one_of(source, name - 1, "( ,") && token_is_one_of(source, name + 1, ") (") &&
           token_is_one_of(source, declaration_of(source, name).type.last, ENGINE_TYPES);
}

/* Whether the token draws from a state, for which its name then stands. */
static bool draws(const Search *search, TokenId id)
{
    const Source *source = search->unit->source;

    if (!is_identifier(source, id))
        return false;
    if (token_is(source, id + 1, "(") && (token_is_one_of(source, id, DRAWING_FUNCTIONS) ||
                                          map_get(&search->stateful, token_text(source, id))))
        return true;
    return file_has_text(search->unit, str("random")) && is_engine(source, id);
}

static void note_if_stateful(Search *search, TokenId name, Span body, const Scope *function)
{
    const Source *source = search->unit->source;

    for (TokenId id = body.first; id && id <= body.last; id++)
        if (draws(search, id) ||
            (function && is_changed(source, id) && outlives_call(source, id, function))) {
            map_put(search->unit->arena, &search->stateful, token_text(source, name), search);
            return;
        }
}

static void find_stateful(Search *search)
{
    const Source *source = search->unit->source;

    vec_each (line, &source->directives)
        if (line->kind == DIRECTIVE_DEFINE && line->body)
            note_if_stateful(search, line->span.first + 2, (Span){line->body, line->span.last},
                             NULL);
    vec_each (scope, &source->scopes)
        if (scope->kind == SCOPE_FUNCTION && !(scope->is_device && !scope->is_host) &&
            span_has(source, inside_of(source, scope->open), "return"))
            note_if_stateful(search, scope->name, inside_of(source, scope->open), scope);
}

/* Of `draw(state)` and `source.next()`: the variable, so that two sources are told apart. */
static Str state_of(const Source *source, TokenId id)
{
    if (token_is_one_of(source, id - 1, ". ->"))
        return token_text(source, id - 2);
    if (token_is(source, id + 1, "(") && !token_is_one_of(source, id, DRAWING_FUNCTIONS)) {
        TokenId first = id + 2 + token_is(source, id + 2, "&");

        if (is_identifier(source, first) && token_is(source, first + 1, ")") &&
            !basic_type_of(source, declaration_of(source, first).type))
            return token_text(source, first);
    }
    return token_text(source, id);
}

static bool is_stepped(const Source *source, TokenId id)
{
    return is_identifier(source, id) && !token_is_one_of(source, id - 1, ". ->") &&
           (token_is_one_of(source, id + 1, "++ --") || token_is_one_of(source, id - 1, "++ --"));
}

static void check_call(Search *search, TokenId callee)
{
    Unit *unit = search->unit;
    const Source *source = unit->source;
    Spans arguments = split_at_commas(unit->arena, source, inside_of(source, callee + 1));
    Map first_user = {0};

    vec_each (argument, &arguments)
        for (TokenId id = argument->first; id && id <= argument->last; id++) {
            if (token_is(source, id, "{") && partner_of(source, id))
                id = partner_of(source, id); /* A lambda runs later. */
            if (!is_stepped(source, id) && !draws(search, id))
                continue;

            Str state = is_stepped(source, id) ? token_text(source, id) : state_of(source, id);
            const Span *earlier = map_get(&first_user, state);

            if (earlier && earlier != argument) {
                report(unit, callee, (Report){.id = DIAG_ARGUMENT_ORDER},
                       "two arguments of '%.*s' use '%.*s', and are computed in another order than "
                       "with nvcc",
                       STR_ARG(token_text(source, callee)), STR_ARG(state));
                return;
            }
            map_put(unit->arena, &first_user, state, argument);
        }
}

/* Only a call that has several arguments, and calls or steps within them, can be concerned. */
static bool is_candidate(const Unit *unit, TokenId callee)
{
    const Source *source = unit->source;
    const Scope *scope = scope_of(source, callee);
    int commas = 0, effects = 0;

    if (!token_is(source, callee + 1, "(") || !is_identifier(source, callee) ||
        scope->kind < SCOPE_FUNCTION || (scope->is_device && !scope->is_host) ||
        token_at(source, callee)->directive ||
        token_is_one_of(source, callee, "for if while switch return sizeof") ||
        map_get(&unit->project->macros, token_text(source, callee)))
        return false;
    for (TokenId id = callee + 2; id < partner_of(source, callee + 1); id++) {
        commas += token_is(source, id, ",");
        effects += token_is_one_of(source, id, "( ++ --");
    }
    return commas > 0 && effects > 1;
}

void check_argument_order(Unit *unit)
{
    Search search = {.unit = unit};
    bool is_prepared = false;

    if (unit->outer || !is_read_by_nvcc(unit))
        return;
    for (TokenId id = 1; id < unit->source->tokens.count; id++) {
        if (!is_candidate(unit, id))
            continue;
        if (!is_prepared)
            find_stateful(&search);
        is_prepared = true;
        check_call(&search, id);
    }
}
