/* What the finders share. */
#include "rules/hazards/lockstep.h"

void add_hazard(Look *look, DiagnosticId id, const Event *event, bool is_certain,
                const char *pattern, ...)
{
    Buffer message = {.arena = look->flow->unit->arena};
    TokenId site = site_in_root(event);
    va_list arguments;

    vec_each (known, &look->verdict->hazards) {
        if (known->id == id && known->site == site) {
            known->is_certain |= is_certain;
            return;
        }
    }
    va_start(arguments, pattern);
    buffer_vformat(&message, pattern, arguments);
    va_end(arguments);
    vec_push(message.arena, &look->verdict->hazards,
             (Hazard){id, site, buffer_text(&message).data, is_certain});
}

/* A kernel's arguments may change in ways that the trees miss, so no mend rests on them. */
void add_mend(Look *look, Mend mend)
{
    if (!look->flow->knows_arguments)
        vec_push(look->flow->unit->arena, &look->verdict->mends, mend);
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

bool is_sure(Flow *flow, const Event *event)
{
    if (!flow->shape.x || !event->at.node->is_resolved || !is_exact(flow, event->guard))
        return false;
    for (const Frame *frame = event->at.frame; frame->caller; frame = frame->caller)
        if (!frame->call->is_resolved)
            return false;
    for (const Nest *nest = event->nest; nest; nest = nest->outer)
        if (!nest->block && nest->statement != event->at.node &&
            grain_of_rounds(flow, (Expression){nest->statement, nest->frame}) < MOST_THREADS)
            return false;
    return true;
}

bool meet_in_run(const Flow *flow, int width, const Threads *a, Value index_of_a, const Threads *b,
                 Value index_of_b)
{
    bool is_known = index_of_a.certainty && index_of_b.certainty;

    for (int one = 0; one < thread_count(flow); one++) {
        int first = one - one % width;

        for (int other = first; has_thread(a, one) && other < first + width; other++)
            if (other != one && has_thread(b, other) &&
                (!is_known ||
                 value_in_thread(index_of_a, one) == value_in_thread(index_of_b, other)))
                return true;
    }
    return false;
}

const char *within_helper(Flow *flow, const Event *event)
{
    const Frame *frame = event->at.frame;

    if (!frame->caller)
        return "";
    return frame->function->is_lambda
               ? " in a lambda"
               : format(flow->arena, " in '%.*s'", STR_ARG(frame->function->name));
}

uint32_t line_of_event(const Flow *flow, const Event *event)
{
    const Source *source = flow->unit->source;

    return line_at_offset(source, token_at(source, site_in_root(event))->start);
}
