#include "rules/flow/attempts.h"

#include "rules/flow/writes.h"

enum { DEEPEST_DEFINITION = 4 };

typedef struct {
    Flow *flow;
    Expression loop, call;
    Place place;
} Trial;

const Node *operand_of_atomic(const Node *call, int index)
{
    return argument_of(call, index + (call->left->kind != NODE_MEMBER));
}

static bool name_holds(const Node *call, const char *word)
{
    return strcasestr(callee_name(call).data, word) != NULL;
}

/* ---- Operands that are the same in each round ---- */

typedef struct {
    const Trial *trial;
    Frame *frame;
    int depth;
    bool is_steady;
} Steadiness;

static bool is_steady(const Trial *trial, Expression operand, int depth);

static bool is_steady_variable(const Trial *trial, Expression name, int depth)
{
    const Variable *variable = name.node->variable;
    Frame *frame = frame_holding(name.frame, variable);
    Expression argument = argument_for(frame, variable);

    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (is_made_in_loop(trial->loop, frame, each) &&
            (each->is_update || !is_steady(trial, (Expression){each->value, frame}, depth + 1)))
            return false;
    return frame->depth <= trial->loop.frame->depth || variable->parameter == THIS_OBJECT ||
           is_steady(trial, argument, depth);
}

static bool is_steady_call(const Trial *trial, Expression call, int depth)
{
    Expression result = resolve(trial->flow, call);
    Role role = role_of_call(trial->flow, call);

    if (result.node != call.node)
        return is_steady(trial, result, depth + 1);
    return role ? role == ROLE_PURE : !call.node->right && !enter_call(trial->flow, call);
}

static bool check_steadiness(void *context, const Node *node)
{
    Steadiness *check = context;
    const Trial *trial = check->trial;
    Expression at = {node, check->frame};

    if (node->kind == NODE_NAME && node->variable && !node->variable->is_memory)
        check->is_steady &= is_steady_variable(trial, at, check->depth);
    else if (node->kind == NODE_CALL)
        check->is_steady &= is_steady_call(trial, at, check->depth);
    else if (node->kind == NODE_INDEX || is_operation(node, NODE_UNARY, "*"))
        check->is_steady &= str_is(node->left->text, "this");
    if (node->kind == NODE_NAME || node->kind == NODE_MEMBER)
        check->is_steady &= !may_be_same_place(place_of(trial->flow, at), trial->place);
    return check->is_steady;
}

static bool is_steady(const Trial *trial, Expression operand, int depth)
{
    Steadiness check = {trial, operand.frame, depth, depth <= DEEPEST_DEFINITION};

    visit_tree(operand.node, check_steadiness, &check);
    return check.is_steady;
}

/* ---- A retry that also waits ----
 * A semaphore reads its count and swaps it, as a retry does. But it goes round again for some
 * counts even where the swap would succeed. */

typedef enum { GOES_ON = 1, SKIPS_REST = 2 } Ways;

static bool is_the_swap(const Trial *trial, Expression expression)
{
    return resolve(trial->flow, expression).node == trial->call.node;
}

static const Variable *expected_variable(const Trial *trial)
{
    const Node *expected = operand_of_atomic(trial->call.node, 0);

    return expected && expected->kind == NODE_NAME ? expected->variable : NULL;
}

static bool tests_expected_value(const Trial *trial, const Node *test)
{
    if (test->kind == NODE_BINARY)
        return (test->right->kind == NODE_NUMBER || test->right->kind == NODE_NAME) &&
               tests_expected_value(trial, test->left);
    return test->kind == NODE_NAME && test->variable && test->variable == expected_variable(trial);
}

/* `old = *word & ~LOCKED` expects what the word does not hold while it is locked. */
static bool expects_masked_value(const Trial *trial)
{
    const Variable *expected = expected_variable(trial);
    const Node *value = expected && expected->assignments ? expected->assignments->value : NULL;

    return value && is_operation(value, NODE_BINARY, "&");
}

/* Whether a test can come out so when no other thread gets in between the read and the swap. */
static bool can_be(const Trial *trial, Expression test, bool wanted)
{
    const Node *node = test.node;
    Expression left = part(test, node->left), right = part(test, node->right);
    bool is_and = is_operation(node, NODE_BINARY, "&&");

    if (is_operation(node, NODE_UNARY, "!"))
        return can_be(trial, left, !wanted);
    if (is_and || is_operation(node, NODE_BINARY, "||"))
        return is_and == wanted ? can_be(trial, left, wanted) && can_be(trial, right, wanted)
                                : can_be(trial, left, wanted) || can_be(trial, right, wanted);
    if (node->kind == NODE_NUMBER)
        return (node->number != 0) == wanted;
    if (is_the_swap(trial, test))
        return wanted || expects_masked_value(trial);
    if (node->kind == NODE_BINARY && (is_the_swap(trial, left) || is_the_swap(trial, right)))
        return str_is(node->text, "==") == wanted || expects_masked_value(trial);
    return tests_expected_value(trial, node);
}

/* How a statement can end without leaving the loop. */
static unsigned ways_through(const Trial *trial, const Node *statement)
{
    Expression test = part(trial->loop, statement ? statement->condition : NULL);
    unsigned ways = GOES_ON;

    switch (statement ? statement->kind : NODE_OTHER) {
    case NODE_LIST:
        each_in_list (inner, statement->left)
            ways = ways & GOES_ON ? (ways & SKIPS_REST) | ways_through(trial, inner) : ways;
        return ways;
    case NODE_IF:
        return (can_be(trial, test, true) ? ways_through(trial, statement->left) : 0) |
               (can_be(trial, test, false) ? ways_through(trial, statement->right) : 0);
    case NODE_CONTINUE:
        return SKIPS_REST;
    case NODE_BREAK:
    case NODE_RETURN:
        return 0;
    default:
        return GOES_ON;
    }
}

static bool waits_for_other_value(const Trial *trial)
{
    const Node *loop = trial->loop.node;

    return trial->call.frame == trial->loop.frame && ways_through(trial, loop->left) &&
           (!loop->condition || can_be(trial, part(trial->loop, loop->condition), true));
}

/* ---- Swaps ---- */

/* A failed compare_exchange writes what it saw into its argument, so a lock has to set that back.
 */
static bool is_set_back(const Trial *trial, Expression expected)
{
    while (expected.node->kind == NODE_UNARY)
        expected.node = expected.node->left;
    while (expected.node->kind == NODE_NAME && expected.node->variable &&
           expected.frame != trial->loop.frame &&
           argument_for(expected.frame, expected.node->variable).node)
        expected = argument_for(expected.frame, expected.node->variable);

    const Variable *variable = expected.node->kind == NODE_NAME ? expected.node->variable : NULL;

    for (const Assignment *each = variable ? variable->assignments : NULL; each;
         each = each->earlier)
        if (each->value &&
            is_made_in_loop(trial->loop, frame_holding(expected.frame, variable), each))
            return true;
    return false;
}

/* A lock expects the same value in every round; a retry expects the last that it saw.
 * atomicCAS(p, v, v) changes nothing. */
static Attempt kind_of_swap(const Trial *trial)
{
    const Node *call = trial->call.node, *desired = operand_of_atomic(call, 1);
    Expression expected = part(trial->call, operand_of_atomic(call, 0));

    if (!desired || (name_holds(call, "compare_exchange") && !is_set_back(trial, expected)))
        return ATTEMPT_GETS_ON;
    if (!is_steady(trial, expected, 0))
        return waits_for_other_value(trial) ? ATTEMPT_MAY_LOCK : ATTEMPT_GETS_ON;
    return are_alike(expected.node, desired) ? ATTEMPT_WAITS : ATTEMPT_LOCKS;
}

/* ---- Updates ---- */

typedef struct {
    const Trial *trial;
    bool undoes_update, does_work;
} Rest;

static bool look_at_rest(void *context, const Node *node)
{
    Rest *rest = context;
    const Trial *trial = rest->trial;
    Expression call = part(trial->loop, node);
    bool is_other_call = node->kind == NODE_CALL && node != trial->call.node;
    Role role = is_other_call ? role_of_call(trial->flow, call) : ROLE_NONE;

    rest->undoes_update |=
        role == ROLE_UPDATE && may_be_same_place(trial->place, place_of_call(trial->flow, call));
    rest->does_work |= node->kind == NODE_ASSIGN || (is_other_call && role != ROLE_PAUSE);
    return true;
}

/* Adding 0 only reads. Setting or clearing a bit takes a lock, and so does a count that the loop
 * gives back. A loop that counts and does nothing else draws no work from a queue. */
static Attempt kind_of_update(const Trial *trial)
{
    const Node *call = trial->call.node;
    Expression operand = part(trial->call, operand_of_atomic(call, 0));
    bool clears = name_holds(call, "and");
    int64_t amount;
    bool is_fixed = evaluate_constant(trial->flow, operand, &amount);
    Rest rest = {trial, .does_work = !is_fixed || trial->call.frame != trial->loop.frame};

    if (is_fixed && (int32_t)amount == (clears ? -1 : 0) &&
        !str_is_one_of(callee_name(call), "atomicMin atomicInc atomicDec"))
        return ATTEMPT_WAITS;
    if (!rest.does_work)
        visit_tree(trial->loop.node, look_at_rest, &rest);
    if (clears || name_holds(call, "cOr") || name_holds(call, "_or"))
        return is_steady(trial, operand, 0) ? ATTEMPT_LOCKS : ATTEMPT_GETS_ON;
    if (rest.undoes_update || (is_fixed && name_holds(call, "max")))
        return ATTEMPT_LOCKS;
    return rest.does_work ? ATTEMPT_GETS_ON : ATTEMPT_MAY_LOCK;
}

Attempt kind_of_attempt(Flow *flow, Expression loop, Expression call, Place place)
{
    Trial trial = {flow, loop, call, place};

    switch (role_of_call(flow, call)) {
    case ROLE_READ:
        return ATTEMPT_WAITS;
    case ROLE_UPDATE:
        return kind_of_update(&trial);
    case ROLE_COMPARE_AND_SWAP:
        return kind_of_swap(&trial);
    case ROLE_EXCHANGE:
        return ATTEMPT_LOCKS;
    default:
        return ATTEMPT_GETS_ON;
    }
}
