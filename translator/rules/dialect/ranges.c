#include "rules/dialect/ranges.h"

#include "lex/declared.h"
#include "rules/dialect/census.h"
#include "syntax/outline.h"

#define FAR ((int64_t)1 << 33)
#define CHANGES "= += -= *= /= %= &= |= ^= <<= >>= ++ --"

enum { DEEPEST = 24, LONGEST_EXPRESSION = 200, LONGEST_LIFE = 4000 };

static const Range any = {-FAR, FAR}, any_unsigned = {0, FAR};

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

static TreeSource trees_for(const RangeFinder *finder)
{
    TreeSource from = tree_source_of(finder->unit);

    from.arena = finder->arena;
    from.with_dead_arms = true;
    return from;
}

/* `for (int i = start; i < limit; step) body`, as the body sees it. `close` ends the head. */
static Range range_of_counter(RangeFinder *finder, TokenId counter, Span start, TokenId close)
{
    const Source *source = finder->unit->source;
    TreeSource from = trees_for(finder);
    TokenId sign = start.last + 3, body = next_token(source, close);

    if (!body || sign >= close || !token_is(source, sign - 2, ";") ||
        !mentions(source, sign - 1, counter) ||
        may_change_in(source, counter, (Span){body, end_of_statement_at(&from, body)}))
        return any;

    Span limit = value_after(source, sign);

    if (!limit.last || !token_is(source, limit.last + 1, ";") || limit.last + 2 >= close)
        return any;

    int direction = direction_of(finder, counter, (Span){limit.last + 2, close - 1});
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
                   ? range_of_counter(finder, name, value, partner_of(source, open))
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

static Range range_of_name(RangeFinder *finder, const Node *name)
{
    const Source *source = finder->unit->source;
    uint64_t value;

    if (str_is_one_of(name->text, "warpSize cu2hip_warpSize"))
        return (Range){32, finder->unit->settings->native_warp ? 64 : 32};
    if (!str_equal(token_text(source, name->site), name->text) ||
        in_macro_body(source, name->site) ||
        token_is(source, previous_token(source, name->site), "::"))
        return any;

    Declared variable = declaration_of(source, name->site);

    if (variable.type.first)
        return is_template_parameter(source, &variable) ? any
                                                        : range_of_variable(finder, &variable);
    if (find_named_number(finder->unit, name->text, &value) && value <= INT32_MAX)
        return (Range){(int64_t)value, (int64_t)value};
    return any;
}

/* ---- Expressions ---- */

/* Whether any cast keeps the values that a count can have. */
static bool keeps_range(const Source *source, const Node *node)
{
    TokenId type = node->cast;

    return !type || (!node->is_cast_again &&
                     token_is_one_of(source, type, "int unsigned uint uint32_t int32_t size_t") &&
                     token_is_one_of(source, next_token(source, type), "int ) ( >"));
}

static Range range_of_node(RangeFinder *finder, const Node *node)
{
    if (!keeps_range(finder->unit->source, node))
        return any;
    switch (node->kind) {
    case NODE_NUMBER:
        return (uint64_t)node->number > INT32_MAX ? any_unsigned
                                                  : (Range){node->number, node->number};
    case NODE_NAME:
        return range_of_name(finder, node);
    case NODE_SIZEOF:
        return any_unsigned;
    case NODE_MEMBER:
        return node->left->kind == NODE_NAME &&
                       str_is_one_of(node->left->text, "threadIdx blockIdx blockDim gridDim")
                   ? any_unsigned
                   : any;
    case NODE_BINARY:
        return combine(node->text, range_of_node(finder, node->left),
                       range_of_node(finder, node->right));
    default:
        return any;
    }
}

Range range_of(RangeFinder *finder, Span expression)
{
    if (!expression.first || expression.last - expression.first > LONGEST_EXPRESSION ||
        finder->depth > DEEPEST)
        return any;

    TreeSource from = trees_for(finder);
    const Node *tree = read_whole_expression(&from, expression);

    finder->depth++;

    Range range = tree ? range_of_node(finder, tree) : any;

    finder->depth--;
    return range;
}
