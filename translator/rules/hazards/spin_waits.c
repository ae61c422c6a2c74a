/* Threads that spin on a thread of their own wave. A wave leaves a loop only when all its lanes
 * do, so the thread that would end the wait never gets to run. */
#include "rules/hazards/lockstep.h"

/* Where the threads that wait are those that store afterwards, they wait for each other only if
 * they await different things: their turns, or their neighbours' elements. */
static bool await_each_other(Flow *flow, const Event *wait, const Event *store)
{
    if (grain_of(flow, index_of(flow, &wait->place)) < WAVE_THREADS)
        return grain_of(flow, index_of(flow, &store->place)) < WAVE_THREADS;

    const Node *test = wait->awaited.node;

    if (!test || test->kind != NODE_BINARY)
        return false;

    if (waits_for_ticket(flow, wait, &(Expression){0}))
        return true;

    const Node *expected = test->right->kind == NODE_CALL ? test->left : test->right;

    return grain_of(flow, value_of(flow, part(wait->awaited, expected))) < WAVE_THREADS ||
           (test->left->kind == NODE_NAME && test->left->variable &&
            only_value(test->left->variable) &&
            grain_of(flow, value_of(flow, part(wait->awaited, test->left))) < WAVE_THREADS);
}

/* Under different names, the indices say nothing. */
static bool ends_wait(Flow *flow, const Event *wait, const Event *store)
{
    /* A store that comes first has run, unless it lies in the other arm: arms have no order. */
    if (are_exclusive(flow, wait->guard, store->guard, wave_threads(flow)) ||
        (store < wait && !are_arms_of_one_if(wait->guard, store->guard)))
        return false;

    Threads waiters = threads_passing(flow, wait->guard);
    Threads storers = threads_passing(flow, store->guard);
    bool has_one_name = may_be_same_place(wait->place, store->place);

    if (!are_opposed(flow, wait->guard, store->guard, wave_threads(flow)) &&
        !(has_one_name && await_each_other(flow, wait, store))) {
        if (!has_one_name && is_within(wait->guard, store->guard))
            return false;
        for (size_t wave = 0; wave < COUNT_OF(storers.waves); wave++)
            storers.waves[wave] &= ~waiters.waves[wave];
    }
    return meet_in_run(flow, wave_threads(flow), &waiters,
                       has_one_name ? index_of(flow, &wait->place) : unknown_value(1), &storers,
                       index_of(flow, &store->place));
}

static bool has_event_at(Events events, EventKind kind, Place place, const Event *from)
{
    for (const Event *event = from; event <= vec_last(&events); event++)
        if (event->kind == kind && may_be_same_place(event->place, place))
            return true;
    return false;
}

/* The start of the stretch between block barriers that holds the event. */
static const Event *start_of_phase(Events events, const Event *event)
{
    while (event > events.items && (event[-1].kind != EVENT_BARRIER || event[-1].guard))
        event--;
    return event;
}

/* A flag that nothing sets under its own name may be one that nothing awaits under that. */
static bool may_set_flag(Look *look, const Event *wait, const Event *store)
{
    Events events = look->events;

    if (store->kind != EVENT_STORE ||
        (is_attempt(look, store) && is_nested_in(store->nest, wait->nest)))
        return false;
    if (may_be_same_place(wait->place, store->place))
        return true;
    return (wait->place.is_volatile || look->flow->is_wary) &&
           (store->place.is_volatile || look->flow->is_wary) &&
           !has_event_at(events, EVENT_STORE, wait->place, start_of_phase(events, wait)) &&
           !has_event_at(events, EVENT_WAIT, store->place, events.items) &&
           !has_event_at(events, EVENT_LOCK, store->place, events.items) &&
           may_be_aliases(look->flow, &wait->place, &store->place);
}

/* A store beyond a barrier cannot be the awaited one: that would hang on any GPU. Under another
 * name, the last one is the likeliest, since a flag is set after the data. */
static const Event *find_awaited_store(Look *look, const Event *wait)
{
    const Event *found = NULL;

    vec_each (event, &look->events) {
        if (event > wait && event->kind == EVENT_BARRIER && is_within(wait->guard, event->guard))
            break;
        if (!may_set_flag(look, wait, event) || !is_confirmed(look->flow, ends_wait, wait, event))
            continue;
        if (may_be_same_place(wait->place, event->place))
            return event;
        found = event;
    }
    return found;
}

/* No other block reaches shared memory, and no other wave has a store to it. */
static bool surely_hangs(Look *look, const Event *wait, const Event *store)
{
    Flow *flow = look->flow;
    Threads waiters = threads_passing(flow, wait->guard);
    Threads storers = threads_passing(flow, store->guard);

    if (!wait->place.is_shared || store < wait || are_arms_of_one_if(wait->guard, store->guard) ||
        !may_be_same_place(wait->place, store->place) || !is_sure(flow, wait) ||
        !is_sure(flow, store) || index_of(flow, &wait->place).certainty != VALUE_EXACT ||
        index_of(flow, &store->place).certainty != VALUE_EXACT)
        return false;
    for (size_t wave = 0; wave < COUNT_OF(storers.waves); wave++)
        if (storers.waves[wave] && !waiters.waves[wave])
            return false;
    for (const Event *other = start_of_phase(look->events, wait); other < store; other++)
        if (other->kind == EVENT_STORE && may_be_same_place(other->place, wait->place))
            return false;
    return true;
}

static bool is_for_lock_in_turns(const Look *look, const Event *wait)
{
    Expression draw;

    return wait->is_in_turns &&
           (has_event_at(look->events, EVENT_LOCK, wait->place, look->events.items) ||
            waits_for_ticket(look->flow, wait, &draw));
}

void find_spin_waits(Look *look)
{
    Flow *flow = look->flow;

    vec_each (wait, &look->events) {
        const Event *store = wait->kind == EVENT_WAIT && !is_for_lock_in_turns(look, wait)
                                 ? find_awaited_store(look, wait)
                                 : NULL;

        if (store && may_be_same_place(wait->place, store->place))
            add_hazard(look, DIAG_SPIN_WAIT, wait, surely_hangs(look, wait, store),
                       "this wait for '%.*s'%s is ended by a thread of the same wavefront, at line "
                       "%u; on AMD that thread cannot run until the wait is over",
                       STR_ARG(wait->place.name), within_helper(flow, wait),
                       line_of_event(flow, store));
        else if (store)
            add_hazard(
                look, DIAG_SPIN_WAIT, wait, false,
                "this wait for '%.*s'%s hangs on AMD if that is the '%.*s' which a thread of "
                "the same wavefront sets at line %u",
                STR_ARG(wait->place.name), within_helper(flow, wait), STR_ARG(store->place.name),
                line_of_event(flow, store));
    }
}
