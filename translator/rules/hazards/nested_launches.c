/* Dynamic parallelism, which HIP does not have. */
#include "rules/hazards/lockstep.h"

/* A helper for the device alone is reported where it stands, so not again at its calls. */
void find_launches(Look *look)
{
    vec_each (event, &look->events) {
        const Frame *frame = event->at.frame;

        if (event->kind != EVENT_LAUNCH ||
            (frame->caller && !frame->function->is_lambda && !frame->function->is_host))
            continue;
        if (event->at.node->kind == NODE_LAUNCH)
            add_hazard(look, DIAG_DYNAMIC_PARALLELISM, event, true,
                       "a kernel is launched from device code%s, which HIP cannot do",
                       within_helper(look->flow, event));
        else
            add_hazard(look, DIAG_DYNAMIC_PARALLELISM, event, true,
                       "'%.*s' is called from device code%s, where HIP has no runtime",
                       STR_ARG(callee_name(event->at.node)), within_helper(look->flow, event));
    }
}
