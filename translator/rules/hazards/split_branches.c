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

    return are_parted(flow, first->guard, second->guard, WAVE_THREADS, &in_first, &in_second);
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
void find_split_barriers(Flow *flow, Events events, Hazards *hazards)
{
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
        add_hazard(flow, hazards, DIAG_SPLIT_BARRIER, first,
                   "threads of one wavefront reach this block barrier%s while others reach %s; on "
                   "AMD the two do not meet%s",
                   within_helper(flow, first), other_place(flow, first, second),
                   proviso(flow, first, second));
    }
}

/* The lanes that can exchange anything: a tile's, or a shuffle's segment. */
static int width_of(Flow *flow, const Event *meeting)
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
           str_is(callee_name(one.node), "__activemask");
}

static bool mask_names(Flow *flow, const Event *first, const Event *second, int thread, int partner)
{
    Expression mask = part(first->at, first->at.node->right);
    Expression other = part(second->at, second->at.node->right);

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

    int width = width_of(flow, first);

    return width && are_parted(flow, first->guard, second->guard, width, &in_first, &in_second) &&
           mask_names(flow, first, second, in_first, in_second) &&
           mask_names(flow, second, first, in_second, in_first);
}

void find_split_meetings(Flow *flow, Events events, Hazards *hazards)
{
    const Guard *reported = NULL;

    vec_each (first, &events) {
        if (first->kind != EVENT_MEETING || first->guard == reported)
            continue;

        const Event *second = find_partner(flow, events, first, meetings_clash);

        if (!second)
            continue;
        reported = first->guard;
        add_hazard(flow, hazards, DIAG_SPLIT_SHUFFLE, first,
                   "this '%.*s'%s waits for lanes that take another branch to %s; on AMD the two "
                   "do not meet",
                   STR_ARG(callee_name(first->at.node)), within_helper(flow, first),
                   other_place(flow, first, second));
    }
}
