/* A shuffle from a lane that has ended or stands elsewhere. CUDA leaves its result undefined, and
 * an H100 gives 0. On AMD it is whatever that lane's register holds. */
#include "rules/hazards/lockstep.h"

/* The first thread that reads a lane which is not there, or -1. */
static int find_reader(Flow *flow, const Event *shuffle, Value source, int width, int *absent)
{
    Threads present = threads_passing(flow, shuffle->guard);

    for (int thread = 0; thread < thread_count(flow); thread++) {
        *absent = thread - thread % width + (int)(value_in_thread(source, thread) & (width - 1));
        if (has_thread(&present, thread) && !has_thread(&present, *absent))
            return thread;
    }
    return -1;
}

static bool is_reported(const Look *look, const Event *shuffle)
{
    vec_each (other, &look->events)
        vec_each (hazard, &look->verdict->hazards)
            if (other <= shuffle && hazard->id == DIAG_SPLIT_SHUFFLE &&
                hazard->site == site_in_root(other) &&
                (other == shuffle || are_arms_of_one_if(other->guard, shuffle->guard)))
                return true;
    return false;
}

/* `for (int lane = 0; lane < 32; lane++)` reads lane 31 too. */
static Value last_source(Flow *flow, const Event *shuffle, const Node *lane)
{
    const Nest *loop = loop_around(shuffle->nest);
    const Node *test = loop ? loop->statement->condition : NULL;
    Expression source = part(shuffle->at, lane);

    if (!lane || !test || !is_operation(test, NODE_BINARY, "<") ||
        !are_same(flow, source, (Expression){test->left, loop->frame}) || !loop->statement->right ||
        loop->statement->right->right || !is_exact(flow, shuffle->guard))
        return value_of(flow, source);
    return combine_values(flow, str("-"), value_of(flow, (Expression){test->right, loop->frame}),
                          exactly(1));
}

static void check_shuffle(Look *look, const Event *shuffle)
{
    Flow *flow = look->flow;
    const Node *lane = argument_of(shuffle->at.node, shuffle->width ? 1 : 2);
    Value source = last_source(flow, shuffle, lane);
    int width = width_of_meeting(flow, shuffle), absent;

    if (flow->is_wary && source.is_open && finest_grain(flow, shuffle->guard, NULL) < width)
        source = exactly(width - 1); /* Of the lanes that may be missing, the likeliest. */
    if (!width || !is_constant(source))
        return;
    look->wants_launch |= source.constant != 0 || finest_grain(flow, shuffle->guard, NULL) <= width;
    if (find_reader(flow, shuffle, source, width, &absent) >= 0 && !is_reported(look, shuffle))
        add_hazard(look, DIAG_ABSENT_LANE, shuffle, false,
                   "this shuffle%s reads thread %d of the block, which does not get here; on AMD "
                   "that gives a stale value",
                   within_helper(flow, shuffle), absent);
}

void find_absent_sources(Look *look)
{
    vec_each (event, &look->events)
        if (event->kind == EVENT_MEETING && !event->is_coalesced &&
            str_is_one_of(callee_name(event->at.node), "__shfl_sync shfl"))
            check_shuffle(look, event);
}
