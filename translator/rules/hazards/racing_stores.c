/* After a reduction by __shfl_down, only the first lane has the total. A program that lets every
 * lane store to one place gets by on NVIDIA GPUs, where the first lane's 32-bit store is the one
 * that stays. AMD's do not keep to that. */
#include "rules/hazards/lockstep.h"

static bool is_argument_of_kernel(const Node *node)
{
    return node->kind == NODE_NAME && node->variable && node->variable->parameter &&
           node->variable->owner->is_kernel;
}

/* Any other test may be one that picks a lane, by a way that the trees do not show. */
static bool hides_nothing(Flow *flow, Expression test)
{
    const Node *node = test.node;

    if (is_argument_of_kernel(node) || value_of(flow, test).certainty == VALUE_EXACT)
        return true;
    return node->kind == NODE_BINARY && (str_is_one_of(node->text, "< <= > >=") ||
                                         (hides_nothing(flow, part(test, node->left)) &&
                                          hides_nothing(flow, part(test, node->right))));
}

static bool is_same_for_neighbours(Flow *flow, Expression expression)
{
    return grain_of(flow, value_of(flow, expression)) > 1;
}

static bool is_racing(Flow *flow, const Event *store)
{
    const Node *target = store->at.node->left;

    if (target->kind != NODE_INDEX && !is_operation(target, NODE_UNARY, "*"))
        return false;
    if (place_of(flow, part(store->at, target)).is_own)
        return false;
    for (const Guard *guard = store->guard; guard; guard = guard->outer)
        if (!hides_nothing(flow, guard->test) || !is_same_for_neighbours(flow, guard->test))
            return false;
    return is_same_for_neighbours(flow, part(store->at, target));
}

void find_racing_stores(Look *look)
{
    vec_each (store, &look->events)
        if (store->kind == EVENT_PARTIAL_STORE && is_racing(look->flow, store))
            add_hazard(look, DIAG_RACING_STORE, store, false,
                       "every lane stores its own part of a reduction to one place%s; on AMD the "
                       "first lane's total need not be what stays",
                       within_helper(look->flow, store));
}
