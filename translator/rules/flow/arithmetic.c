/* C++'s operators on the values of a block's threads, of which some may be unknown. */
#include "rules/flow/values.h"

typedef enum {
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    REMAINDER,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    AND,
    OR,
    XOR,
    LEAST,
    GREATEST,
    EQUAL, /* The comparisons start here. */
    UNEQUAL,
    BELOW,
    ABOVE,
    AT_MOST,
    AT_LEAST,
    BOTH,
    EITHER,
    NO_OPERATION,
} Operation;

static const char *const spellings[NO_OPERATION] = {
    "+",   "-",   "*",  "/",  "%", "<<", ">>", "&",  "|",  "^",
    "min", "max", "==", "!=", "<", ">",  "<=", ">=", "&&", "||",
};

static Operation operation_of(Str spelling)
{
    Operation operation = ADD;

    while (operation < NO_OPERATION && !str_is(spelling, spellings[operation]))
        operation++;
    return operation;
}

/* What C++ leaves undefined wraps around or gives 0. */
static inline int64_t apply(Operation operation, int64_t a, int64_t b)
{
    /* clang-format off */
    switch (operation) {
    case ADD: return (int64_t)((uint64_t)a + (uint64_t)b);
    case SUBTRACT: return (int64_t)((uint64_t)a - (uint64_t)b);
    case MULTIPLY: return (int64_t)((uint64_t)a * (uint64_t)b);
    case DIVIDE: return b > 0 ? a / b : 0;
    case REMAINDER: return b > 0 ? a % b : 0;
    case SHIFT_LEFT: return (int64_t)((uint64_t)a << (b & 63));
    case SHIFT_RIGHT: return a >> (b & 63);
    case AND: return a & b;
    case OR: return a | b;
    case XOR: return a ^ b;
    case LEAST: return a < b ? a : b;
    case GREATEST: return a > b ? a : b;
    case EQUAL: return a == b;
    case UNEQUAL: return a != b;
    case BELOW: return a < b;
    case ABOVE: return a > b;
    case AT_MOST: return a <= b;
    case AT_LEAST: return a >= b;
    case BOTH: return a && b;
    case EITHER: return a || b;
    default: return 0;
    }
    /* clang-format on */
}

int grain_of(const Flow *flow, Value value)
{
    int grain = value.hidden_grain;

    for (int thread = 1; value.of_thread && grain > 1 && thread < thread_count(flow); thread++)
        if (value.of_thread[thread] != value.of_thread[thread - 1])
            grain = lesser(grain, thread & -thread);
    return grain;
}

static Value combine_known(Flow *flow, Operation operation, Value left, Value right)
{
    Value result = {
        .certainty = left.certainty < right.certainty ? left.certainty : right.certainty,
        .constant = apply(operation, value_in_thread(left, 0), value_in_thread(right, 0)),
        .hidden_grain = lesser(left.hidden_grain, right.hidden_grain)};

    if (!left.of_thread && !right.of_thread)
        return result;

    int count = thread_count(flow);
    int64_t *numbers = arena_grow(flow->arena, NULL, 0, (size_t)count * sizeof *numbers);
    bool varies = false;

    for (int thread = 0; thread < count; thread++) {
        numbers[thread] =
            apply(operation, value_in_thread(left, thread), value_in_thread(right, thread));
        varies |= numbers[thread] != result.constant;
    }
    flow->steps += (size_t)count / 16;
    result.of_thread = varies ? numbers : NULL;
    return result;
}

/* An unknown base or leader that a whole warp shares leaves the pattern among its lanes alone. */
static Value as_sample(Operation operation, Value value, Value other)
{
    bool keeps_pattern = operation == ADD || operation == SUBTRACT || operation == OR ||
                         operation == EQUAL || operation == UNEQUAL;

    if (value.certainty != VALUE_UNKNOWN || value.hidden_grain < WARP_THREADS || !keeps_pattern ||
        !other.of_thread)
        return value;
    return (Value){.certainty = VALUE_SAMPLE, .hidden_grain = value.hidden_grain};
}

/* Where the numbers do not tell, an alarm must not rest on the worst guess. A divisor that is not
 * known is taken to part the block at whole waves, and a bound on threadIdx.x at whole warps. */
static int grain_of_unknown(const Flow *flow, Operation operation, Value left, Value right)
{
    int left_grain = grain_of(flow, left), right_grain = grain_of(flow, right);
    Value counted = left.of_thread ? left : right;
    int64_t divisor = operation == DIVIDE ? right.constant : (int64_t)1 << (right.constant & 31);

    if (flow->is_wary && (left.is_open || right.is_open))
        return lesser(left_grain, right_grain);
    if ((operation == DIVIDE || operation == SHIFT_RIGHT) && !is_constant(right))
        return right_grain;
    if ((operation == DIVIDE || operation == SHIFT_RIGHT) && divisor > 0)
        return divisor % MOST_THREADS ? lesser(left_grain * (int)(divisor & -divisor), MOST_THREADS)
                                      : MOST_THREADS;
    if (operation >= BELOW && operation <= AT_LEAST && counted.certainty == VALUE_EXACT &&
        counted.of_thread && value_in_thread(counted, thread_count(flow) - 1) >= WAVE_THREADS)
        return lesser(WARP_THREADS, left.of_thread ? right_grain : left_grain);
    return lesser(left_grain, right_grain);
}

Value combine_values(Flow *flow, Str spelling, Value left, Value right)
{
    Operation operation = operation_of(spelling);
    Value a = as_sample(operation, left, right), b = as_sample(operation, right, left);

    if (operation == NO_OPERATION)
        return right;
    if (operation == MULTIPLY && a.certainty == VALUE_SAMPLE && !a.of_thread && !a.constant &&
        grain_of(flow, b) == MOST_THREADS)
        return a;
    if (a.certainty != VALUE_UNKNOWN && b.certainty != VALUE_UNKNOWN) {
        Value result = combine_known(flow, operation, a, b);

        /* That all threads of the first block agree says nothing of the others. */
        if (operation < EQUAL || result.certainty == VALUE_EXACT || result.of_thread)
            return result;
    }
    return (Value){.hidden_grain = grain_of_unknown(flow, operation, left, right),
                   .is_open = may_be_constant(left) && may_be_constant(right)};
}

static const struct {
    const char *names;
    int64_t size;
} type_sizes[] = {
    {"char uchar bool int8_t uint8_t", 1},
    {"short ushort int16_t uint16_t half __half nv_bfloat16 __nv_bfloat16", 2},
    {"long ulong longlong ulonglong double size_t int64_t uint64_t", 8},
    {"int unsigned uint float int32_t uint32_t", 4},
};

static int64_t size_of_word(Str word, const char *names, int64_t size)
{
    int last = word.length ? word.data[word.length - 1] : 0;

    if (str_is_one_of(word, names))
        return size;
    if (last >= '1' && last <= '4' && str_is_one_of(str_slice(word, 0, word.length - 1), names))
        return size * (last - '0');
    return 0;
}

int64_t size_of_type(Str type)
{
    for (size_t row = 0; row < COUNT_OF(type_sizes) && !str_contains(type, "<"); row++) {
        Str rest = type, word;

        while (str_split(&rest, ' ', &word))
            if (size_of_word(word, type_sizes[row].names, type_sizes[row].size))
                return size_of_word(word, type_sizes[row].names, type_sizes[row].size);
    }
    return 0;
}
