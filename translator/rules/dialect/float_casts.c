/* NVIDIA's cast of a float that is out of an integer's range saturates. Where clang sees the value,
 * as in `(int)INFINITY`, it drops the code that uses the result. Such casts go through cast.h. */
#include "lex/declared.h"
#include "rules/dialect/census.h"
#include "rules/dialect/float_constants.h"
#include "rules/rules.h"

#define SPECIFIERS "const constexpr static volatile register __shared__"

/* The values that fit lie strictly between these. */
static const struct {
    double below, above;
} limits[] = {
    [TYPE_INT8] = {-0x1p7 - 1, 0x1p7},    [TYPE_UINT8] = {-1, 0x1p8},
    [TYPE_INT16] = {-0x1p15 - 1, 0x1p15}, [TYPE_UINT16] = {-1, 0x1p16},
    [TYPE_INT32] = {-0x1p31 - 1, 0x1p31}, [TYPE_UINT32] = {-1, 0x1p32},
    [TYPE_INT64] = {-0x1p63, 0x1p63},     [TYPE_UINT64] = {-1, 0x1p64},
};

static bool is_integer(BasicType type)
{
    return type >= TYPE_INT8 && type <= TYPE_UINT64;
}

static bool has_only_words(const Source *source, Span type)
{
    for (TokenId id = type.first; id && id <= type.last; id++)
        if (!is_identifier(source, id) && !token_is(source, id, "::"))
            return false;
    return type.first;
}

/* A template's parameter may be int as well as float. */
static bool is_out_of_range(Unit *unit, Span type, Span operand, bool may_be_open)
{
    const Source *source = unit->source;
    double value;

    if (type.last - type.first > 4 || !has_only_words(source, type))
        return false;

    BasicType basic = basic_type_of(source, type);

    if (!is_integer(basic) && (basic || !may_be_open || type.first != type.last))
        return false;

    bool is_known = float_constant_value(unit, operand, &value);
    BasicType bounds = basic ? basic : TYPE_INT32;

    return is_known && !(value > limits[bounds].below && value < limits[bounds].above) &&
           (basic || is_template_type_parameter(source, type.first, type.first)) &&
           runs_on_device(unit, operand.first) && !is_read_as_c(unit);
}

/* What a cast in parentheses applies to. */
static Span operand_after(const Source *source, TokenId close)
{
    TokenId first = next_token(source, close);
    TokenId last = token_is(source, first, "-") ? next_token(source, first) : first;

    while (last && token_is_one_of(source, next_token(source, last), "::"))
        last = next_token(source, next_token(source, last));
    if (token_is(source, last, "numeric_limits"))
        last = next_token(source, next_token(source, template_end(source, last + 1)));
    if (is_identifier(source, last) && token_is(source, next_token(source, last), "("))
        last = next_token(source, last);
    if (token_is(source, last, "("))
        last = partner_of(source, last);
    return last >= first ? (Span){first, last} : (Span){0};
}

static void rewrite(Unit *unit, Span whole, Span type, Span operand)
{
    replace_tokens(unit, whole,
                   format(unit->arena, "cu2hip_cast<%s>(%s)", edited_text(unit, type),
                          edited_text(unit, operand)));
    need_header(unit, whole.first, "cast.h");
}

/* `(int)x`, `int(x)` and `static_cast<int>(x)` */
static void check_parentheses(Unit *unit, TokenId open)
{
    const Source *source = unit->source;
    TokenId close = partner_of(source, open), before = previous_token(source, open);
    Span inside = inside_of(source, open), type = {before, before}, whole = {before, close};

    if (token_is(source, before, ">")) {
        whole.first = previous_token(source, template_start(source, before));
        type = token_is(source, whole.first, "static_cast") ? (Span){whole.first + 2, before - 1}
                                                            : (Span){0};
    } else if (token_is(source, previous_token(source, before), "::")) {
        return;
    } else if (!is_identifier(source, before) || token_is(source, before, "return")) {
        type = inside;
        inside = operand_after(source, close);
        whole = (Span){open, inside.last};
    }
    if (inside.first && is_out_of_range(unit, type, inside, true))
        rewrite(unit, whole, type, inside);
}

static void check_conversion(Unit *unit, Declared target, Span value)
{
    Span type = target.type;

    while (token_is_one_of(unit->source, type.first, SPECIFIERS))
        type.first++;
    if (value.last && !target.stars && type.first && type.first <= type.last &&
        is_out_of_range(unit, type, value, false))
        rewrite(unit, value, type, value);
}

/* Another arm of an #if, or the place where a macro is used, may give the name another type. */
static Declared sure_declaration(const Source *source, TokenId use)
{
    Declared variable = declaration_of(source, use);
    bool is_sure = !in_macro_body(source, use) && is_local_variable(source, use) &&
                   branch_is_within(source, token_at(source, use)->branch,
                                    token_at(source, variable.name)->branch);

    return is_sure ? variable : (Declared){0};
}

/* `int best = INFINITY;` and `best = INFINITY;` */
static void check_assignment(Unit *unit, TokenId equals)
{
    const Source *source = unit->source;
    TokenId name = previous_token(source, equals);
    Span value = value_after(source, equals);
    double number;

    if (!name || !mentions(source, name, name) || !float_constant_value(unit, value, &number))
        return;

    Declared variable = declared_at(source, name);

    check_conversion(unit, variable.type.first ? variable : sure_declaration(source, name), value);
}

void rewrite_float_casts(Unit *unit)
{
    const Source *source = unit->source;

    if (!is_read_by_nvcc(unit))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        const Token *token = token_at(source, id);

        if (token->text.length != 1 || !(token->directive || scope_of(source, id)->is_device) ||
            is_claimed(unit, id))
            continue;
        if (token->text.data[0] == '(' && token->partner)
            check_parentheses(unit, id);
        else if (token->text.data[0] == '=')
            check_assignment(unit, id);
    }
}
