#include "commands/common/earlier_runs.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/inputs.h"
#include "survey/own_ports.h"
#include "tables/templates.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { SETTINGS_WITHIN = 4096 };

const Record *record_at(Output *output, const char *folder)
{
    Arena *arena = &output->project->arena;
    Record *record = map_get(&output->records, str(folder));

    if (!record) {
        record = read_record(arena, folder);
        map_put(arena, &output->records, str(folder), record);
    }
    return record;
}

/* Anyone can leave a record in a folder such as /tmp. */
static bool is_strangers(const Record *record)
{
    Arena arena = {0};
    struct stat folder, file;
    bool found = stat(record->folder, &folder) == 0 && (folder.st_mode & S_ISVTX) &&
                 lstat(path_join(&arena, record->folder, RECORD_NAME), &file) == 0 &&
                 file.st_uid != geteuid();

    arena_free(&arena);
    return found;
}

bool lists_file_below(const Record *record, const char *folder)
{
    vec_each (entry, &record->entries)
        if (entry->kind != ENTRY_SUPPORT && path_below(folder, entry->path) &&
            path_exists(entry->path))
            return !is_strangers(record);
    return false;
}

static bool lists_an_input(const Project *project, const Record *record)
{
    vec_each (entry, &record->entries) {
        const ProjectFile *file = map_get(&project->by_path, str(entry->path));

        if (entry->kind != ENTRY_SUPPORT && file && is_source(file) && !file->is_context)
            return true;
    }
    return false;
}

static bool includes_from(const ProjectFile *file, const char *root)
{
    Arena arena = {0};
    const char *way = path_relative(&arena, path_folder(&arena, file->resolved), root);
    Str text;
    bool found =
        !file->held_bytes.data && access(file->resolved, R_OK) == 0 &&
        read_file(&arena, file->resolved, &text) &&
        (str_contains(text, format(&arena, "\"%s", path_join(&arena, way, SUPPORT_FOLDER))) ||
         str_contains(text, format(&arena, "\"%s", path_join(&arena, way, ALIAS_HEADER))));

    arena_free(&arena);
    return found;
}

static bool has_input_that_includes_from(const Project *project, const char *root)
{
    vec_each (file, &project->files)
        if (is_source(*file) && !(*file)->is_context && path_below(root, (*file)->resolved) &&
            !names_support_file((*file)->resolved) && includes_from(*file, root))
            return true;
    return false;
}

static bool is_in_own_repository(Arena *arena, const char *folder, const char *above)
{
    for (; strcmp(folder, above) != 0; folder = path_folder(arena, folder))
        if (path_exists(path_join(arena, folder, ".git")))
            return true;
    return false;
}

/* A record may also be of a few outputs that were put beside or above untranslated sources. */
static bool covers_inputs(Project *project, const Record *record)
{
    if (!record->entries.count || record->for_nvidia)
        return false;
    if (record->is_inferred)
        return has_input_that_includes_from(project, record->folder);
    if (path_below(project->root, record->folder))
        return record->is_whole || lists_an_input(project, record);
    return lists_file_below(record, project->root) ||
           (record->is_whole && !is_strangers(record) &&
            !is_in_own_repository(&project->arena, project->root, record->folder));
}

const Record *record_over_inputs(Output *output, const char *folder)
{
    static Record none;
    Arena *arena = &output->project->arena;
    const Record *record = map_get(&output->records_over_inputs, str(folder));

    if (!record) {
        const char *parent = path_folder(arena, folder);

        record = record_at(output, folder);
        if (!covers_inputs(output->project, record))
            record = strcmp(parent, folder) ? record_over_inputs(output, parent) : NULL;
        map_put(arena, &output->records_over_inputs, str(folder), record ? (void *)record : &none);
    }
    return record == &none ? NULL : record;
}

const Record *record_in_file(Arena *arena, const ProjectFile *file)
{
    char start[SETTINGS_WITHIN + 1] = {0};
    FILE *stream = file->held_bytes.data ? NULL : fopen(file->path, "re");

    if (stream) {
        (void)!fread(start, 1, SETTINGS_WITHIN, stream);
        fclose(stream);
    } else if (file->held_bytes.data) {
        snprintf(start, sizeof start, "%.*s", SETTINGS_WITHIN, file->held_bytes.data);
    }

    int level = (int)strtol(value_in_config(start, "CU2HIP_CUDA_LEVEL"), NULL, 10);
    bool is_native = *value_in_config(start, "CU2HIP_NATIVE_WARP") == '1';

    if ((!level && !is_native) || names_support_file(file->resolved))
        return NULL;

    Record *record = arena_new(arena, Record, 1);

    *record = (Record){file->path, .native_warp = is_native,
                       .cuda_level = level ? level : DEFAULT_CUDA_LEVEL};
    return record;
}

static const char *warp_option(bool is_native)
{
    return is_native ? "--warp=native" : "--warp=32";
}

static const char *level_option(Arena *arena, int level)
{
    return format(arena, "--cuda-arch=sm_%d", level / 10);
}

static bool refuse(const Output *output, const Record *record, const char *recorded,
                   const char *needed, const char *settled_by)
{
    /* A look at the tree harms nothing. */
    if (output->kind == OUTPUT_NOTHING || output->kind == OUTPUT_STREAM)
        return true;
    if (!*settled_by)
        return complain("'%s' was translated with %s, which does not mix with %s; leave the option "
                        "out, or translate the CUDA into a new folder",
                        record->folder, recorded, needed);
    return complain("'%s' was translated with %s and '%s' with %s, which do not mix; give cu2hip "
                    "one at a time",
                    record->folder, recorded, settled_by, needed);
}

static void say_taken(const Record *record, const char *option)
{
    remark("taking %s from the earlier run in '%s'", option, record->folder);
}

static bool take_warp(Output *output, const Record *record)
{
    bool *is_native = &output->options->settings.native_warp;

    if (*is_native != record->native_warp && output->warp_settled_by)
        return refuse(output, record, warp_option(record->native_warp), warp_option(*is_native),
                      output->warp_settled_by);
    if (*is_native != record->native_warp)
        say_taken(record, warp_option(record->native_warp));
    *is_native = record->native_warp;
    if (!output->warp_settled_by)
        output->warp_settled_by = record->folder;
    return true;
}

static bool take_level(Output *output, const Record *record)
{
    Arena *arena = &output->project->arena;
    int *level = &output->options->settings.cuda_level;
    const char *recorded = level_option(arena, record->cuda_level);

    /* Every branch has been translated, so another level only changes config.h. */
    if (*level != record->cuda_level && output->level_settled_by)
        return output->options->forces ||
               refuse(output, record, recorded, level_option(arena, *level),
                      output->level_settled_by);
    if (*level != record->cuda_level)
        say_taken(record, recorded);
    *level = record->cuda_level;
    if (!output->level_settled_by)
        output->level_settled_by = record->folder;
    return true;
}

static void take_arms(Output *output, const Record *record)
{
    Settings *settings = &output->options->settings;

    if (record->arms == ARMS_AUTO || output->options->gives_arms || settings->arms != ARMS_AUTO)
        return;
    settings->arms = record->arms;
    say_taken(record, format(&output->project->arena, "--arms=%s", name_of_arms(record->arms)));
}

static bool is_excluded_by(const Record *record, const char *path)
{
    const char *below = path_below(record->folder, path);

    return below && is_excluded(&(Settings){.excluded = record->excluded}, below);
}

/* What the user names now is translated all the same. */
static void take_exclusions(Output *output, const Record *record)
{
    Project *project = output->project;
    bool has_taken = false;

    vec_each (folder, &project->walked_folders) {
        if (!record->excluded.count || is_excluded_by(record, *folder))
            continue;
        vec_each (file, &project->files) {
            if (!(*file)->is_excluded && path_below(*folder, (*file)->resolved) &&
                is_excluded_by(record, (*file)->resolved))
                has_taken = (*file)->is_excluded = true;
        }
    }
    if (has_taken)
        say_taken(record, "--exclude");
}

Strings exclusions_to_record(const Output *output, const Record *earlier)
{
    Arena *arena = &output->project->arena;
    Strings patterns = {0};

    if (output->kind == OUTPUT_IN_PLACE)
        vec_each (pattern, &earlier->excluded)
            strings_add_once(arena, &patterns, *pattern);
    else
        vec_each (record, &output->input_records)
            vec_each (pattern, &(*record)->excluded)
                strings_add_once(arena, &patterns, *pattern);
    vec_each (pattern, &output->options->settings.excluded)
        strings_add_once(arena, &patterns, *pattern);
    return patterns;
}

bool take_settings(Output *output, const Record *record)
{
    Settings *settings = &output->options->settings;

    if (record->alias_folder && !settings->single_source && output->kind != OUTPUT_STREAM) {
        say_taken(record, "--single-source");
        settings->single_source = true;
    }
    take_arms(output, record);
    take_exclusions(output, record);
    return !record->cuda_level || (take_warp(output, record) && take_level(output, record));
}
