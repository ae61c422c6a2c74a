/* Turns conditions into sets of threads, and compares the ways to two places. */
#include "rules/flow/threads.h"

enum { WAVE_COUNT = MOST_THREADS / WAVE_THREADS, DEEPEST_TEST = 32, MOST_COMPARISONS = 2000000 };

typedef struct {
    Threads passing;
    int grain;
    Certainty certainty;
} Outcome;

static Threads all_threads(const Flow *flow)
{
    Threads all = {0};

    for (int thread = 0; thread < thread_count(flow); thread += WAVE_THREADS)
        all.waves[thread / WAVE_THREADS] =
            UINT64_MAX >> (WAVE_THREADS - lesser(thread_count(flow) - thread, WAVE_THREADS));
    return all;
}

/* A sample that shows a pattern is believed; one that shows none says nothing. */
static Outcome outcome_of_value(Flow *flow, Value value, bool holds)
{
    Value truth = combine_values(flow, str(holds ? "!=" : "=="), value, exactly(0));
    Outcome outcome = {all_threads(flow), truth.hidden_grain, truth.certainty};

    if (truth.certainty == VALUE_UNKNOWN)
        return outcome;
    for (int thread = 0; thread < thread_count(flow); thread++)
        if (!value_in_thread(truth, thread))
            remove_thread(&outcome.passing, thread);
    truth.hidden_grain = MOST_THREADS;
    outcome.grain = grain_of(flow, truth);
    return outcome;
}

/* Takes !, && and || apart, so that an unknown operand does not hide what a known one says. */
static Outcome outcome_of(Flow *flow, Expression test, bool holds, int depth)
{
    Expression defined = resolve(flow, test);
    const Node *node = defined.node;
    bool is_and = is_operation(node, NODE_BINARY, "&&");

    if (depth > DEEPEST_TEST ||
        (!is_and && !is_operation(node, NODE_BINARY, "||") && !is_operation(node, NODE_UNARY, "!")))
        return outcome_of_value(flow, value_of(flow, test), holds);
    if (node->kind == NODE_UNARY)
        return outcome_of(flow, part(defined, node->left), !holds, depth + 1);

    Outcome left = outcome_of(flow, part(defined, node->left), holds, depth + 1);
    Outcome right = outcome_of(flow, part(defined, node->right), holds, depth + 4);

    for (int wave = 0; wave < WAVE_COUNT; wave++)
        if (is_and == holds)
            left.passing.waves[wave] &= right.passing.waves[wave];
        else
            left.passing.waves[wave] |= right.passing.waves[wave];
    left.grain = lesser(left.grain, right.grain);
    left.certainty = left.certainty < right.certainty ? left.certainty : right.certainty;
    return left;
}

Guard *add_guard(Flow *flow, Guard *outer, Expression test, bool holds)
{
    Guard *guard = arena_new(flow->arena, Guard, 1);

    while (is_operation(test.node, NODE_UNARY, "!")) {
        test.node = test.node->left;
        holds = !holds;
    }
    *guard = (Guard){.test = test, .holds = holds, .outer = outer};
    return guard;
}

Threads threads_passing(Flow *flow, Guard *guard)
{
    if (!guard)
        return all_threads(flow);
    if (!guard->is_evaluated) {
        Threads outer = threads_passing(flow, guard->outer);
        Outcome own = outcome_of(flow, guard->test, guard->holds, 0);

        for (int wave = 0; wave < WAVE_COUNT; wave++)
            guard->passing.waves[wave] = own.passing.waves[wave] & outer.waves[wave];
        guard->grain = own.grain;
        guard->certainty = own.certainty;
        guard->is_evaluated = true;
    }
    return guard->passing;
}

bool is_exact(Flow *flow, Guard *guard)
{
    threads_passing(flow, guard);
    for (; guard; guard = guard->outer)
        if (guard->certainty != VALUE_EXACT)
            return false;
    return true;
}

static bool are_complements(Str a, Str b)
{
    static const char *const pairs[][2] = {{"==", "!="}, {"<", ">="}, {">", "<="}};

    for (size_t index = 0; index < COUNT_OF(pairs); index++)
        if ((str_is(a, pairs[index][0]) && str_is(b, pairs[index][1])) ||
            (str_is(a, pairs[index][1]) && str_is(b, pairs[index][0])))
            return true;
    return false;
}

/* Whether no thread passes both. */
static bool contradict(const Guard *a, const Guard *b)
{
    const Node *one = a->test.node, *other = b->test.node;

    if (a->test.frame != b->test.frame)
        return false;
    if (a->holds != b->holds)
        return are_alike(one, other);
    if (one->kind != NODE_BINARY || other->kind != NODE_BINARY ||
        !are_alike(one->left, other->left))
        return false;
    if (are_complements(one->text, other->text))
        return are_alike(one->right, other->right);
    return a->holds && str_is(one->text, "==") && str_is(other->text, "==") &&
           one->right->kind == NODE_NUMBER && other->right->kind == NODE_NUMBER &&
           one->right->number != other->right->number;
}

/* The coarsest grain of the tests that the two ways take differently; 0 if there is none. */
static int grain_of_parting(Flow *flow, Guard *a, Guard *b)
{
    int grain = 0;

    for (Guard *one = a; one && flow->comparisons <= MOST_COMPARISONS; one = one->outer) {
        for (Guard *other = b; other && other != one; other = other->outer) {
            flow->comparisons++;
            if (!contradict(one, other))
                continue;
            threads_passing(flow, one);
            threads_passing(flow, other);
            if (lesser(one->grain, other->grain) > grain)
                grain = lesser(one->grain, other->grain);
        }
    }
    return grain;
}

bool are_exclusive(Flow *flow, Guard *a, Guard *b, int width)
{
    return grain_of_parting(flow, a, b) >= width;
}

bool are_opposed(Flow *flow, Guard *a, Guard *b, int width)
{
    int grain = grain_of_parting(flow, a, b);

    return grain && grain < width;
}

static int finest_grain_below(Flow *flow, Guard *inner, const Guard *other, Certainty most)
{
    int grain = MOST_THREADS;

    threads_passing(flow, inner);
    for (; !is_within(other, inner); inner = inner->outer)
        if (inner->certainty <= most)
            grain = lesser(grain, inner->grain);
    return grain;
}

int finest_grain(Flow *flow, Guard *inner, const Guard *other)
{
    return finest_grain_below(flow, inner, other, VALUE_EXACT);
}

int finest_unknown_grain(Flow *flow, Guard *inner, const Guard *other)
{
    return finest_grain_below(flow, inner, other, VALUE_UNKNOWN);
}

bool can_pass_both(Flow *flow, Guard *a, Guard *b)
{
    Threads of_a = threads_passing(flow, a), of_b = threads_passing(flow, b);
    uint64_t common = 0;

    for (int wave = 0; wave < WAVE_COUNT; wave++)
        common |= of_a.waves[wave] & of_b.waves[wave];
    return common && !are_arms_of_one_if(a, b);
}

static bool has_alike(const Guard *chain, const Guard *guard)
{
    for (; chain; chain = chain->outer)
        if (chain->holds == guard->holds && chain->test.frame == guard->test.frame &&
            are_alike(chain->test.node, guard->test.node))
            return true;
    return false;
}

bool implies(const Guard *first, const Guard *second)
{
    for (; !is_within(first, second); second = second->outer)
        if (!second->is_after_exit && !has_alike(first, second))
            return false;
    return true;
}

const Guard *other_arm(const Guard *chain, const Guard *arm)
{
    while (chain && (chain->test.node != arm->test.node || chain->test.frame != arm->test.frame ||
                     chain->holds == arm->holds))
        chain = chain->outer;
    return chain;
}

bool are_arms_of_one_if(const Guard *a, const Guard *b)
{
    for (; a; a = a->outer)
        if (other_arm(b, a))
            return true;
    return false;
}

bool is_within(const Guard *inner, const Guard *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

void reopen_guards(Guard *a, Guard *b)
{
    for (Guard *guard = a; !is_within(b, guard); guard = guard->outer)
        guard->is_evaluated = false;
    for (Guard *guard = b; !is_within(a, guard); guard = guard->outer)
        guard->is_evaluated = false;
}

bool are_parted(Flow *flow, Guard *a, Guard *b, int width, int *in_a, int *in_b)
{
    if (++flow->comparisons > MOST_COMPARISONS || is_within(a, b) || is_within(b, a) ||
        are_exclusive(flow, a, b, width))
        return false;

    Threads of_a = threads_passing(flow, a), of_b = threads_passing(flow, b);
    bool is_opposed = are_opposed(flow, a, b, width);

    for (int first = 0; first < thread_count(flow); first += width) {
        int wave = first / WAVE_THREADS;
        uint64_t run = UINT64_MAX >> (WAVE_THREADS - width) << first % WAVE_THREADS;
        uint64_t only_a = run & of_a.waves[wave] & (is_opposed ? run : ~of_b.waves[wave]);
        uint64_t only_b = run & of_b.waves[wave] & (is_opposed ? run : ~of_a.waves[wave]);

        if (only_a && only_b && __builtin_popcountll(only_a | only_b) > 1) {
            *in_a = wave * WAVE_THREADS + __builtin_ctzll(only_a);
            *in_b = wave * WAVE_THREADS + WAVE_THREADS - 1 - __builtin_clzll(only_b);
            return true;
        }
    }
    return false;
}
