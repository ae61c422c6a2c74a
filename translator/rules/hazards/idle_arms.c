/* A wavefront whose threads take both arms of an if would arrive at the block's barrier twice.
 * Where the else arm does nothing but wait, the wavefront's arrival in the first arm serves for it.
 */
#include "lex/idle_arms.h"

#include "rules/rules.h"

void join_idle_arms(Unit *unit)
{
    if (!file_has_text(unit, str("__syncthreads")))
        return;
    for (TokenId id = 1; id < unit->source->tokens.count; id++) {
        Span test = test_before_idle_barrier(unit->source, id);

        if (!test.first || is_ported(unit, id))
            continue;
        insert_before(unit, test.first, "const cu2hip::Arms cu2hip_arms = bool(");
        insert_after(unit, test.last, ")");
        replace_tokens(unit, (Span){id, id}, "cu2hip_arms.sync_unless_first_taken");
        need_header(unit, test.first, "arms.h");
    }
}
