/* Tells the values that a reduction by __shfl_down has left whole in its first lane only. */
#include "rules/flow/events.h"
#include "rules/flow/traits.h"

enum { DEEPEST_HELPER = 3 };

typedef struct {
    Unit *unit;
    int depth;
    bool is_partial;
} Search;

bool shifts_down(Str function)
{
    return str_contains(function, "shfl_down");
}

static bool search_value(Unit *unit, const Node *value, int depth);

static bool find_shift(void *context, const Node *node)
{
    Search *search = context;

    search->is_partial |= node->kind == NODE_CALL && shifts_down(callee_name(node));
    return true;
}

/* Only the last assignment counts, since a broadcast may follow the reduction. */
static bool is_partial_variable(Search *search, const Node *name)
{
    const Assignment *last = name->variable ? name->variable->assignments : NULL;

    if (!last || !last->value || last->position >= name->position || name->variable->is_array)
        return false;
    if (last->value->kind == NODE_CALL && str_contains(callee_name(last->value), "shfl") &&
        !shifts_down(callee_name(last->value)))
        return false;
    visit_tree(last->value, find_shift, search);
    return search->is_partial || (last->value->kind == NODE_CALL &&
                                  search_value(search->unit, last->value, search->depth + 1));
}

static bool search_value(Unit *unit, const Node *value, int depth)
{
    if (!value || depth > DEEPEST_HELPER)
        return false;
    if (value->kind == NODE_NAME)
        return is_partial_variable(&(Search){unit, depth, false}, value);
    if (value->kind == NODE_BINARY)
        return search_value(unit, value->left, depth + 1) ||
               search_value(unit, value->right, depth + 1);

    if (value->kind != NODE_CALL)
        return false;

    const Function *helper =
        value->is_resolved ? value->function : find_function(unit, callee_name(value));

    return helper && !helper->same_name && search_value(unit, last_result(helper), depth + 1);
}

bool is_partial_sum(Unit *unit, const Node *value)
{
    return search_value(unit, value, 0);
}
