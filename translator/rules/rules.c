#include "rules/rules.h"

/* A rule that claims or replaces a token keeps it from the names rule. A rule that copies tokens
 * comes after that one, to get them translated. */
static void (*const rules[])(Unit *) = {
    /* clang-format off */
    add_implicit_includes,
    rewrite_includes,
    check_thrust,
    rewrite_dialect,
    report_warp_width,
    rewrite_native_warps,
    rewrite_launches,
    check_host_api_uses,
    check_dynamic_linking,
    convert_index_vectors,
    rewrite_pasted_names,
    rewrite_names,
    rename_clashing_functions,
    rewrite_mask_shifts,
    join_idle_arms,
    initialise_unset_locals,
    mark_type_puns,
    rewrite_overloads,
    rewrite_shared_variables,
    align_dynamic_shared_memory,
    rewrite_execution_spaces,
    widen_pass_twins,
    inline_what_calls_host,
    allow_narrowing,
    report_hazards,
    report_shared_memory,
    rewrite_inline_ptx,
    rewrite_half_pairs,
    complete_vector_lists,
    add_missing_returns,
    /* clang-format on */
};

void apply_rules(Unit *unit)
{
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        rules[i](unit);
}
