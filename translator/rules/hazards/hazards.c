/* Reports what a wave that runs in lockstep cannot do, and dynamic parallelism.
 *
 * Each kernel is followed through its helpers. A first look knows neither the block's shape nor
 * any constant that takes a compiler to work out. Only where that finds something are the
 * launches read and libclang asked, and the second look decides. */
#include "rules/flow/launches.h"
#include "rules/hazards/lockstep.h"
#include "rules/rules.h"

/* Where threads start: a kernel, a lambda for the device, or a helper whose callers are elsewhere.
 */
typedef struct {
    const Function *function;
    const Function *host; /* Of a lambda: the function around it. */
    bool is_run_by_all;   /* Else a caller may have elected one thread. */
} Root;

typedef struct {
    Unit *unit;
    Map traits, launches;
    Map called; /* The names that the unit's device functions call. */
    const Function *host;
    Hazards hazards;
} Search;

void add_hazard(Flow *flow, Hazards *hazards, DiagnosticId id, const Event *event,
                const char *pattern, ...)
{
    Buffer message = {.arena = flow->unit->arena};
    TokenId site = site_in_root(event);
    va_list arguments;

    vec_each (known, hazards)
        if (known->id == id && known->site == site)
            return;
    va_start(arguments, pattern);
    buffer_vformat(&message, pattern, arguments);
    va_end(arguments);
    vec_push(message.arena, hazards, (Hazard){id, site, buffer_text(&message).data});
}

bool is_confirmed(Flow *flow, Clash clash, const Event *first, const Event *second)
{
    if (!clash(flow, first, second))
        return false;
    if (!flow->may_confirm || is_ported(flow->unit, site_in_root(first)))
        return true;
    reopen_guards(first->guard, second->guard);
    flow->asking = ASK_WHERE_IT_MATTERS;

    bool holds = clash(flow, first, second);

    flow->asking = ASK_NOTHING;
    return holds;
}

const char *within_helper(Flow *flow, const Event *event)
{
    const Frame *frame = event->at.frame;

    if (!frame->caller)
        return "";
    return frame->definer ? " in a lambda"
                          : format(flow->arena, " in '%.*s'", STR_ARG(frame->function->name));
}

uint32_t line_of_event(const Flow *flow, const Event *event)
{
    const Source *source = flow->unit->source;

    return line_at_offset(source, token_at(source, site_in_root(event))->start);
}

/* A helper for the device alone is reported where it stands, so not again at its calls. */
static void find_launches(Flow *flow, Events events, Hazards *hazards)
{
    vec_each (event, &events) {
        const Frame *frame = event->at.frame;

        if (event->kind != EVENT_LAUNCH ||
            (frame->caller && !frame->definer && !frame->function->is_host))
            continue;
        if (event->at.node->kind == NODE_LAUNCH)
            add_hazard(flow, hazards, DIAG_DYNAMIC_PARALLELISM, event,
                       "a kernel is launched from device code%s, which HIP cannot do",
                       within_helper(flow, event));
        else
            add_hazard(flow, hazards, DIAG_DYNAMIC_PARALLELISM, event,
                       "'%.*s' is called from device code%s, where HIP has no runtime",
                       STR_ARG(callee_name(event->at.node)), within_helper(flow, event));
    }
}

typedef enum { LOOK_FOR_LAUNCHES, LOOK_AT_THREADS } Look;

static void look(Search *search, Root root, Look what, Flow flow, Hazards *hazards)
{
    Arena scratch = {0};

    flow.unit = search->unit;
    flow.arena = &scratch;

    Frame *frame = root_frame(&flow, root.function);

    frame->definer = root.host ? root_frame(&flow, root.host) : NULL;

    Events events = gather_events(&flow, &search->traits, frame);

    if (what == LOOK_FOR_LAUNCHES) {
        find_launches(&flow, events, hazards);
    } else {
        find_split_barriers(&flow, events, hazards);
        find_split_meetings(&flow, events, hazards);
        if (root.is_run_by_all)
            find_spin_waits(&flow, events, hazards);
        if (root.function->is_kernel)
            find_racing_stores(&flow, events, hazards);
    }
    arena_free(&scratch);
}

static bool has_live_hazard(const Unit *unit, Hazards hazards)
{
    vec_each (hazard, &hazards)
        if (!is_ported(unit, hazard->site))
            return true;
    return false;
}

static bool find_second_axis(void *context, const Node *node)
{
    *(bool *)context |= node->kind == NODE_MEMBER && !str_is(node->text, "x") &&
                        str_is(node->left->text, "threadIdx");
    return true;
}

/* With rows of threads, the shape can also bring a hazard that the first look has missed. */
static void look_at_threads(Search *search, Root root)
{
    Flow flow = {.unit = search->unit, .arena = search->unit->arena};
    Hazards suspected = {0};
    bool has_rows = false;

    look(search, root, LOOK_AT_THREADS, flow, &suspected);
    visit_tree(root.function->body, find_second_axis, &has_rows);

    bool is_suspect = has_live_hazard(search->unit, suspected);

    flow.asking = is_suspect ? ASK_WHERE_IT_MATTERS : ASK_NOTHING;
    if (!is_suspect && !(has_rows && root.function->is_kernel))
        return;

    Shapes shapes = shapes_of_launches(&flow, &search->launches, root.function);

    vec_each (shape, &shapes)
        if (is_suspect || shape->x)
            look(search, root, LOOK_AT_THREADS, (Flow){.shape = *shape, .may_confirm = true},
                 &search->hazards);
}

static void check_root(Search *search, Root root, bool is_called)
{
    const unsigned splits = TRAIT_SYNCHRONISES | TRAIT_BRANCHES;
    unsigned traits = traits_of(search->unit, &search->traits, root.function);

    if (traits & TRAIT_LAUNCHES && !root.function->is_host)
        look(search, root, LOOK_FOR_LAUNCHES, (Flow){0}, &search->hazards);
    if (!is_called && ((traits & splits) == splits ||
                       (traits & (TRAIT_MAY_WAIT | TRAIT_SHIFTS_DOWN) && root.is_run_by_all)))
        look_at_threads(search, root);
}

static bool check_lambda(void *context, const Node *node)
{
    Search *search = context;
    bool is_root = node->kind == NODE_LAMBDA && node->function->is_device;

    if (is_root)
        check_root(search, (Root){node->function, search->host, true}, false);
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
    bool is_functor = str_is(function->name, "operator");

    search->host = function;
    if (function->is_kernel)
        check_root(search, (Root){function, NULL, true}, false);
    else if (function->is_device)
        check_root(search, (Root){function, NULL, is_functor},
                   map_get(&search->called, function->name));
    else
        visit_tree(function->body, check_lambda, search);
    vec_each (hazard, &search->hazards)
        report(search->unit, hazard->site, (Report){.id = hazard->id, .is_device_only = true}, "%s",
               hazard->message);
    search->hazards.count = 0;
}

void report_hazards(Unit *unit)
{
    Search search = {.unit = unit};

    if (unit->outer || unit->file->is_context || !has_device_code(unit))
        return;

    const Outline *outline = outline_of(unit, unit->file);

    vec_each (function, &outline->functions)
        visit_tree((*function)->body, note_call, &search);
    vec_each (function, &outline->functions)
        check_function(&search, *function);
}
