/* Tells the loops that wait for another thread from those that get on by themselves.
 *
 * It traces what the loop's exits depend on. A loop spins if that is a read of memory, a "poll",
 * and nothing that the loop itself moves on, such as a counter or the expected value of a retry. */
#include "rules/flow/attempts.h"
#include "rules/flow/events.h"
#include "rules/flow/traits.h"
#include "rules/flow/writes.h"

enum { DEEPEST_TRACE = 64, MOST_TRACED = 4000, MOST_POLLS = 8 };

typedef struct {
    Flow *flow;
    Expression loop;

    const Writes *writes; /* Gathered when first needed. */

    /* Variables and writes. Meeting one of these again means that it feeds itself. */
    VEC(const void *) tracing;
    int depth, steps;
    int within_address; /* What is read to form an address is no poll of its own. */
    int within_meeting; /* A lane that tells the others what it has seen moves nothing on. */
    bool gets_on;
    bool may_give_up;  /* One of its exits gets on, as a limit on the tries does. */
    Expression atomic; /* The last atomic call that has been met. */
    Expression exit;   /* The test that is being traced. */

    Events polls;
    bool has_atomic_poll; /* Plain reads alone may just be of the loop's own data. */
} Tracer;

/* The context of a visit to the loop, or to one of its helpers. */
typedef struct {
    Tracer *tracer;
    Frame *frame;
} Within;

static void trace(Tracer *tracer, Expression expression);

static bool is_counter(const Node *node)
{
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    return variable && variable->assignments && variable->assignments->is_update;
}

static bool find_swap(void *context, const Node *node)
{
    *(bool *)context |= node->kind == NODE_CALL && swaps(callee_name(node));
    return true;
}

/* As in `for (int tries = 0; tries < most; tries++) if (atomicCAS(...) == 0) break;`. */
static bool starts_with_attempt(const Node *body)
{
    bool is_found = false;

    while (body && body->kind == NODE_LIST)
        body = body->left;
    if (body && body->kind == NODE_IF)
        visit_tree(body->condition, find_swap, &is_found);
    return is_found;
}

bool may_be_spin_loop(const Node *loop)
{
    const Node *test = loop->condition;

    if (!test || starts_with_attempt(loop->left))
        return true;
    if (test->kind == NODE_OTHER || is_counter(test))
        return false;
    return test->kind != NODE_BINARY || !loop->right ||
           (!is_counter(test->left) && !is_counter(test->right));
}

static void note_poll(Tracer *tracer, Attempt attempt, Place place, bool is_plain_read)
{
    Event poll = {.kind = attempt == ATTEMPT_WAITS ? EVENT_WAIT : EVENT_LOCK,
                  .is_doubtful = attempt == ATTEMPT_MAY_LOCK,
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

static bool is_being_traced(const Tracer *tracer, const void *subject)
{
    vec_each (traced, &tracer->tracing)
        if (*traced == subject)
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

/* Traces what the loop and its helpers assign to a place. What it does to memory that others see
 * moves it on only where that gives an address. */
static void trace_writes(Tracer *tracer, Place read)
{
    if (!tracer->writes)
        tracer->writes = gather_writes(tracer->flow, tracer->loop);
    tracer->gets_on |= tracer->writes->is_partial;
    vec_each (write, &tracer->writes->all) {
        const Node *assignment = write->at.node;

        if (!may_write_to(write, read) || (!read.is_own && assignment->left->kind == NODE_INDEX))
            continue;
        if (is_being_traced(tracer, write) || !str_is(assignment->text, "=")) {
            tracer->gets_on |= read.is_own || tracer->within_address;
            continue;
        }
        vec_push(tracer->flow->arena, &tracer->tracing, write);
        trace(tracer, part(write->at, assignment->right));
        tracer->tracing.count--;
    }
}

static bool find_continue(void *context, const Node *node)
{
    *(bool *)context |= node->kind == NODE_CONTINUE;
    return node->kind == NODE_LIST || node->kind == NODE_IF;
}

/* A probe of a table that stays at a slot while that is being filled. */
static bool may_skip_step(const Tracer *tracer, const Frame *frame, const Assignment *step)
{
    const Node *loop = tracer->loop.node;
    bool has_continue = false;

    if (!tracer->within_address || frame != tracer->loop.frame ||
        (loop->right && loop->right->kind != NODE_OTHER))
        return false;
    visit_tree(loop->left, find_continue, &has_continue);
    return has_continue || (step->conditions && step->conditions->test->position > loop->position);
}

/* As the expected value of a swap is, which a failed one has overwritten. */
static bool is_reset(const Tracer *tracer, const Frame *frame, const Variable *variable)
{
    const Assignment *last = variable->assignments;

    while (last && !last->value && !last->is_update)
        last = last->earlier;
    return last && last->value && last->value->kind == NODE_NUMBER && !last->is_update &&
           last->conditions == variable->conditions && is_made_in_loop(tracer->loop, frame, last);
}

static void trace_variable(Tracer *tracer, Expression name)
{
    const Variable *variable = name.node->variable;
    Frame *frame = frame_holding(name.frame, variable);

    if (tracer->within_address && is_reset(tracer, frame, variable))
        return;
    if (is_being_traced(tracer, variable)) {
        tracer->gets_on |= !tracer->within_meeting;
        return;
    }
    if (frame->depth > tracer->loop.frame->depth)
        trace(tracer, argument_for(frame, variable));
    vec_push(tracer->flow->arena, &tracer->tracing, variable);
    for (const Assignment *each = variable->assignments; each; each = each->earlier) {
        if (!is_made_in_loop(tracer->loop, frame, each))
            continue;
        if (each->earlier && may_skip_step(tracer, frame, each)) {
            tracer->may_give_up = true;
            continue;
        }
        tracer->gets_on |= each->is_update;
        trace(tracer, (Expression){each->value, frame});
        trace_conditions(tracer, frame, variable, each->conditions);
    }
    if (!variable->is_pointer)
        trace_writes(tracer, (Place){.name = variable->name, .variable = variable, .is_own = true});
    tracer->tracing.count--;
}

static bool is_builtin_variable(Str name)
{
    return str_is_one_of(name, BUILT_IN_INDICES " warpSize nullptr NULL") ||
           str_starts_with(name, "memory_order");
}

/* What the loop sets from an attempt is only that one's result. */
static void trace_read(Tracer *tracer, Expression read)
{
    const Node *root = read.node->kind == NODE_MEMBER ? read.node->left : read.node;
    size_t polls = tracer->polls.count;
    int64_t constant;

    if (is_builtin_variable(root->text))
        return;

    Place place = place_of(tracer->flow, read);

    trace_writes(tracer, place);
    if (!tracer->within_address && polls == tracer->polls.count &&
        !evaluate_constant(tracer->flow, read, &constant))
        note_poll(tracer, ATTEMPT_WAITS, place, true);
}

static void trace_atomic(Tracer *tracer, Expression call)
{
    Place place = place_of_call(tracer->flow, call);
    Attempt attempt = kind_of_attempt(tracer->flow, tracer->loop, call, place);

    tracer->atomic = call;
    if (attempt == ATTEMPT_GETS_ON)
        tracer->gets_on = true;
    else
        note_poll(tracer, attempt, place, false);
}

static bool is_counted(const Node *loop)
{
    return loop->right && loop->condition && loop->condition->kind == NODE_BINARY &&
           is_counter(loop->condition->left);
}

/* A helper's own loop may count a few tries. Any other is judged by itself. */
static bool trace_results(void *context, const Node *node)
{
    Within *within = context;

    if (node->kind == NODE_RETURN || node->kind == NODE_IF)
        trace(within->tracer,
              (Expression){node->kind == NODE_IF ? node->condition : node->left, within->frame});
    within->tracer->gets_on |= node->kind == NODE_LOOP && !is_counted(node);
    return node->kind == NODE_LIST || node->kind == NODE_IF || node->kind == NODE_LOOP;
}

/* The last arm of what libclang's trees make of a call through a pointer. */
static bool stands_for_no_target(const Node *call)
{
    return call->is_resolved && !callee_name(call).length;
}

static void trace_call(Tracer *tracer, Expression call)
{
    Role role = role_of_call(tracer->flow, call);
    Frame *helper = enter_call(tracer->flow, call);

    if (helper) {
        visit_tree(helper->function->body, trace_results, &(Within){tracer, helper});
        return;
    }

    bool is_atomic = role >= ROLE_READ && role <= ROLE_ACQUIRE;
    bool is_meeting =
        role == ROLE_VOTE || str_is_one_of(callee_name(call.node), "__shfl_sync shfl");

    if (is_atomic)
        trace_atomic(tracer, call);
    tracer->within_address += is_atomic;
    tracer->within_meeting += is_meeting;
    tracer->gets_on |= role == ROLE_NONE && !stands_for_no_target(call.node);
    if (call.node->left->kind == NODE_MEMBER)
        trace(tracer, part(call, call.node->left->left));
    trace_list(tracer, part(call, call.node->right));
    tracer->within_meeting -= is_meeting;
    tracer->within_address -= is_atomic;
}

/* A reference to a variable of the caller's. */
static bool is_own_argument(const Tracer *tracer, Expression name)
{
    const Variable *variable = name.node->kind == NODE_NAME ? name.node->variable : NULL;

    return variable && variable->is_reference && variable->parameter > 0 &&
           place_of(tracer->flow, name).is_own;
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
    } else if (is_own_argument(tracer, expression)) {
        trace(tracer, argument_for(expression.frame, variable));
    } else {
        bool is_read = node->kind == NODE_NAME || node->kind == NODE_MEMBER ||
                       node->kind == NODE_INDEX || is_operation(node, NODE_UNARY, "*");

        if (is_read)
            trace_read(tracer, expression);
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

static void trace_terms(Tracer *tracer, const Node *test)
{
    if (is_operation(test, NODE_BINARY, "&&") || is_operation(test, NODE_BINARY, "||")) {
        trace_terms(tracer, test->left);
        trace_terms(tracer, test->right);
    } else if (!tracer->gets_on) {
        tracer->atomic = (Expression){0};
        trace(tracer, part(tracer->loop, test));
        tracer->may_give_up |= tracer->gets_on;
        tracer->gets_on &= tracer->atomic.node != NULL;
    }
}

static void trace_exit(Tracer *tracer, const Node *test)
{
    tracer->exit = part(tracer->loop, test);
    if (test)
        trace_terms(tracer, test);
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

static bool polls_only_volatile(const Tracer *tracer)
{
    vec_each (poll, &tracer->polls)
        if (!poll->place.is_volatile)
            return false;
    return true;
}

static bool check_effect(void *context, const Node *node);

static bool may_end_loop(Tracer *tracer, Expression call)
{
    Flow *flow = tracer->flow;
    Role role = role_of_call(flow, call);
    Frame *helper = enter_call(flow, call);

    if (role == ROLE_GROUP_SYNC)
        return !size_of_calling_group(flow, call) ||
               size_of_calling_group(flow, call) > WARP_THREADS;
    if (role == ROLE_WRITE || (role == ROLE_UPDATE && !tracer->has_atomic_poll))
        return changes_polled_flag(tracer, place_of_call(flow, call));
    if (role || (tracer->has_atomic_poll && !helper))
        return role == ROLE_BARRIER;
    if (!helper)
        return !stands_for_no_target(call.node) &&
               !str_is_one_of(callee_name(call.node), "asm printf clock clock64");
    if (!polls_only_volatile(tracer))
        return !tracer->has_atomic_poll && traits_of(flow, helper->function) & TRAIT_STORES;
    visit_tree(helper->function->body, check_effect, &(Within){tracer, helper});
    return tracer->gets_on;
}

/* Finds what else in the loop could end it: its own store, a barrier, or a call. */
static bool check_effect(void *context, const Node *node)
{
    const Within *within = context;
    Tracer *tracer = within->tracer;
    Expression at = {node, within->frame};

    if (++tracer->steps > MOST_STEPS)
        return false;
    if (node->kind == NODE_CALL)
        tracer->gets_on |= may_end_loop(tracer, at);
    else if (node->kind == NODE_ASSIGN && !changes_own_variable(node))
        tracer->gets_on |=
            changes_polled_flag(tracer, place_of(tracer->flow, part(at, node->left)));

    /* What a thread does once it has its turn is no part of the waiting. */
    return !is_exit(tracer, node) && !tracer->gets_on;
}

/* A thread that gives up would have got the lock on an NVIDIA GPU. */
static Events doubtful_locks(const Tracer *tracer)
{
    Events locks = {0};

    vec_each (poll, &tracer->polls) {
        poll->is_doubtful = true;
        if (poll->kind == EVENT_LOCK)
            vec_push(tracer->flow->arena, &locks, *poll);
    }
    return locks;
}

Events polls_of_loop(Flow *flow, Expression loop)
{
    Tracer tracer = {.flow = flow, .loop = loop};

    if (!may_be_spin_loop(loop.node))
        return (Events){0};
    trace_exit(&tracer, loop.node->condition);
    trace_exits(&tracer, loop.node->left, false);
    if (tracer.polls.count)
        visit_tree(loop.node, check_effect, &(Within){&tracer, loop.frame});
    if (tracer.gets_on)
        return (Events){0};
    return tracer.may_give_up ? doubtful_locks(&tracer) : tracer.polls;
}
