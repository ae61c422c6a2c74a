#include "rules/dialect/ranges.h"

#include "lex/declared.h"
#include "lex/statements.h"
#include "rules/dialect/census.h"

#define FAR ((int64_t)1 << 33)
#define CHANGES "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

enum { DEEPEST = 24, LONGEST_EXPRESSION = 200, LONGEST_LIFE = 4000 };

static const Range any = {-FAR, FAR}, any_unsigned = {0, FAR};

/* From the loosest. A translated shift has an unknown result. */
static const char *const precedences[] = {"|",   "^",    "&", "<< >> CU2HIP_SHL CU2HIP_SHR",
                                          "+ -", "* / %"};

typedef struct {
    RangeFinder *finder;
    const Piece *at, *end;
    bool is_lost;
} Reader;

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t greatest(int64_t a, int64_t b)
{
    return a < b ? b : a;
}

/* What may pass 31 bits is just large. Sums of indices are taken not to overflow. */
static Range bounded(int64_t low, int64_t high)
{
    return (Range){low < INT32_MIN ? -FAR : least(low, INT32_MAX), high > INT32_MAX ? FAR : high};
}

static int64_t product(int64_t a, int64_t b)
{
    int64_t result;

    return __builtin_mul_overflow(a, b, &result) ? FAR : result;
}

static Range quotient(Range a, int64_t least_divisor, int64_t greatest_divisor)
{
    return (Range){a.low / greatest_divisor, a.high == FAR ? FAR : a.high / least_divisor};
}

static Range combine_unsigned(Str sign, Range a, Range b)
{
    if (str_is(sign, "*"))
        return bounded(product(a.low, b.low), product(a.high, b.high));
    if (str_is(sign, "/") && b.low > 0)
        return quotient(a, b.low, b.high);
    if (str_is(sign, "%"))
        return (Range){0, b.high == FAR ? a.high : least(a.high, b.high - 1)};
    if (str_is(sign, "<<") && b.high < 32)
        return bounded(product(a.low, 1ll << b.low), product(a.high, 1ll << b.high));
    if (str_is(sign, ">>") && b.high < 32)
        return quotient(a, 1ll << b.low, 1ll << b.high);
    if (!str_is_one_of(sign, "| ^"))
        return any;

    int64_t ones = 0;

    while (ones < greatest(a.high, b.high))
        ones = 2 * ones + 1;
    return bounded(0, ones);
}

static Range combine(Str sign, Range a, Range b)
{
    if (str_is(sign, "+"))
        return bounded(a.low + b.low, a.high + b.high);
    if (str_is(sign, "-"))
        return bounded(a.low - b.high, a.high - b.low);
    if (str_is(sign, "&") && (a.low >= 0 || b.low >= 0))
        return (Range){0, least(a.low >= 0 ? a.high : FAR, b.low >= 0 ? b.high : FAR)};
    if (str_is(sign, "%") && b.low == b.high && b.low > 0 && (b.low & (b.low - 1)) == 0)
        return (Range){0, least(a.low >= 0 ? a.high : FAR, b.low - 1)}; /* nvcc masks a count. */
    return a.low >= 0 && b.low >= 0 ? combine_unsigned(sign, a, b) : any;
}

/* ---- Variables ---- */

/* A function may take it by reference, and a macro may assign to it. CUDA's intrinsics do not. */
static bool may_change_argument(const Source *source, TokenId argument)
{
    TokenId open = boundary_before(source, argument), callee = previous_token(source, open);

    if (token_is(source, open, "[") || str_starts_with(token_text(source, callee), "__") ||
        token_is_one_of(source, callee, "if while switch return min max printf"))
        return false;
    return token_at(source, callee)->kind != TOKEN_PUNCTUATOR ||
           token_is_one_of(source, callee, "> >> ]");
}

static bool may_change_at(const Source *source, TokenId use)
{
    TokenId before = previous_token(source, use), after = next_token(source, use);
    TokenId earlier = previous_token(source, before);

    if (token_is_one_of(source, after, CHANGES) || token_is_one_of(source, before, "++ --"))
        return true;
    if (token_is(source, before, "&"))
        return token_at(source, earlier)->kind == TOKEN_PUNCTUATOR &&
               !token_is(source, earlier, "]");
    if (token_is(source, before, "=") && token_is_one_of(source, after, "; ,"))
        return token_is(source, previous_token(source, earlier), "&");
    return token_is_one_of(source, before, "( ,") && token_is_one_of(source, after, ", )") &&
           may_change_argument(source, use);
}

static bool may_change_in(const Source *source, TokenId variable, Span span)
{
    if (!span.first || span.last - span.first > LONGEST_LIFE)
        return true;
    for (TokenId id = span.first; id <= span.last; id++)
        if (mentions(source, id, variable) && may_change_at(source, id))
            return true;
    return false;
}

/* `i++`, `i -= 2`, `i >>= 1`: 1 if the counter grows, -1 if it shrinks, and else 0. */
static int direction_of(RangeFinder *finder, TokenId counter, Span step)
{
    const Source *source = finder->unit->source;
    bool name_is_first = mentions(source, step.first, counter);
    TokenId sign = step.first + name_is_first;
    int direction = token_is_one_of(source, sign, "++ += *= <<=") -
                    token_is_one_of(source, sign, "-- -= /= >>=");

    if (step.last == step.first + 1)
        return name_is_first || mentions(source, step.last, counter) ? direction : 0;
    return name_is_first && range_of(finder, (Span){sign + 1, step.last}).low >= 0 ? direction : 0;
}

/* `for (int i = start; i < limit; step) body`, as the body sees it. */
static Range range_of_counter(RangeFinder *finder, TokenId counter, Span start, Step loop)
{
    const Source *source = finder->unit->source;
    TokenId sign = start.last + 3;

    if (loop.kind != STEP_LOOP || sign >= loop.head.last || !token_is(source, sign - 2, ";") ||
        !mentions(source, sign - 1, counter) ||
        may_change_in(source, counter, (Span){loop.body, loop.span.last}))
        return any;

    Span limit = value_after(source, sign);

    if (!limit.last || !token_is(source, limit.last + 1, ";") || limit.last + 2 >= loop.head.last)
        return any;

    int direction = direction_of(finder, counter, (Span){limit.last + 2, loop.head.last - 1});
    Range first = range_of(finder, start), last = range_of(finder, limit);

    if (direction > 0 && token_is_one_of(source, sign, "< <=") && first.low >= 0)
        return bounded(first.low, last.high - token_is(source, sign, "<"));
    if (direction < 0 && token_is_one_of(source, sign, "> >=") && last.low >= 0)
        return (Range){last.low + token_is(source, sign, ">"), first.high};
    return any;
}

static Range range_of_declared(RangeFinder *finder, const Declared *variable)
{
    const Source *source = finder->unit->source;
    TokenId name = variable->name, open = boundary_before(source, name);
    Span value = token_is(source, name + 1, "=") ? value_after(source, name + 1) : (Span){0};
    bool is_constant =
        span_has(source, variable->type, "const") || span_has(source, variable->type, "constexpr");

    if (!value.last)
        return any;
    if (token_is(source, open, "(")) {
        TokenId word = previous_token(source, open);

        /* Otherwise it is a parameter, and the value only its default. */
        return token_is(source, word, "for")
                   ? range_of_counter(finder, name, value, step_at(source, word))
                   : any;
    }

    Span life = {value.last + 1, partner_of(source, scope_of(source, name)->open)};

    if (is_constant || (function_around(source, name) && !may_change_in(source, name, life)))
        return range_of(finder, value);
    return any;
}

static bool is_unsigned(BasicType type)
{
    return type == TYPE_UINT8 || type == TYPE_UINT16 || type == TYPE_UINT32 || type == TYPE_UINT64;
}

static Range range_of_variable(RangeFinder *finder, const Declared *variable)
{
    const Source *source = finder->unit->source;
    const char *place = format(finder->arena, "%u", variable->name);
    Range *range = map_get(&finder->variables, str(place));

    if (range)
        return *range;
    range = arena_new(finder->arena, Range, 1);
    *range = any;
    map_put(finder->arena, &finder->variables, str(place), range);
    if (!variable->stars && !variable->is_array && !token_is(source, variable->name - 1, "&"))
        *range = range_of_declared(finder, variable);
    if (range->low < 0 && is_unsigned(basic_type_of(source, variable->type)))
        *range = any_unsigned;
    return *range;
}

/* In `template <int BITS = 8>`, the value is only a default. */
static bool is_template_parameter(const Source *source, const Declared *variable)
{
    TokenId start = statement_start(source, variable->name);

    return token_is(source, start, "template") &&
           template_end(source, next_token(source, start)) > variable->name;
}

static Range range_of_name(RangeFinder *finder, const Piece *name)
{
    const Source *source = finder->unit->source;
    uint64_t value;

    if (str_is_one_of(name->text, "warpSize cu2hip_warpSize"))
        return (Range){32, finder->unit->settings->native_warp ? 64 : 32};
    if (!name->origin || in_macro_body(source, name->origin))
        return any;

    Declared variable = declaration_of(source, name->origin);

    if (variable.type.first)
        return is_template_parameter(source, &variable) ? any
                                                        : range_of_variable(finder, &variable);
    if (find_named_number(finder->unit, name->text, &value) && value <= INT32_MAX)
        return (Range){(int64_t)value, (int64_t)value};
    return any;
}

/* ---- Expressions ---- */

static bool is_at(const Reader *reader, const char *words)
{
    return reader->at < reader->end && str_is_one_of(reader->at->text, words);
}

static bool take(Reader *reader, const char *words)
{
    return is_at(reader, words) && reader->at++;
}

static void skip_to_closing_bracket(Reader *reader)
{
    for (int depth = 1; depth > 0 && reader->at < reader->end; reader->at++)
        depth += is_at(reader, "( [") - is_at(reader, ") ]");
}

/* Passes over calls, indices and members. False if there are none. */
static bool skip_suffixes(Reader *reader)
{
    const Piece *start = reader->at;

    while (is_at(reader, "( [ . -> ::")) {
        if (take(reader, "( ["))
            skip_to_closing_bracket(reader);
        else
            reader->at += reader->at + 1 < reader->end ? 2 : 1;
    }
    return reader->at != start;
}

static Range read_operation(Reader *reader, size_t level);

static Range read_parentheses(Reader *reader)
{
    Reader inner = *reader;

    skip_to_closing_bracket(reader);
    inner.end = reader->at - 1;

    Range range = read_operation(&inner, 0);

    return skip_suffixes(reader) || inner.is_lost || inner.at != inner.end ? any : range;
}

static bool take_cast(Reader *reader)
{
    Reader ahead = *reader;

    if (!take(&ahead, "(") || !is_at(&ahead, "int unsigned uint uint32_t int32_t size_t"))
        return false;
    ahead.at++;
    take(&ahead, "int");
    if (!take(&ahead, ")"))
        return false;
    *reader = ahead;
    return true;
}

static Range read_operand(Reader *reader)
{
    uint64_t value;

    while (take_cast(reader))
        continue;
    if (take(reader, "("))
        return read_parentheses(reader);
    if (take(reader, "- ~ * !")) {
        read_operand(reader);
        return any;
    }
    if (reader->at >= reader->end || reader->at->kind == TOKEN_PUNCTUATOR) {
        reader->is_lost = true;
        return any;
    }

    const Piece *word = reader->at++;

    if (word->kind == TOKEN_NUMBER && integer_literal_value(word->text, &value))
        return value > INT32_MAX ? any_unsigned : (Range){(int64_t)value, (int64_t)value};
    if (skip_suffixes(reader))
        return str_is_one_of(word->text, "threadIdx blockIdx blockDim gridDim sizeof")
                   ? any_unsigned
                   : any;
    return word->kind == TOKEN_IDENTIFIER ? range_of_name(reader->finder, word) : any;
}

static Range read_operation(Reader *reader, size_t level)
{
    if (level == COUNT_OF(precedences))
        return read_operand(reader);

    Range range = read_operation(reader, level + 1);

    while (take(reader, precedences[level])) {
        Str sign = reader->at[-1].text;

        range = combine(sign, range, read_operation(reader, level + 1));
    }
    return range;
}

Range range_of(RangeFinder *finder, Span expression)
{
    if (!expression.first || expression.last - expression.first > LONGEST_EXPRESSION ||
        finder->depth > DEEPEST)
        return any;

    Viewpoint from = viewpoint_at(finder->unit, expression.first);
    Pieces written = pieces_of_span(finder->arena, finder->unit->source, expression), pieces;

    if (!expand_macros(finder->arena, &from, written, &pieces) || pieces.count == 0 ||
        pieces.count > LONGEST_EXPRESSION)
        return any;

    Reader reader = {finder, pieces.items, pieces.items + pieces.count, false};

    finder->depth++;

    Range range = read_operation(&reader, 0);

    finder->depth--;
    return reader.is_lost || reader.at != reader.end ? any : range;
}
