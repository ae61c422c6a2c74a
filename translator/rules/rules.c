#include "rules/rules.h"

/* Tokens that these claim or replace are kept from the renaming. */
static void claim(Unit *unit)
{
    remove_old_marks(unit);
    rewrite_tests_for_own_port(unit);
    side_with_own_port(unit);
    add_implicit_includes(unit);
    rewrite_includes(unit);
    serve_hip_code(unit);
    check_thrust(unit);
    rewrite_dialect(unit);
    report_warp_width(unit);
    rewrite_native_warps(unit);
    rewrite_launches(unit);
    check_host_api_uses(unit);
    check_dynamic_linking(unit);
    convert_index_vectors(unit);
    rewrite_pasted_names(unit);
}

/* Whatever is still NVIDIA's gets the spelling of its row. */
static void rename_the_rest(Unit *unit)
{
    rewrite_names(unit);
    rename_clashing_functions(unit);
}

/* These add to code whose names are final. */
static void mend(Unit *unit)
{
    rewrite_float_casts(unit);
    keep_lambda_numbers(unit);
    keep_constant_symbols(unit);
    check_openmp_macro(unit);
    join_arms(unit);
    choose_fragment_layouts(unit);
    mark_shuffle_loops(unit);
    rewrite_overloads(unit);
    rewrite_shared_variables(unit);
    align_dynamic_shared_memory(unit);
    rewrite_execution_spaces(unit);
    rewrite_shifts(unit);
    widen_pass_twins(unit);
    inline_what_calls_host(unit);
    keep_tables_on_host(unit);
    check_enum_numbers(unit);
}

/* These only report. */
static void judge(Unit *unit)
{
    report_unknown_names(unit);
    report_hazards(unit);
    report_shared_memory(unit);
    report_grids_and_stacks(unit);
    check_argument_order(unit);
}

/* These copy tokens, which by now are translated. */
static void rebuild(Unit *unit)
{
    rewrite_inline_ptx(unit);
    rewrite_half_pairs(unit);
    add_missing_returns(unit);
}

void apply_rules(Unit *unit)
{
    claim(unit);
    rename_the_rest(unit);
    mend(unit);
    judge(unit);
    rebuild(unit);
    mark_turns(unit); /* Last, so that no replacement takes its marks away. */
}
