/* The rules. Each owns one subject; rules.c runs them in order. */
#pragma once

#include "unit/unit.h"

void apply_rules(Unit *unit);

void remove_old_marks(Unit *unit);
void add_implicit_includes(Unit *unit);
void rewrite_tests_for_own_port(Unit *unit);
void side_with_own_port(Unit *unit);
void rewrite_includes(Unit *unit);
void serve_hip_code(Unit *unit);
void check_thrust(Unit *unit);
void add_missing_returns(Unit *unit);
void rewrite_names(Unit *unit);
void report_unknown_names(Unit *unit);
void rename_clashing_functions(Unit *unit);
void rewrite_float_casts(Unit *unit);
void rewrite_shifts(Unit *unit);
void keep_lambda_numbers(Unit *unit);
void keep_constant_symbols(Unit *unit);
void check_openmp_macro(Unit *unit);
void rewrite_pasted_names(Unit *unit);
void rewrite_inline_ptx(Unit *unit);
void rewrite_launches(Unit *unit);
void rewrite_half_pairs(Unit *unit);
void check_host_api_uses(Unit *unit);
void check_enum_numbers(Unit *unit);
void check_argument_order(Unit *unit);
void keep_tables_on_host(Unit *unit);
void check_dynamic_linking(Unit *unit);
void convert_index_vectors(Unit *unit);
void rewrite_overloads(Unit *unit);
void rewrite_dialect(Unit *unit);
void rewrite_execution_spaces(Unit *unit);
void widen_pass_twins(Unit *unit);
void inline_what_calls_host(Unit *unit);
void rewrite_shared_variables(Unit *unit);
void align_dynamic_shared_memory(Unit *unit);
void rewrite_native_warps(Unit *unit);
void choose_fragment_layouts(Unit *unit);
void mark_shuffle_loops(Unit *unit);
void report_warp_width(Unit *unit);
void join_arms(Unit *unit);
void mark_turns(Unit *unit);
void report_hazards(Unit *unit);
void report_shared_memory(Unit *unit);
void report_grids_and_stacks(Unit *unit);
