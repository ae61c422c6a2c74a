/* Traces pointers and references back to the memory that they name. */
#include "rules/flow/events.h"

enum { LONGEST_TRACE = 48 };

static Expression add_index(Flow *flow, Place *place, Expression whole, const char *sign)
{
    place->index = combine_values(flow, str(sign), place->index,
                                  value_of(flow, part(whole, whole.node->right)));
    return part(whole, whole.node->left);
}

/* The shared state of a pipeline of several threads; NULL for any other variable. */
static const Node *pipeline_state(const Variable *variable)
{
    const Node *made = variable && !variable->parameter ? only_value(variable) : NULL;

    if (!made || made->kind != NODE_CALL || !str_is(callee_name(made), "make_pipeline"))
        return NULL;
    return argument_of(made, 1);
}

/* A view such as atomic_ref stands for what it is made from. */
static Expression trace_variable(Flow *flow, Place *place, Expression name, bool is_indirect)
{
    const Variable *variable = name.node->variable;
    bool is_alias = variable && !variable->is_memory && !variable->is_array &&
                    (is_indirect || variable->is_reference || variable->is_pointer ||
                     str_contains(variable->type, "atomic_ref"));
    Expression bound = {0};

    if (pipeline_state(variable))
        bound = (Expression){pipeline_state(variable), frame_holding(name.frame, variable)};
    else if (is_alias && variable->parameter)
        bound = argument_for(name.frame, variable);
    else if (is_alias)
        bound = (Expression){only_value(variable), frame_holding(name.frame, variable)};
    if (bound.node)
        return bound;
    place->name = place->name.length ? place->name : name.node->text;
    place->variable = variable;
    place->is_own = variable && !variable->is_memory && !is_alias;
    place->is_shared =
        variable ? variable->is_shared : is_shared_outside_functions(flow->unit, name.node->text);
    return (Expression){0};
}

static Expression trace_call(Flow *flow, Expression call)
{
    Expression result = resolve(flow, call);

    return result.node != call.node ? result : part(call, call.node->right);
}

Place place_of(Flow *flow, Expression at)
{
    Place place = {.name = str(""), .index = exactly(0)};
    bool is_indirect = false;

    for (int step = 0; at.node && step < LONGEST_TRACE; step++) {
        const Node *node = at.node;

        is_indirect |= node->kind == NODE_INDEX || is_operation(node, NODE_UNARY, "*");
        is_indirect &= !is_operation(node, NODE_UNARY, "&");
        if (node->kind == NODE_MEMBER && !place.name.length)
            place.name = node->text;
        if (node->kind == NODE_NAME)
            at = trace_variable(flow, &place, at, is_indirect);
        else if (node->kind == NODE_INDEX || is_operation(node, NODE_BINARY, "+"))
            at = add_index(flow, &place, at, "+");
        else if (is_operation(node, NODE_BINARY, "-"))
            at = add_index(flow, &place, at, "-");
        else if (node->kind == NODE_CALL)
            at = trace_call(flow, at);
        else
            at.node = node->left;
    }
    return place;
}

Place place_of_call(Flow *flow, Expression call)
{
    const Node *callee = call.node->left;

    return place_of(flow,
                    part(call, callee->kind == NODE_MEMBER ? callee->left : call.node->right));
}

/* Within a method, a member is a bare name that no variable has. */
bool may_be_same_place(Place a, Place b)
{
    return a.name.length && str_equal(a.name, b.name) && !a.is_own && !b.is_own &&
           (a.variable == b.variable || !a.variable || !b.variable);
}
