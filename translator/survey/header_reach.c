/* A header is compiled as far as some #include of it is. If all of those are for one vendor, it is
 * left alone like them. */
#include "survey/survey.h"

/* Without one, a header is an entry to the project, as a unit is. */
static bool has_outside_includer(const ProjectFile *file)
{
    each_file_in (includer, &file->reached_by)
        if (!file_reaches(file, *includer))
            return file->kind == FILE_HEADER;
    return false;
}

/* Whether that reaches further than the header did. */
static bool extend_reach(ProjectFile *header, const ProjectFile *includer, uint32_t branch)
{
    const BranchFacts *facts = &includer->branches.items[branch];
    bool *is_ported = &header->branches.items[0].is_ported;
    Reach reach = reach_of_branch(includer, branch);
    bool has_grown = false;

    for (Pass pass = 0; pass < PASS_COUNT; pass++) {
        if (reach.in_pass[pass] > header->reach.in_pass[pass]) {
            header->reach.in_pass[pass] = reach.in_pass[pass];
            header->reach.open_macro = reach.open_macro;
            has_grown = true;
        }
    }
    if (!header->holds_without_flags && includer->holds_without_flags &&
        facts->holds_without_flags[PASS_DEVICE])
        header->holds_without_flags = has_grown = true;
    if (*is_ported && !facts->is_ported && !includer->branches.items[0].is_ported) {
        *is_ported = false;
        has_grown = true;
    }
    return has_grown;
}

bool find_reach_of_headers(Project *project)
{
    ProjectFiles pending = {0};
    bool some_are_optional = false;

    vec_each (each, &project->files) {
        ProjectFile *file = *each;

        if (file->is_surveyed && has_outside_includer(file)) {
            file->reach = (Reach){{DEAD, DEAD}, NULL};
            file->holds_without_flags = false;
            file->branches.items[0].is_ported = true;
        } else {
            vec_push(&project->arena, &pending, file);
        }
    }
    for (size_t i = 0; i < pending.count; i++) {
        const ProjectFile *includer = pending.items[i];

        vec_each (inclusion, &includer->inclusions)
            if (inclusion->file && extend_reach(inclusion->file, includer, inclusion->branch))
                vec_push(&project->arena, &pending, inclusion->file);
    }
    vec_each (file, &project->files)
        some_are_optional |= (*file)->reach.open_macro || liveness_of((*file)->reach) != LIVE ||
                             ((*file)->is_surveyed && (*file)->branches.items[0].is_ported);
    return some_are_optional;
}
