/* Conversions between uint3, dim3 and the built-in indices, which CUDA has and HIP lacks. */
#include "lex/declared.h"
#include "rules/rules.h"

typedef enum { OTHER_TYPE, UINT3, DIM3 } Triple;

static Triple triple_declared(const Source *source, Declared declared)
{
    if (!declared.type.first || declared.stars || declared.is_array ||
        span_has(source, declared.type, "<"))
        return OTHER_TYPE;
    if (span_has(source, declared.type, "uint3"))
        return UINT3;
    return span_has(source, declared.type, "dim3") ? DIM3 : OTHER_TYPE;
}

static bool is_member(const Source *source, TokenId name)
{
    return token_is_one_of(source, previous_token(source, name), ". -> ::");
}

static Triple triple_of_variable(const Source *source, TokenId name)
{
    if (!is_identifier(source, name) || is_member(source, name))
        return OTHER_TYPE;

    const Declared here = declared_at(source, name);

    return triple_declared(source, here.type.first ? here : declaration_of(source, name));
}

/* Of a variable, or of a call that makes one. */
static Triple triple_of(const Source *source, Span value)
{
    if (value.first == value.last)
        return triple_of_variable(source, value.first);
    if (partner_of(source, value.last) != next_token(source, value.first))
        return OTHER_TYPE;
    if (token_is_one_of(source, value.first, "make_uint3 uint3"))
        return UINT3;
    return token_is(source, value.first, "dim3") ? DIM3 : OTHER_TYPE;
}

static void convert(Unit *unit, Span value)
{
    const Source *source = unit->source;

    /* Already translated. */
    if (token_is(source, previous_token(source, previous_token(source, value.first)),
                 "cu2hip_index3"))
        return;
    insert_before(unit, value.first, "cu2hip_index3(");
    insert_after(unit, value.last, ")");
    need_header(unit, value.first, "index3.h");
}

static void convert_assigned(Unit *unit, TokenId equals)
{
    const Span value = value_after(unit->source, equals);
    const Triple from = value.first ? triple_of(unit->source, value) : OTHER_TYPE;
    const Triple to =
        from ? triple_of_variable(unit->source, previous_token(unit->source, equals)) : OTHER_TYPE;

    if (to && to != from)
        convert(unit, value);
}

static void convert_launch_shape(Unit *unit, TokenId chevrons)
{
    const Source *source = unit->source;
    Span argument = {.first = next_token(source, chevrons)};

    for (int position = 0; position < 2 && argument.first; position++) {
        TokenId end = argument.first;

        while (end && !token_is_one_of(source, end, ", >>> ;"))
            end = next_outer_token(source, end);
        argument.last = previous_token(source, end);
        if (end && end != argument.first && triple_of(source, argument) == UINT3)
            convert(unit, argument);
        argument.first = token_is(source, end, ",") ? next_token(source, end) : NO_TOKEN;
    }
}

/* A whole threadIdx or blockDim, as an argument, an initialiser or a result. */
static bool is_whole_built_in(const Source *source, TokenId name)
{
    const Scope *function = function_around(source, name);

    return function && (function->is_kernel || function->is_device) &&
           token_is_one_of(source, previous_token(source, name), "( , = return") &&
           token_is_one_of(source, next_token(source, name), ") , ;") &&
           !declared_at(source, name).type.first && !declaration_of(source, name).type.first;
}

void convert_index_vectors(Unit *unit)
{
    const Source *source = unit->source;

    if (!str_contains(source->bytes, "uint3 ") && !str_contains(source->bytes, "uint3("))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        if (token_is(source, id, "="))
            convert_assigned(unit, id);
        else if (token_is(source, id, "<<<"))
            convert_launch_shape(unit, id);
        else if (token_is_one_of(source, id, "threadIdx blockIdx blockDim gridDim") &&
                 is_whole_built_in(source, id))
            convert(unit, (Span){id, id});
    }
}
