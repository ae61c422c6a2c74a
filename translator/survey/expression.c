#include "survey/expression.h"

#include "lex/operators.h"

enum { MAX_DEPTH = 200 };

static const Value UNREADABLE = {0, "a condition that cu2hip cannot read"};

typedef struct {
    Pieces pieces;
    size_t at;
    int depth;
    bool has_failed;
    NameValue name_value;
    void *context;
} Parser;

static Str peek(const Parser *parser)
{
    return parser->at < parser->pieces.count ? parser->pieces.items[parser->at].text : str("");
}

static bool take(Parser *parser, const char *words)
{
    bool found = str_is_one_of(peek(parser), words);

    parser->at += found;
    return found;
}

static Value fail(Parser *parser)
{
    parser->has_failed = true;
    parser->at = parser->pieces.count;
    return UNREADABLE;
}

static Value parse_conditional(Parser *parser);

static Value parse_defined(Parser *parser)
{
    bool in_parentheses = take(parser, "(");
    Str name = peek(parser);

    parser->at++;
    if (name.length == 0 || (in_parentheses && !take(parser, ")")))
        return fail(parser);
    return parser->name_value(parser->context, name, true);
}

/* After the '(' of nccl.h's NCCL_VERSION(major, minor, patch). Before 2.9 it has another scale, but
 * the same order. */
static Value parse_nccl_version(Parser *parser)
{
    Value version = {0};

    for (int part = 0; part < 3; part++) {
        Value value = parse_conditional(parser);

        if (value.open_macro || !take(parser, part < 2 ? "," : ")"))
            return fail(parser);
        version.number = version.number * 100 + value.number % 100;
    }
    return version;
}

/* Also __has_include(...) and its kin, whose operand is passed over. */
static Value parse_name(Parser *parser)
{
    Str name = peek(parser);

    parser->at++;
    if (str_is(name, "NCCL_VERSION") && take(parser, "("))
        return parse_nccl_version(parser);
    if (take(parser, "("))
        for (int depth = 1; depth > 0 && parser->at < parser->pieces.count; parser->at++)
            depth += str_is(peek(parser), "(") - str_is(peek(parser), ")");
    if (str_is_one_of(name, "true false"))
        return (Value){.number = str_is(name, "true")};
    return parser->name_value(parser->context, name, false);
}

static Value parse_primary(Parser *parser)
{
    uint64_t number;

    if (take(parser, "(")) {
        Value inner = parse_conditional(parser);

        return take(parser, ")") ? inner : fail(parser);
    }
    if (take(parser, "defined"))
        return parse_defined(parser);
    if (integer_literal_value(peek(parser), &number)) {
        parser->at++;
        return (Value){.number = (int64_t)number};
    }
    if (peek(parser).length && parser->pieces.items[parser->at].kind == TOKEN_IDENTIFIER)
        return parse_name(parser);
    return fail(parser);
}

static Value parse_unary(Parser *parser)
{
    Str sign = peek(parser);

    if (++parser->depth > MAX_DEPTH)
        return fail(parser);

    Value value = take(parser, "! not ~ - +") ? parse_unary(parser) : parse_primary(parser);

    if (str_is_one_of(sign, "! not"))
        value.number = !value.number;
    else if (str_is(sign, "~"))
        value.number = ~value.number;
    else if (str_is(sign, "-"))
        value.number = (int64_t)(0 - (uint64_t)value.number);
    parser->depth--;
    return value;
}

static int64_t compute(Str sign, int64_t a, int64_t b)
{
    bool is_double = sign.length > 1 && sign.data[1] == sign.data[0];
    bool or_equal = sign.length > 1 && sign.data[1] == '=';
    bool divides = b != 0 && (b != -1 || a != INT64_MIN);

    switch (sign.data[0]) {
    case '|':
        return a | b;
    case '^':
        return a ^ b;
    case '&':
        return a & b;
    case '=':
        return a == b;
    case '!':
        return a != b;
    case '<':
        return is_double ? (int64_t)((uint64_t)a << (b & 63)) : a < b || (or_equal && a == b);
    case '>':
        return is_double ? a >> (b & 63) : a > b || (or_equal && a == b);
    case '+':
        return (int64_t)((uint64_t)a + (uint64_t)b);
    case '-':
        return (int64_t)((uint64_t)a - (uint64_t)b);
    case '*':
        return (int64_t)((uint64_t)a * (uint64_t)b);
    case '/':
        return divides ? a / b : 0;
    default:
        return divides ? a % b : 0;
    }
}

static Value combine(Str sign, Value a, Value b)
{
    const char *open_macro = a.open_macro ? a.open_macro : b.open_macro;

    if (!str_is_one_of(sign, "|| &&"))
        return (Value){compute(sign, a.number, b.number), open_macro};

    /* One sure operand may decide. */
    bool deciding = str_is(sign, "||");
    bool a_decides = !!a.number == deciding, b_decides = !!b.number == deciding;

    if ((a_decides && !a.open_macro) || (b_decides && !b.open_macro))
        open_macro = NULL;
    return (Value){a_decides || b_decides ? deciding : !deciding, open_macro};
}

static Value parse_binary(Parser *parser, int least_precedence)
{
    Value value = parse_unary(parser);

    for (const Operator *found;
         (found = find_operator(peek(parser))) && found->precedence >= least_precedence;) {
        parser->at++;
        value = combine(str(found->sign), value, parse_binary(parser, found->precedence + 1));
    }
    return value;
}

static Value parse_conditional(Parser *parser)
{
    Value test = parse_binary(parser, LOOSEST_BINARY);

    if (!take(parser, "?"))
        return test;
    if (++parser->depth > MAX_DEPTH)
        return fail(parser);

    Value yes = parse_conditional(parser);
    Value no = take(parser, ":") ? parse_conditional(parser) : fail(parser);
    Value chosen = test.number ? yes : no;

    parser->depth--;
    return (Value){chosen.number, test.open_macro ? test.open_macro : chosen.open_macro};
}

Value evaluate(Pieces expression, NameValue name_value, void *context)
{
    Parser parser = {.pieces = expression, .name_value = name_value, .context = context};
    Value value = parse_conditional(&parser);

    return parser.has_failed || parser.at != expression.count ? UNREADABLE : value;
}

static Value no_value(void *context, Str name, bool tests_definition)
{
    (void)context, (void)name, (void)tests_definition;
    return UNREADABLE;
}

bool constant_value(Arena *arena, const Viewpoint *from, Pieces expression, int64_t *value)
{
    Pieces expanded;

    if (!expand_macros(arena, from, expression, &expanded))
        return false;

    Value result = evaluate(expanded, no_value, NULL);

    *value = result.number;
    return !result.open_macro;
}
