/* A wavefront whose threads take both arms of an if would arrive at the block's barrier twice.
 * Where the else arm does nothing but wait, the wavefront's arrival in the first arm serves for it.
 */
#include "lex/idle_arms.h"

#include "rules/hazards/lockstep.h"
#include "rules/rules.h"
#include "syntax/instances.h"

/* The one barrier that all threads of the first arm pass, with its helpers; else NULL. The else
 * arm may have an `if` of its own. */
static const Event *only_partner(const Look *look, const Event *idle)
{
    const Guard *arms[] = {idle->guard, idle->guard->outer};
    const Event *partner = NULL;

    for (size_t index = 0; index < COUNT_OF(arms) && arms[index] && !partner; index++) {
        for (const Event *other = look->events.items; other < idle; other++) {
            if (other->kind != EVENT_BARRIER || !other_arm(other->guard, arms[index]))
                continue;
            if (partner || other_arm(other->guard, arms[index]) != other->guard ||
                is_in_further_loop(other->nest, idle->nest))
                return NULL;
            partner = other;
        }
    }
    return partner;
}

/* An arm whose partner's barrier stands in the first arm itself is rewritten by its tokens. */
static void settle(Look *look, Event *idle)
{
    Flow *flow = look->flow;
    const ProjectFile *file = idle->at.frame->function->file;
    const Source *source = source_of(flow->unit, file);
    TokenId site = idle->at.node->site;
    int one, other;

    if (site >= source->tokens.count ||
        (idle->kind == EVENT_BARRIER && !test_before_waiting_arm(source, site).first))
        return;

    const Event *partner = only_partner(look, idle);
    bool is_joined =
        idle->kind == EVENT_IDLE_BARRIER || test_before_idle_barrier(source, site).first;

    if (partner && !is_joined && !file->is_context && !file->is_excluded &&
        are_parted(flow, partner->guard, idle->guard, WAVE_THREADS, &one, &other)) {
        add_mend(look, (Mend){.kind = MEND_IDLE_ARM, .file = file, .span = {site, site}});
        is_joined = true;
    }
    idle->kind = partner && is_joined ? EVENT_IDLE_BARRIER : EVENT_BARRIER;
}

void settle_idle_arms(Look *look)
{
    vec_each (event, &look->events)
        if ((event->kind == EVENT_BARRIER || event->kind == EVENT_IDLE_BARRIER) && event->guard &&
            event->guard->test.frame == event->at.frame)
            settle(look, event);
}

static bool has_mend(const Unit *unit, MendKind kind, TokenId first)
{
    const Verdict *verdict = unit->outer ? NULL : unit->file->verdict;

    for (size_t index = 0; verdict && index < verdict->mends.count; index++)
        if (verdict->mends.items[index].kind == kind &&
            verdict->mends.items[index].span.first == first)
            return true;
    return false;
}

static void make_arms_meet(Unit *unit, Span test)
{
    insert_before(unit, test.first, "const cu2hip::Arms " ARMS_NAME " = bool(");
    insert_after(unit, test.last, ")");
    need_header(unit, test.first, "arms.h");
}

void join_arms(Unit *unit)
{
    const Source *source = unit->source;

    if (!unit->file->verdict && !file_has_text(unit, str("__syncthreads")))
        return;
    for (TokenId id = 1; id < source->tokens.count; id++) {
        Span test = test_before_waiting_arm(source, id);

        if (test.first && !is_ported(unit, id) &&
            (test_before_idle_barrier(source, id).first || has_mend(unit, MEND_IDLE_ARM, id))) {
            make_arms_meet(unit, test);
            replace_tokens(unit, (Span){id, id}, ARMS_NAME ".sync_unless_first_taken");
        } else if (token_is(source, id, "if") && has_mend(unit, MEND_EARLY_EXIT, id)) {
            make_arms_meet(unit, plain_test_of(source, id));
        }
    }
}
