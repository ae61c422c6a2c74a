/* Barriers and shuffles that meet across branches. On NVIDIA GPUs, threads in different branches
 * run side by side. A wave runs one branch to its end, and then the other. */
#include "rules/hazards/lockstep.h"

/* Where both events come from one call, the other has no line of its own to name. */
static const char *other_place(Flow *flow, const Event *event, const Event *other)
{
    if (line_of_event(flow, event) == line_of_event(flow, other))
        return "another one";
    return format(flow->arena, "the one%s at line %u", within_helper(flow, other),
                  line_of_event(flow, other));
}

/* The first later event that clashes with `first`. */
static Event *find_partner(Flow *flow, Events events, const Event *first, Clash clash)
{
    for (Event *second = (Event *)first + 1; second < events.items + events.count; second++)
        if (second->kind == first->kind && is_confirmed(flow, clash, first, second))
            return second;
    return NULL;
}

static bool barriers_clash(Flow *flow, const Event *first, const Event *second)
{
    int in_first, in_second;

    return are_parted(flow, first->guard, second->guard, wave_threads(flow), &in_first, &in_second);
}

/* The loop that threads of a run of `width` leave at different times, the first to go on to
 * `second` while the rest are still at `first`. NULL if there is none. */
static const Nest *loop_that_parts(Flow *flow, const Event *first, const Event *second, int width)
{
    for (const Nest *nest = first->nest; !is_nested_in(second->nest, nest); nest = nest->outer)
        if (!nest->block &&
            grain_of_rounds(flow, (Expression){nest->statement, nest->frame}) < width)
            return can_pass_both(flow, first->guard, second->guard) ? nest : NULL;
    return NULL;
}

/* The next event of the same kind that lies outside the innermost loop around `first`. */
static const Event *next_beyond(Events events, const Event *first, bool leaves_loop)
{
    const Nest *loop = loop_around(first->nest);

    for (const Event *next = first + 1; next <= vec_last(&events); next++) {
        if (next->kind == EVENT_BARRIER && first->kind != EVENT_BARRIER)
            break;
        if (next->kind == first->kind &&
            (leaves_loop ? loop && !is_nested_in(next->nest, loop)
                         : !is_within(next->guard, first->guard)) &&
            (first->kind == EVENT_BARRIER ||
             str_equal(callee_name(first->at.node), callee_name(next->at.node))))
            return next;
    }
    return NULL;
}

/* Whether some lanes go past `first`, by a jump or by a test that is known, and on to `second`. */
static bool is_skipped_for(Flow *flow, const Event *first, const Event *second, int width)
{
    if (!is_within(first->guard, second->guard))
        return false;

    Threads callers = threads_passing(flow, first->guard);
    Threads skippers = threads_passing(flow, second->guard);
    Value any = unknown_value(1);

    for (const Guard *guard = first->guard; guard != second->guard; guard = guard->outer)
        if (guard->is_after_exit && !guard->certainty && guard->grain < width)
            return true;
    for (size_t wave = 0; wave < COUNT_OF(skippers.waves); wave++)
        skippers.waves[wave] &= ~callers.waves[wave];
    return meet_in_run(flow, width, &callers, any, &skippers, any);
}

static bool has_other_arm(Flow *flow, Events events, const Event *barrier)
{
    vec_each (other, &events)
        if (other->kind <= EVENT_IDLE_BARRIER && barriers_clash(flow, barrier, other))
            return true;
    return false;
}

/* Those that skip one barrier meet the others there when they get to the next. */
static void find_barriers_out_of_step(Look *look)
{
    Flow *flow = look->flow;
    const Guard *reported = NULL;

    vec_each (first, &look->events) {
        const Event *second = first->kind == EVENT_BARRIER && first->guard != reported
                                  ? next_beyond(look->events, first, false)
                                  : NULL;

        if (!second || !first->guard ||
            finest_unknown_grain(flow, first->guard, second->guard) < MOST_THREADS ||
            !is_skipped_for(flow, first, second, wave_threads(flow)) ||
            has_other_arm(flow, look->events, first))
            continue;
        reported = first->guard;
        add_hazard(look, DIAG_SPLIT_BARRIER, first, false,
                   "threads of one wavefront skip this block barrier%s and go on to %s; on AMD "
                   "the two do not meet",
                   within_helper(flow, first), other_place(flow, first, second));
    }
}

static void find_barriers_across_exits(Look *look)
{
    Flow *flow = look->flow;
    const Nest *reported = NULL;

    vec_each (first, &look->events) {
        const Event *second =
            first->kind == EVENT_BARRIER ? next_beyond(look->events, first, true) : NULL;
        const Nest *loop = second ? loop_that_parts(flow, first, second, wave_threads(flow)) : NULL;

        if (loop && loop != reported)
            add_hazard(look, DIAG_SPLIT_BARRIER, first, false,
                       "threads of one wavefront reach this block barrier%s while others have left "
                       "the loop and reach %s; on AMD the two do not meet",
                       within_helper(flow, first), other_place(flow, first, second));
        reported = loop ? loop : reported;
    }
}

static bool parts_at_open_constant(Flow *flow, const Guard *guard)
{
    Expression test = resolve(flow, guard->test);

    if (test.node->kind != NODE_BINARY)
        return false;
    flow->asking = flow->may_confirm ? ASK_WHERE_IT_MATTERS : ASK_NOTHING;

    bool is_open = value_of(flow, part(test, test.node->left)).of_thread &&
                   settled_value_of(flow, part(test, test.node->right)).is_open;

    flow->asking = ASK_NOTHING;
    return is_open;
}

/* A template's argument may be given in another file. */
static const char *proviso(Flow *flow, const Event *event, const Event *other)
{
    for (const Guard *guard = event->guard; !is_within(other->guard, guard); guard = guard->outer)
        if (parts_at_open_constant(flow, guard))
            return ", unless the test's constant, which this file does not give, is a multiple of "
                   "64";
    return "";
}

/* One report for a branch is enough, however many barriers or further arms it holds. */
void find_split_barriers(Look *look)
{
    Flow *flow = look->flow;
    Events events = look->events;
    const Guard *reported = NULL;
    const Event *named = NULL;

    vec_each (first, &events) {
        if (first->kind != EVENT_BARRIER || first->guard == reported)
            continue;

        const Event *second = find_partner(flow, events, first, barriers_clash);

        if (!second)
            continue;

        bool is_further_arm = first == named;

        reported = first->guard;
        named = second;
        if (is_further_arm)
            continue;
        add_hazard(look, DIAG_SPLIT_BARRIER, first, is_sure(flow, first) && is_sure(flow, second),
                   "threads of one wavefront reach this block barrier%s while others reach %s; on "
                   "AMD the two do not meet%s",
                   within_helper(flow, first), other_place(flow, first, second),
                   proviso(flow, first, second));
    }
    find_barriers_across_exits(look);
    find_barriers_out_of_step(look);
}

int width_of_meeting(Flow *flow, const Event *meeting)
{
    const Node *given = argument_of(meeting->at.node, 3);
    int64_t width = meeting->width;

    if (!width && !(given && evaluate_constant(flow, part(meeting->at, given), &width)))
        width = given ? 0 : warp_threads(flow);
    return width > 0 && width <= WAVE_THREADS && (width & (width - 1)) == 0 ? (int)width : 0;
}

/* A mask that is not known names both sides only if it was taken before they parted. */
static bool share_one_mask(Flow *flow, Expression first, Expression second)
{
    Expression one = resolve(flow, first), other = resolve(flow, second);

    return one.node == other.node && one.frame == other.frame && one.node->kind == NODE_CALL &&
           (str_is(callee_name(one.node), "__activemask") || role_of_call(flow, one) == ROLE_VOTE);
}

static bool mask_names(Flow *flow, const Event *first, const Event *second, int thread, int partner)
{
    Expression mask = part(first->at, first->at.node->right);
    Expression other = part(second->at, second->at.node->right);

    if (first->is_coalesced) {
        mask = origin_of_coalesced(flow, first->at);
        other = origin_of_coalesced(flow, second->at);
        return mask.node == other.node && mask.frame == other.frame;
    }
    if (first->width || !mask.node)
        return true;

    Value lanes = value_of(flow, mask);

    if (lanes.certainty == VALUE_EXACT)
        return value_in_thread(lanes, thread) >> partner % WARP_THREADS & 1;
    return other.node && share_one_mask(flow, mask, other);
}

/* The PTX manual lets only instructions of the same kind meet. */
static bool meetings_clash(Flow *flow, const Event *first, const Event *second)
{
    int in_first, in_second;

    if (first->guard == second->guard ||
        !str_equal(callee_name(first->at.node), callee_name(second->at.node)))
        return false;

    int width = width_of_meeting(flow, first);

    /* Each lane's mask may name only its own part of the warp. */
    for (; width > 1 && are_parted(flow, first->guard, second->guard, width, &in_first, &in_second);
         width /= 2)
        if (mask_names(flow, first, second, in_first, in_second) &&
            mask_names(flow, second, first, in_second, in_first))
            return true;
    return false;
}

static bool names_all_lanes(Flow *flow, const Event *meeting)
{
    int64_t mask = -1;

    if (!meeting->width && meeting->at.node->right &&
        !evaluate_constant(flow, part(meeting->at, meeting->at.node->right), &mask))
        return false;
    return (uint32_t)mask == UINT32_MAX && !meeting->is_coalesced;
}

/* As with `if (lane % 2 == round)`. A bound is passed by the same lanes in all rounds but the last.
 */
static bool picks_lanes_by_round(Flow *flow, Guard *guard, int width)
{
    Expression test = resolve(flow, guard->test);

    if (guard->certainty == VALUE_EXACT || guard->grain >= width ||
        (!is_operation(test.node, NODE_BINARY, "==") &&
         !is_operation(test.node, NODE_BINARY, "!=")))
        return false;

    Value at_first = sampled_value_of(flow, test, FIRST_ROUND);

    return at_first.certainty == VALUE_EXACT && grain_of(flow, at_first) < width;
}

/* Whether the lanes that skip it in one round of a loop get to it in another. */
static bool meets_across_rounds(Flow *flow, const Event *meeting)
{
    const Nest *loop = loop_around(meeting->nest);

    if (!loop || (!meeting->guard && !loop_around(loop->outer)) ||
        str_is_one_of(callee_name(meeting->at.node), "__syncwarp sync") ||
        !names_all_lanes(flow, meeting))
        return false;

    int width = width_of_meeting(flow, meeting);

    if (loop_around(loop->outer) &&
        grain_of_rounds(flow, (Expression){loop->statement, loop->frame}) < width)
        return true;
    threads_passing(flow, meeting->guard);
    for (Guard *guard = meeting->guard; guard; guard = guard->outer)
        if (picks_lanes_by_round(flow, guard, width))
            return true;
    return false;
}

/* Lanes that leave a loop or a helper early meet the others' next call of the same kind. A
 * __syncwarp among those orders nothing that lockstep does not. */
static const Event *find_partner_ahead(Look *look, const Event *first)
{
    Flow *flow = look->flow;
    const Event *after_loop = next_beyond(look->events, first, true);
    const Event *after_if = next_beyond(look->events, first, false);

    if ((!after_loop && !after_if) ||
        str_is_one_of(callee_name(first->at.node), "__syncwarp sync") ||
        !names_all_lanes(flow, first))
        return NULL;

    int width = width_of_meeting(flow, first);

    if (width && after_loop && names_all_lanes(flow, after_loop) &&
        loop_that_parts(flow, first, after_loop, width))
        return after_loop;
    return width && after_if && names_all_lanes(flow, after_if) &&
                   is_skipped_for(flow, first, after_if, width)
               ? after_if
               : NULL;
}

void find_split_meetings(Look *look)
{
    Flow *flow = look->flow;
    const Guard *reported = NULL;
    const Event *named = NULL;

    vec_each (first, &look->events) {
        if (first->kind != EVENT_MEETING || (first->guard && first->guard == reported))
            continue;

        const Event *beside = find_partner(flow, look->events, first, meetings_clash);
        const Event *ahead = beside || first == named ? NULL : find_partner_ahead(look, first);

        if (!beside && !ahead && first != named && meets_across_rounds(flow, first))
            add_hazard(look, DIAG_SPLIT_SHUFFLE, first, false,
                       "this '%.*s'%s waits for lanes that get to it in another round of the loop; "
                       "on AMD they do not meet",
                       STR_ARG(callee_name(first->at.node)), within_helper(flow, first));
        if (!beside && !ahead)
            continue;
        reported = first->guard;
        named = beside;
        add_hazard(look, DIAG_SPLIT_SHUFFLE, first,
                   beside && is_sure(flow, first) && is_sure(flow, beside),
                   "this '%.*s'%s waits for lanes that %s to %s; on AMD the two do not meet",
                   STR_ARG(callee_name(first->at.node)), within_helper(flow, first),
                   beside ? "take another branch" : "have gone on",
                   other_place(flow, first, beside ? beside : ahead));
    }
}
