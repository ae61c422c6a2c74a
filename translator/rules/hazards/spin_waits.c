/* Threads that spin on a thread of their own wave. A wave leaves a loop only when all its lanes
 * do, so the thread that would end the wait never gets to run. */
#include "rules/hazards/lockstep.h"

static bool is_known(Value value)
{
    return value.certainty != VALUE_UNKNOWN;
}

static bool may_touch_same(Place a, int in_a, Place b, int in_b)
{
    return !is_known(a.index) || !is_known(b.index) ||
           value_in_thread(a.index, in_a) == value_in_thread(b.index, in_b);
}

/* Whether a wave has a thread of each set, two in all, that may touch the same element. */
static bool meet_in_wave(const Flow *flow, const Threads *a, Place of_a, const Threads *b,
                         Place of_b)
{
    for (int one = 0; one < thread_count(flow); one++) {
        int first = one - one % WAVE_THREADS;

        for (int other = first; has_thread(a, one) && other < first + WAVE_THREADS; other++)
            if (other != one && has_thread(b, other) && may_touch_same(of_a, one, of_b, other))
                return true;
    }
    return false;
}

static void check_lock(Flow *flow, const Event *lock, Hazards *hazards)
{
    Threads takers = threads_passing(flow, lock->guard);

    if (meet_in_wave(flow, &takers, lock->place, &takers, lock->place))
        add_hazard(flow, hazards, DIAG_SPIN_WAIT, lock,
                   "several threads of one wavefront spin on the lock '%.*s'%s; on AMD the one "
                   "that gets it cannot go on to release it",
                   STR_ARG(lock->place.name), within_helper(flow, lock));
}

/* Where the threads that wait are those that store afterwards, they wait for each other only if
 * they await different things: their turns, or their neighbours' elements. */
static bool take_turns(Flow *flow, const Event *wait, const Event *store)
{
    if (grain_of(flow, wait->place.index) < WAVE_THREADS)
        return grain_of(flow, store->place.index) < WAVE_THREADS;

    const Node *test = wait->awaited.node;

    if (!test || test->kind != NODE_BINARY)
        return false;

    const Node *expected = test->right->kind == NODE_CALL ? test->left : test->right;

    return grain_of(flow, value_of(flow, part(wait->awaited, expected))) < WAVE_THREADS ||
           (test->left->kind == NODE_NAME && test->left->variable &&
            only_value(test->left->variable) &&
            grain_of(flow, value_of(flow, part(wait->awaited, test->left))) < WAVE_THREADS);
}

static bool ends_wait(Flow *flow, const Event *wait, const Event *store)
{
    if (store->kind != EVENT_STORE || !may_be_same_place(wait->place, store->place) ||
        are_exclusive(flow, wait->guard, store->guard, WAVE_THREADS))
        return false;

    Threads waiters = threads_passing(flow, wait->guard);
    Threads storers = threads_passing(flow, store->guard);
    bool is_opposed = are_opposed(flow, wait->guard, store->guard, WAVE_THREADS);

    /* A store that comes first has run, unless it lies in the other arm: arms have no order. */
    if (store < wait && !are_arms_of_one_if(wait->guard, store->guard))
        return false;
    if (!is_opposed && !take_turns(flow, wait, store))
        for (size_t wave = 0; wave < COUNT_OF(storers.waves); wave++)
            storers.waves[wave] &= ~waiters.waves[wave];
    return meet_in_wave(flow, &waiters, wait->place, &storers, store->place);
}

/* A store beyond a barrier cannot be the awaited one: that would hang on any GPU. */
static const Event *find_awaited_store(Flow *flow, Events events, const Event *wait)
{
    vec_each (event, &events) {
        if (event > wait && event->kind == EVENT_BARRIER && is_within(wait->guard, event->guard))
            break;
        if (is_confirmed(flow, ends_wait, wait, event))
            return event;
    }
    return NULL;
}

static void check_wait(Flow *flow, Events events, const Event *wait, Hazards *hazards)
{
    const Event *store = find_awaited_store(flow, events, wait);

    if (store)
        add_hazard(flow, hazards, DIAG_SPIN_WAIT, wait,
                   "this wait for '%.*s'%s is ended by a thread of the same wavefront, at line %u; "
                   "on AMD that thread cannot run until the wait is over",
                   STR_ARG(wait->place.name), within_helper(flow, wait),
                   line_of_event(flow, store));
}

void find_spin_waits(Flow *flow, Events events, Hazards *hazards)
{
    vec_each (event, &events) {
        if (event->kind == EVENT_LOCK)
            check_lock(flow, event, hazards);
        else if (event->kind == EVENT_WAIT)
            check_wait(flow, events, event, hazards);
    }
}
