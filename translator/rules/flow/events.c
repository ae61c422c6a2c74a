/* Walks a function in order, into its helpers, and notes each event with the way to it. */
#include "rules/flow/events.h"

#include "rules/flow/traits.h"

/* Beyond these, the rest of a function is not looked at. */
enum { MOST_EVENTS = 1500, MOST_NODES = 200000, MOST_GUARDS_IN_A_ROW = 100 };

typedef struct {
    Flow *flow;
    Detail detail;
    const Nest *nest;
    int turns;             /* How many marks of turns are open. */
    size_t returns, jumps; /* Those met in this frame; and the others, in this loop. */
    size_t nodes;
    Events events;
} Walker;

/* Gives the guard of what follows, which differs after an if that leaves on one side. */
static Guard *walk(Walker *walker, Expression expression, Guard *guard);

static void add_event(Walker *walker, Event event)
{
    event.nest = walker->nest;
    event.is_in_turns = walker->turns > 0;
    if (walker->events.count < MOST_EVENTS)
        vec_push(walker->flow->arena, &walker->events, event);
}

static void add_access(Walker *walker, Event event, EventKind kind, Place place)
{
    event.kind = kind;
    event.place = place;
    if (!place.is_own && place.name.length &&
        (place.is_shared || walker->detail != WITH_SHARED_MEMORY))
        add_event(walker, event);
}

/* ---- Statements ---- */

static void enter_nest(Walker *walker, const Nest *outer, Expression statement, const Node *block)
{
    Nest *nest = arena_new(walker->flow->arena, Nest, 1);

    *nest = (Nest){statement.node, block, statement.frame, outer};
    walker->nest = nest;
}

static Guard *walk_items(Walker *walker, Expression first, const Node *block, Guard *guard)
{
    const Nest *outer = walker->nest;
    int added = 0;

    each_in_list (item, first.node) {
        if (block)
            enter_nest(walker, outer, part(first, item), block);

        Guard *after = walk(walker, part(first, item), guard);

        added += after != guard;
        if (added > MOST_GUARDS_IN_A_ROW)
            break;
        guard = after;
    }
    return guard;
}

static void walk_call(Walker *walker, Expression call, Guard *guard);

/* Tokens show a constructor only by the name of the variable's type. */
static void walk_construction(Walker *walker, Expression list, Guard *guard)
{
    Node *nodes = arena_new(walker->flow->arena, Node, 2);

    nodes[0] = (Node){.kind = NODE_CALL, .site = list.node->site, .text = str("")};
    nodes[1] = (Node){.kind = NODE_NAME, .site = list.node->site, .text = list.node->text};
    nodes[0].left = &nodes[1];
    nodes[0].right = list.node->left;
    walk_call(walker, part(list, nodes), guard);
}

/* Destructors belong to the last statement, and run for all that have entered the block. */
static Guard *walk_list(Walker *walker, Expression list, Guard *guard)
{
    const Node *node = list.node;
    const Nest *outer = walker->nest;

    if (node->text.length && find_functions(walker->flow, node->text).count) {
        walk_construction(walker, list, guard);
        return guard;
    }

    Guard *after = walk_items(walker, part(list, node->left), node->is_block ? node : NULL, guard);

    walk_items(walker, part(list, node->right), NULL, guard);
    walker->nest = outer;
    return after;
}

static bool leaves(const Node *statement)
{
    return ends_with(statement, NODE_RETURN) || ends_with(statement, NODE_BREAK) ||
           ends_with(statement, NODE_CONTINUE);
}

/* For where some threads have left, and the guards do not say which. */
static Guard *with_doubt(Walker *walker, Expression place, Guard *guard)
{
    static const Node unknown = {.kind = NODE_OTHER, .text = {"", 0}};

    if (guard && guard->test.node == &unknown)
        return guard;
    guard = add_guard(walker->flow, guard, part(place, &unknown), true);
    guard->is_after_exit = true;
    return guard;
}

static Guard *walk_if(Walker *walker, Expression choice, Guard *guard)
{
    const Node *node = choice.node;
    Expression test = part(choice, node->condition);
    Guard *arms[] = {add_guard(walker->flow, guard, test, true),
                     add_guard(walker->flow, guard, test, false)};
    size_t exits = walker->returns + walker->jumps;

    arms[0]->choice = arms[1]->choice = node;
    walk(walker, test, guard);

    Guard *after_yes = walk(walker, part(choice, node->left), arms[0]);
    Guard *after_no = walk(walker, part(choice, node->right), arms[1]);

    if (leaves(node->left) == leaves(node->right))
        return walker->returns + walker->jumps == exits ? guard : with_doubt(walker, choice, guard);
    arms[leaves(node->left)]->is_after_exit = true;
    return leaves(node->left) ? after_no : after_yes;
}

static Guard *walk_loop(Walker *walker, Expression loop, Guard *guard)
{
    const Nest *outer = walker->nest;
    size_t returns = walker->returns, jumps = walker->jumps;
    Events polls =
        walker->detail < WITH_SHARED_MEMORY ? polls_of_loop(walker->flow, loop) : (Events){0};

    enter_nest(walker, outer, loop, NULL);
    vec_each (poll, &polls) {
        poll->guard = guard;
        add_event(walker, *poll);
    }
    walk(walker, part(loop, loop.node->condition), guard);
    walk(walker, part(loop, loop.node->left), guard);
    walk(walker, part(loop, loop.node->right), guard);
    walker->nest = outer;
    walker->jumps = jumps;
    return walker->returns == returns ? guard : with_doubt(walker, loop, guard);
}

/* ---- Calls ---- */

static void add_group_event(Walker *walker, Event event, Role role)
{
    event.width = size_of_calling_group(walker->flow, event.at);
    event.is_coalesced = !event.width && origin_of_coalesced(walker->flow, event.at).node;
    if (event.is_coalesced)
        event.width = WARP_THREADS;
    if (!event.width && walker->flow->is_wary && callee_name(event.at.node).data[0] <= 'Z')
        event.width = MOST_THREADS; /* One of CUB's, under an alias. */
    event.kind = event.width > WARP_THREADS ? EVENT_BARRIER : EVENT_MEETING;
    if (!event.width || (event.kind == EVENT_BARRIER && role != ROLE_GROUP_SYNC))
        event.kind = EVENT_FENCE;
    add_event(walker, event);
}

static EventKind kind_of_role(Role role)
{
    if (role == ROLE_IDLE_BARRIER)
        return EVENT_IDLE_BARRIER;
    if (role == ROLE_BARRIER)
        return EVENT_BARRIER;
    if (role >= ROLE_SHUFFLE && role <= ROLE_MEETING)
        return EVENT_MEETING;
    if (role == ROLE_WAIT || role == ROLE_ACQUIRE)
        return role == ROLE_WAIT ? EVENT_WAIT : EVENT_LOCK;
    return role == ROLE_DEVICE_RUNTIME ? EVENT_LAUNCH : EVENT_FENCE;
}

/* CUDA's functions without a role only compute. */
static bool may_order_memory(const Node *call, Role role)
{
    return role ? role == ROLE_FENCE : !find_name_row(callee_name(call));
}

/* A `wait` within a loop that spins on the same place is only that one's pause. */
static bool is_polled_by_loop(const Walker *walker, Place place)
{
    const Nest *loop = loop_around(walker->nest);

    vec_each (poll, &walker->events)
        if (loop && poll->nest == loop && poll->at.node == loop->statement &&
            may_be_same_place(poll->place, place))
            return true;
    return false;
}

static void add_role(Walker *walker, Expression call, Role role, Guard *guard)
{
    Flow *flow = walker->flow;
    Event event = {.kind = kind_of_role(role), .at = call, .guard = guard};
    bool is_method = call.node->left->kind == NODE_MEMBER;

    walker->turns += (role == ROLE_BEGIN_TURNS) - (role == ROLE_END_TURNS);
    if (role == ROLE_GROUP_SYNC || (is_method && event.kind == EVENT_MEETING)) {
        add_group_event(walker, event, role);
    } else if (role >= ROLE_WRITE && role <= ROLE_COMPARE_AND_SWAP) {
        if (walker->detail >= WITH_STORES)
            add_access(walker, event, EVENT_STORE, place_of_call(flow, call));
    } else if (event.kind == EVENT_WAIT || event.kind == EVENT_LOCK) {
        event.place = place_of_call(flow, call);
        if (event.kind == EVENT_LOCK || !is_polled_by_loop(walker, event.place))
            add_event(walker, event);
    } else if (event.kind != EVENT_FENCE ||
               (walker->detail >= WITH_SHARED_MEMORY && may_order_memory(call.node, role))) {
        add_event(walker, event);
    }
    if (role == ROLE_BARRIER && is_method) /* A barrier object also waits for mere arrivals. */
        add_role(walker, call, ROLE_WAIT, guard);
}

static bool is_worth_entering(Walker *walker, const Node *call)
{
    unsigned wanted = TRAITS_OF_LOCKSTEP | TRAIT_LAUNCHES | TRAIT_CALLS_BACK | TRAIT_SHIFTS_DOWN |
                      TRAIT_ORDERS | (walker->detail == WITH_STORES ? TRAIT_STORES : 0);

    return walker->detail > WITH_STORES || traits_of_call(walker->flow, call) & wanted;
}

static void walk_call(Walker *walker, Expression call, Guard *guard)
{
    const Node *callee = call.node->left;

    walk(walker, part(call, callee->kind == NODE_MEMBER ? callee->left : callee), guard);
    walk_items(walker, part(call, call.node->right), NULL, guard);
    if (!is_worth_entering(walker, call.node))
        return;

    Frame *helper = enter_call(walker->flow, call);
    size_t returns = walker->returns;

    /* Threads that call through different pointers may be in different functions. */
    if (helper && helper->function == walker->flow->stand_in &&
        grain_of(walker->flow, value_of(walker->flow, part(call, callee))) < WAVE_THREADS) {
        Expression pointer = part(call, callee);

        walk(walker, (Expression){helper->function->body, helper},
             add_guard(walker->flow, guard, pointer, false));
        guard = add_guard(walker->flow, guard, pointer, true);
    }
    if (helper)
        walk(walker, (Expression){helper->function->body, helper}, guard);
    else
        add_role(walker, call, role_of_call(walker->flow, call), guard);
    walker->returns = returns;
}

/* ---- Memory ---- */

static bool is_lvalue(const Node *node)
{
    const Variable *variable = node->kind == NODE_NAME ? node->variable : NULL;

    if (variable)
        return !variable->is_array && (variable->is_memory || variable->is_reference);
    return node->kind == NODE_NAME || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           is_operation(node, NODE_UNARY, "*");
}

/* Walks what it takes to find an lvalue, without reading that. */
static void walk_address(Walker *walker, Expression lvalue, Guard *guard)
{
    const Node *node = lvalue.node;

    if (node->kind == NODE_INDEX)
        walk(walker, part(lvalue, node->right), guard);
    if (node->kind == NODE_INDEX || node->kind == NODE_MEMBER || node->kind == NODE_UNARY)
        walk_address(walker, part(lvalue, node->left), guard);
    else if (node->kind != NODE_NAME)
        walk(walker, lvalue, guard);
}

static void walk_load(Walker *walker, Expression lvalue, Guard *guard)
{
    walk_address(walker, lvalue, guard);
    if (walker->detail >= WITH_SHARED_MEMORY)
        add_access(walker, (Event){.at = lvalue, .guard = guard}, EVENT_LOAD,
                   place_of(walker->flow, lvalue));
}

static void walk_assignment(Walker *walker, Expression assignment, Guard *guard)
{
    const Node *node = assignment.node;
    Expression target = part(assignment, node->left);
    Event event = {.kind = EVENT_PARTIAL_STORE, .at = assignment, .guard = guard};

    walk(walker, part(assignment, node->right), guard);
    if (changes_own_variable(node))
        return;
    if (str_is(node->text, "="))
        walk_address(walker, target, guard);
    else
        walk_load(walker, target, guard);
    if (str_is(node->text, "=") && is_partial_sum(walker->flow->unit, node->right))
        add_event(walker, event);
    if (walker->detail >= WITH_STORES)
        add_access(walker, event, EVENT_STORE, place_of(walker->flow, target));
}

/* ---- Any node ---- */

static void walk_operation(Walker *walker, Expression expression, Guard *guard)
{
    const Node *node = expression.node;
    Expression left = part(expression, node->left);
    bool is_and = is_operation(node, NODE_BINARY, "&&");

    if (node->kind == NODE_LAUNCH)
        add_event(walker, (Event){.kind = EVENT_LAUNCH, .at = expression, .guard = guard});
    walk(walker, left, guard);
    if (is_and || is_operation(node, NODE_BINARY, "||"))
        guard = add_guard(walker->flow, guard, left, is_and);
    walk_items(walker, part(expression, node->right), NULL, guard);
    walker->returns += node->kind == NODE_RETURN;
    walker->jumps += node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
}

static Guard *walk(Walker *walker, Expression expression, Guard *guard)
{
    const Node *node = expression.node;

    if (!node || ++walker->nodes > MOST_NODES)
        return guard;
    if (node->kind == NODE_LIST)
        return walk_list(walker, expression, guard);
    if (node->kind == NODE_IF)
        return walk_if(walker, expression, guard);
    if (node->kind == NODE_LOOP)
        return walk_loop(walker, expression, guard);
    if (node->kind == NODE_CALL)
        walk_call(walker, expression, guard);
    else if (node->kind == NODE_ASSIGN)
        walk_assignment(walker, expression, guard);
    else if (is_operation(node, NODE_UNARY, "&"))
        walk_address(walker, part(expression, node->left), guard);
    else if (is_lvalue(node))
        walk_load(walker, expression, guard);
    else
        walk_operation(walker, expression, guard);
    return guard;
}

Events gather_events(Flow *flow, Frame *root, Detail detail)
{
    Walker walker = {.flow = flow, .detail = detail};

    walk(&walker, (Expression){root->function->body, root}, NULL);
    return walker.events;
}

TokenId site_in_root(const Event *event)
{
    TokenId site = event->at.node->site;

    for (const Frame *frame = event->at.frame; frame->caller; frame = frame->caller)
        site = frame->call->site;
    return site;
}

bool is_nested_in(const Nest *inner, const Nest *outer)
{
    while (inner && inner != outer)
        inner = inner->outer;
    return inner == outer;
}

const Nest *loop_around(const Nest *chain)
{
    while (chain && chain->block)
        chain = chain->outer;
    return chain;
}

bool is_in_further_loop(const Nest *chain, const Nest *other)
{
    return !is_nested_in(other, loop_around(chain));
}

const Nest *nest_beside(const Nest *chain, const Nest *other)
{
    while (chain && (chain->block != other->block || chain->outer != other->outer ||
                     chain->frame != other->frame))
        chain = chain->outer;
    return chain;
}
