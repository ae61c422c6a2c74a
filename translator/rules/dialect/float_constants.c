#include "rules/dialect/float_constants.h"

#include "lex/declared.h"

#include <float.h>
#include <math.h>

enum { LONGEST_EXPRESSION = 32, DEEPEST_NESTING = 16 };

static const struct {
    const char *names, *limit;
    double value;
} named_values[] = {
    {"INFINITY HUGE_VAL HUGE_VALF CUDART_INF CUDART_INF_F", "infinity", INFINITY},
    {"NAN CUDART_NAN CUDART_NAN_F", "quiet_NaN", NAN},
    {"FLT_MAX DBL_MAX MAXFLOAT CUDART_MAX_NORMAL_F", "max", FLT_MAX},
    {"", "lowest", -FLT_MAX},
};

typedef struct {
    const Unit *unit;
    Arena *arena;
    const Piece *next, *end;
    int depth;
} Reader;

typedef struct {
    double value;
    bool is_known, is_float;
} Number;

static Number read_sum(Reader *reader);
static Number read_operand(Reader *reader);

static bool take(Reader *reader, const char *words)
{
    bool is_there = reader->next < reader->end && str_is_one_of(reader->next->text, words);

    reader->next += is_there;
    return is_there;
}

static Number as_float(double value)
{
    return (Number){value, .is_known = true, .is_float = true};
}

static Number number_of_span(Reader outer, Span span)
{
    Pieces pieces;

    if (!span.first || !span.last || span.last - span.first > LONGEST_EXPRESSION)
        return (Number){0};

    Viewpoint from = viewpoint_at(outer.unit, span.first);
    Pieces written = pieces_of_span(outer.arena, outer.unit->source, span);

    if (!expand_macros(outer.arena, &from, written, &pieces) || pieces.count == 0)
        return (Number){0};

    Reader reader = {outer.unit, outer.arena, pieces.items, pieces.items + pieces.count,
                     outer.depth};
    Number number = read_sum(&reader);

    number.is_known &= reader.next == reader.end;
    return number;
}

static Number number_of_literal(Arena *arena, Str literal)
{
    uint64_t integer;
    char *suffix;

    if (integer_literal_value(literal, &integer))
        return (Number){(double)integer, .is_known = true};

    double value = strtod(str_copy(arena, literal), &suffix);

    if (str_is_one_of(str(suffix), "f F"))
        return as_float(value > FLT_MAX ? INFINITY : (float)value);
    return *suffix ? (Number){0} : as_float(value);
}

static Number number_of_variable(const Reader *reader, TokenId use)
{
    const Source *source = reader->unit->source;
    Declared variable = declaration_of(source, use);
    TokenId equals = next_token(source, variable.name);
    bool is_constant =
        span_has(source, variable.type, "const") || span_has(source, variable.type, "constexpr");

    if (!is_constant || variable.stars || !token_is(source, equals, "=") ||
        is_parameter_of(function_around(source, use), &variable))
        return (Number){0};

    Number number = number_of_span(*reader, value_after(source, equals));
    BasicType type = basic_type_of(source, variable.type);

    if (type)
        number.is_float = type == TYPE_FLOAT || type == TYPE_DOUBLE;
    return number;
}

/* After `numeric_limits`. */
static Number read_limit(Reader *reader)
{
    if (!take(reader, "<") || !take(reader, "float double") || !take(reader, ">") ||
        !take(reader, "::"))
        return (Number){0};
    for (size_t i = 0; i < COUNT_OF(named_values); i++)
        if (take(reader, named_values[i].limit) && take(reader, "(") && take(reader, ")"))
            return as_float(named_values[i].value);
    return (Number){0};
}

static Number float_of_bits(Number bits)
{
    float value;

    if (!bits.is_known || bits.is_float || !(fabs(bits.value) <= UINT32_MAX))
        return (Number){0};
    memcpy(&value, &(uint32_t){(uint32_t)(int64_t)bits.value}, sizeof value);
    return as_float(value);
}

static Number read_cast_operand(Reader *reader)
{
    Number operand = read_operand(reader);

    return operand.is_known ? as_float(operand.value) : operand;
}

static Number read_parenthesised(Reader *reader)
{
    bool is_cast = take(reader, "float double");

    if (is_cast && take(reader, ")"))
        return read_cast_operand(reader);
    reader->next -= is_cast;

    Number inside = read_sum(reader);

    return take(reader, ")") ? inside : (Number){0};
}

static Number read_word(Reader *reader)
{
    while (take(reader, "std cuda ::"))
        continue;
    if (take(reader, "numeric_limits"))
        return read_limit(reader);
    if (take(reader, "__int_as_float __uint_as_float"))
        return float_of_bits(read_operand(reader));
    if (take(reader, "float double"))
        return read_cast_operand(reader);
    for (size_t i = 0; i < COUNT_OF(named_values); i++)
        if (take(reader, named_values[i].names))
            return as_float(named_values[i].value);
    if (reader->next == reader->end)
        return (Number){0};

    const Piece *word = reader->next++;

    if (word->kind == TOKEN_NUMBER)
        return number_of_literal(reader->arena, word->text);
    return word->kind == TOKEN_IDENTIFIER && word->origin ? number_of_variable(reader, word->origin)
                                                          : (Number){0};
}

static Number read_operand(Reader *reader)
{
    Number number = {0};

    if (++reader->depth > DEEPEST_NESTING)
        return number;
    if (take(reader, "+ -")) {
        bool negates = str_is(reader->next[-1].text, "-");

        number = read_operand(reader);
        number.value = negates ? -number.value : number.value;
    } else {
        number = take(reader, "(") ? read_parenthesised(reader) : read_word(reader);
    }
    reader->depth--;
    return number;
}

static Number combined(Number left, char sign, Number right)
{
    Number result = {.is_known = left.is_known && right.is_known,
                     .is_float = left.is_float || right.is_float};

    if (sign == '*')
        result.value = left.value * right.value;
    else if (sign == '/')
        result.value = left.value / right.value;
    else
        result.value = sign == '+' ? left.value + right.value : left.value - right.value;
    result.is_known &= result.is_float || sign != '/';
    return result;
}

static Number read_chain(Reader *reader, const char *signs, Number (*read_link)(Reader *))
{
    Number number = read_link(reader);

    while (number.is_known && take(reader, signs)) {
        char sign = reader->next[-1].text.data[0];

        number = combined(number, sign, read_link(reader));
    }
    return number;
}

static Number read_product(Reader *reader)
{
    return read_chain(reader, "* /", read_operand);
}

static Number read_sum(Reader *reader)
{
    return read_chain(reader, "+ -", read_product);
}

bool float_constant_value(const Unit *unit, Span expression, double *value)
{
    Arena scratch = {0};
    Number number = number_of_span((Reader){.unit = unit, .arena = &scratch}, expression);

    arena_free(&scratch);
    *value = number.value;
    return number.is_known && number.is_float;
}
