#include "commands/common/left_headers.h"

#include "base/paths.h"
#include "survey/passed_over.h"

static void name_at(const Inclusion *inclusion)
{
    each_file_in (header, &inclusion->file->reaches)
        if ((*header)->stays_cuda && !(*header)->named_at && liveness_of((*header)->reach) != DEAD)
            (*header)->named_at = inclusion;
}

void find_left_headers(Project *project)
{
    bool *is_seen = arena_new(&project->arena, bool, project->files.count);

    /* Installed libraries are not the user's to translate. */
    vec_each (file, &project->files)
        if ((*file)->stays_cuda && is_installed((*file)->resolved, project->root))
            (*file)->stays_cuda = false;
    vec_each (file, &project->files) {
        if ((*file)->is_context || (*file)->is_fragment || (*file)->is_excluded)
            continue;
        vec_each (inclusion, &(*file)->inclusions) {
            if (inclusion->file && inclusion->file->is_context &&
                !is_seen[inclusion->file->index] &&
                liveness_of(reach_of_branch(*file, inclusion->branch)) != DEAD) {
                is_seen[inclusion->file->index] = true;
                name_at(inclusion);
            }
        }
    }
}

void report_left_headers(Unit *unit)
{
    Report what = {.id = unit->project->needs_all_headers ? DIAG_HEADER_NOT_WRITTEN
                                                          : DIAG_HEADER_LEFT_OUT};

    vec_each (inclusion, &unit->file->inclusions) {
        if (unit->file->is_context || !inclusion->file || !inclusion->file->is_context)
            continue;
        each_file_in (header, &inclusion->file->reaches)
            if ((*header)->named_at == inclusion)
                report(unit, token_at_offset(unit->source, inclusion->offset), what,
                       "'%s' holds CUDA, and this run does not translate it",
                       shown_path(unit->arena, (*header)->resolved));
    }
}
