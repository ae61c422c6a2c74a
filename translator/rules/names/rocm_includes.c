/* Keeps what a project has written for HIP working with CUDA's vector types: its includes of
 * ROCm's headers, and its uses of HIP's operators. */
#include "rules/rules.h"
#include "survey/vectors.h"
#include "tables/templates.h"
#include "unit/edits.h"
#include "unit/spellings.h"

#define OPERATORS_HEADER "vector_operators.h"

/* The header of ours that must come before one whose name starts so. The first row counts. */
static const struct {
    const char *start, *header;
} forerunners[] = {
    {"hip/hip_bf16.h", "hip_bf16.h"},
    {"hipcub/", "hip_bf16.h"},
    {"torch/", "hip_bf16.h"},
    {"ATen/", "hip_bf16.h"},
    {"c10/", "hip_bf16.h"},
    {"hip/hip_fp8.h", "hip_fp8.h"},
    {"hipblaslt/", "hip_fp8.h"},
    {"hiprand/hiprand_kernel.h", "hiprand_kernel.h"},
    {"rocrand/rocrand_kernel.h", "hiprand_kernel.h"},
    {"hip/", PLATFORM_HEADER},
    {"hipblas/", PLATFORM_HEADER},
    {"hipfft/", PLATFORM_HEADER},
    {"hiprand/", PLATFORM_HEADER},
    {"hipsolver/", PLATFORM_HEADER},
    {"hipsparse/", PLATFORM_HEADER},
    {"rccl/", PLATFORM_HEADER},
    {"rocblas/", PLATFORM_HEADER},
    {"rocprim/", PLATFORM_HEADER},
    {"thrust/", PLATFORM_HEADER},
};

static const char *forerunner_of(const Inclusion *inclusion)
{
    for (size_t row = 0; !inclusion->file && row < COUNT_OF(forerunners); row++)
        if (str_starts_with(inclusion->name, forerunners[row].start))
            return forerunners[row].header;
    return NULL;
}

static void lead_include(Unit *unit, const Inclusion *inclusion)
{
    TokenId hash = unit->source->directives.items[inclusion->directive].span.first;
    const char *header = forerunner_of(inclusion);

    if (!header || liveness_of(reach_at(unit, hash + 2)) == DEAD ||
        (strcmp(header, PLATFORM_HEADER) == 0 && !needs_platform(unit)))
        return;
    if (unit->settings->single_source && !is_ported(unit, hash + 2))
        need_header(unit, hash, header);
    else
        include_before(unit, hash, header);
}

/* An arm for NVIDIA alone has operators that HIP is to bring by itself, or an arm for HIP alone
 * computes with vectors. */
static bool counts_on_hips_operators(const Unit *unit, Span arm)
{
    const Source *source = unit->source;
    const Scope *function = function_around(source, arm.first);
    bool is_dead = liveness_of(reach_at(unit, arm.first)) == DEAD;
    const char *signs = is_dead ? "operator" : "+ - * / += -= *= /= == !=";
    bool has_operator = false;

    for (TokenId id = arm.first; id <= arm.last; id++) {
        if (str_starts_with(token_text(source, id), "cu2hip"))
            return false; /* --single-source wrote it. */
        has_operator |= token_is_one_of(source, id, signs);
    }
    for (TokenId id = function ? function->head : arm.first; has_operator && id <= arm.last; id++)
        if (is_vector_name(token_text(source, id)) ||
            str_starts_with(token_text(source, id), "make_float"))
            return true;
    return false;
}

static Span tokens_of(const Source *source, uint32_t branch)
{
    TokenId line_end = source->directives.items[source->branches.items[branch].directive].span.last;
    TokenId last = line_end;

    while (last + 1 < source->tokens.count &&
           branch_is_within(source, token_at(source, last + 1)->branch, branch))
        last++;
    return last > line_end ? (Span){line_end + 1, last} : (Span){0};
}

static void need_before_arm(Unit *unit, TokenId arm)
{
    TokenId outside = arm;

    while (outside && is_ported(unit, outside))
        outside--;
    (outside ? need_header : need_header_first)(unit, outside ? outside : arm, OPERATORS_HEADER);
}

static void give_hips_operators(Unit *unit)
{
    const Source *source = unit->source;

    if (file_has_text(unit, str(OPERATORS_HEADER)))
        return;
    for (uint32_t branch = 1; branch < source->branches.count; branch++) {
        Span arm =
            unit->file->branches.items[branch].is_ported ? tokens_of(source, branch) : (Span){0};

        if (arm.first && counts_on_hips_operators(unit, arm)) {
            need_before_arm(unit, arm.first);
            return;
        }
    }
}

void serve_hip_code(Unit *unit)
{
    if (unit->outer)
        return;
    vec_each (inclusion, &unit->file->inclusions)
        lead_include(unit, inclusion);
    give_hips_operators(unit);
}
