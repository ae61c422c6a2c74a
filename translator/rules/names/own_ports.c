/* Writes the survey's choice between a project's own port and its CUDA into the tests. */
#include "survey/own_ports.h"
#include "rules/rules.h"

static void rewrite_test(Unit *unit, Span line)
{
    for (TokenId id = line.first + 2; id <= line.last; id++) {
        const NameRow *row = cuda_name_at(unit, id);

        if (chooses_own_port(unit->project, token_text(unit->source, id))) {
            replace_tokens(unit, (Span){id, id}, PORT_LEFT_OUT);
        } else if (row && row->replacement &&
                   chooses_own_port(unit->project, str(row->replacement))) {
            /* It would stay, for standing beside its twin. */
            replace_tokens(unit, (Span){id, id}, row->replacement);
        }
    }
}

void rewrite_tests_for_own_port(Unit *unit)
{
    const Source *source = unit->source;

    for (uint32_t arm = 1; !unit->outer && arm < source->branches.count; arm++) {
        const BranchFacts *facts = &unit->file->branches.items[arm];
        Span line = source->directives.items[source->branches.items[arm].directive].span;

        if (facts->leaves_port_out)
            rewrite_test(unit, line);
        if (facts->shows_port) {
            uint32_t first = arm;

            while (source->branches.items[first].previous)
                first = source->branches.items[first].previous;
            report(unit,
                   source->directives.items[source->branches.items[first].directive].span.first,
                   (Report){.id = DIAG_OWN_PORT, .is_about_ported = true},
                   "this has an arm for HIP that would not agree with translated code, so the "
                   "project's arms for NVIDIA are taken throughout");
        }
    }
}

/* Under --arms=hip, the code that both vendors share has the types and answers of the port. */
void side_with_own_port(Unit *unit)
{
    for (TokenId id = 1; unit->settings->arms == ARMS_HIP && id < unit->source->tokens.count;
         id++) {
        const NameRow *row =
            is_claimed(unit, id) || is_ported(unit, id) ? NULL : cuda_name_at(unit, id);
        Str name = token_text(unit->source, id);

        if (!row || !row->replacement)
            continue;
        if (str_is_one_of(str(row->replacement),
                          "cu2hipGetDeviceProperties cu2hipDeviceGetAttribute")) {
            replace_tokens(unit, (Span){id, id}, row->replacement + strlen("cu2"));
        } else if (str_starts_with(str(row->replacement), "cu2hip_") &&
                   str_contains(name, "bfloat16")) {
            const char *type = strstr(row->cuda, "nv_bfloat16");

            need_header(unit, id, "hip_bf16.h");
            if (type)
                replace_tokens(unit, (Span){id, id},
                               format(unit->arena, "__hip%s", type + strlen("nv")));
            claim_token(unit, id);
        }
    }
}
