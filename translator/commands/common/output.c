#include "commands/common/output.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/common/roots.h"
#include "commands/common/write_tree.h"
#include "survey/inputs.h"
#include "survey/load.h"
#include "tables/templates.h"
#include "write/diff.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static bool is_stream(const char *path)
{
    struct stat status;

    return path_below("/dev/fd", path) || strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool choose_output(Output *output)
{
    const Options *options = output->options;
    static const OutputKind kinds[] = {
        [CHECK_ONLY] = OUTPUT_NOTHING, [AS_DIFF] = OUTPUT_PATCH, [IN_PLACE] = OUTPUT_IN_PLACE};
    const char *path =
        options->output && strcmp(options->output, "-") != 0 ? options->output : NULL;
    bool is_one_file = options->paths.count == 1 && !is_folder(options->paths.items[0]);

    output->path = path;
    if (options->destination != TO_OUTPUT) {
        output->kind = kinds[options->destination];
        if (output->kind == OUTPUT_IN_PLACE && strings_contain(&options->paths, "-"))
            return complain("--in-place cannot replace standard input");
        return !options->output || complain("-o does not go with --check, --diff or --in-place");
    }
    if (!path || is_stream(path)) {
        output->kind = OUTPUT_STREAM;
        if (!is_one_file)
            return complain("say where the files go: -o OUTDIR, --in-place, --diff or --check");
        return !options->settings.single_source || complain("--single-source writes " ALIAS_HEADER
                                                            " too: give -o, --in-place or --diff");
    }
    output->kind = is_one_file && !is_folder(path) && !str_ends_with(str(path), "/") ? OUTPUT_FILE
                                                                                     : OUTPUT_TREE;
    return true;
}

const char *destination_of(Arena *arena, const Output *output, const ProjectFile *file)
{
    if (output->kind != OUTPUT_FILE || file->index > 0)
        return path_join(arena, output->base, file->relative);

    /* A link to a file beside it is kept. */
    const char *resolved = path_resolve(arena, output->path);

    return strcmp(path_folder(arena, resolved), output->base) == 0
               ? resolved
               : path_join(arena, output->base, path_base(output->path));
}

static bool spares_inputs(const Output *output)
{
    Project *project = output->project;

    vec_each (file, &project->files) {
        if ((*file)->is_context || (*file)->kind == FILE_FOLDER)
            continue;

        const char *path = destination_of(&project->arena, output, *file);
        const char *target =
            output->kind == OUTPUT_FILE ? path_resolve(&project->arena, path) : path;

        if (map_get(&project->by_path, str(target)))
            return complain("writing '%s' would overwrite an input; --in-place does that safely",
                            shown_path(&project->arena, path));
    }
    return true;
}

/* An output within the input tree must be new, or an earlier run's. */
static bool claim_inner_folder(Arena *arena, const Output *output)
{
    const char *mark = path_join(arena, output->path, OUTPUT_MARK);
    Strings names;

    if (!is_regular_file(mark) && list_folder(arena, output->path, &names) && names.count)
        return complain("'%s' is a part of the input; choose a new folder for the output",
                        output->path);
    return is_regular_file(mark) ||
           write_file(mark, str("cu2hip has written this folder, and does not read it.\n"),
                      default_file_mode());
}

static void find_base(Output *output)
{
    Project *project = output->project;

    if (!has_own_folder(output))
        output->base = project->root;
    else if (output->kind == OUTPUT_FILE)
        output->base = path_resolve(&project->arena, path_folder(&project->arena, output->path));
    else
        output->base = path_resolve(&project->arena, output->path);
}

static bool make_own_folder(const Output *output)
{
    Project *project = output->project;

    return spares_inputs(output) &&
           (!project->has_walked_past_output || claim_inner_folder(&project->arena, output)) &&
           make_folders(output->base);
}

static void remove_stray_drafts_of(const Output *output)
{
    Arena *arena = &output->project->arena;
    Strings folders = {0};
    Map seen = {0};

    vec_each (root, &output->roots->all) {
        vec_push(arena, &folders, (*root)->folder);
        vec_push(arena, &folders, path_join(arena, (*root)->folder, SUPPORT_NAME));
        vec_each (entry, &(*root)->record->entries)
            vec_push(arena, &folders, path_folder(arena, entry->path));
    }
    vec_each (file, &output->project->files)
        if (!(*file)->is_context)
            vec_push(arena, &folders, path_folder(arena, destination_of(arena, output, *file)));
    vec_each (folder, &folders) {
        if (!map_get(&seen, str(*folder)) && strcmp(path_resolve(arena, *folder), *folder) == 0)
            remove_stray_drafts(*folder);
        map_put(arena, &seen, str(*folder), &seen);
    }
}

bool prepare_output(Output *output)
{
    Project *project = output->project;
    size_t input_count = project->files.count;

    output->warp_settled_by = output->options->gives_warp ? "" : NULL;
    output->level_settled_by = output->options->gives_cuda_arch ? "" : NULL;
    find_base(output);
    if (writes_files(output))
        say_on_interrupt("no file was changed");
    if ((has_own_folder(output) && !make_own_folder(output)) || !settle_roots(output))
        return false;
    project->brings_local_headers =
        project->needs_all_headers && strcmp(output->base, project->root) != 0;
    survey_for_translation(project);

    /* The survey has used the settings, and may have added files and moved the root. */
    if (!output->warp_settled_by)
        output->warp_settled_by = "";
    if (!output->level_settled_by)
        output->level_settled_by = "";
    find_base(output);
    if (project->files.count > input_count &&
        ((has_own_folder(output) && !spares_inputs(output)) || !settle_roots(output)))
        return false;
    if (writes_files(output))
        remove_stray_drafts_of(output);
    output->steps = arena_new(&project->arena, Step, project->files.count);
    return true;
}

static bool write_stream(const char *path, Str text)
{
    FILE *stream = path ? fopen(path, "we") : stdout;
    bool done =
        stream && fwrite(text.data, 1, text.length, stream) == text.length && fflush(stream) == 0;

    if (!done)
        complain("cannot write to %s: %s", path ? path : "standard output", strerror(errno));
    if (!path)
        clearerr(stdout); /* main() would say it again. */
    else if (stream)
        fclose(stream);
    return done;
}

/* From the current folder on where that is possible, so that the patch applies there. */
const char *patch_path(Arena *arena, const Output *output, const char *path)
{
    const char *here = path_resolve(arena, "."), *home = output->roots->home->folder;

    return path_below(path_below(here, home) ? here : home, path);
}

bool prepare_output_of(Output *output, ProjectFile *file, const Contents *contents)
{
    return prepare_step(&file->arena, output->roots->home->folder,
                        destination_of(&file->arena, output, file), contents,
                        &output->steps[file->index]);
}

bool deliver_to_output(void *context, ProjectFile *file, Str original, Str translated)
{
    Output *output = context;
    Contents contents = {
        .bytes = translated, .mode = file->mode, .is_durable = output->kind == OUTPUT_IN_PLACE};
    Buffer patch = {.arena = &file->arena};

    if (output->kind == OUTPUT_STREAM)
        return write_stream(output->path, translated);
    if (has_own_folder(output))
        return prepare_output_of(output, file, &contents);
    if (!file->is_changed || file->is_behind_link || output->kind == OUTPUT_NOTHING)
        return true;

    Step *step = &output->steps[file->index];

    if (output->kind == OUTPUT_PATCH) {
        add_patch(&patch, patch_path(&file->arena, output, file->resolved), original, translated);
        file->patch = buffer_text(&patch);
        *step = (Step){.path = file->resolved, .after = hash_bytes(translated)};
        return true;
    }

    bool done = prepare_output_of(output, file, &contents);

    /* Only what was translated may be replaced. */
    step->before = file->hash;
    return done;
}

/* libclang reads headers from the disk, and a user may have saved one since it was translated. */
static bool are_inputs_unchanged(Project *project)
{
    bool unchanged = true;

    vec_each (file, &project->files) {
        Arena arena = {0};
        Str bytes;

        if ((*file)->hash != HASH_OF_NOTHING)
            unchanged &= read_as_surveyed(&arena, *file, &bytes);
        arena_free(&arena);
    }
    return unchanged;
}

static bool finish_stream(const Output *output)
{
    bool done = true;
    Str bytes;

    vec_each (file, &output->project->files)
        if ((*file)->is_excluded && !(*file)->is_context)
            done &= read_file(&(*file)->arena, (*file)->path, &bytes) &&
                    write_stream(output->path, bytes);
    return done;
}

static bool print_patch(const Output *output, Str of_support_files)
{
    const char *home = output->roots->home->folder;

    vec_each (file, &output->project->files)
        if ((*file)->patch.length && !write_stream(NULL, (*file)->patch))
            return false;
    if (home != output->base && !path_below(output->base, home))
        remark("the patch is for the whole translated tree, '%s'", home);
    return write_stream(NULL, of_support_files);
}

bool finish_output(Output *output, bool all_is_well)
{
    Str patch;

    if (output->kind == OUTPUT_NOTHING)
        return true;
    if (output->kind == OUTPUT_STREAM)
        return finish_stream(output);
    if (!are_inputs_unchanged(output->project))
        return complain("nothing was written");
    if (output->kind == OUTPUT_IN_PLACE && !all_is_well)
        return complain("no input was changed");
    return write_tree(output, &patch) &&
           (output->kind != OUTPUT_PATCH || print_patch(output, patch));
}
