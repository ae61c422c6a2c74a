#include "rules/warps/locals.h"

enum { DEEPEST_MACRO = 8 };

/* The parenthesis or brace around a token that stands alone between commas. */
static TokenId opening_around(const Source *source, TokenId use)
{
    TokenId id = use - 1;

    while (id && !token_is_one_of(source, id, "( { [ ;"))
        id = previous_outer_token(source, id);
    return id;
}

static bool takes_values(const Source *source, TokenId callee)
{
    Str name = token_text(source, callee);

    return str_is_one_of(name, PURE_WORDS " if printf") || str_starts_with(name, "__shfl");
}

/* Whether it is the last operand in a statement such as `int &alias = name;`. */
static bool may_be_bound(const Source *source, TokenId use)
{
    TokenId first = statement_start(source, use);

    for (TokenId id = first; id && id < use; id++)
        if (token_is_one_of(source, id, "& &&") && token_is_one_of(source, id + 2, "= ( {"))
            return true;
    return !first;
}

bool only_reads(const Source *source, TokenId use)
{
    if (token_is_one_of(source, use - 1, "& ++ --") || may_be_bound(source, use))
        return false;
    if (token_is_one_of(source, use - 1, "( ,") && token_is_one_of(source, use + 1, ") ,"))
        return takes_values(source, opening_around(source, use) - 1);
    if (token_is_one_of(source, use - 1, "? :"))
        return false;
    return token_is_one_of(source, use + 1,
                           "; ) ] , * / % + - ? < > <= >= == != << >> & | ^ && ||");
}

static bool is_parameter(const Unit *unit, const Macro *macro, Str name)
{
    Pieces parameters = lex_pieces(unit->arena, macro->is_function ? macro->parameters : str(""));

    vec_each (parameter, &parameters)
        if (str_equal(parameter->text, name))
            return true;
    return false;
}

static bool macro_brings(const Unit *unit, Str macro_name, const Map *names, Map *seen, int depth)
{
    const Macro *macro = map_get(&unit->project->macros, macro_name);

    if (!macro || map_get(seen, macro_name))
        return false;
    map_put(unit->arena, seen, macro_name, seen);
    for (; macro; macro = macro->same_name) {
        Pieces body = lex_pieces(unit->arena, macro->body.data ? macro->body : str(""));

        vec_each (piece, &body)
            if ((map_get(names, piece->text) && !is_parameter(unit, macro, piece->text)) ||
                str_is(piece->text, "##") || depth == DEEPEST_MACRO ||
                macro_brings(unit, piece->text, names, seen, depth + 1))
                return true;
    }
    return false;
}

bool may_hide_names(const Unit *unit, Span span, const Map *names)
{
    Map seen = {0};

    for (TokenId id = span.first; id <= span.last; id++)
        if (directive_of(unit->source, id)->kind == DIRECTIVE_INCLUDE ||
            macro_brings(unit, token_text(unit->source, id), names, &seen, 0))
            return true;
    return false;
}
