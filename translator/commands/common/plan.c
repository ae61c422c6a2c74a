#include "commands/common/plan.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/common/roots.h"
#include "write/diff.h"
#include "write/first_release.h"

#include <sys/stat.h>

enum { MOST_NAMED_CONFLICTS = 200 };

void note_conflict(Plan *plan, const char *path, const char *reason)
{
    if (plan->conflicts++ < MOST_NAMED_CONFLICTS)
        complain("'%s' %s", shown_path(plan->arena, path), reason);
}

static const Entry *entry_for(const Plan *plan, const char *path)
{
    const Entry *entry = map_get(&root_over(plan->output, path)->record->by_path, str(path));

    return entry ? entry : map_get(&plan->output->roots->home->record->by_path, str(path));
}

/* Why what is at the path must stay, or NULL if it may go. */
static const char *reason_to_keep(const Plan *plan, const char *path, Hash found)
{
    const Entry *entry = entry_for(plan, path);

    if (plan->output->options->forces)
        return NULL;
    if (!entry)
        return link_target(plan->arena, path) ? "is a link that cu2hip has no record of"
                                              : "is there already, and cu2hip has no record of it";
    if (entry->kind == ENTRY_IN_PLACE)
        return "was translated in place, and may have no other copy";
    return entry->hash == found && found != HASH_UNKNOWN ? NULL
                                                         : "was edited after cu2hip wrote it";
}

static bool is_input(const Plan *plan, const char *path)
{
    const ProjectFile *file = map_get(&plan->output->project->by_path, str(path));

    return file && file->kind != FILE_FOLDER && has_own_folder(plan->output);
}

void plan_removal(Plan *plan, const char *path)
{
    const char *home = plan->output->roots->home->folder;

    if (map_get(&plan->removed, str(path)) || map_get(&plan->written, str(path)) ||
        is_input(plan, path) || obstacle_between(plan->arena, home, path))
        return;

    Step step = {.path = path, .before = hash_path(path)};

    if (step.before == HASH_OF_NOTHING || step.before == HASH_OF_FOLDER)
        return;

    const char *reason = reason_to_keep(plan, path, step.before);

    if (reason)
        note_conflict(plan, path, format(plan->arena, "%s; this run would remove it", reason));
    map_put(plan->arena, &plan->removed, str(path), plan);
    vec_push(plan->arena, &plan->removals, step);
}

static bool will_be_empty(const Plan *plan, const char *folder)
{
    Strings names;

    if (!list_folder(plan->arena, folder, &names))
        return false;
    vec_each (name, &names) {
        const char *path = path_join(plan->arena, folder, *name);

        if (is_plain_folder(path) ? !will_be_empty(plan, path)
                                  : !map_get(&plan->removed, str(path)))
            return false;
    }
    return true;
}

static bool is_first_releases_output(const Plan *plan, const Step *step, const ProjectFile *input)
{
    const Record *record = root_over(plan->output, step->path)->record;
    Arena arena = {0};
    Str old, original, translated;
    bool is_its = input && is_source(input) && !input->held_bytes.data && step->draft &&
                  step->before != HASH_UNKNOWN && !link_target(&arena, step->path) &&
                  !entry_for(plan, step->path) && read_file(&arena, step->path, &old) &&
                  read_file(&arena, input->path, &original) &&
                  read_file(&arena, step->draft, &translated);

    is_its = is_its && (includes_hip(old) || (record->is_inferred && record->entries.count)) &&
             could_be_unedited(&arena, old, original, translated);
    arena_free(&arena);
    return is_its;
}

static bool plan_backup(Plan *plan, const Step *replaced, mode_t mode)
{
    const char *home = plan->output->roots->home->folder;
    const char *first =
        format(plan->arena, "%s/" BACKUP_FOLDER "/%s.old", home, path_below(home, replaced->path));
    const char *path = first;
    Contents contents = {.copy_of = replaced->path, .mode = mode, .is_durable = true};
    Step step;

    for (int number = 1; path_exists(path) && hash_path(path) != replaced->before; number++)
        path = format(plan->arena, "%s.%d", first, number);
    if (!prepare_step(plan->arena, home, path, &contents, &step) || step.obstacle)
        return false;
    vec_push(plan->arena, &plan->writes, step);
    plan->backups++;
    return true;
}

/* As `mktemp` leaves it. */
static bool is_empty_named_output(const Plan *plan, const Step *step, const ProjectFile *input)
{
    return plan->output->kind == OUTPUT_FILE && input && input->index == 0 &&
           step->before == hash_bytes(str(""));
}

void check_step(Plan *plan, const Step *step, const ProjectFile *input)
{
    const char *reason = NULL;

    if (step->obstacle)
        plan_removal(plan, step->obstacle);
    if (map_get(&plan->written, str(step->path)))
        reason = "would be written twice: an input has the name of another output";
    else if (is_input(plan, step->path))
        reason = "would overwrite an input; --in-place does that safely";
    else if (step->before == HASH_OF_FOLDER)
        reason = will_be_empty(plan, step->path) ? NULL : "is a folder, where a file is to go";
    else if (step->before != HASH_OF_NOTHING && step->before != step->after &&
             !is_empty_named_output(plan, step, input))
        reason = reason_to_keep(plan, step->path, step->before);
    if (reason && !is_input(plan, step->path) && is_first_releases_output(plan, step, input) &&
        plan_backup(plan, step, input->mode))
        reason = NULL;
    if (reason)
        note_conflict(plan, step->path, reason);
    map_put(plan->arena, &plan->written, str(step->path), plan);
    vec_push(plan->arena, &plan->writes, *step);
}

static bool add_to_patch(Plan *plan, const Step *step, Str text)
{
    Str old = {0};

    if (is_regular_file(step->path) && !read_file(plan->arena, step->path, &old))
        return false;
    add_patch(&plan->patch, patch_path(plan->arena, plan->output, step->path), old, text);
    return true;
}

bool prepare_text(Plan *plan, const char *path, Str text, Step *step)
{
    const char *home = plan->output->roots->home->folder;
    Contents contents = {.bytes = text,
                         .mode = default_file_mode(),
                         .is_durable = plan->output->kind == OUTPUT_IN_PLACE};
    struct stat status;

    if (plan->output->kind == OUTPUT_PATCH) {
        *step = (Step){.path = path, .before = hash_path(path), .after = hash_bytes(text)};
        return add_to_patch(plan, step, text);
    }
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode))
        contents.mode = status.st_mode & 07777;
    return prepare_step(plan->arena, home, path, &contents, step);
}
