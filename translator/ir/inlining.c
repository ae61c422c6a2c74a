#include "ir/inlining.h"

#include "ir/text.h"

/* With fewer, both ways are fast, and the code stays the HIP compiler's own. */
enum { MANY_FUNCTIONS = 4000 };

static size_t count_functions(Str module)
{
    size_t count = 0;

    for (Str line; str_split(&module, '\n', &line);)
        count += str_starts_with(line, "define ");
    return count;
}

Str inline_callees_first(Arena *arena, Str module)
{
    Buffer output = {.arena = arena};

    if (count_functions(module) < MANY_FUNCTIONS)
        return module;
    for (Str line; str_split(&module, '\n', &line);) {
        /* The hint also lifts AMD's limit on the blocks of a caller. */
        if (str_starts_with(line, "attributes #"))
            line = with_replaced(arena, line, " alwaysinline ",
                                 " inlinehint \"function-inline-cost\"=\"-1000000\" ");
        add_line(&output, line);
    }
    return buffer_text(&output);
}
