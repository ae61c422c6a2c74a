#include "commands/common/roots.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/common/earlier_runs.h"
#include "survey/inputs.h"
#include "tables/templates.h"

bool is_within_inputs(const Output *output, const char *path)
{
    vec_each (folder, &output->project->walked_folders)
        if (path_below(*folder, path))
            return true;
    return false;
}

/* The input's folder of which a folder of the output is the copy, or NULL. */
static const char *source_of(const Output *output, const char *folder)
{
    Arena *arena = &output->project->arena;
    const char *root = output->project->root;

    if (output->kind != OUTPUT_TREE || output->renames_files)
        return NULL;

    const char *below = path_below(output->base, folder);

    if (below)
        return *below ? path_join(arena, root, below) : root;

    /* As in `cu2hip src/lib -o out/lib`. */
    Str tail = str(format(arena, "/%s", path_below(folder, output->base)));

    if (!str_ends_with(str(root), tail.data))
        return NULL;
    return path_resolve(arena, format(arena, "%.*s/", (int)(strlen(root) - tail.length), root));
}

/* A copy of a translated tree has that tree's origin, and so the same record. */
static const char *origin_of(Output *output, const Root *root)
{
    if (root->mirrored && root->mirrored == record_over_inputs(output, root->source))
        vec_each (entry, &root->mirrored->entries)
            if (entry->origin)
                return entry->origin;
    return path_relative(&output->project->arena, root->folder, root->source);
}

static const char *old_origin_of(const Output *output, const Root *root)
{
    Arena *arena = &output->project->arena;

    vec_each (entry, &root->record->entries)
        if (entry->origin && map_get(&output->roots->destinations, str(entry->path)))
            return is_folder(path_join(arena, root->folder, entry->origin)) ? NULL : entry->origin;
    return NULL;
}

static Root *root_at(Output *output, const char *folder)
{
    Arena *arena = &output->project->arena;

    vec_each (root, &output->roots->all)
        if (strcmp((*root)->folder, folder) == 0)
            return *root;

    Root *root = arena_new(arena, Root, 1);

    *root = (Root){folder, record_at(output, folder), .source = source_of(output, folder)};
    if (root->source) {
        if (!output->options->settings.for_nvidia && path_below(output->base, folder))
            root->mirrored = record_at(output, root->source);
        root->origin = origin_of(output, root);
        root->old_origin = old_origin_of(output, root);
    }
    vec_push(arena, &output->roots->all, root);
    map_put(arena, &output->roots->by_folder, str(folder), root);
    return root;
}

static const char *home_folder(Output *output)
{
    Arena *arena = &output->project->arena;

    if (!has_own_folder(output)) {
        const Record *record = record_over_inputs(output, output->base);

        return record ? record->folder : output->base;
    }
    for (const char *folder = output->base;; folder = path_folder(arena, folder)) {
        const Record *record = record_at(output, folder);

        if (folder == output->base ? record->entries.count > 0
                                   : lists_file_below(record, output->base))
            return folder;
        if (strcmp(folder, "/") == 0)
            return output->base;
    }
}

/* Whether a folder within the output is a translated tree of its own, or the copy of one. */
static bool is_inner_root(Output *output, const char *folder)
{
    const char *source = has_own_folder(output) ? source_of(output, folder) : folder;
    bool translates = !output->options->settings.for_nvidia;

    if (source && translates && record_over_inputs(output, source) == record_at(output, source))
        return true;
    return has_own_folder(output) && is_plain_folder(folder) &&
           !obstacle_between(&output->project->arena, output->base, folder) &&
           lists_file_below(record_at(output, folder), folder);
}

static Root *find_root(Output *output, const char *folder)
{
    Arena *arena = &output->project->arena;
    Root *root = map_get(&output->roots->by_folder, str(folder));

    if (root)
        return root;
    if (strcmp(folder, output->base) == 0 || !path_below(output->base, folder))
        root = output->roots->home;
    else if (is_inner_root(output, folder))
        root = root_at(output, folder);
    else
        root = find_root(output, path_folder(arena, folder));
    map_put(arena, &output->roots->by_folder, str(folder), root);
    return root;
}

Root *root_over(const Output *output, const char *path)
{
    Root *nearest = output->roots->home;

    vec_each (root, &output->roots->all)
        if (path_below((*root)->folder, path) && path_below(nearest->folder, (*root)->folder))
            nearest = *root;
    return nearest;
}

static bool has_origin(const Entry *entry, const char *origin)
{
    return entry->origin && origin && strcmp(entry->origin, origin) == 0;
}

bool is_stale(const Output *output, const Root *root, const Entry *entry)
{
    if (map_get(&output->roots->destinations, str(entry->path)) ||
        (!has_origin(entry, root->origin) && !has_origin(entry, root->old_origin)))
        return false;

    const char *input =
        path_join(&output->project->arena, root->source, path_below(root->folder, entry->path));

    return !path_exists(input) ||
           (!output->project->has_unread_folders && is_within_inputs(output, input));
}

static bool stays(const Output *output, const Root *root, const Entry *entry)
{
    const ProjectFile *file = map_get(&output->roots->destinations, str(entry->path));

    return entry->kind != ENTRY_SUPPORT && (!file || file->is_unreadable) &&
           (!entry->origin || kind_of_file(entry->path) != FILE_OTHER) &&
           !is_stale(output, root, entry) && path_exists(entry->path);
}

bool keeps_translations(const Output *output, const Root *root)
{
    vec_each (entry, &root->record->entries)
        if (stays(output, root, entry))
            return true;
    return !has_own_folder(output) ||
           (root->record->is_inferred && !output->project->walked_folders.count);
}

/* They share its config.h. Which headers a run brings along shows only after the survey. */
static bool keeps_other_units(const Output *output, const Root *root)
{
    vec_each (entry, &root->record->entries)
        if ((output->project->walked_folders.count || kind_of_file(entry->path) != FILE_HEADER) &&
            stays(output, root, entry))
            return !root->record->for_nvidia;
    return false;
}

static bool is_written(const ProjectFile *file)
{
    return !file->is_context && file->kind != FILE_FOLDER;
}

/* A single-source tree has one cuda_to_hip.h, since a second would be lost behind its guard. It
 * stays where it is, unless this run joins several trees. */
static void find_alias_root(Output *output)
{
    Arena *arena = &output->project->arena;
    Roots *roots = output->roots;
    Strings folders = {0};

    vec_each (root, &roots->all) {
        const char *folder = (*root)->record->alias_folder;
        const char *header = folder ? path_join(arena, folder, ALIAS_HEADER) : NULL;

        if (header && keeps_translations(output, *root) && is_regular_file(header) &&
            map_get(&record_at(output, folder)->by_path, str(header))) {
            strings_add_once(arena, &folders, folder);
            strings_add_once(arena, &roots->earlier_aliases, header);
        }
    }
    vec_each (record, &output->input_records) {
        const char *folder = (*record)->alias_folder;
        const char *header = folder ? path_join(arena, folder, ALIAS_HEADER) : NULL;

        if (!header || !has_own_folder(output) || !is_regular_file(header))
            continue;

        const char *below = path_below(output->project->root, folder);

        strings_add_once(arena, &roots->earlier_aliases, header);
        if (below && *below && source_of(output, output->base))
            strings_add_once(arena, &folders, path_join(arena, output->base, below));
        else
            strings_add_once(arena, &folders, roots->home->folder);
    }
    if (!folders.count)
        return;
    roots->aliases = folders.count == 1 ? root_at(output, folders.items[0]) : roots->home;
    if (path_below(roots->aliases->folder, roots->home->folder))
        roots->home = roots->aliases;
}

static void find_input_records(Output *output)
{
    Arena *arena = &output->project->arena;
    Map seen = {0};

    output->input_records.count = 0;
    if (output->options->settings.for_nvidia)
        return;
    vec_each (file, &output->project->files) {
        if (!is_source(*file) || (*file)->is_context || strcmp((*file)->path, STDIN_PATH) == 0)
            continue;

        const Record *record = record_over_inputs(output, path_folder(arena, (*file)->resolved));

        if (record && !map_get(&seen, str(record->folder))) {
            map_put(arena, &seen, str(record->folder), *file);
            vec_push(arena, &output->input_records, record);
        }
    }
}

static void find_roots(Output *output)
{
    Arena *arena = &output->project->arena;
    Roots *roots = output->roots = arena_new(arena, Roots, 1);

    output->records_over_inputs = (Map){0};
    find_input_records(output);
    if (output->kind == OUTPUT_STREAM)
        return;
    vec_each (file, &output->project->files)
        if (is_written(*file))
            map_put(arena, &roots->destinations, str(destination_of(arena, output, *file)), *file);
    roots->home = root_at(output, home_folder(output));
    vec_each (file, &output->project->files)
        if (is_written(*file))
            find_root(output, path_folder(arena, destination_of(arena, output, *file)));
    find_alias_root(output);
}

/* Records count only if they were read under the lock, and after what was cut short is finished. */
static bool find_roots_under_lock(Output *output)
{
    for (const char *needed = output->base;; needed = output->roots->home->folder) {
        if (!output->locked || !path_below(output->locked, needed)) {
            lock_tree(output->locked = needed);
            output->records = (Map){0};
        }
        find_roots(output);

        bool is_settled = path_below(output->locked, output->roots->home->folder) != NULL;

        for (size_t i = 0; is_settled && i < output->roots->all.count; i++) {
            const char *folder = output->roots->all.items[i]->folder;

            if (has_unfinished_commit(folder)) {
                if (!finish_commit(folder))
                    return false;
                output->records = (Map){0};
                is_settled = false;
            }
        }
        if (is_settled)
            return true;
    }
}

static bool is_sound(const Output *output, const Record *record)
{
    return !record->damage || output->options->forces ||
           complain("'%s/" RECORD_NAME "' %s; mend or remove it, or give --force", record->folder,
                    record->damage);
}

static bool is_finished(const Output *output, const Record *record)
{
    if (output->kind == OUTPUT_IN_PLACE || !has_unfinished_commit(record->folder))
        return true;
    if (output->kind != OUTPUT_NOTHING)
        return complain("a run in '%s' was cut short; repeat that run first", record->folder);
    remark("a run in '%s' was cut short; repeat it to finish it", record->folder);
    return true;
}

static bool take_settings_of_files(Output *output)
{
    Project *project = output->project;

    if (project->walked_folders.count || project->is_surveyed || project->settings->for_nvidia)
        return true;
    vec_each (file, &project->files) {
        const Record *record = record_in_file(&project->arena, *file);

        if (record && !take_settings(output, record))
            return false;
    }
    return true;
}

static bool take_all_settings(Output *output)
{
    vec_each (record, &output->input_records)
        if (!is_finished(output, *record) || !take_settings(output, *record))
            return false;
    if (!take_settings_of_files(output))
        return false;
    if (output->kind == OUTPUT_NOTHING)
        return true;
    vec_each (root, &output->roots->all)
        if (!is_sound(output, (*root)->record) ||
            (keeps_other_units(output, *root) && !take_settings(output, (*root)->record)))
            return false;
    return true;
}

/* Support files are written anew, not copied or translated. */
static void set_support_files_aside(const Output *output, const Record *record)
{
    vec_each (entry, &record->entries) {
        ProjectFile *file = map_get(&output->project->by_path, str(entry->path));

        if (file && entry->kind == ENTRY_SUPPORT)
            file->is_context = true;
    }
}

static void give_support_root(Output *output, ProjectFile *file)
{
    Arena *arena = &output->project->arena;
    const Roots *roots = output->roots;
    const char *folder = path_folder(arena, destination_of(arena, output, file));
    const Root *root = find_root(output, folder);

    if (output->options->settings.single_source)
        root = roots->aliases;
    file->support_root = root->folder;
    file->way_to_support = path_relative(arena, folder, root->folder);
}

bool settle_roots(Output *output)
{
    if (!writes_files(output))
        find_roots(output);
    else if (!find_roots_under_lock(output))
        return false;
    if (!take_all_settings(output))
        return false;
    if (output->kind == OUTPUT_STREAM)
        return true;

    Roots *roots = output->roots;

    if (!roots->aliases)
        roots->aliases = roots->home;
    vec_each (root, &roots->all) {
        if ((*root)->mirrored || !has_own_folder(output))
            set_support_files_aside(output,
                                    (*root)->mirrored ? (*root)->mirrored : (*root)->record);
    }
    vec_each (file, &output->project->files)
        if (is_source(*file) && !(*file)->is_context)
            give_support_root(output, *file);
    return true;
}
