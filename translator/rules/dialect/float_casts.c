/* NVIDIA's cast of a float that is out of an integer's range saturates. Where clang sees the value,
 * as in `(int)INFINITY`, it drops the code that uses the result. Such casts go through cast.h. */
#include "lex/declared.h"
#include "rules/dialect/census.h"
#include "rules/rules.h"

#include <float.h>
#include <math.h>

enum { LONGEST_VALUE = 16 };

static const struct {
    const char *names;
    double value;
} named_values[] = {
    {"INFINITY HUGE_VAL HUGE_VALF CUDART_INF CUDART_INF_F infinity", INFINITY},
    {"NAN CUDART_NAN CUDART_NAN_F quiet_NaN", NAN},
    {"FLT_MAX DBL_MAX MAXFLOAT CUDART_MAX_NORMAL_F max", FLT_MAX},
    {"lowest", -FLT_MAX},
};

/* The values that fit lie strictly between these. */
static const struct {
    double below, above;
} limits[] = {
    [TYPE_INT8] = {-0x1p7 - 1, 0x1p7},    [TYPE_UINT8] = {-1, 0x1p8},
    [TYPE_INT16] = {-0x1p15 - 1, 0x1p15}, [TYPE_UINT16] = {-1, 0x1p16},
    [TYPE_INT32] = {-0x1p31 - 1, 0x1p31}, [TYPE_UINT32] = {-1, 0x1p32},
    [TYPE_INT64] = {-0x1p63, 0x1p63},     [TYPE_UINT64] = {-1, 0x1p64},
};

static bool value_of_name(Str name, double *value)
{
    for (size_t i = 0; i < COUNT_OF(named_values); i++) {
        if (str_is_one_of(name, named_values[i].names)) {
            *value = named_values[i].value;
            return true;
        }
    }
    return false;
}

static bool value_of_literal(Arena *arena, Str literal, double *value)
{
    uint64_t integer;
    char *suffix;

    if (integer_literal_value(literal, &integer))
        return false;
    *value = strtod(str_copy(arena, literal), &suffix);
    if (str_is_one_of(str(suffix), "f F"))
        *value = *value > FLT_MAX ? INFINITY : (float)*value;
    return !*suffix || str_is_one_of(str(suffix), "f F");
}

/* A literal, a name such as FLT_MAX, or `numeric_limits<float>::max()`; with signs and macros. */
static bool value_of(Unit *unit, Arena *arena, Span span, double *value)
{
    Viewpoint from = viewpoint_at(unit, span.first);
    Pieces pieces;
    const Piece *words[3];
    size_t count = 0;
    bool is_negated = false, is_known;

    if (!span.first || span.last - span.first > LONGEST_VALUE ||
        !expand_macros(arena, &from, pieces_of_span(arena, unit->source, span), &pieces))
        return false;
    vec_each (piece, &pieces) {
        if (count == 0 && str_is(piece->text, "-"))
            is_negated = !is_negated;
        else if (str_is_one_of(piece->text, "( ) :: < > std cuda"))
            continue;
        else if (count == COUNT_OF(words))
            return false;
        else
            words[count++] = piece;
    }
    if (count == 3)
        is_known = str_is(words[0]->text, "numeric_limits") &&
                   str_is_one_of(words[1]->text, "float double") &&
                   value_of_name(words[2]->text, value);
    else if (count == 1 && words[0]->kind == TOKEN_NUMBER)
        is_known = value_of_literal(arena, words[0]->text, value);
    else
        is_known =
            count == 1 && words[0]->text.data[0] < 'a' && value_of_name(words[0]->text, value);
    if (is_known && is_negated)
        *value = -*value;
    return is_known;
}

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
    Arena scratch = {0};
    double value;

    if (type.last - type.first > 4 || !has_only_words(source, type))
        return false;

    BasicType basic = basic_type_of(source, type);

    if (!is_integer(basic) && (basic || !may_be_open || type.first != type.last))
        return false;

    bool is_known = value_of(unit, &scratch, operand, &value);
    BasicType bounds = basic ? basic : TYPE_INT32;

    arena_free(&scratch);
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

/* `int best = INFINITY;` */
static void check_initialiser(Unit *unit, TokenId equals)
{
    const Source *source = unit->source;
    Declared variable = declared_at(source, previous_token(source, equals));
    Span type = variable.type, value = value_after(source, equals);

    while (token_is_one_of(source, type.first, "const constexpr static volatile register"))
        type.first++;
    if (value.last && !variable.stars && type.first <= type.last &&
        is_out_of_range(unit, type, value, false))
        rewrite(unit, value, type, value);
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
            check_initialiser(unit, id);
    }
}
