/* Judges the kernels of one file.
 *
 * A first look follows each through its tokens, and takes at its worst what these leave open. Only
 * where that finds something, or where a helper that matters is called in a way that tokens cannot
 * follow, is libclang asked for the kernel's instances. A look at each launch of each then decides.
 */
#include "lex/declared.h"
#include "rules/flow/launches.h"
#include "rules/flow/traits.h"
#include "rules/hazards/lockstep.h"
#include "syntax/clang/request.h"
#include "syntax/instances.h"
#include "syntax/reach_index.h"

/* Where threads start: a kernel, a lambda for the device, or a helper whose callers are elsewhere.
 */
typedef struct {
    const Function *function;
    const Function *host; /* Of a lambda that is read from tokens: the function around it. */
    bool is_run_by_all;
    bool has_instance;
    Map launched_lines; /* Those of the unit's file on which libclang has found a launch of it. */
} Root;

typedef struct {
    Unit *unit;
    Flow flow; /* For what lasts as long as the unit. */
    Map launches;
    Map called; /* The names that the unit's device functions call. */
    const Function *host;
    bool knows_hidden_helpers, has_hidden_helper;
    bool has_hidden_swap;     /* It may be the attempt of a loop around its call. */
    bool has_helper_by_macro; /* It may be what a call runs that is not followed. */
    const Function *stand_in;
    VEC(Root) suspects;
    Verdict verdict;
} Search;

/* ---- One look ---- */

static bool has_event(Events events, EventKind kind)
{
    vec_each (event, &events)
        if (event->kind == kind)
            return true;
    return false;
}

static bool has_barrier_in_arm(Flow *flow, Events events)
{
    vec_each (event, &events)
        if (event->kind == EVENT_BARRIER && finest_grain(flow, event->guard, NULL) < WAVE_THREADS)
            return true;
    return false;
}

static Frame *start_frame(Flow *flow, const Root *root, Launch launch)
{
    Frame *frame = root_frame(flow, root->function);

    frame->definer = root->host ? root_frame(flow, root->host) : NULL;
    if (launch.call) {
        frame->launch = (Expression){launch.call, root_frame(flow, launch.host)};
        frame->launch.frame->is_on_host = true;
    }
    return frame;
}

static void look_at_memory(Look *look, Frame *root)
{
    Flow *flow = look->flow;
    unsigned traits = traits_of(flow, root->function);
    bool may_skip = has_barrier_in_arm(flow, look->events);

    if (traits & TRAIT_STORES && may_skip) {
        look->events = gather_events(flow, root, WITH_ALL_MEMORY);
        find_skipped_barriers(look);
    }
    if (traits & TRAIT_STORES && traits & TRAIT_SHARES) {
        look->events = gather_events(flow, root, WITH_SHARED_MEMORY);
        find_exchanges(look);
    }
}

/* `flow` has the ways of looking. Gives whether the launch might show more. */
static bool look_at(Search *search, const Root *root, Launch launch, Flow flow, Verdict *verdict)
{
    Arena scratch = {0};
    Look look = {.flow = &flow, .verdict = verdict, .is_run_by_all = root->is_run_by_all};

    flow.unit = search->unit;
    flow.arena = &scratch;
    flow.traits = search->flow.traits;
    flow.shape = launch.shape;

    Frame *frame = start_frame(&flow, root, launch);

    look.events = gather_events(&flow, frame, WITHOUT_MEMORY);
    if (has_event(look.events, EVENT_WAIT) || has_event(look.events, EVENT_LOCK))
        look.events = gather_events(&flow, frame, WITH_STORES);
    settle_idle_arms(&look);
    find_split_barriers(&look);
    find_split_meetings(&look);
    find_spin_locks(&look);
    if (root->is_run_by_all) {
        find_spin_waits(&look);
        find_absent_sources(&look);
    }
    if (root->function->is_kernel)
        find_racing_stores(&look);
    look_at_memory(&look, frame);
    arena_free(&scratch);
    return look.wants_launch;
}

static bool find_second_axis(void *context, const Node *node)
{
    *(bool *)context |= node->kind == NODE_MEMBER && !str_is(node->text, "x") &&
                        str_is(node->left->text, "threadIdx");
    return true;
}

static bool has_rows(const Root *root)
{
    bool is_found = false;

    visit_tree(root->function->body, find_second_axis, &is_found);
    return is_found;
}

/* Where the rows of a block are not known, a lock that the first of each row takes is mended. */
static void mend_for_any_rows(Search *search, const Root *root, Verdict *verdict)
{
    Verdict guess = {0};

    if (!(traits_of(&search->flow, root->function) & TRAIT_MAY_WAIT) || !has_rows(root))
        return;
    look_at(search, root, (Launch){.shape = {WARP_THREADS, 2, 1}}, (Flow){0}, &guess);
    vec_each (mend, &guess.mends)
        if (mend->kind == MEND_TURNS || mend->kind == MEND_DECLARATION)
            vec_push(search->unit->arena, &verdict->mends, *mend);
}

/* The values of the arguments only add to what is found without them. */
static void look_at_launch(Search *search, const Root *root, Launch launch, Flow flow,
                           Verdict *verdict)
{
    look_at(search, root, launch, flow, verdict);
    if (!launch.shape.x) {
        mend_for_any_rows(search, root, verdict);
        return;
    }
    flow.knows_arguments = true;
    look_at(search, root, launch, flow, verdict);
    flow.block = launch.last_block;
    if (flow.block)
        look_at(search, root, launch, flow, verdict);
}

/* ---- The first look ---- */

static bool has_finding(const Unit *unit, const Verdict *verdict)
{
    vec_each (hazard, &verdict->hazards)
        if (!is_ported(unit, hazard->site))
            return true;
    return verdict->mends.count > 0;
}

static bool matters_to_lockstep(Search *search, const Function *helper)
{
    Flow flow = search->flow;
    unsigned traits = traits_of(&flow, helper);

    if (!(traits & TRAIT_MAY_WAIT) || traits & TRAITS_OF_MEETING)
        return traits & TRAITS_OF_MEETING;

    Events events = gather_events(&flow, root_frame(&flow, helper), WITHOUT_MEMORY);

    vec_each (event, &events)
        if (event->kind == EVENT_LOCK || (event->kind == EVENT_WAIT && event->place.is_volatile))
            return true;
    return false;
}

/* Notes those that no call need name: an operator or its like, or a function whose address is
 * taken. One of the latter kind that only meets can stand in for the calls that are not followed.
 */
static void find_hidden_helpers(Search *search, const Outline *outline)
{
    const Outline *own = outline_of(search->unit, search->unit->file);

    vec_each (function, &outline->functions) {
        const Function *helper = *function;

        if (!helper->is_device || helper->is_kernel ||
            !(helper->is_called_unnamed || map_get(&own->uncalled, helper->name) ||
              map_get(&outline->uncalled, helper->name)))
            continue;
        if (!matters_to_lockstep(search, helper)) {
            search->has_hidden_swap |=
                (traits_of(&search->flow, helper) & (TRAIT_SWAPS | TRAIT_MAY_WAIT)) == TRAIT_SWAPS;
            continue;
        }

        unsigned traits = traits_of(&search->flow, helper) & TRAITS_OF_LOCKSTEP;

        if (helper->is_called_unnamed || traits & TRAIT_MAY_WAIT)
            search->has_hidden_helper = true;
        else if (!search->stand_in || traits & ~traits_of(&search->flow, search->stand_in))
            search->stand_in = helper;
    }
}

/* A function that a macro defines may have any name, and call a lock by a pasted one. */
static bool has_helper_by_macro(Search *search, const Outline *outline)
{
    bool has_any = false, has_lock = false;

    vec_each (function, &outline->functions)
        has_any |= (*function)->is_made_by_macro && !(*function)->is_kernel;
    vec_each (function, &outline->functions) {
        const Function *helper = *function;

        if (has_any && !helper->is_kernel && helper->is_device &&
            (helper->is_made_by_macro || traits_of(&search->flow, helper) & TRAIT_SWAPS))
            has_lock = has_lock || matters_to_lockstep(search, helper);
    }
    return has_lock;
}

static void look_for_hidden_helpers(Search *search)
{
    if (search->knows_hidden_helpers)
        return;

    FileSet files = files_with_hidden_functions(search->unit);

    each_file_in (file, &files) {
        const Outline *outline = outline_of(search->unit, *file);

        find_hidden_helpers(search, outline);
        search->has_helper_by_macro |= has_helper_by_macro(search, outline);
    }
    search->knows_hidden_helpers = true;
}

static bool is_beyond_tokens(Search *search, unsigned traits)
{
    look_for_hidden_helpers(search);
    return search->has_hidden_helper || (search->has_hidden_swap && traits & TRAIT_MAY_WAIT) ||
           (search->has_helper_by_macro && traits & TRAIT_CALLS_BACK) ||
           traits & TRAIT_HAS_LOCAL_METHODS || (traits & TRAIT_RECURSES && traits & TRAIT_SHARES);
}

static bool is_suspect(Search *search, const Root *root, unsigned traits)
{
    Verdict suspected = {0};

    if (root->is_run_by_all && is_beyond_tokens(search, traits))
        return true;

    Flow wary = {.is_wary = true, .stand_in = root->is_run_by_all ? search->stand_in : NULL};

    if (!(traits & (TRAITS_OF_LOCKSTEP | TRAIT_SHARES | (wary.stand_in ? TRAIT_CALLS_BACK : 0))))
        return false;

    bool wants_launch = look_at(search, root, (Launch){0}, wary, &suspected);

    if (has_finding(search->unit, &suspected) || !(wants_launch || has_rows(root)))
        return has_finding(search->unit, &suspected);

    Launches launches = launches_by_name(&search->flow, &search->launches, root->function);

    vec_each (launch, &launches) {
        if (launch->shape.x)
            look_at_launch(search, root, *launch, wary, &suspected);
        else
            mend_for_any_rows(search, root, &suspected);
    }
    return has_finding(search->unit, &suspected);
}

static void check_unseen_callers(Search *search, const Root *root)
{
    Flow flow = search->flow;
    Events events = gather_events(&flow, start_frame(&flow, root, (Launch){0}), WITH_STORES);

    find_lock_for_unseen_callers(&(Look){&flow, events, .verdict = &search->verdict},
                                 root->function);
}

static void check_root(Search *search, Root root, bool is_called)
{
    unsigned traits = traits_of(&search->flow, root.function);

    if (traits & TRAIT_LAUNCHES && !root.function->is_host) {
        Flow flow = search->flow;
        Frame *frame = start_frame(&flow, &root, (Launch){0});

        find_launches(&(Look){&flow, gather_events(&flow, frame, WITHOUT_MEMORY),
                              .verdict = &search->verdict});
    }
    if (!is_called && !root.is_run_by_all && traits & TRAIT_MAY_WAIT &&
        search->unit->settings->has_unseen_units)
        check_unseen_callers(search, &root);
    if (!is_called && is_suspect(search, &root, traits))
        vec_push(search->unit->arena, &search->suspects, root);
}

static bool check_lambda(void *context, const Node *node)
{
    Search *search = context;
    bool is_root = node->kind == NODE_LAMBDA && node->function->is_device && node->function->body;

    if (is_root)
        check_root(search, (Root){node->function, search->host, .is_run_by_all = true}, false);
    return !is_root;
}

static bool note_call(void *context, const Node *node)
{
    Search *search = context;

    if (node->kind == NODE_CALL)
        map_put(search->unit->arena, &search->called, callee_name(node), search);
    return true;
}

static void check_function(Search *search, const Function *function)
{
    search->host = function;
    if (function->is_kernel)
        check_root(search, (Root){function, .is_run_by_all = true}, false);
    else if (function->is_device)
        check_root(search, (Root){function, .is_run_by_all = function->is_functor},
                   map_get(&search->called, function->name));
    else
        visit_tree(function->body, check_lambda, search);
}

/* ---- The look that decides ---- */

static Str line_of_launch(const Unit *unit, const Node *call)
{
    return str(format(unit->arena, "%u",
                      line_at_offset(unit->source, token_at(unit->source, call->site)->start)));
}

static bool is_template(const Source *source, const Function *function)
{
    const Scope *scope = function_around(source, function->body->site + 1);

    return !scope || span_has(source, (Span){scope->head, scope->open}, "template");
}

static void judge_instance(Search *search, Root *root, Functions all, const Function *instance)
{
    Unit *unit = search->unit;
    Root copy = {instance, .is_run_by_all = root->is_run_by_all};
    Launches launches =
        instance->is_kernel ? launches_of_instance(&search->flow, all, instance) : (Launches){0};

    if (!launches.count && !is_template(unit->source, root->function))
        launches = launches_by_name(&search->flow, &search->launches, root->function);
    if (!launches.count)
        look_at_launch(search, &copy, (Launch){0}, (Flow){0}, &search->verdict);
    vec_each (launch, &launches) {
        look_at_launch(search, &copy, *launch, (Flow){0}, &search->verdict);
        if (launch->call && launch->host->file == unit->file &&
            (launch->call->is_resolved || !is_template(unit->source, root->function)))
            map_put(unit->arena, &root->launched_lines, line_of_launch(unit, launch->call), root);
    }
    root->has_instance = true;
}

static void judge_instances(Search *search, const ProjectFile *main_file)
{
    Unit *unit = search->unit;
    Functions all = read_instances(unit, main_file, search->suspects.items[0].function->body->site);

    vec_each (root, &search->suspects)
        vec_each (instance, &all)
            if ((*instance)->file == unit->file &&
                (*instance)->body->site == root->function->body->site)
                judge_instance(search, root, all, *instance);
}

/* Tokens serve for a root without an instance, and for a launch that libclang has lost. */
static void judge_by_tokens(Search *search, const Root *root)
{
    Flow flow = search->flow;

    flow.asking = root->has_instance ? ASK_NOTHING : ASK_WHERE_IT_MATTERS;

    Launches launches = launches_by_name(&flow, &search->launches, root->function);

    vec_each (launch, &launches)
        if (!root->has_instance ||
            (launch->call &&
             !map_get(&root->launched_lines, line_of_launch(search->unit, launch->call))))
            look_at_launch(search, root, *launch, (Flow){.may_confirm = true}, &search->verdict);
}

static void judge_suspects(Search *search)
{
    Strings names = {0};

    vec_each (root, &search->suspects)
        vec_push(search->unit->arena, &names, root->function->name.data);

    ProjectFiles main_files = files_to_parse(search->unit, names);

    vec_each (file, &main_files)
        judge_instances(search, *file);
    vec_each (root, &search->suspects)
        judge_by_tokens(search, root);
}

Verdict judge_unit(Unit *unit)
{
    Search search = {.unit = unit};
    const Outline *outline = outline_of(unit, unit->file);

    search.flow =
        (Flow){.unit = unit, .arena = unit->arena, .traits = arena_new(unit->arena, Map, 1)};
    vec_each (function, &outline->functions)
        visit_tree((*function)->body, note_call, &search);
    vec_each (function, &outline->functions)
        check_function(&search, *function);
    if (search.suspects.count)
        judge_suspects(&search);
    vec_each (name, &unit->undefined_functions)
        strings_add_once(unit->arena, &search.verdict.open_names, *name);
    return search.verdict;
}
