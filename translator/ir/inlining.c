#include "ir/inlining.h"

#include "base/map.h"
#include "ir/text.h"

#define FORCED " alwaysinline "

/* A cost that the inliner always accepts. The hint lifts AMD's limit on the blocks of a caller. */
#define CHEAP " inlinehint \"function-inline-cost\"=\"-1000000\" "

/* With fewer, both ways are fast, and the code stays the HIP compiler's own. */
enum { MANY_FUNCTIONS = 4000 };

typedef struct {
    size_t functions;
    size_t groups;     /* Of attributes. A forced one's cheap twin has its number plus this. */
    Map forced_groups; /* By their numbers. */
    Strings forced_lines;
} Census;

static Str group_number_in(Str line)
{
    return text_before(text_after(line, " #"), " ");
}

static size_t twin_of(const Census *census, Str number)
{
    return strtoul(number.data, NULL, 10) + census->groups;
}

static Census take_census(Arena *arena, Str module)
{
    Census census = {0};

    for (Str line; str_split(&module, '\n', &line);) {
        census.functions += str_starts_with(line, "define ");
        if (!str_starts_with(line, "attributes #"))
            continue;
        census.groups++;
        if (str_contains(line, FORCED)) {
            vec_push(arena, &census.forced_lines, str_copy(arena, line));
            map_put(arena, &census.forced_groups, group_number_in(line), arena);
        }
    }
    return census;
}

/* A small class comes back as integers or as a pointer, and a large one through a parameter. */
static bool may_return_pointer(Str head)
{
    static const char *const narrow[] = {" void", " i1",   " i8",    " i16",
                                         " i32",  " half", " float", " double"};
    Str result = text_before(head, " @");

    for (size_t i = 0; i < COUNT_OF(narrow); i++)
        if (str_ends_with(result, narrow[i]))
            return str_contains(head, " sret(");
    return true;
}

static Str with_twin_group(Arena *arena, const Census *census, Str line)
{
    Str number = group_number_in(line);

    return with_replaced(arena, line, format(arena, " #%.*s ", STR_ARG(number)),
                         format(arena, " #%zu ", twin_of(census, number)));
}

Str mend_forced_inlines(Arena *arena, Str module, bool will_be_optimised)
{
    Census census = take_census(arena, module);
    Buffer output = {.arena = arena};
    bool is_large = will_be_optimised && census.functions >= MANY_FUNCTIONS;
    bool keeps_variables = false;

    for (Str line; str_split(&module, '\n', &line);) {
        if (str_starts_with(line, "define ")) {
            bool is_forced = map_get(&census.forced_groups, group_number_in(line));

            keeps_variables = is_forced && may_return_pointer(line);
            if (is_forced && is_large && !keeps_variables)
                line = with_twin_group(arena, &census, line);
        }
        /* The marks of their starts stay, or the inliner would add both kinds. */
        if (!keeps_variables || !str_starts_with(line, "  call void @llvm.lifetime.end"))
            add_line(&output, line);
    }
    vec_each (line, &census.forced_lines)
        if (is_large)
            add_line(&output, with_replaced(arena, with_twin_group(arena, &census, str(*line)),
                                            FORCED, CHEAP));
    return buffer_text(&output);
}
