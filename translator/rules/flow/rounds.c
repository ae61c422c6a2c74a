/* Tells which threads go round a loop equally often. */
#include "rules/flow/events.h"

/* A bound on an index is taken to be round, unless the numbers show that it is not. */
static bool checks_bounds(Flow *flow, Expression test)
{
    if (test.node->kind != NODE_BINARY || !str_is_one_of(test.node->text, "< <= > >="))
        return false;

    Value index = value_of(flow, part(test, test.node->left));
    Value bound = value_of(flow, part(test, test.node->right));

    return index.certainty && !bound.certainty && bound.hidden_grain == MOST_THREADS;
}

static int grain_of_test(Flow *flow, Expression test)
{
    if (checks_bounds(flow, test))
        return MOST_THREADS;

    Guard *guard = add_guard(flow, NULL, test, true);

    threads_passing(flow, guard);
    return guard->grain;
}

/* Of the tests on the way to a `break`; 0 if the statement has none. */
static int grain_of_breaks(Flow *flow, Expression statement)
{
    const Node *node = statement.node;
    int grain = 0;

    if (!node || (node->kind != NODE_LIST && node->kind != NODE_IF))
        return node && node->kind == NODE_BREAK ? MOST_THREADS : 0;

    const Node *lists[] = {node->left, node->right};

    for (size_t side = 0; side < COUNT_OF(lists); side++) {
        each_in_list (inner, lists[side]) {
            int found = grain_of_breaks(flow, part(statement, inner));

            grain = found && (!grain || found < grain) ? found : grain;
        }
    }
    if (grain && node->kind == NODE_IF)
        grain = lesser(grain, grain_of_test(flow, part(statement, node->condition)));
    return grain;
}

/* A counter has a first value and one update. */
static const Assignment *step_of_counter(const Node *name)
{
    const Assignment *step =
        name->kind == NODE_NAME && name->variable ? name->variable->assignments : NULL;

    return step && step->is_update && step->earlier && !step->earlier->earlier &&
                   step->earlier->value
               ? step
               : NULL;
}

/* Threads that stride through an array differ in the last round at most, and only if its length is
 * odd. Unless the numbers show that, it is taken not to be. */
static int grain_of_counting(Flow *flow, Expression test, const Assignment *step)
{
    Node span = {.kind = NODE_BINARY,
                 .text = str("-"),
                 .left = test.node->right,
                 .right = step->earlier->value};
    Value length = value_of(flow, part(test, &span));
    Value stride = step->value ? value_of(flow, part(test, step->value)) : exactly(1);

    if ((is_constant(stride) && stride.constant == 1 && !step->is_scaling) ||
        (!is_constant(stride) && resolve(flow, part(test, span.right)).node->kind == NODE_INDEX))
        return grain_of(flow, length);
    if (length.certainty != VALUE_EXACT || !is_constant(stride) || step->is_scaling ||
        !str_is(test.node->text, "<"))
        return grain_of(flow, value_of(flow, part(test, test.node->right)));

    Value rounded_up = combine_values(flow, str("+"), length, exactly(stride.constant - 1));

    return grain_of(flow, combine_values(flow, str("/"), rounded_up, stride));
}

static int grain_of_condition(Flow *flow, Expression test)
{
    const Node *node = test.node;

    if (is_operation(node, NODE_BINARY, "&&"))
        return lesser(grain_of_condition(flow, part(test, node->left)),
                      grain_of_condition(flow, part(test, node->right)));
    if (node->kind == NODE_BINARY && str_is_one_of(node->text, "< <= > >= !=") &&
        step_of_counter(node->left))
        return grain_of_counting(flow, test, step_of_counter(node->left));
    return grain_of_test(flow, test);
}

int grain_of_rounds(Flow *flow, Expression loop)
{
    const Node *node = loop.node;
    int of_breaks = grain_of_breaks(flow, part(loop, node->left));

    return lesser(of_breaks ? of_breaks : MOST_THREADS,
                  node->condition ? grain_of_condition(flow, part(loop, node->condition))
                                  : MOST_THREADS);
}
