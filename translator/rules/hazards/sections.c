/* The marks of turns are braces, so the section must be whole statements of one block, no jump may
 * lead into it, and what it declares must not be needed after it. */
#include "rules/hazards/sections.h"

#include "lex/declared.h"
#include "syntax/instances.h"

typedef struct {
    Look *look;
    const Source *source;
    const Nest *first;
    const Node *last;
    Span span;
    Mends declarations;
} Section;

static bool is_in_span(Span span, TokenId token)
{
    return token >= span.first && token <= span.last;
}

static bool holds_event(const Section *section, const Event *event)
{
    const Nest *beside = nest_beside(event->nest, section->first);

    return beside && is_in_span(section->span, beside->statement->start);
}

/* ---- What it declares ---- */

static bool is_at_top_of(const Section *section, TokenId token)
{
    const Source *source = section->source;

    return outer_token_at(source, next_token(source, section->first->block->site), token) == token;
}

typedef struct {
    const Variable *variable;
    bool is_found;
} Use;

static bool find_use(void *context, const Node *node)
{
    Use *use = context;

    use->is_found |= node->kind == NODE_NAME && node->variable == use->variable;
    return !use->is_found;
}

static bool uses(const Node *statement, const Variable *variable)
{
    Use use = {variable, false};

    visit_tree(statement, find_use, &use);
    return use.is_found;
}

/* The tokens also show what is in a dead branch, a lambda or a constant. Gives a token of the last
 * statement that needs the variable, or NO_TOKEN if that is within the section. */
static TokenId last_need_of(const Section *section, const Variable *variable)
{
    const Source *source = section->source;
    const Node *block = section->first->block;
    TokenId close = partner_of(source, block->site), last = NO_TOKEN;

    each_in_list (destructor, block->right)
        if (uses(destructor, variable))
            return close;
    each_in_list (statement, section->last->next)
        if (uses(statement, variable))
            last = statement->start;
    for (TokenId id = is_at_top_of(section, variable->site) ? close : NO_TOKEN;
         id > section->span.last && id > last; id--)
        if (mentions(source, id, variable->site))
            return id;
    return last > section->span.last ? last : NO_TOKEN;
}

/* A lone number or pointer can be declared before the section, and set within it. */
static bool declare_before(Section *section, const Variable *variable)
{
    const Source *source = section->source;
    TokenId name = variable->site;
    Declared declared = declared_at(source, name);
    Span head = {declared.type.first, name};
    TokenId end = value_after(source, name + 1).last;
    const Node *value = only_value(variable);
    int64_t constant;

    if (!head.first || head.first != statement_start(source, name) || variable->is_reference ||
        variable->is_memory || !token_is(source, name + 1, "=") ||
        !token_is(source, next_token(source, end), ";") || span_has(source, head, "auto") ||
        span_has(source, head, "constexpr") ||
        token_at(source, name)->branch != token_at(source, section->span.first)->branch ||
        !(declared.stars || basic_type_of(source, declared.type)) ||
        (value && span_has(source, head, "const") &&
         evaluate_constant(section->look->flow, (Expression){value, section->first->frame},
                           &constant)))
        return false;
    for (TokenId id = section->span.first; id < head.first; id++)
        if (mentions(source, id, name))
            return false;
    vec_push(section->look->flow->arena, &section->declarations,
             (Mend){.kind = MEND_DECLARATION, .span = head});
    return true;
}

static bool declares_type(const Section *section)
{
    for (const Node *statement = section->first->statement; statement != section->last->next;
         statement = statement->next)
        if (token_is_one_of(section->source, statement->start, "using typedef enum struct class"))
            return true;
    return false;
}

/* The token up to which the section has to grow, or NO_TOKEN. */
static TokenId settle_variables(Section *section)
{
    TokenId furthest = declares_type(section)
                           ? partner_of(section->source, section->first->block->site)
                           : NO_TOKEN;

    section->declarations.count = 0;
    for (const Variable *variable = section->first->frame->function->variables; variable;
         variable = variable->next) {
        TokenId need =
            is_in_span(section->span, variable->site) ? last_need_of(section, variable) : NO_TOKEN;

        if (need > furthest && !declare_before(section, variable))
            furthest = need;
    }
    return furthest;
}

static void fit_to_variables(Section *section)
{
    for (const Node *before = NULL; before != section->last;) {
        before = section->last;
        section->span = span_of_statements(section->look->flow, section->first, section->last);

        TokenId furthest = settle_variables(section);

        while (section->last->next && section->last->next->start <= furthest)
            section->last = section->last->next;
    }
}

/* ---- What is in the way ---- */

static bool is_jumped_into(const Section *section)
{
    const Source *source = section->source;
    const Scope *function = function_around(source, section->span.first);

    for (TokenId id = function ? function->open : NO_TOKEN;
         id && id < partner_of(source, function->open); id++) {
        if (!token_is(source, id, "goto") || is_in_span(section->span, id))
            continue;
        for (TokenId label = section->span.first; label < section->span.last; label++)
            if (mentions(source, label, id + 1) && token_is(source, label + 1, ":"))
                return true;
    }
    return false;
}

/* Through the calls that lead to it. */
static bool holds_expression(const Section *section, Expression expression)
{
    while (expression.frame != section->first->frame && expression.frame->caller)
        expression = (Expression){expression.frame->call, expression.frame->caller};
    return expression.frame == section->first->frame &&
           is_in_span(section->span, expression.node->site);
}

/* A mask that is taken within a turn names only those whose turn it is. */
static int lanes_that_meet(const Section *section, const Event *meeting)
{
    Flow *flow = section->look->flow;

    if (meeting->is_coalesced && holds_expression(section, origin_of_coalesced(flow, meeting->at)))
        return 1;
    if (!meeting->width && meeting->at.node->right) {
        Expression mask = resolve(flow, part(meeting->at, meeting->at.node->right));

        if (mask.node->kind == NODE_CALL && str_is(callee_name(mask.node), "__activemask") &&
            holds_expression(section, mask))
            return 1;
    }
    return meeting->width ? meeting->width : warp_threads(flow);
}

/* Such as a wait for room in a queue, which the lane of a later turn would end. */
static bool waits_for_later_turn(const Section *section, const Event *wait)
{
    bool is_stored = false;

    vec_each (event, &section->look->events) {
        if (!holds_event(section, event) || !may_be_same_place(event->place, wait->place))
            continue;
        if (event->kind == EVENT_LOCK)
            return false;
        is_stored |= event->kind == EVENT_STORE;
    }
    return is_stored;
}

/* Where lanes meet in the section, their whole warp or tile has its turn. Then only one of them may
 * take the lock, unless they do so together. */
static const char *choose_lanes(const Section *section, const Event *lock, int *lanes)
{
    Flow *flow = section->look->flow;
    const Event *meeting = lock;
    bool spin_together = false;

    *lanes = 1;
    vec_each (event, &section->look->events) {
        if (!holds_event(section, event))
            continue;
        if (event->kind == EVENT_BARRIER || event->kind == EVENT_IDLE_BARRIER)
            return "a block barrier lies among the statements that need the lock";
        if (event->kind == EVENT_WAIT && event != lock && waits_for_later_turn(section, event))
            return "the one that has the lock waits for another";
        if (event->kind == EVENT_MEETING && lanes_that_meet(section, event) > *lanes) {
            *lanes = lanes_that_meet(section, event);
            meeting = event;
        }
        spin_together |= event->kind == EVENT_MEETING && is_nested_in(event->nest, lock->nest) &&
                         lock->at.node->kind == NODE_LOOP;
    }

    Threads takers = threads_passing(flow, lock->guard);
    Value any = unknown_value(1);

    if (*lanes >= WAVE_THREADS ||
        (!spin_together && meet_in_run(flow, *lanes, &takers, any, &takers, any) &&
         finest_unknown_grain(flow, lock->guard, meeting->guard) >= *lanes))
        return "lanes meet among the statements that need the lock";
    return NULL;
}

/* ---- The section ---- */

static void add_mends(const Section *section, int lanes)
{
    Mend mend = {MEND_TURNS, section->first->frame->function->file, section->span,
                 section->first->block->site, lanes};

    add_mend(section->look, mend);
    mend.kind = MEND_DECLARATION;
    vec_each (declaration, &section->declarations) {
        mend.span = declaration->span;
        add_mend(section->look, mend);
    }
    vec_each (event, &section->look->events)
        event->is_in_turns |= holds_event(section, event);
}

/* The innermost block that holds both ends is tried first. */
const char *take_turns(Look *look, const Event *start, const Event *lock, const Event *release)
{
    const char *obstacle = "its statements are in no file that is translated";

    for (const Nest *first = start->nest; first; first = first->outer) {
        const Nest *last = nest_beside(release->nest, first);

        if (!last || !can_edit(look->flow, first))
            continue;

        Section section = {.look = look,
                           .source = source_of(look->flow->unit, first->frame->function->file),
                           .first = first,
                           .last = last->statement};
        int lanes;

        fit_to_variables(&section);
        obstacle =
            is_jumped_into(&section) ? "a goto leads to it" : choose_lanes(&section, lock, &lanes);
        if (!obstacle) {
            add_mends(&section, lanes);
            return NULL;
        }
    }
    return obstacle;
}
