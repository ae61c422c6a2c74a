/* Data that goes from thread to thread through memory without a barrier that both pass. */
#include "lex/declared.h"
#include "lex/idle_arms.h"
#include "rules/hazards/lockstep.h"
#include "syntax/instances.h"

/* ---- A barrier that the writer skips ----
 * On NVIDIA GPUs a barrier also waits for a thread that ends without reaching it. A wave arrives as
 * soon as its first lanes do. */

static bool has_read_after(Look *look, const Event *barrier, const Event *store)
{
    Flow *flow = look->flow;
    Threads storers = threads_passing(flow, store->guard);

    for (const Event *load = barrier + 1; load <= vec_last(&look->events); load++) {
        if (load->kind != EVENT_LOAD || !is_within(load->guard, barrier->guard) ||
            !may_be_same_place(store->place, load->place))
            continue;

        Threads loaders = threads_passing(flow, load->guard);
        Value written = index_of(flow, &store->place), read = index_of(flow, &load->place);

        if ((store->place.is_shared || (written.certainty && read.certainty)) &&
            meet_in_run(flow, MOST_THREADS, &storers, written, &loaders, read))
            return true;
    }
    return false;
}

/* `if (test) { store; return; }` is mended by having both arms meet before the one leaves. */
static bool join_before_exit(Look *look, const Event *barrier, const Event *store)
{
    const Guard *rest = barrier->guard;

    while (rest && !(rest->is_after_exit && other_arm(store->guard, rest)))
        rest = rest->outer;
    if (!rest || !rest->choice)
        return false;

    const ProjectFile *file = rest->test.frame->function->file;
    const Source *source = source_of(look->flow->unit, file);
    TokenId keyword = rest->choice->site;

    if (keyword + 1 >= source->tokens.count)
        return false;
    if (span_has(source, inside_of(source, keyword + 1), ARMS_NAME))
        return true;
    if (file->is_context || file->is_excluded || !plain_test_of(source, keyword).first)
        return false;
    add_mend(look, (Mend){.kind = MEND_EARLY_EXIT, .file = file, .span = {keyword, keyword}});
    return true;
}

/* A store that comes first has run, unless it lies in the other arm: arms have no order. */
static const Event *find_late_store(Look *look, const Event *barrier)
{
    Flow *flow = look->flow;
    int one, other;

    vec_each (event, &look->events)
        if (event->kind <= EVENT_IDLE_BARRIER && are_arms_of_one_if(barrier->guard, event->guard) &&
            !are_exclusive(flow, barrier->guard, event->guard, wave_threads(flow)))
            return NULL;
    vec_each (event, &look->events) {
        bool is_beside = are_arms_of_one_if(barrier->guard, event->guard);

        if ((event < barrier && !is_beside) ||
            (event->kind != EVENT_STORE && event->kind != EVENT_BARRIER) ||
            is_within(event->guard, barrier->guard))
            continue;
        if (event->kind == EVENT_BARRIER)
            return NULL;
        if (are_parted(flow, barrier->guard, event->guard, wave_threads(flow), &one, &other) &&
            has_read_after(look, barrier, event) && !join_before_exit(look, barrier, event))
            return event;
    }
    return NULL;
}

void find_skipped_barriers(Look *look)
{
    Flow *flow = look->flow;
    const Guard *checked = NULL;

    vec_each (barrier, &look->events) {
        if (barrier->kind != EVENT_BARRIER || !barrier->guard || barrier->guard == checked)
            continue;
        checked = barrier->guard;

        const Event *store = find_late_store(look, barrier);

        if (store)
            add_hazard(look, DIAG_SPLIT_BARRIER, barrier, false,
                       "threads of one wavefront skip this block barrier%s, and store to '%.*s' at "
                       "line %u; on AMD the others do not wait for that",
                       within_helper(flow, barrier), STR_ARG(store->place.name),
                       line_of_event(flow, store));
    }
}

/* ---- Lanes of one warp, without __syncwarp ----
 * That is a race on any GPU, but each compiler moves other loads above another lane's store. */

static Value sampled_index(Flow *flow, const Event *access)
{
    flow->samples_counters = true;

    Value index = index_of(flow, &access->place);

    flow->samples_counters = false;
    return index;
}

/* An unknown offset may be that of another array in the same memory. */
static bool have_one_base(Flow *flow, const Place *a, const Place *b)
{
    return a->at.node->kind == NODE_INDEX && b->at.node->kind == NODE_INDEX &&
           are_same(flow, part(a->at, a->at.node->left), part(b->at, b->at.node->left));
}

/* Those that read back what they have surely stored themselves are left out. */
static Threads find_readers(Flow *flow, const Event *store, Value written, const Event *load,
                            Value read)
{
    Threads storers = threads_passing(flow, store->guard);
    Threads readers = threads_passing(flow, load->guard);

    if (finest_unknown_grain(flow, store->guard, load->guard) < WARP_THREADS)
        return readers;
    for (int thread = 0; thread < thread_count(flow); thread++)
        if (has_thread(&storers, thread) &&
            value_in_thread(written, thread) == value_in_thread(read, thread))
            remove_thread(&readers, thread);
    return readers;
}

static bool is_exchange(Flow *flow, const Event *store, const Event *load)
{
    const Place *a = &store->place, *b = &load->place;

    if (load->kind != EVENT_LOAD || !may_be_same_place(*a, *b) || a->cast != b->cast ||
        (a->is_volatile && b->is_volatile) || are_arms_of_one_if(store->guard, load->guard) ||
        (is_within(load->guard, store->guard) && a->at.frame == b->at.frame &&
         are_alike(a->at.node, b->at.node)))
        return false;

    Value written = sampled_index(flow, store), read = sampled_index(flow, load);

    if (!written.certainty || !read.certainty ||
        ((written.certainty != VALUE_EXACT || read.certainty != VALUE_EXACT) &&
         !have_one_base(flow, a, b)) ||
        are_exclusive(flow, store->guard, load->guard, WARP_THREADS))
        return false;

    Threads storers = threads_passing(flow, store->guard);
    Threads readers = find_readers(flow, store, written, load, read);

    return meet_in_run(flow, WARP_THREADS, &storers, written, &readers, read);
}

static bool find_stride(void *context, const Node *node)
{
    *(bool *)context |=
        node->kind == NODE_NAME && node->variable && halves_or_doubles(node->variable);
    return true;
}

static bool has_stride(const Node *expression)
{
    bool is_found = false;

    visit_tree(expression, find_stride, &is_found);
    return is_found;
}

/* `if (stride > 32) __syncthreads();` leaves out the last rounds of a reduction. */
static bool orders(const Event *store, const Event *event)
{
    if (event->kind == EVENT_MEETING)
        return !str_contains(callee_name(event->at.node), "shfl");
    if (event->kind == EVENT_BARRIER && !is_within(store->guard, event->guard))
        return !has_stride(event->guard->test.node);
    return event->kind <= EVENT_FENCE;
}

/* The first load that may see the store before anything orders the two: further on, or in the next
 * round of the loop around it. */
static const Event *find_unordered_load(Look *look, const Event *store)
{
    const Nest *loop = loop_around(store->nest);
    bool ends_round_unordered = false;

    for (const Event *event = store + 1;; event++) {
        bool is_at_end = event > vec_last(&look->events);

        ends_round_unordered |= loop && (is_at_end || !is_nested_in(event->nest, loop));
        if (is_at_end || orders(store, event))
            break;
        if (is_exchange(look->flow, store, event))
            return event;
    }
    /* An index that the loop moves on is another in the next round. */
    ends_round_unordered =
        ends_round_unordered && (has_stride(loop->statement->right) ||
                                 index_of(look->flow, &store->place).certainty == VALUE_EXACT);
    for (const Event *event = look->events.items; ends_round_unordered && event < store; event++) {
        if (!is_nested_in(event->nest, loop))
            continue;
        if (orders(store, event))
            break;
        if (is_exchange(look->flow, store, event))
            return event;
    }
    return NULL;
}

/* One report for an array is enough, however many steps a reduction has. */
void find_exchanges(Look *look)
{
    Map reported = {0};

    vec_each (store, &look->events) {
        const Event *load = store->kind == EVENT_STORE && !map_get(&reported, store->place.name)
                                ? find_unordered_load(look, store)
                                : NULL;

        if (!load)
            continue;
        map_put(look->flow->arena, &reported, store->place.name, store);
        add_hazard(look, DIAG_LANE_EXCHANGE, load, false,
                   "this reads from '%.*s'%s what another lane stores at line %u, with no "
                   "__syncwarp() between; the compiler may move the load before that store",
                   STR_ARG(load->place.name), within_helper(look->flow, load),
                   line_of_event(look->flow, store));
    }
}
