/* Where a token stands. A snippet's tokens stand where the snippet does. */
#include "unit/edits.h"

static const BranchFacts *branch_at(const Unit *unit, TokenId token)
{
    if (unit->outer)
        return branch_at(unit->outer, unit->outer_token);
    return &unit->file->branches.items[token_at(unit->source, token)->branch];
}

Reach reach_at(const Unit *unit, TokenId token)
{
    return reach_of_both(branch_at(unit, token)->reach, unit->file->reach);
}

/* The conditions of an #if with an arm for HIP are its author's way of choosing. */
static bool is_in_vendor_test(const Unit *unit, TokenId token)
{
    const Directive *line = directive_of(unit->source, token);

    if (unit->outer || (line->kind != DIRECTIVE_IF && line->kind != DIRECTIVE_ELSE))
        return false;

    uint32_t offset = token_at(unit->source, line->span.first)->start;
    size_t low = 1, high = unit->file->branches.count;

    while (low < high) {
        size_t middle = low + (high - low) / 2;

        if (unit->file->branches.items[middle].offset < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low < unit->file->branches.count && unit->file->branches.items[low].has_hip_arm;
}

bool is_ported(const Unit *unit, TokenId token)
{
    return branch_at(unit, token)->is_ported || (unit->edits->marks[token] & MARK_PORTED) ||
           is_in_vendor_test(unit, token);
}

bool file_has_text(const Unit *unit, Str text)
{
    Str bytes = unit->source->bytes;
    bool *found = map_get(unit->searches, text);

    if (!found) {
        found = arena_new(unit->arena, bool, 1);
        *found = memmem(bytes.data, bytes.length, text.data, text.length) != NULL;
        map_put(unit->arena, unit->searches, text, found);
    }
    return *found;
}

bool is_read_by_nvcc(const Unit *unit)
{
    return is_reached_from(unit->file, FILE_CUDA) || str_ends_with(str(unit->file->path), ".cuh") ||
           file_has_text(unit, str("__device__")) || file_has_text(unit, str("__global__"));
}

bool is_read_as_c(const Unit *unit)
{
    return unit->file->readers & C_UNIT_READER;
}

Viewpoint viewpoint_at(const Unit *unit, TokenId token)
{
    if (unit->outer)
        return viewpoint_at(unit->outer, unit->outer_token);
    return (Viewpoint){.project = unit->project,
                       .file = unit->file,
                       .offset = token_at(unit->source, token)->start,
                       .pass = PASS_DEVICE};
}
