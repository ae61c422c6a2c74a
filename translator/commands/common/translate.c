/* read -> lex -> survey -> ask -> rewrite -> write. The survey reads and lexes every file once
 * for itself; then each file goes through the other stages on its own. */
#include "commands/common/translate.h"

#include "base/files.h"
#include "base/parallel.h"
#include "commands/common/left_headers.h"
#include "rules/warps/masks.h"
#include "survey/inputs.h"
#include "survey/load.h"
#include "unit/edits.h"
#include "unit/report.h"
#include "rules/hazards/verdict.h"
#include "rules/rules.h"
#include "survey/spaces.h"
#include "survey/survey.h"
#include "syntax/clang/ask.h"
#include "write/preamble.h"
#include "write/progress.h"
#include "write/render.h"
#include "unit/shield.h"

#include <stdatomic.h>

typedef struct {
    Project *project;
    Deliver deliver;
    void *context;
    ProjectFiles files;
    size_t total;
    atomic_size_t done;
    atomic_bool has_failed;
} Job;

static const UnitServices services = {.apply_rules = apply_rules,
                                      .is_projects_own = ask_is_projects_own};

static Str rewrite(Arena *arena, Project *project, ProjectFile *file, Source *source)
{
    mark_spaces(project, file, source);

    Unit unit = new_unit(arena, project, file, source, &services);

    apply_rules(&unit);
    report_left_headers(&unit);
    note_macro_uses(&unit);
    place_needs(&unit);
    return render_unit(&unit);
}

static bool translate_file(Arena *arena, Job *job, ProjectFile *file)
{
    Str original = file->held_bytes;
    Source *source =
        job->project->settings->for_nvidia ? NULL : load_source(arena, file, &original);

    if (file->is_unreadable || file->has_changed)
        return false;
    if (!original.data)
        return file->is_context || (read_file(arena, file->path, &original) &&
                                    job->deliver(job->context, file, original, original));

    Str translated = source ? rewrite(arena, job->project, file, source) : original;

    if (file->is_context) {
        file->stays_cuda = file->kind == FILE_HEADER && !str_equal(original, translated);
        return true;
    }
    file->is_changed = !str_equal(original, translated);
    return job->deliver(job->context, file, original, translated);
}

static void run_task(void *shared, size_t index)
{
    Job *job = shared;
    Arena arena = {0};

    if (!translate_file(&arena, job, job->files.items[index]))
        job->has_failed = true;
    arena_free(&arena);
    if (job->project->shows_progress)
        show_progress(++job->done, job->total);
}

static int inner_first(const void *a, const void *b)
{
    const ProjectFile *first = *(ProjectFile *const *)a, *second = *(ProjectFile *const *)b;

    if (first->reaches.count != second->reaches.count)
        return first->reaches.count < second->reaches.count ? -1 : 1;
    return first->index < second->index ? -1 : 1;
}

/* A header that is only context is read for what its macros bring to their uses, and to see whether
 * it holds CUDA. */
static bool needs_translation(const ProjectFile *file)
{
    return is_source(file) && !file->is_excluded && !file->is_neighbour &&
           (!file->is_context || file->has_tokens);
}

void survey_for_translation(Project *project)
{
    if (project->is_surveyed)
        return;
    project->is_surveyed = true;
    if (!project->settings->for_nvidia || project->build_folder || project->brings_local_headers)
        survey_project(project);
    if (project->settings->native_warp && !project->settings->for_nvidia)
        find_mask_carriers(project);
    if (!project->settings->for_nvidia)
        find_clashing_macros(project);
    if (project->build_folder)
        find_root_of_units(project);
}

static void run_tasks(Job *job, ProjectFiles files, int threads)
{
    job->files = files;
    parallel_for(threads, files.count, run_task, job);
}

bool translate_project(Project *project, Deliver deliver, void *context)
{
    Job job = {.project = project, .deliver = deliver, .context = context};
    ProjectFiles fragments = {0}, contexts = {0}, others = {0};

    survey_for_translation(project);
    if (!project->settings->for_nvidia)
        judge_lockstep(project, &services);
    vec_each (file, &project->files) {
        ProjectFiles *group = (*file)->is_context ? &contexts : &others;

        if (needs_translation(*file))
            vec_push(&project->arena, (*file)->is_fragment ? &fragments : group, *file);
    }
    job.total = fragments.count + contexts.count + others.count;

    /* An includer takes over the headers that a fragment needs, so fragments come first. */
    vec_sort(&fragments, inner_first);
    run_tasks(&job, fragments, 1);
    run_tasks(&job, contexts, project->settings->jobs);
    if (contexts.count || fragments.count)
        find_left_headers(project);
    run_tasks(&job, others, project->settings->jobs);

    if (project->shows_progress)
        clear_progress();
    gather_findings(project);
    vec_each (file, &project->files)
        if ((*file)->is_unreadable || (*file)->has_changed)
            return false;
    return !job.has_failed;
}
