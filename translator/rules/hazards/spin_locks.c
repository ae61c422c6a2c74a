/* Locks that several lanes of a wave take. A wave leaves a loop only when all its lanes do, so the
 * lane that gets the lock never goes on to release it. The cure is that the lanes take turns at
 * all the statements from the lock to its release. */
#include "rules/flow/attempts.h"
#include "rules/hazards/sections.h"
#include "survey/load.h"

typedef VEC(const Event *) Held;

typedef struct {
    Flow *flow;
    const Event *wait;
    Expression draw;
} DrawSearch;

/* The wait may read by an update too, and that one is no draw. */
static bool find_draw(void *context, const Node *node)
{
    DrawSearch *search = context;
    Expression value = resolve(search->flow, part(search->wait->awaited, node));

    if (node->kind != NODE_CALL && value.node->kind == NODE_CALL &&
        value.node != search->wait->attempt.node &&
        role_of_call(search->flow, value) == ROLE_UPDATE)
        search->draw = value;
    return node->kind == NODE_BINARY || is_operation(node, NODE_UNARY, "!");
}

bool waits_for_ticket(Flow *flow, const Event *wait, Expression *draw)
{
    DrawSearch search = {flow, wait, {0}};

    if (wait->kind == EVENT_WAIT)
        visit_tree(wait->awaited.node, find_draw, &search);
    *draw = search.draw;
    return draw->node != NULL;
}

/* Where the taking of a lock starts; NULL if the event takes none. */
static const Event *start_of_taking(Look *look, const Event *event)
{
    Expression draw;

    if (event->kind == EVENT_LOCK)
        return event;
    if (!waits_for_ticket(look->flow, event, &draw))
        return NULL;
    for (const Event *earlier = event; earlier-- > look->events.items;)
        if (earlier->at.node == draw.node && earlier->at.frame == draw.frame)
            return earlier;
    return NULL;
}

/* ---- The release ---- */

static bool is_within_taking(const Event *lock, const Event *event)
{
    return lock->at.node->kind == NODE_LOOP && is_nested_in(event->nest, lock->nest);
}

bool is_attempt(const Look *look, const Event *store)
{
    if (store->at.node->kind != NODE_CALL)
        return false;
    vec_each (lock, &look->events)
        if (lock->kind == EVENT_LOCK && lock->attempt.node == store->at.node &&
            lock->attempt.frame == store->at.frame)
            return true;
    return false;
}

/* A loop that takes a count gives it back when it fails. */
static bool backs_off(const Event *lock, const Event *store)
{
    const char *name = lock->attempt.node ? callee_name(lock->attempt.node).data : "";

    return is_within_taking(lock, store) && (strcasestr(name, "add") || strcasestr(name, "sub"));
}

static bool may_release(Look *look, const Event *lock, const Event *store)
{
    Flow *flow = look->flow;

    if (store->kind != EVENT_STORE || is_attempt(look, store) || backs_off(lock, store) ||
        !can_pass_both(flow, lock->guard, store->guard))
        return false;
    if (!may_be_same_place(lock->place, store->place))
        return store->place.is_volatile &&
               (lock->place.is_pointee && !lock->place.variable) !=
                   (store->place.is_pointee && !store->place.variable) &&
               may_be_aliases(flow, &lock->place, &store->place);

    Value differs = combine_values(flow, str("!="), index_of(flow, &lock->place),
                                   index_of(flow, &store->place));

    return !is_constant(differs) || !differs.constant;
}

/* Whether every thread that still has the lock gives it back there. One within the loop that takes
 * it may only be backing off. */
static bool surely_releases(Flow *flow, const Event *lock, const Event *store)
{
    return are_surely_same_place(flow, &lock->place, &store->place) &&
           !is_within_taking(lock, store) && implies(lock->guard, store->guard);
}

static void let_go(Flow *flow, Held *held, const Event *store)
{
    for (size_t index = held->count; index--;) {
        if (surely_releases(flow, held->items[index], store)) {
            held->items[index] = held->items[--held->count];
            return;
        }
    }
}

/* A thread that does has given the lock back by then. */
static bool takes_again(Flow *flow, const Event *lock, const Event *event)
{
    return event->kind == EVENT_LOCK && event->nest && !is_within_taking(lock, event) &&
           implies(lock->guard, event->guard) &&
           !is_in_further_loop(event->nest->outer, lock->nest) &&
           are_surely_same_place(flow, &lock->place, &event->place);
}

/* The store after which the thread holds no lock. Where that is not sure, the last that may be it.
 */
static const Event *find_release(Look *look, const Event *lock)
{
    const Event *release = NULL;
    Held held = {0};

    for (const Event *event = lock; event <= vec_last(&look->events); event++) {
        if (release && (event->kind == EVENT_BARRIER || takes_again(look->flow, lock, event)))
            break;
        if (event == lock || event->kind == EVENT_LOCK)
            vec_push(look->flow->arena, &held, event);

        bool is_release = false;

        vec_each (each, &held)
            is_release = is_release || may_release(look, *each, event);
        if (!is_release)
            continue;
        release = event;
        let_go(look->flow, &held, event);
        if (!held.count)
            break;
    }
    return release;
}

/* ---- The verdict ---- */

static bool has_rivals(Flow *flow, const Event *lock, int width, Value index)
{
    Threads takers = threads_passing(flow, lock->guard);

    return meet_in_run(flow, width, &takers, index, &takers, index);
}

static void report_lock(Look *look, const Event *lock, const Event *release, const char *obstacle)
{
    Flow *flow = look->flow;
    Value index = index_of(flow, &lock->place);

    if (look->is_run_by_all && has_rivals(flow, lock, wave_threads(flow), index))
        add_hazard(look, DIAG_SPIN_WAIT, lock,
                   release && index.certainty == VALUE_EXACT && is_sure(flow, lock) &&
                       lock->at.node->kind == NODE_LOOP,
                   "several threads of one wavefront spin on the lock '%.*s'%s; on AMD the one "
                   "that gets it cannot go on to release it, and they cannot take turns, since %s",
                   STR_ARG(lock->place.name), within_helper(flow, lock), obstacle);
}

/* Lanes with different locks take turns too: they could each hold what another wave waits for. */
static void check_lock(Look *look, const Event *start, Event *lock)
{
    Flow *flow = look->flow;

    if (!has_rivals(flow, lock, WAVE_THREADS, unknown_value(1)))
        return;

    const Event *release = find_release(look, lock);
    const char *obstacle = release ? take_turns(look, start, lock, release)
                                   : "the same thread is not seen to release it";

    if (obstacle && lock->kind == EVENT_LOCK && !lock->is_doubtful)
        report_lock(look, lock, release, obstacle);
}

static bool expects_what_is_stored(Flow *flow, const Event *swap, const Event *other)
{
    if (!swap->attempt.node || !other->attempt.node)
        return false;

    Expression expected = part(swap->attempt, operand_of_atomic(swap->attempt.node, 0));
    Expression stored = part(other->attempt, operand_of_atomic(other->attempt.node, 1));

    return role_of_call(flow, swap->attempt) == ROLE_COMPARE_AND_SWAP && expected.node &&
           stored.node && are_same(flow, expected, stored);
}

/* A loop that swaps the thread's own value back cannot fail, and is a release like any store. */
static void find_swaps_back(Look *look)
{
    vec_each (lock, &look->events)
        for (Event *later = lock + 1; lock->kind == EVENT_LOCK && later <= vec_last(&look->events);
             later++)
            if (later->kind == EVENT_LOCK && may_be_same_place(lock->place, later->place) &&
                expects_what_is_stored(look->flow, later, lock) &&
                implies(lock->guard, later->guard))
                later->kind = EVENT_FENCE;
}

void find_spin_locks(Look *look)
{
    find_swaps_back(look);
    vec_each (event, &look->events) {
        const Event *start = event->is_in_turns ? NULL : start_of_taking(look, event);

        if (start)
            check_lock(look, start, event);
    }
}

/* ---- A lock that is taken for another unit ---- */

static bool is_named_by_neighbour(Unit *unit, const char *name)
{
    bool is_named = false;

    vec_each (file, &unit->project->files) {
        Arena scratch = {0};
        Str bytes;

        is_named =
            is_named || ((*file)->is_neighbour && read_as_surveyed(&scratch, *file, &bytes) &&
                         holds_identifier(bytes, name));
        arena_free(&scratch);
    }
    return is_named;
}

/* The callers that are near enough to be found here find this file too, and take turns. */
void find_lock_for_unseen_callers(Look *look, const Function *helper)
{
    Unit *unit = look->flow->unit;

    if (unit->file->kind != FILE_CUDA || !helper->is_exported || helper->is_called_unnamed)
        return;
    find_swaps_back(look);
    vec_each (lock, &look->events) {
        if (lock->kind != EVENT_LOCK || lock->is_doubtful || find_release(look, lock) ||
            !has_rivals(look->flow, lock, WAVE_THREADS, unknown_value(1)) ||
            is_named_by_neighbour(unit, helper->name.data))
            continue;
        strings_add_once(unit->arena, &look->verdict->open_names, helper->name.data);
        add_hazard(look, DIAG_SPIN_WAIT, lock, false,
                   "'%s' returns with the lock '%.*s', and no file near this one calls it; on AMD, "
                   "callers elsewhere hang unless their lanes take turns",
                   helper->name.data, STR_ARG(lock->place.name));
    }
}
