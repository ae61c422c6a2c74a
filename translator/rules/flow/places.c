/* Traces pointers and references back to the memory that they name. */
#include "rules/flow/places.h"

/* The index of a row counts as that many elements, since its real length does not matter. */
enum { LONGEST_TRACE = 48, ROW_LENGTH = 1 << 14 };

typedef struct {
    Flow *flow;
    Place place;
    bool is_indirect; /* The place is what the expression at hand points to. */
    bool wants_index, goes_to_host;
    Value index;
    int64_t unit;
    bool has_index; /* In that unit. */
} Trace;

static Expression add_index(Trace *trace, Expression whole, const char *sign)
{
    Flow *flow = trace->flow;
    const Node *node = whole.node;

    if (trace->wants_index) {
        Value term = value_of(flow, part(whole, node->right));

        if (trace->unit > 1)
            term = combine_values(flow, str("*"), term, exactly(trace->unit));
        trace->index = combine_values(flow, str(sign), trace->index, term);
    }
    trace->has_index = true;
    return part(whole, node->left);
}

/* What has been indexed so far is a row, or an array among members, of something larger. */
static void leave_row(Trace *trace)
{
    if (trace->has_index && trace->unit < INT32_MAX)
        trace->unit *= ROW_LENGTH;
    trace->has_index = false;
}

static bool is_in_reach(const Trace *trace, Expression next)
{
    return next.node && next.node->kind != NODE_OTHER &&
           (!next.frame->is_on_host || trace->goes_to_host);
}

/* The shared state of a pipeline of several threads; NULL for any other variable. */
static const Node *pipeline_state(const Variable *variable)
{
    const Node *made = variable && !variable->parameter ? only_value(variable) : NULL;

    if (!made || made->kind != NODE_CALL || !str_is(callee_name(made), "make_pipeline"))
        return NULL;
    return argument_of(made, 1);
}

/* To tokens, a member is a bare name within its methods. */
static bool may_be_reference_member(const Flow *flow, Expression name)
{
    return flow->is_wary && !name.node->variable && name.frame->function->owner.length;
}

static bool is_method_of_shared(Flow *flow, const Frame *frame)
{
    const Node *callee = frame->call ? frame->call->left : NULL;

    return callee && callee->kind == NODE_MEMBER &&
           place_of(flow, (Expression){callee->left, frame->caller}).is_shared;
}

/* After `int *own = all; own += lane;`, the pointer stands for the sum. */
static const Node *value_of_pointer(Flow *flow, const Node *use)
{
    const Assignment *step = use->variable->assignments, *first = step ? step->earlier : NULL;

    if (!first || first->earlier || !first->value || first->is_update || !step->is_addition ||
        step->region != first->region || !use->variable->is_pointer)
        return only_value(use->variable);
    if (use->position < step->position)
        return first->value;

    Node *sum = arena_new(flow->arena, Node, 1);

    *sum =
        (Node){.kind = NODE_BINARY, .text = str("+"), .left = first->value, .right = step->value};
    return sum;
}

/* A view such as atomic_ref stands for what it is made from. */
static Expression trace_variable(Trace *trace, Expression name)
{
    Place *place = &trace->place;
    const Variable *variable = name.node->variable;
    bool is_alias = variable && !variable->is_memory && !variable->is_array &&
                    (trace->is_indirect || variable->is_reference || variable->is_pointer ||
                     str_contains(variable->type, "atomic_ref"));
    bool is_pointer =
        variable ? variable->is_pointer
                 : name.node->is_pointer ||
                       (trace->flow->is_wary && !names_shared_memory(trace->flow, name.node));
    Expression bound = {0};

    place->is_volatile |= variable && str_contains(variable->type, "volatile");
    if (pipeline_state(variable))
        bound = (Expression){pipeline_state(variable), frame_holding(name.frame, variable)};
    else if (is_alias && variable->parameter)
        bound = argument_for(name.frame, variable);
    else if (is_alias)
        bound = (Expression){value_of_pointer(trace->flow, name.node),
                             frame_holding(name.frame, variable)};
    if (is_in_reach(trace, bound))
        return bound;
    place->name = place->name.length ? place->name : name.node->text;
    place->variable = variable && variable->parameter != THIS_OBJECT ? variable : NULL;
    place->is_own = variable && !variable->is_memory && !is_alias;
    place->is_shared = names_shared_memory(trace->flow, name.node) && !is_pointer;
    place->whole = name.node->text;
    place->is_dynamic =
        place->is_shared &&
        (name.node->is_unbounded ||
         (variable ? str_contains(variable->type, "extern") : trace->flow->is_wary));
    place->is_shared |=
        trace->flow->is_wary && !variable && is_method_of_shared(trace->flow, name.frame);
    place->is_pointee = is_alias || (trace->is_indirect && is_pointer) ||
                        may_be_reference_member(trace->flow, name);
    return (Expression){0};
}

/* What a pointer among the members points to is no part of the object. */
static Expression trace_member(Trace *trace, Expression member)
{
    Place *place = &trace->place;
    bool is_pointer = trace->is_indirect && member.node->is_pointer;
    Expression given = is_pointer ? definition_of_member(trace->flow, member) : (Expression){0};

    if (is_in_reach(trace, given))
        return given;
    place->name = place->name.length ? place->name : member.node->text;
    place->is_pointee = is_pointer;
    place->is_in_union |= member.node->is_in_union || trace->flow->is_wary;
    return part(member, is_pointer ? NULL : member.node->left);
}

/* `SharedMemory<T>()` converts itself to a pointer to dynamic shared memory. */
static Expression shared_array_behind(Flow *flow, Expression call)
{
    Functions operators = find_functions(flow, str("operator"));

    vec_each (function, &operators) {
        const Variable *array = (*function)->variables;

        if (str_equal((*function)->owner, callee_name(call.node)) && array && array->is_shared)
            return (Expression){last_result(*function), root_frame(flow, *function)};
    }
    return (Expression){0};
}

static Expression trace_call(Trace *trace, Expression call)
{
    Frame *helper = enter_call(trace->flow, call);

    if (helper && last_result(helper->function))
        return (Expression){last_result(helper->function), helper};
    return call.node->right ? part(call, call.node->right) : shared_array_behind(trace->flow, call);
}

static void follow(Trace *trace)
{
    Place *place = &trace->place;
    Expression at = place->at;

    trace->index = exactly(0);
    trace->unit = 1;
    trace->is_indirect = place->is_pointer;
    place->name = str("");
    for (int step = 0; at.node && step < LONGEST_TRACE; step++) {
        const Node *node = at.node;

        if (trace->is_indirect && (node->kind == NODE_INDEX || node->kind == NODE_MEMBER))
            leave_row(trace);
        trace->is_indirect |= node->kind == NODE_INDEX || is_operation(node, NODE_UNARY, "*");
        trace->is_indirect &= !is_operation(node, NODE_UNARY, "&");
        place->is_volatile |= node->is_volatile;
        place->cast = !place->cast && node->cast ? node : place->cast;
        if (node->kind == NODE_NAME)
            at = trace_variable(trace, at);
        else if (node->kind == NODE_MEMBER)
            at = trace_member(trace, at);
        else if (node->kind == NODE_INDEX || is_operation(node, NODE_BINARY, "+"))
            at = add_index(trace, at, "+");
        else if (is_operation(node, NODE_BINARY, "-"))
            at = add_index(trace, at, "-");
        else if (node->kind == NODE_CALL)
            at = trace_call(trace, at);
        else
            at.node = node->left;
    }
}

static Place place_at(Flow *flow, Expression at, bool is_pointer)
{
    Trace trace = {.flow = flow, .place = {.at = at, .is_pointer = is_pointer}};

    follow(&trace);
    return trace.place;
}

Place place_of(Flow *flow, Expression lvalue)
{
    return place_at(flow, lvalue, false);
}

Place place_of_call(Flow *flow, Expression call)
{
    const Node *callee = call.node->left;
    bool is_method = callee->kind == NODE_MEMBER;
    Place place =
        place_at(flow, part(call, is_method ? callee->left : call.node->right), !is_method);

    place.is_volatile = true;
    return place;
}

static Trace trace_again(Flow *flow, const Place *place, bool goes_to_host)
{
    Trace trace = {.flow = flow,
                   .place = {.at = place->at, .is_pointer = place->is_pointer},
                   .wants_index = true,
                   .goes_to_host = goes_to_host};

    follow(&trace);
    return trace;
}

Value index_of(Flow *flow, const Place *place)
{
    return trace_again(flow, place, false).index;
}

/* Within a method that is read from tokens, a member is a bare name that no variable has. */
bool may_be_same_place(Place a, Place b)
{
    return a.name.length && str_equal(a.name, b.name) && !a.is_own && !b.is_own &&
           (a.variable == b.variable || !a.variable || !b.variable);
}

static bool is_from_launch(const Place *place)
{
    return place->variable && place->variable->owner->is_kernel && place->variable->parameter;
}

/* A pointer of the host's own, which is never set from another, is an allocation of its own. */
static bool is_allocation(const Place *origin)
{
    const Variable *variable = origin->variable;

    if (!variable || variable->owner->is_device || variable->owner->is_kernel ||
        variable->parameter || !str_equal(variable->name, origin->name))
        return false;
    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (each->value && each->value->kind != NODE_NUMBER)
            return false;
    return true;
}

bool may_be_aliases(Flow *flow, const Place *a, const Place *b)
{
    if ((a->is_dynamic && b->is_dynamic) || (a->is_in_union && b->is_in_union && !a->is_own &&
                                             a->whole.length && str_equal(a->whole, b->whole)))
        return true;
    if (a->is_own || b->is_own || (!a->is_pointee && !b->is_pointee) ||
        (a->is_shared && is_from_launch(b)) || (b->is_shared && is_from_launch(a)))
        return false;

    Place one = trace_again(flow, a, true).place, other = trace_again(flow, b, true).place;

    if (is_allocation(&one) && is_allocation(&other))
        return one.variable == other.variable;
    return !(is_allocation(&one) && !b->is_pointee) && !(is_allocation(&other) && !a->is_pointee);
}

/* Gives the lvalue where it can, and else leaves `*is_pointer` set. */
static Expression plainest_form(Flow *flow, const Place *place, bool *is_pointer)
{
    Expression at = resolve(flow, place->at);

    *is_pointer = place->is_pointer;
    if (is_operation(at.node, NODE_UNARY, *is_pointer ? "&" : "*")) {
        *is_pointer = !*is_pointer;
        at = resolve(flow, part(at, at.node->left));
    }
    if (!*is_pointer && is_operation(at.node, NODE_UNARY, "*")) {
        *is_pointer = true;
        at = part(at, at.node->left);
    }
    return at;
}

bool are_surely_same_place(Flow *flow, const Place *a, const Place *b)
{
    if (!a->at.node || !b->at.node)
        return false;

    bool one_is_pointer, other_is_pointer;
    Expression one = plainest_form(flow, a, &one_is_pointer);
    Expression other = plainest_form(flow, b, &other_is_pointer);

    return one_is_pointer == other_is_pointer && are_same(flow, one, other);
}
