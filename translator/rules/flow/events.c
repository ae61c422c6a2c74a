/* Walks a function in order, into its helpers, and notes each event with the way to it. */
#include "rules/flow/events.h"

/* Beyond these, the rest of a function is not looked at. */
enum { MOST_EVENTS = 1500, MOST_NODES = 200000, MOST_GUARDS_IN_A_ROW = 100 };

/* ---- Traits ---- */

typedef struct {
    Unit *unit;
    Map *memo;
    unsigned traits;
    int depth;
} TraitFinder;

static unsigned traits_of_role(Role role)
{
    if (role >= ROLE_BARRIER && role <= ROLE_MEETING)
        return TRAIT_SYNCHRONISES;
    if (role >= ROLE_WRITE && role <= ROLE_COMPARE_AND_SWAP)
        return TRAIT_STORES;
    if (role == ROLE_WAIT || role == ROLE_ACQUIRE)
        return TRAIT_MAY_WAIT;
    return role == ROLE_DEVICE_RUNTIME ? TRAIT_LAUNCHES : 0;
}

static bool find_traits(void *context, const Node *node);

/* Of all the functions of a name together. One that calls itself sees what is known so far. */
static unsigned traits_of_name(const TraitFinder *caller, Str name)
{
    TraitFinder *finder = map_get(caller->memo, name);

    if (finder || caller->depth > WARP_THREADS)
        return finder ? finder->traits : 0;
    finder = arena_new(caller->unit->arena, TraitFinder, 1);
    *finder = (TraitFinder){caller->unit, caller->memo, 0, caller->depth + 1};
    finder->traits = traits_of_role(role_of_function(name)) | traits_of_role(role_of_method(name));
    if (role_of_method(name) == ROLE_BARRIER)
        finder->traits |= TRAIT_MAY_WAIT;
    if (shifts_down(name))
        finder->traits |= TRAIT_SHIFTS_DOWN;
    map_put(caller->unit->arena, caller->memo, name, finder);
    for (const Function *function = find_function(caller->unit, name); function;
         function = function->same_name)
        visit_tree(function->body, find_traits, finder);
    return finder->traits;
}

/* A parameter that is called may be a lambda that does anything. */
static bool find_traits(void *context, const Node *node)
{
    TraitFinder *finder = context;

    if (node->kind == NODE_CALL && node->left->kind == NODE_NAME && node->left->variable)
        finder->traits |= TRAIT_CALLS_BACK;
    else if (node->kind == NODE_CALL)
        finder->traits |= traits_of_name(finder, callee_name(node));
    else if (node->kind == NODE_IF)
        finder->traits |= TRAIT_BRANCHES;
    else if (node->kind == NODE_LOOP && may_be_spin_loop(node))
        finder->traits |= TRAIT_MAY_WAIT;
    else if (node->kind == NODE_ASSIGN && !changes_own_variable(node))
        finder->traits |= TRAIT_STORES;
    else if (node->kind == NODE_LAUNCH)
        finder->traits |= TRAIT_LAUNCHES;
    return true;
}

unsigned traits_of(Unit *unit, Map *memo, const Function *function)
{
    TraitFinder finder = {.unit = unit, .memo = memo};

    visit_tree(function->body, find_traits, &finder);
    return finder.traits;
}

/* ---- Events ---- */

typedef struct {
    Flow *flow;
    Map *memo;
    unsigned wanted_traits;
    size_t nodes;
    Events events;
} Walker;

/* Gives the guard of what follows, which differs after an if that leaves on one side. */
static Guard *walk(Walker *walker, Expression expression, Guard *guard);

static void add_event(Walker *walker, Event event)
{
    if (walker->events.count < MOST_EVENTS)
        vec_push(walker->flow->arena, &walker->events, event);
}

static Guard *walk_list(Walker *walker, Expression first, Guard *guard)
{
    int added = 0;

    each_in_list (item, first.node) {
        Guard *after = walk(walker, part(first, item), guard);

        added += after != guard;
        if (added > MOST_GUARDS_IN_A_ROW)
            break;
        guard = after;
    }
    return guard;
}

static bool leaves(const Node *statement)
{
    return ends_with(statement, NODE_RETURN) || ends_with(statement, NODE_BREAK) ||
           ends_with(statement, NODE_CONTINUE);
}

static Guard *walk_if(Walker *walker, Expression choice, Guard *guard)
{
    const Node *node = choice.node;
    Expression test = part(choice, node->condition);

    walk(walker, test, guard);

    Guard *after_yes =
        walk(walker, part(choice, node->left), add_guard(walker->flow, guard, test, true));
    Guard *after_no =
        walk(walker, part(choice, node->right), add_guard(walker->flow, guard, test, false));

    if (leaves(node->left) == leaves(node->right))
        return guard;
    return leaves(node->left) ? after_no : after_yes;
}

static void add_group_event(Walker *walker, Event event, Role role)
{
    const Node *callee = event.at.node->left;
    const Node *group = callee->kind == NODE_MEMBER ? callee->left : event.at.node->right;

    event.width = group ? group_size(walker->flow, part(event.at, group)) : 0;
    event.kind = event.width > WARP_THREADS ? EVENT_BARRIER : EVENT_MEETING;
    if (event.width && (event.kind == EVENT_MEETING || role == ROLE_GROUP_SYNC))
        add_event(walker, event);
}

static void add_store(Walker *walker, Event event, Place place)
{
    event.kind = EVENT_STORE;
    event.place = place;
    if (!place.is_own && place.name.length)
        add_event(walker, event);
}

static void add_role(Walker *walker, Expression call, Role role, Guard *guard)
{
    Event event = {.at = call, .guard = guard};
    bool is_method = call.node->left->kind == NODE_MEMBER;

    if (role == ROLE_GROUP_SYNC || (is_method && role >= ROLE_SHUFFLE && role <= ROLE_MEETING)) {
        add_group_event(walker, event, role);
    } else if (traits_of_role(role) & walker->wanted_traits & TRAIT_STORES) {
        add_store(walker, event, place_of_call(walker->flow, call));
    } else if (role == ROLE_WAIT || role == ROLE_ACQUIRE) {
        event.kind = role == ROLE_WAIT ? EVENT_WAIT : EVENT_LOCK;
        event.place = place_of_call(walker->flow, call);
        add_event(walker, event);
    } else if (traits_of_role(role) & ~TRAIT_STORES) {
        event.kind = role == ROLE_BARRIER          ? EVENT_BARRIER
                     : role == ROLE_DEVICE_RUNTIME ? EVENT_LAUNCH
                                                   : EVENT_MEETING;
        add_event(walker, event);
    }
    if (role == ROLE_BARRIER && is_method) /* A barrier object also waits for mere arrivals. */
        add_role(walker, call, ROLE_WAIT, guard);
}

static bool is_worth_entering(Walker *walker, const Node *call)
{
    TraitFinder finder = {.unit = walker->flow->unit, .memo = walker->memo};
    const Node *callee = call->left;

    if (callee->kind != NODE_MEMBER && (callee->kind != NODE_NAME || callee->variable))
        return true;
    return traits_of_name(&finder, callee->text) & walker->wanted_traits;
}

static void walk_call(Walker *walker, Expression call, Guard *guard)
{
    walk(walker, part(call, call.node->left), guard);
    walk_list(walker, part(call, call.node->right), guard);
    if (!is_worth_entering(walker, call.node))
        return;

    Frame *helper = enter_call(walker->flow, call);

    if (helper)
        walk(walker, (Expression){helper->function->body, helper}, guard);
    else
        add_role(walker, call, role_of_call(walker->flow, call), guard);
}

static void add_own_event(Walker *walker, Expression expression, Guard *guard)
{
    const Node *node = expression.node;
    Event event = {.kind = EVENT_LAUNCH, .at = expression, .guard = guard};

    Events polls = node->kind == NODE_LOOP
                       ? polls_of_loop(walker->flow, walker->memo, expression, guard)
                       : (Events){0};

    vec_each (poll, &polls)
        add_event(walker, *poll);
    if (is_operation(node, NODE_ASSIGN, "=") && !changes_own_variable(node) &&
        is_partial_sum(walker->flow->unit, node->right))
        add_event(walker, (Event){.kind = EVENT_PARTIAL_STORE, .at = expression, .guard = guard});
    if (node->kind == NODE_LAUNCH)
        add_event(walker, event);
    else if (node->kind == NODE_ASSIGN && walker->wanted_traits & TRAIT_STORES &&
             !changes_own_variable(node))
        add_store(walker, event, place_of(walker->flow, part(expression, node->left)));
}

static Guard *walk(Walker *walker, Expression expression, Guard *guard)
{
    const Node *node = expression.node;

    if (!node || ++walker->nodes > MOST_NODES)
        return guard;
    if (node->kind == NODE_LIST)
        return walk_list(walker, part(expression, node->left), guard);
    if (node->kind == NODE_IF)
        return walk_if(walker, expression, guard);
    if (node->kind == NODE_CALL) {
        walk_call(walker, expression, guard);
    } else {
        add_own_event(walker, expression, guard);
        walk(walker, part(expression, node->condition), guard);
        walk(walker, part(expression, node->left), guard);
        walk_list(walker, part(expression, node->right), guard);
    }
    return guard;
}

static Events walk_root(Walker walker, Frame *root)
{
    walk(&walker, (Expression){root->function->body, root}, NULL);
    return walker.events;
}

Events gather_events(Flow *flow, Map *memo, Frame *root)
{
    Walker walker = {.flow = flow, .memo = memo, .wanted_traits = ~(TRAIT_STORES | TRAIT_BRANCHES)};
    Events events = walk_root(walker, root);

    walker.wanted_traits |= TRAIT_STORES;
    vec_each (event, &events)
        if (event->kind == EVENT_WAIT)
            return walk_root(walker, root);
    return events;
}

TokenId site_in_root(const Event *event)
{
    TokenId site = event->at.node->site;

    for (const Frame *frame = event->at.frame; frame->caller; frame = frame->caller)
        site = frame->call->site;
    return site;
}
