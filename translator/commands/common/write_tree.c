#include "commands/common/write_tree.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/common/earlier_runs.h"
#include "commands/common/plan.h"
#include "commands/common/roots.h"
#include "write/alias_header.h"
#include "write/support_files.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* A link into the tree leads into the output, and any other to where it led. */
static const char *target_in_output(Arena *arena, const Project *project, const ProjectFile *link)
{
    const char *written = link_target(arena, link->path);

    if (!written)
        return NULL;

    const char *folder = path_folder(arena, link->resolved);
    const char *target = path_resolve(arena, path_join(arena, folder, written));

    if (written[0] != '/' && (path_below(project->root, target) || access(target, F_OK) != 0))
        return written;
    if (path_below(project->root, target))
        return path_relative(arena, folder, target);
    return written[0] == '/' ? written : target;
}

static bool prepare_copy(Output *output, ProjectFile *file)
{
    Contents contents = {.mode = file->mode};

    if (file->kind != FILE_LINK)
        contents.copy_of = file->path;
    else
        contents.link_to = target_in_output(&file->arena, output->project, file);
    if (!contents.copy_of && !contents.link_to)
        return complain("cannot read '%s': %s", file->path, strerror(errno));
    return prepare_output_of(output, file, &contents);
}

static bool prepare_copies(Output *output)
{
    bool done = true;

    vec_each (file, &output->project->files)
        if (!(*file)->is_context && (*file)->kind != FILE_FOLDER &&
            (!is_source(*file) || (*file)->is_excluded))
            done &= prepare_copy(output, *file);
    return done;
}

static void add_support_names(Arena *arena, Strings *names, const Record *record)
{
    vec_each (entry, &record->entries)
        if (entry->kind == ENTRY_SUPPORT)
            vec_push(arena, names, path_below(record->folder, entry->path));
}

static Templates support_files_at(const Plan *plan, const Root *root)
{
    const Output *output = plan->output;
    SupportNeeds needs = {.root = root->folder, .aliases = str("")};

    if (root->mirrored)
        add_support_names(plan->arena, &needs.kept, root->mirrored);
    if (keeps_translations(output, root))
        add_support_names(plan->arena, &needs.kept, root->record);
    if (root == output->roots->aliases)
        needs.aliases =
            alias_header_text(plan->arena, output->project, output->roots->earlier_aliases);
    /* The summary names the flags at the top. */
    if (root == output->roots->home && output->roots->all.count > 1 &&
        !output->project->settings->for_nvidia)
        vec_push(plan->arena, &needs.kept, FLAGS_FILE);
    return support_files_of(plan->arena, output->project, &needs);
}

static void check_mirrored_support(Plan *plan, const Root *root)
{
    if (!root->mirrored || plan->output->options->forces)
        return;
    vec_each (entry, &root->mirrored->entries)
        if (entry->kind == ENTRY_SUPPORT && path_exists(entry->path) &&
            hash_path(entry->path) != entry->hash)
            note_conflict(plan, entry->path, "was edited, and the output would lack the edit");
}

static bool plan_support_files(Plan *plan, const Root *root, Record *record)
{
    Templates files = support_files_at(plan, root);

    check_mirrored_support(plan, root);
    vec_each (file, &files) {
        Step step;

        if (!prepare_text(plan, path_join(plan->arena, root->folder, file->path), file->text,
                          &step))
            return false;
        check_step(plan, &step, NULL);
        vec_push(plan->arena, &record->entries,
                 (Entry){ENTRY_SUPPORT, step.path, .hash = step.after});
    }
    return true;
}

static Record *new_record_for(const Plan *plan, Record *records, const char *path)
{
    const Root *root = root_over(plan->output, path);

    while (records->folder != root->folder)
        records++;
    return records;
}

static void plan_output(Plan *plan, Record *records, const ProjectFile *file)
{
    const Step *step = &plan->output->steps[file->index];

    if (!step->path)
        return;
    check_step(plan, step, file);
    vec_push(plan->arena, &new_record_for(plan, records, step->path)->entries,
             (Entry){ENTRY_OUTPUT, step->path, step->after,
                     root_over(plan->output, step->path)->origin});
}

static bool includes_support_file(const ProjectFile *file)
{
    vec_each (inclusion, &file->inclusions)
        if (inclusion->is_quoted && names_support_file(inclusion->name.data))
            return true;
    return false;
}

/* An output that is translated again where it lies keeps its entry, and so counts as edited. */
static void plan_in_place(Plan *plan, Record *records, const ProjectFile *file)
{
    const Step *step = &plan->output->steps[file->index];
    const Entry *earlier =
        map_get(&root_over(plan->output, file->resolved)->record->by_path, str(file->resolved));

    if (step->path)
        vec_push(plan->arena, &plan->writes, *step);
    if (earlier ? !step->path || earlier->kind != ENTRY_IN_PLACE
                : !step->path && (!includes_support_file(file) || file->is_behind_link))
        return;
    map_put(plan->arena, &plan->written, str(file->resolved), plan);
    vec_push(
        plan->arena, &new_record_for(plan, records, file->resolved)->entries,
        (Entry){ENTRY_IN_PLACE, file->resolved, .hash = step->path ? step->after : file->hash});
}

/* For a support file that this run does not write. */
static bool is_needless(const Output *output, const Root *root)
{
    if (has_own_folder(output))
        return !keeps_translations(output, root);
    return output->kind == OUTPUT_IN_PLACE && is_within_inputs(output, root->folder);
}

static void plan_earlier_entries(Plan *plan, const Root *root, Record *record)
{
    bool drops_support = is_needless(plan->output, root);

    vec_each (entry, &root->record->entries) {
        if (entry->kind == ENTRY_SUPPORT && drops_support)
            plan_removal(plan, entry->path);
        if (!map_get(&plan->written, str(entry->path)) &&
            !map_get(&plan->removed, str(entry->path)) && path_exists(entry->path))
            vec_push(plan->arena, &record->entries, *entry);
    }
}

static bool has_entry_of_kind(const Record *record, EntryKind kind)
{
    vec_each (entry, &record->entries)
        if (entry->kind == kind)
            return true;
    return false;
}

static bool plan_record(Plan *plan, const Root *root, Record *record, Steps *steps)
{
    const Output *output = plan->output;
    const Settings *settings = output->project->settings;
    const char *path = path_join(plan->arena, root->folder, RECORD_NAME);
    Step step;

    record->for_nvidia = settings->for_nvidia && !has_entry_of_kind(record, ENTRY_SUPPORT);
    record->native_warp = settings->native_warp;
    record->cuda_level = settings->cuda_level;
    record->arms = settings->arms;
    record->excluded = exclusions_to_record(output, root->record);
    record->alias_folder = settings->single_source ? output->roots->aliases->folder : NULL;
    record->is_whole = has_entry_of_kind(record, ENTRY_IN_PLACE) &&
                       (root->record->is_whole || is_within_inputs(output, root->folder));
    if (!record->entries.count && !path_exists(path))
        return true;
    if (!prepare_text(plan, path, record_text(plan->arena, record), &step))
        return false;
    vec_push(plan->arena, steps, step);
    return true;
}

/* Gives the steps in their order. The records come first, so that they lead to the journal. */
static bool make_plan(Plan *plan, Steps *steps)
{
    const Output *output = plan->output;
    Root *const *roots = output->roots->all.items;
    size_t count = output->roots->all.count;
    Record *records = arena_new(plan->arena, Record, count);

    for (size_t i = 0; i < count; i++) {
        records[i].folder = roots[i]->folder;
        vec_each (entry, &roots[i]->record->entries)
            if (is_stale(output, roots[i], entry))
                plan_removal(plan, entry->path);
    }
    for (size_t i = 0; i < count; i++)
        if (!plan_support_files(plan, roots[i], &records[i]))
            return false;
    vec_each (file, &output->project->files)
        if (!(*file)->is_context)
            (has_own_folder(output) ? plan_output : plan_in_place)(plan, records, *file);
    for (size_t i = 0; i < count; i++)
        plan_earlier_entries(plan, roots[i], &records[i]);
    for (size_t i = 0; i < count && !plan->conflicts; i++)
        if (!plan_record(plan, roots[i], &records[i], steps))
            return false;
    vec_each (step, &plan->removals)
        if (!map_get(&plan->written, str(step->path)))
            vec_push(plan->arena, steps, *step);
    vec_each (step, &plan->writes)
        vec_push(plan->arena, steps, *step);
    return !plan->conflicts ||
           complain("nothing was written, to spare %zu %s. Put edits into the input, or choose "
                    "another output; --force discards edits and replaces others' files",
                    plan->conflicts, plan->conflicts == 1 ? "file" : "files");
}

static ProjectFiles new_folders(Arena *arena, const Output *output)
{
    ProjectFiles folders = {0};

    vec_each (file, &output->project->files)
        if ((*file)->kind == FILE_FOLDER && has_own_folder(output) &&
            !is_plain_folder(destination_of(arena, output, *file)))
            vec_push(arena, &folders, *file);
    return folders;
}

/* Empty ones too. The next run must be able to write there. */
static bool finish_folders(Arena *arena, const Output *output, ProjectFiles folders)
{
    bool done = true;

    vec_each (folder, &folders) {
        const char *path = destination_of(arena, output, *folder);

        if (obstacle_between(arena, output->base, path_join(arena, path, "x")))
            continue;
        if (!make_folders(path))
            done = false;
        else if (chmod(path, (*folder)->mode | S_IRWXU) != 0)
            done = complain("cannot set the mode of '%s': %s", path, strerror(errno));
    }
    return done;
}

bool write_tree(Output *output, Str *patch)
{
    Arena *arena = &output->project->arena;
    Plan plan = {.output = output, .arena = arena, .patch = {.arena = arena}};
    const char *home = output->roots->home->folder;
    bool all_copied = !has_own_folder(output) || prepare_copies(output);
    Steps steps = {0};

    if (!make_plan(&plan, &steps))
        return false;
    *patch = buffer_text(&plan.patch);
    if (output->kind == OUTPUT_PATCH)
        return true;

    ProjectFiles folders = new_folders(arena, output);

    if (!commit_steps(home, steps))
        return false;
    if (plan.backups)
        remark("an earlier release kept no record of its output; in case you have edited it, the "
               "%zu replaced files are kept in '%s'",
               plan.backups, shown_path(arena, path_join(arena, home, BACKUP_FOLDER)));
    return finish_folders(arena, output, folders) && all_copied;
}
