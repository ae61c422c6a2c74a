/* Reports Thrust in code for a host compiler. NVIDIA's Thrust allows that, and rocThrust does not.
 */
#include "unit/edits.h"
#include "rules/rules.h"

/* A file that holds device code, or asks which compiler reads it, has that matter in hand. */
static bool is_plain_host_code(const Unit *unit)
{
    Str bytes = unit->source->bytes;

    return is_reached_from(unit->file, FILE_HOST) && !str_contains(bytes, "__global__") &&
           !str_contains(bytes, "__device__") && !str_contains(bytes, "__CUDACC__") &&
           !str_contains(bytes, "__NVCC__");
}

void check_thrust(Unit *unit)
{
    if (unit->outer)
        return;
    vec_each (inclusion, &unit->file->inclusions) {
        TokenId name = unit->source->directives.items[inclusion->directive].span.first + 2;

        if (inclusion->file || !str_starts_with(inclusion->name, "thrust/"))
            continue;
        if (is_plain_host_code(unit) && !is_ported(unit, name))
            report(unit, name, (Report){.id = DIAG_THRUST_IN_HOST_FILE},
                   "a host file reads <%s>, which only a HIP compiler can", inclusion->name.data);
        return;
    }
}
