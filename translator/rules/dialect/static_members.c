/* nvcc takes `this->size` or `reference.size` for a constant if the member is a static one. To
 * clang neither object may stand in a constant expression, so the member is named through its
 * class. */
#include "lex/declared.h"
#include "rules/dialect/dialect.h"

enum { FURTHEST_ANGLE = 40 };

/* What follows the arguments tells them from two comparisons. */
static bool opens_template_arguments(const Source *source, TokenId angle, TokenId inner)
{
    TokenId close = is_identifier(source, angle - 1) ? template_end(source, angle) : NO_TOKEN;
    Span list = {angle, close};

    return close > inner && !span_has(source, list, "&&") && !span_has(source, list, "||") &&
           !span_has(source, list, "?") &&
           (token_is_one_of(source, close + 1, "( <<< :: { ; > , )") ||
            (is_identifier(source, close + 1) && token_is_one_of(source, close + 2, "; = ( { [")));
}

static bool is_in_constant_expression(const Source *source, TokenId object)
{
    TokenId id = object;

    for (int steps = 0; id && steps < FURTHEST_ANGLE && !token_is_one_of(source, id, "; { }");
         steps++) {
        if (token_is_one_of(source, id, "decltype sizeof"))
            return false;
        if (token_is_one_of(source, id, "static_assert constexpr") ||
            (token_is(source, id, "<") && opens_template_arguments(source, id, object)))
            return true;
        id = previous_outer_token(source, id);
        /* A case's label and the condition of `if constexpr` end before what they govern. */
        if (token_is(source, id, "constexpr") && token_is(source, id - 1, "if") &&
            partner_of(source, id + 1) < object)
            return false;
    }
    return token_is(source, object - 1, "case");
}

/* A pointer or a reference whose target is unknown until the program runs. */
static bool is_indirect_parameter(const Source *source, TokenId object)
{
    Declared declared = declaration_of(source, object);

    return declared.type.first && is_parameter_of(function_around(source, object), &declared) &&
           token_is_one_of(source, declared.name - 1, "& && *");
}

void name_member_by_class(Unit *unit, TokenId access)
{
    const Source *source = unit->source;
    TokenId object = access - 1, member = access + 1;

    if (!is_identifier(source, object) || !is_identifier(source, member) ||
        token_is_one_of(source, object - 1, ". -> ::") || token_is(source, member, "template") ||
        token_is_one_of(source, member + 1, ". ->") || !is_in_constant_expression(source, object) ||
        !(token_is(source, object, "this") || is_indirect_parameter(source, object)))
        return;
    replace_tokens(unit, (Span){object, access},
                   format(unit->arena, "cu2hip::ClassOf<decltype(%.*s)>::",
                          STR_ARG(token_text(source, object))));
    need_header(unit, object, "portable.h");
}
