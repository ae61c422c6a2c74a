/* A CUDA program may define a function, such as __lanemask_lt(), whose name HIP's headers have
 * taken. The program's function is renamed, so that it neither clashes with HIP's nor loses to it.
 */
#include "rules/rules.h"
#include "survey/declarations.h"
#include "survey/own_names.h"

/* gcc has __rdtsc too, in a header. A stand-in for other processors must not take its uses. */
static bool is_stand_in(const Declaration *declared)
{
    return str_is(declared->name, "__rdtsc") &&
           !declared->file->branches.items[declared->branch].holds_without_flags[PASS_HOST];
}

static bool is_projects_function(const Unit *unit, Str name)
{
    for (const Declaration *declared = map_get(&unit->project->declarations, name); declared;
         declared = declared->same_name)
        if (declared->kind <= DEFINES_FUNCTION && files_share_unit(declared->file, unit->file) &&
            !declared->file->branches.items[declared->branch].is_ported &&
            is_reached_from(declared->file, FILE_CUDA) && !declared->file->is_context &&
            liveness_of_declaration(declared) != DEAD && !is_stand_in(declared))
            return true;
    return was_renamed_before(unit->project, unit->file, name);
}

void rename_clashing_functions(Unit *unit)
{
    const Source *source = unit->source;

    for (Str rest = str(HIP_ONLY_FUNCTIONS), name; str_split(&rest, ' ', &name);) {
        if (!is_projects_function(unit, name))
            continue;
        for (TokenId id = 1; id < source->tokens.count; id++)
            if (str_equal(token_text(source, id), name) && !is_claimed(unit, id))
                replace_tokens(unit, (Span){id, id},
                               format(unit->arena, "%.*s" OWN_SUFFIX, STR_ARG(name)));
    }
}
