/* Data that goes from thread to thread through memory without a barrier that both pass. */
#include "lex/declared.h"
#include "lex/idle_arms.h"
#include "rules/hazards/lockstep.h"
#include "syntax/instances.h"

/* ---- A barrier that the writer skips ----
 * On NVIDIA GPUs a barrier also waits for a thread that ends without reaching it. A wave arrives as
 * soon as its first lanes do. */

/* Whether a thread that has passed the barrier reads what the access stores, or the reverse. */
static bool is_touched_after(Look *look, const Event *barrier, const Event *access)
{
    Flow *flow = look->flow;
    Threads skippers = threads_passing(flow, access->guard);
    Threads passers = threads_passing(flow, barrier->guard);
    EventKind opposite = access->kind == EVENT_STORE ? EVENT_LOAD : EVENT_STORE;

    for (const Event *later = barrier + 1; later <= vec_last(&look->events); later++) {
        if (later->kind != opposite || !may_be_same_place(access->place, later->place) ||
            !(is_within(later->guard, barrier->guard) || is_exact(flow, barrier->guard)))
            continue;

        Threads others = threads_passing(flow, later->guard);
        Value first = index_of(flow, &access->place), second = index_of(flow, &later->place);

        for (size_t wave = 0; wave < COUNT_OF(others.waves); wave++)
            others.waves[wave] &= passers.waves[wave];
        if (((access->place.is_shared && opposite == EVENT_LOAD) ||
             (first.certainty && second.certainty)) &&
            meet_in_run(flow, MOST_THREADS, &skippers, first, &others, second))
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

/* An access that comes first has run, unless it lies in the other arm: arms have no order. */
static const Event *find_late_access(Look *look, const Event *barrier)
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
            (event->kind != EVENT_STORE && event->kind != EVENT_LOAD &&
             event->kind != EVENT_BARRIER) ||
            is_within(event->guard, barrier->guard))
            continue;
        if (event->kind == EVENT_BARRIER)
            return NULL;
        if (are_parted(flow, barrier->guard, event->guard, wave_threads(flow), &one, &other) &&
            is_touched_after(look, barrier, event) && !join_before_exit(look, barrier, event))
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

        const Event *access = find_late_access(look, barrier);

        if (access)
            add_hazard(look, DIAG_SPLIT_BARRIER, barrier, false,
                       "threads of one wavefront skip this block barrier%s, and %s '%.*s' at "
                       "line %u; on AMD the others do not wait for that",
                       within_helper(flow, barrier),
                       access->kind == EVENT_STORE ? "store to" : "read",
                       STR_ARG(access->place.name), line_of_event(flow, access));
    }
}

/* ---- Lanes of one warp, without __syncwarp ----
 * That is a race on any GPU, but each compiler moves other loads above another lane's store. */

static Value sampled_index(Flow *flow, const Event *access, Round round)
{
    flow->sampled_round = round;

    Value index = index_of(flow, &access->place);

    flow->sampled_round = ANY_ROUND;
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

/* Also a whole element and one of its members. */
static bool may_overlap(const Place *a, const Place *b)
{
    const Place *member = a->at.node->kind == NODE_MEMBER ? a : b, *element = member == a ? b : a;

    return may_be_same_place(*a, *b) ||
           (member->at.node->kind == NODE_MEMBER && member->at.node->left->kind != NODE_MEMBER &&
            str_equal(member->whole, element->name) && a->variable == b->variable);
}

/* Whether their indices count the same elements. Tokens cannot compare two casts. */
static bool have_one_unit(Flow *flow, const Place *a, const Place *b)
{
    return a->cast == b->cast ||
           (a->cast && b->cast && a->cast->cast_size == b->cast->cast_size &&
            (a->cast->cast_size || flow->is_wary) && have_one_base(flow, a, b));
}

/* As in `table[keys[i] % 32]`. */
static bool is_indexed_by_data(Flow *flow, const Place *place)
{
    const Node *element = place->at.node;

    if (element->kind != NODE_INDEX || element->left->kind != NODE_NAME)
        return false;

    Expression index = resolve(flow, part(place->at, element->right));

    if (is_operation(index.node, NODE_BINARY, "&") || is_operation(index.node, NODE_BINARY, "%"))
        index = resolve(flow, part(index, index.node->left));
    return index.node->kind == NODE_INDEX && !place_of(flow, index).is_own;
}

/* Only if nothing has been stored before can data lead nowhere but to the other lanes' values. */
static bool may_look_up_in(Look *look, const Event *store, const Event *load)
{
    for (const Event *earlier = look->events.items; earlier < store; earlier++)
        if (earlier->kind <= EVENT_FENCE ||
            (earlier->kind == EVENT_STORE && may_be_same_place(earlier->place, store->place)))
            return false;
    return is_indexed_by_data(look->flow, &load->place) &&
           have_one_base(look->flow, &store->place, &load->place);
}

/* As in `sums[lane + Stride]`, where only an instance has the number. */
static bool has_open_offset(Flow *flow, const Place *place)
{
    const Node *index = place->at.node->kind == NODE_INDEX ? place->at.node->right : NULL;

    return index && index->kind == NODE_BINARY &&
           value_of(flow, part(place->at, index->right)).is_open;
}

static bool meet_at(Flow *flow, const Event *store, Value written, const Event *load, Value read)
{
    Threads storers = threads_passing(flow, store->guard);
    Threads readers = find_readers(flow, store, written, load, read);

    return meet_in_run(flow, WARP_THREADS, &storers, written, &readers, read);
}

static bool is_exchange(Look *look, const Event *store, const Event *load)
{
    Flow *flow = look->flow;
    const Place *a = &store->place, *b = &load->place;

    if (load->kind != EVENT_LOAD || !may_overlap(a, b) || !have_one_unit(flow, a, b) ||
        (a->is_volatile && b->is_volatile) || are_arms_of_one_if(store->guard, load->guard) ||
        (is_within(load->guard, store->guard) && a->at.frame == b->at.frame &&
         are_alike(a->at.node, b->at.node)))
        return false;

    Value written = sampled_index(flow, store, FIRST_ROUND);
    Value read = sampled_index(flow, load, FIRST_ROUND);

    if (!written.certainty || are_exclusive(flow, store->guard, load->guard, WARP_THREADS))
        return false;
    if (flow->is_wary && written.certainty == VALUE_EXACT && has_open_offset(flow, b))
        return true;
    if (!read.certainty)
        return written.of_thread && may_look_up_in(look, store, load);
    if ((written.certainty != VALUE_EXACT || read.certainty != VALUE_EXACT) &&
        !have_one_base(flow, a, b))
        return false;
    if (meet_at(flow, store, written, load, read))
        return true;

    /* A lane that goes through the whole array may start at its own element. */
    return written.of_thread && !read.of_thread && is_in_further_loop(load->nest, store->nest) &&
           meet_at(flow, store, written, load, sampled_index(flow, load, SECOND_ROUND));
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
        return event->is_coalesced || !str_contains(callee_name(event->at.node), "shfl");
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
        if (is_exchange(look, store, event))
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
        if (is_exchange(look, store, event))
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
