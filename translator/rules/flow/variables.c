#include "rules/flow/variables.h"

#include "rules/flow/writes.h"

static bool find_agreement(void *context, const Node *node)
{
    int *grain = context;
    Role role = node->kind == NODE_CALL ? role_of_function(callee_name(node)) : ROLE_NONE;

    if (role == ROLE_BARRIER)
        *grain = MOST_THREADS;
    else if ((role == ROLE_SHUFFLE || role == ROLE_VOTE) && *grain < WARP_THREADS)
        *grain = WARP_THREADS;
    return true;
}

int grain_of_agreement(const Function *helper)
{
    int grain = 1;

    visit_tree(helper->body, find_agreement, &grain);
    return grain;
}

/* ---- What helpers and members' assignments give ---- */

static Value value_written(Flow *flow, const Write *write)
{
    Frame *frame = write->at.frame;
    int agreed = frame->caller ? grain_of_agreement(frame->function) : 1;

    return agreed > 1 ? unknown_value(agreed)
                      : value_of(flow, part(write->at, write->at.node->right));
}

/* Gives how many writes there are. One alone, which every thread makes, gives its very value. */
static int evaluate_writes(Flow *flow, Frame *frame, Place place, Value *value)
{
    const Writes *writes = writes_of_root(flow, frame);
    int count = 0, grain = MOST_THREADS;
    bool is_sure = !writes->is_partial;

    vec_each (write, &writes->all) {
        if (!may_write_to(write, place))
            continue;
        count++;
        if (write->is_being_evaluated)
            continue;
        write->is_being_evaluated = true;
        *value = value_written(flow, write);
        write->is_being_evaluated = false;
        grain = lesser(grain, grain_of(flow, *value));
        is_sure &= !write->is_conditional && str_is(write->at.node->text, "=");
    }
    if (count > 1 || !is_sure)
        *value = unknown_value(grain);
    return count;
}

/* Whether it gets nothing as a whole but the arguments of a constructor that all threads share. */
static bool starts_alike(Flow *flow, Frame *frame, const Variable *object)
{
    for (const Assignment *each = object->assignments; each; each = each->earlier)
        if (each->value && !each->is_update &&
            grain_of(flow, value_of(flow, (Expression){each->value, frame})) < MOST_THREADS)
            return false;
    return true;
}

bool evaluate_own_member(Flow *flow, Expression member, Value *value)
{
    const Node *object = member.node->left;
    const Variable *variable = object->kind == NODE_NAME ? object->variable : NULL;
    Place place = variable ? place_of(flow, member) : (Place){0};

    *value = unknown_value(MOST_THREADS);
    return place.is_own && place.variable && !place.variable->parameter &&
           !place.variable->is_array && evaluate_writes(flow, member.frame, place, value) &&
           (place.variable != variable ||
            starts_alike(flow, frame_holding(member.frame, variable), variable));
}

/* ---- Variables ---- */

static int grain_of_conditions(Flow *flow, Frame *frame, const Condition *inner,
                               const Condition *outer)
{
    int grain = MOST_THREADS;

    for (; inner && inner != outer; inner = inner->outer)
        grain = lesser(grain, grain_of(flow, value_of(flow, (Expression){inner->test, frame})));
    return grain;
}

/* A variable that changes varies as much as all that it is given, and as the ifs that choose. */
static Value evaluate_changing(Flow *flow, Frame *frame, const Variable *variable)
{
    Expression argument = argument_for(frame, variable);
    int grain = argument.node ? grain_of(flow, value_of(flow, argument)) : MOST_THREADS;

    for (const Assignment *each = variable->assignments; each && grain > 1; each = each->earlier) {
        if (each->value)
            grain = lesser(grain, grain_of(flow, value_of(flow, (Expression){each->value, frame})));
        grain =
            lesser(grain, grain_of_conditions(flow, frame, each->conditions, variable->conditions));
    }
    return unknown_value(grain);
}

/* The last thing that a reduction does to its variable makes the threads agree. */
static int grain_after_reduction(Flow *flow, Frame *frame, const Variable *variable)
{
    const Assignment *last = variable->assignments;
    const Node *value = last && last->conditions == variable->conditions ? last->value : NULL;

    if (!value || value->kind != NODE_CALL)
        return 1;
    if (str_contains(callee_name(value), "shfl_xor"))
        return warp_threads(flow);
    return last->is_update ? 1 : grain_of(flow, value_of(flow, (Expression){value, frame}));
}

bool halves_or_doubles(const Variable *variable)
{
    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (each->is_scaling)
            return true;
    return false;
}

/* The stride of a reduction or a scan is 1 in some round. Any other counter has its first value. */
static Value sample_counter(Flow *flow, Frame *frame, const Variable *variable)
{
    const Assignment *first = variable->assignments;

    while (first->earlier)
        first = first->earlier;
    if (first->is_update || !first->value || !variable->assignments->is_update ||
        variable->parameter || variable->is_array)
        return unknown_value(1);

    Value value = value_of(flow, (Expression){first->value, frame});

    if (halves_or_doubles(variable) && grain_of(flow, value) == MOST_THREADS)
        return exactly(1);
    return flow->sampled_round > FIRST_ROUND && !variable->assignments->value &&
                   is_constant(value) && !value.constant
               ? exactly(1)
               : value;
}

/* Tokens do not show which arguments a helper may change, but it must set one without a value. */
static bool may_be_set_by_helper(const Variable *variable)
{
    const Assignment *last = variable->assignments;

    if (variable->is_array || variable->is_pointer || variable->is_reference)
        return false;
    return last ? !last->value && !last->is_update : !variable->parameter;
}

static bool has_own_value(const Variable *variable)
{
    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (each->value || each->is_update)
            return true;
    return variable->parameter;
}

static bool evaluate_lent(Flow *flow, Frame *frame, const Variable *variable, Value *value)
{
    Place place = {.name = variable->name, .variable = variable, .is_own = true};

    *value = unknown_value(MOST_THREADS);
    if (!may_be_set_by_helper(variable) || !evaluate_writes(flow, frame, place, value))
        return false;
    if (has_own_value(variable))
        *value = unknown_value(grain_of(flow, *value));
    return true;
}

static Value evaluate_definition(Flow *flow, Frame *frame, const Variable *variable)
{
    Expression argument = argument_for(frame, variable);
    Value lent;

    if (variable->is_memory)
        return unknown_value(MOST_THREADS);
    if (evaluate_lent(flow, frame, variable, &lent))
        return lent;
    if (only_value(variable))
        return value_of(flow, (Expression){only_value(variable), frame});
    if (argument.node && !variable->assignments)
        return value_of(flow, argument);
    if (flow->sampled_round && variable->assignments)
        return sample_counter(flow, frame, variable);

    int reduced = grain_after_reduction(flow, frame, variable);

    return reduced > 1 ? unknown_value(reduced) : evaluate_changing(flow, frame, variable);
}

static bool is_lent(const Variable *variable)
{
    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (!each->value && !each->is_update)
            return true;
    return false;
}

static bool lies_in(const Region *inner, const Region *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

/* Whether a loop can lead from the later assignment to the use without passing the earlier. */
static bool comes_round(const Assignment *earlier, const Node *use, const Assignment *later)
{
    for (const Region *around = use->region; around != earlier->region; around = around->outer)
        if (around->is_loop && lies_in(later->region, around))
            return true;
    return false;
}

/* The plain assignment that every thread has made last when it gets to a use, or NULL. */
static const Assignment *reaching_assignment(const Node *use)
{
    enum { MOST_LATER = 16 };
    const Variable *variable = use->variable;
    const Assignment *last = variable->assignments;

    if (!last || !last->earlier || variable->is_memory || variable->is_array ||
        variable->is_reference)
        return NULL;
    for (int later = 0; last && last->position >= use->position; last = last->earlier)
        if (++later > MOST_LATER)
            return NULL;
    if (!last || !last->value || last->is_update || !lies_in(use->region, last->region) ||
        is_lent(variable))
        return NULL;
    for (const Assignment *later = variable->assignments; later != last; later = later->earlier)
        if (comes_round(last, use, later))
            return NULL;
    return last;
}

/* While a variable is being worked out, its own uses add nothing to it. */
Value evaluate_variable(Flow *flow, Expression name)
{
    const Variable *variable = name.node->variable;
    Frame *frame = frame_holding(name.frame, variable);
    const Assignment *reaching = frame == name.frame ? reaching_assignment(name.node) : NULL;
    size_t index = frame->known.count;

    vec_each (known, &frame->known)
        if (known->variable == variable && known->reaching == reaching &&
            known->asking == flow->asking && known->sampled_round == flow->sampled_round)
            return known->value;
    vec_push(flow->arena, &frame->known,
             (KnownVariable){variable, reaching, flow->asking, flow->sampled_round,
                             unknown_value(MOST_THREADS)});

    Value value = reaching ? value_of(flow, (Expression){reaching->value, frame})
                           : evaluate_definition(flow, frame, variable);

    frame->known.items[index].value = value;
    return value;
}
