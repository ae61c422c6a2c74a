/* Has each file judged, hands the mends to their files, and says the hazards. */
#include "rules/hazards/verdict.h"

#include "base/parallel.h"
#include "rules/rules.h"
#include "syntax/outline.h"
#include "unit/edits.h"

typedef struct {
    Project *project;
    const UnitServices *services;
    Mends *mends; /* Indexed as the project's files. */
} Job;

static Verdict *verdict_of(ProjectFile *file)
{
    if (!file->verdict)
        file->verdict = arena_new(&file->arena, Verdict, 1);
    return file->verdict;
}

static void judge_file(void *context, size_t index)
{
    Job *job = context;
    ProjectFile *file = job->project->files.items[index];
    Arena arena = {0};

    if (!is_source(file) || !file->has_tokens || file->is_excluded || file->is_context ||
        !(file->has_device_words || is_reached_from(file, FILE_CUDA)))
        return;

    const Source *source = reread_file(&arena, job->project, file).source;
    Unit unit = new_unit(&arena, job->project, file, source, job->services);
    Verdict found = has_device_code(&unit) ? judge_unit(&unit) : (Verdict){0};

    vec_each (hazard, &found.hazards) {
        Verdict *kept = verdict_of(file);

        hazard->message = str_copy(&file->arena, str(hazard->message));
        vec_push(&file->arena, &kept->hazards, *hazard);
    }
    vec_each (name, &found.open_names)
        vec_push(&file->arena, &verdict_of(file)->open_names, str_copy(&file->arena, str(*name)));
    vec_each (mend, &found.mends)
        vec_push(&file->arena, &job->mends[index], *mend);
    arena_free(&arena);
}

void judge_lockstep(Project *project, const UnitServices *services)
{
    Job job = {project, services, arena_new(&project->arena, Mends, project->files.count)};

    parallel_for(project->settings->jobs, project->files.count, judge_file, &job);
    for (size_t index = 0; index < project->files.count; index++) {
        vec_each (mend, &job.mends[index]) {
            ProjectFile *file = map_get(&project->by_path, str(mend->file->resolved));
            Verdict *verdict = verdict_of(file);

            vec_push(&file->arena, &verdict->mends, *mend);
        }
    }
}

void report_hazards(Unit *unit)
{
    if (unit->outer || !unit->file->verdict)
        return;
    vec_each (hazard, &unit->file->verdict->hazards)
        if (hazard->site < unit->source->tokens.count)
            report(unit, hazard->site,
                   (Report){
                       .id = hazard->id, .is_device_only = true, .is_certain = hazard->is_certain},
                   "%s", hazard->message);
}
