/* Tells the loops that wait for another thread from those that get on by themselves.
 *
 * It traces what the loop's exits depend on. A loop spins if that is a read of memory, a "poll",
 * and nothing that the loop itself moves on, such as a counter or the expected value of a retry. */
#include "rules/flow/events.h"
#include "rules/flow/traits.h"

enum { DEEPEST_TRACE = 64, MOST_TRACED = 4000, MOST_POLLS = 8 };

typedef struct {
    Flow *flow;
    Expression loop;

    VEC(const Variable *) tracing; /* Meeting one of these again means that it feeds itself. */
    int depth, steps;
    int within_address; /* What is read to form an address is no poll of its own. */
    int within_meeting; /* A lane that tells the others what it has seen moves nothing on. */
    bool gets_on;
    Expression atomic; /* The last atomic call that has been met. */
    Expression exit;   /* The test that is being traced. */

    Events polls;
    bool has_atomic_poll; /* Plain reads alone may just be of the loop's own data. */
} Tracer;

static void trace(Tracer *tracer, Expression expression);

static bool is_counter(const Node *node)
{
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    return variable && variable->assignments && variable->assignments->is_update;
}

bool may_be_spin_loop(const Node *loop)
{
    const Node *test = loop->condition;

    if (!test)
        return true;
    if (test->kind == NODE_OTHER || is_counter(test))
        return false;
    return test->kind != NODE_BINARY || !loop->right ||
           (!is_counter(test->left) && !is_counter(test->right));
}

/* A helper that the loop calls runs anew in each round. */
static bool is_in_loop(const Tracer *tracer, const Frame *frame, const Assignment *assignment)
{
    const Node *loop = tracer->loop.node;

    if (frame != tracer->loop.frame)
        return frame->depth > tracer->loop.frame->depth;
    return assignment->position >= loop->position && assignment->position < loop->end;
}

static void note_poll(Tracer *tracer, EventKind kind, Place place, bool is_plain_read)
{
    Event poll = {.kind = kind,
                  .at = tracer->loop,
                  .place = place,
                  .awaited = tracer->exit,
                  .attempt = tracer->atomic};

    if (place.is_own || !place.name.length || tracer->polls.count == MOST_POLLS)
        return;
    tracer->has_atomic_poll |= !is_plain_read;
    vec_push(tracer->flow->arena, &tracer->polls, poll);
}

/* ---- What the exits depend on ---- */

static void trace_list(Tracer *tracer, Expression first)
{
    each_in_list (item, first.node)
        trace(tracer, part(first, item));
}

static bool is_being_traced(const Tracer *tracer, const Variable *variable)
{
    vec_each (traced, &tracer->tracing)
        if (*traced == variable)
            return true;
    return false;
}

/* Only the ifs within the loop choose anything anew. */
static void trace_conditions(Tracer *tracer, Frame *frame, const Variable *variable,
                             const Condition *condition)
{
    Expression exit = tracer->exit;

    for (; condition && condition != variable->conditions; condition = condition->outer) {
        const Node *test = condition->test;

        if (frame == tracer->loop.frame && test->position < tracer->loop.node->position)
            break;
        if (is_operation(test, NODE_UNARY, "!"))
            test = test->left;
        tracer->exit = (Expression){test, frame};
        if (test->kind != NODE_NAME || test->variable != variable)
            trace(tracer, tracer->exit);
    }
    tracer->exit = exit;
}

static void trace_variable(Tracer *tracer, Expression name)
{
    const Variable *variable = name.node->variable;
    Frame *frame = frame_holding(name.frame, variable);

    if (is_being_traced(tracer, variable)) {
        tracer->gets_on |= !tracer->within_meeting;
        return;
    }
    if (frame->depth > tracer->loop.frame->depth)
        trace(tracer, argument_for(frame, variable));
    vec_push(tracer->flow->arena, &tracer->tracing, variable);
    for (const Assignment *each = variable->assignments; each; each = each->earlier) {
        if (!is_in_loop(tracer, frame, each))
            continue;
        tracer->gets_on |= each->is_update;
        trace(tracer, (Expression){each->value, frame});
        trace_conditions(tracer, frame, variable, each->conditions);
    }
    tracer->tracing.count--;
}

static bool is_builtin_variable(Str name)
{
    return str_is_one_of(name, BUILT_IN_INDICES " warpSize nullptr NULL") ||
           str_starts_with(name, "memory_order");
}

static void note_read(Tracer *tracer, Expression read)
{
    const Node *root = read.node->kind == NODE_MEMBER ? read.node->left : read.node;
    int64_t constant;

    if (!is_builtin_variable(root->text) && !evaluate_constant(tracer->flow, read, &constant))
        note_poll(tracer, EVENT_WAIT, place_of(tracer->flow, read), true);
}

typedef struct {
    Tracer *tracer;
    Frame *frame;
    bool is_steady;
} Steadiness;

static bool check_steadiness(void *context, const Node *node)
{
    Steadiness *check = context;
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    check->is_steady &= node->kind != NODE_INDEX && !is_operation(node, NODE_UNARY, "*");
    if (!variable)
        return true;

    Frame *frame = frame_holding(check->frame, variable);

    for (const Assignment *each = variable->assignments; each; each = each->earlier)
        if (is_in_loop(check->tracer, frame, each))
            check->is_steady &= each->value && each->value->kind == NODE_NUMBER;
    return true;
}

static bool is_reset_in_loop(const Tracer *tracer, Expression name)
{
    const Variable *variable =
        name.node && name.node->kind == NODE_NAME ? name.node->variable : NULL;

    for (const Assignment *each = variable ? variable->assignments : NULL; each;
         each = each->earlier)
        if (is_in_loop(tracer, frame_holding(name.frame, variable), each))
            return true;
    return false;
}

/* A lock expects the same value in every round; a retry expects the last that it saw. A failed
 * compare_exchange writes that value into its argument, so a lock has to set it back. In PTX, a
 * constant is no operand. */
static bool expects_same_each_round(Tracer *tracer, Expression call)
{
    bool is_method = call.node->left->kind == NODE_MEMBER;
    Expression expected = part(call, argument_of(call.node, !is_method));

    while (expected.node && expected.node->kind == NODE_NAME && expected.node->variable &&
           expected.frame != tracer->loop.frame &&
           argument_for(expected.frame, expected.node->variable).node)
        expected = argument_for(expected.frame, expected.node->variable);

    Steadiness check = {tracer, expected.frame, true};

    visit_tree(expected.node, check_steadiness, &check);
    return check.is_steady && (!is_method || is_reset_in_loop(tracer, expected));
}

static bool name_holds(const Node *call, const char *word)
{
    return strcasestr(callee_name(call).data, word) != NULL;
}

typedef struct {
    Tracer *tracer;
    const Node *update;
    Place place;
    bool is_found;
} Undoing;

static bool find_undoing(void *context, const Node *node)
{
    Undoing *search = context;
    Flow *flow = search->tracer->flow;
    Expression call = part(search->tracer->loop, node);

    search->is_found |= node->kind == NODE_CALL && node != search->update &&
                        role_of_call(flow, call) == ROLE_UPDATE &&
                        may_be_same_place(search->place, place_of_call(flow, call));
    return true;
}

/* Adding 0 only reads. Setting or clearing a bit takes a lock, and so does a count that the loop
 * gives back. */
static void trace_update(Tracer *tracer, Expression call, Place place)
{
    const Node *operand = argument_of(call.node, call.node->left->kind != NODE_MEMBER);
    bool clears = name_holds(call.node, "and");
    int64_t amount;
    bool is_fixed = evaluate_constant(tracer->flow, part(call, operand), &amount);
    Undoing undoing = {tracer, call.node, place, false};

    if (is_fixed && (int32_t)amount == (clears ? -1 : 0)) {
        note_poll(tracer, EVENT_WAIT, place, false);
        return;
    }
    if (is_fixed && call.frame == tracer->loop.frame)
        visit_tree(tracer->loop.node, find_undoing, &undoing);
    if (undoing.is_found || clears || name_holds(call.node, "cOr") ||
        name_holds(call.node, "_or") || (is_fixed && name_holds(call.node, "max")))
        note_poll(tracer, EVENT_LOCK, place, false);
    else
        tracer->gets_on = true;
}

/* atomicCAS(p, v, v) changes nothing. */
static void trace_swap(Tracer *tracer, Expression call, Place place)
{
    const Node *expected = argument_of(call.node, 1), *desired = argument_of(call.node, 2);

    if (!expects_same_each_round(tracer, call))
        tracer->gets_on = true;
    else
        note_poll(tracer, desired && are_alike(expected, desired) ? EVENT_WAIT : EVENT_LOCK, place,
                  false);
}

static void trace_atomic(Tracer *tracer, Expression call, Role role)
{
    Place place = place_of_call(tracer->flow, call);

    tracer->atomic = call;
    if (role == ROLE_READ)
        note_poll(tracer, EVENT_WAIT, place, false);
    else if (role == ROLE_UPDATE)
        trace_update(tracer, call, place);
    else if (role == ROLE_COMPARE_AND_SWAP)
        trace_swap(tracer, call, place);
    else if (role == ROLE_EXCHANGE)
        note_poll(tracer, EVENT_LOCK, place, false);
    else
        tracer->gets_on = true;
}

static bool trace_results(void *context, const Node *node)
{
    Steadiness *within = context;

    if (node->kind == NODE_RETURN || node->kind == NODE_IF)
        trace(within->tracer,
              (Expression){node->kind == NODE_IF ? node->condition : node->left, within->frame});
    /* A helper that changes anything but its own variables, such as a seed, moves the loop on. */
    within->tracer->gets_on |=
        node->kind == NODE_LOOP || (node->kind == NODE_ASSIGN && !changes_own_variable(node));
    return node->kind == NODE_LIST || node->kind == NODE_IF;
}

static void trace_call(Tracer *tracer, Expression call)
{
    Role role = role_of_call(tracer->flow, call);
    Frame *helper = enter_call(tracer->flow, call);

    if (helper) {
        visit_tree(helper->function->body, trace_results, &(Steadiness){tracer, helper, true});
        return;
    }

    bool is_atomic = role >= ROLE_READ && role <= ROLE_ACQUIRE;
    bool is_meeting =
        role == ROLE_VOTE || str_is_one_of(callee_name(call.node), "__shfl_sync shfl");

    if (is_atomic)
        trace_atomic(tracer, call, role);
    tracer->within_address += is_atomic;
    tracer->within_meeting += is_meeting;
    tracer->gets_on |= role == ROLE_NONE;
    if (call.node->left->kind == NODE_MEMBER)
        trace(tracer, part(call, call.node->left->left));
    trace_list(tracer, part(call, call.node->right));
    tracer->within_meeting -= is_meeting;
    tracer->within_address -= is_atomic;
}

static void trace_node(Tracer *tracer, Expression expression)
{
    const Node *node = expression.node;
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    if (node->kind == NODE_CALL) {
        trace_call(tracer, expression);
    } else if (node->kind == NODE_ASSIGN) {
        tracer->gets_on |= !str_is(node->text, "=");
        trace(tracer, part(expression, node->right));
    } else if (variable && !variable->is_memory && !variable->is_reference) {
        trace_variable(tracer, expression);
    } else {
        bool is_read = node->kind == NODE_NAME || node->kind == NODE_MEMBER ||
                       node->kind == NODE_INDEX || is_operation(node, NODE_UNARY, "*");

        if (is_read && !tracer->within_address)
            note_read(tracer, expression);
        tracer->within_address += is_read;
        trace(tracer, part(expression, node->condition));
        trace_list(tracer, part(expression, node->left));
        trace_list(tracer, part(expression, node->right));
        tracer->within_address -= is_read;
    }
}

static void trace(Tracer *tracer, Expression expression)
{
    tracer->gets_on |= tracer->depth > DEEPEST_TRACE || ++tracer->steps > MOST_TRACED;
    if (!expression.node || tracer->gets_on)
        return;
    tracer->depth++;
    trace_node(tracer, expression);
    tracer->depth--;
}

/* ---- The loop's body ---- */

static void trace_exit(Tracer *tracer, const Node *test)
{
    tracer->exit = part(tracer->loop, test);
    trace(tracer, tracer->exit);
}

/* Traces the tests around each way out, and tells whether the statement has one. */
static bool trace_exits(Tracer *tracer, const Node *statement, bool is_in_inner_loop)
{
    bool has_exit = false;

    if (!statement)
        return false;
    if (statement->kind == NODE_RETURN || statement->kind == NODE_BREAK)
        return statement->kind == NODE_RETURN || !is_in_inner_loop;
    if (statement->kind != NODE_LIST && statement->kind != NODE_IF && statement->kind != NODE_LOOP)
        return false;
    is_in_inner_loop |= statement->kind == NODE_LOOP;
    each_in_list (inner, statement->left)
        has_exit |= trace_exits(tracer, inner, is_in_inner_loop);
    has_exit |= trace_exits(tracer, statement->right, is_in_inner_loop);
    if (statement->kind == NODE_IF && (has_exit || ends_with(statement->left, NODE_CONTINUE)))
        trace_exit(tracer, statement->condition);
    return has_exit;
}

/* A lock may be released within its loop, and a test before it may read the lock. */
static bool changes_polled_flag(const Tracer *tracer, Place changed)
{
    bool is_polled = false;

    vec_each (poll, &tracer->polls) {
        if (poll->kind == EVENT_LOCK)
            return false;
        is_polled |= may_be_same_place(changed, poll->place);
    }
    return is_polled;
}

static bool is_exit(const Tracer *tracer, const Node *statement)
{
    vec_each (poll, &tracer->polls)
        if (statement->kind == NODE_IF && statement->condition == poll->awaited.node)
            return true;
    return false;
}

static bool may_end_loop(Tracer *tracer, Expression call)
{
    Role role = role_of_call(tracer->flow, call);
    Frame *helper = enter_call(tracer->flow, call);

    if (role == ROLE_BARRIER || role == ROLE_GROUP_SYNC)
        return true;
    if (role == ROLE_WRITE || (role == ROLE_UPDATE && !tracer->has_atomic_poll))
        return changes_polled_flag(tracer, place_of_call(tracer->flow, call));
    if (role || tracer->has_atomic_poll)
        return false;
    if (helper)
        return traits_of(tracer->flow, helper->function) & TRAIT_STORES;
    return !str_is_one_of(callee_name(call.node), "asm printf clock clock64");
}

/* Finds what else in the loop could end it: its own store, a barrier, or a call. */
static bool check_effect(void *context, const Node *node)
{
    Tracer *tracer = context;

    if (node->kind == NODE_CALL)
        tracer->gets_on |= may_end_loop(tracer, part(tracer->loop, node));
    else if (node->kind == NODE_ASSIGN && !changes_own_variable(node))
        tracer->gets_on |=
            changes_polled_flag(tracer, place_of(tracer->flow, part(tracer->loop, node->left)));

    /* What a thread does once it has its turn is no part of the waiting. */
    return !is_exit(tracer, node) && !tracer->gets_on;
}

Events polls_of_loop(Flow *flow, Expression loop)
{
    Tracer tracer = {.flow = flow, .loop = loop};

    if (!may_be_spin_loop(loop.node))
        return (Events){0};
    trace_exit(&tracer, loop.node->condition);
    trace_exits(&tracer, loop.node->left, false);
    if (tracer.polls.count)
        visit_tree(loop.node, check_effect, &tracer);
    return tracer.gets_on ? (Events){0} : tracer.polls;
}
