#include "commands/common/output.h"

#include "base/files.h"
#include "base/paths.h"
#include "survey/inputs.h"
#include "write/diff.h"
#include "write/support_files.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool is_stream(const char *path)
{
    struct stat status;

    return path_below("/dev/fd", path) || strcmp(path, "/dev/stdout") == 0 ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode));
}

bool choose_output(const Options *options, Output *output)
{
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

static const char *destination_of(Arena *arena, const Output *output, const ProjectFile *file)
{
    /* Writing through a link keeps the link. */
    if (output->kind == OUTPUT_FILE)
        return path_resolve(arena, output->path);
    return path_join(arena, output->path, file->relative);
}

/* Whether writing there would replace a file that this run reads. */
static bool is_input(Arena *arena, const Output *output, const char *path)
{
    const char *folder = path_resolve(arena, path_folder(arena, path));

    return map_get(&output->project->by_path, str(path_join(arena, folder, path_base(path))));
}

static bool spares_inputs(Arena *arena, const Output *output, const char *path)
{
    return !is_input(arena, output, path) ||
           complain("writing '%s' would overwrite an input; --in-place does that safely", path);
}

static bool has_entries(const char *path)
{
    DIR *folder = opendir(path);
    int count = 0;

    while (folder && count < 3 && readdir(folder))
        count++;
    if (folder)
        closedir(folder);
    return count > 2;
}

/* An output within the input tree must be new, or an earlier run's. */
static bool claim_inner_folder(Arena *arena, const Output *output)
{
    const char *mark = path_join(arena, output->path, OUTPUT_MARK);

    if (!is_regular_file(mark) && has_entries(output->path))
        return complain("'%s' is a part of the input; choose a new folder for the output",
                        output->path);
    return write_file(mark, str("cu2hip has written this folder, and does not read it.\n"),
                      default_file_mode());
}

bool prepare_output(const Output *output)
{
    Project *project = output->project;
    Arena *arena = &project->arena;

    if (output->kind != OUTPUT_FILE && output->kind != OUTPUT_TREE)
        return true;
    vec_each (file, &project->files)
        if (project->root && (*file)->kind != FILE_FOLDER &&
            !spares_inputs(arena, output, destination_of(arena, output, *file)))
            return false;
    if (output->kind == OUTPUT_FILE)
        return true;
    if (project->has_walked_past_output && !claim_inner_folder(arena, output))
        return false;
    return make_folders(output->path);
}

static bool write_stream(const char *path, Str text)
{
    FILE *stream = path ? fopen(path, "we") : stdout;
    bool done = stream && fwrite(text.data, 1, text.length, stream) == text.length;

    if (!path)
        return true; /* main() looks at standard output. */
    if (stream)
        done &= fclose(stream) == 0;
    return done || complain("cannot write '%s': %s", path, strerror(errno));
}

/* Relative to the current folder where that is possible, so that the patch applies there. */
static const char *patch_path(Arena *arena, const Project *project, const char *relative)
{
    const char *below = path_below(path_resolve(arena, "."), project->root);

    return below ? path_join(arena, below, relative) : relative;
}

bool deliver_to_output(void *context, ProjectFile *file, Str original, Str translated)
{
    const Output *output = context;
    Buffer patch = {.arena = &file->arena};
    Arena arena = {0};
    bool done = true;

    if (output->kind == OUTPUT_STREAM) {
        done = write_stream(output->path, translated);
    } else if (output->kind == OUTPUT_FILE || output->kind == OUTPUT_TREE) {
        const char *path = destination_of(&arena, output, file);

        /* Headers that the survey has reached were not known before. */
        done = (!output->project->has_reached_headers || spares_inputs(&arena, output, path)) &&
               write_file(path, translated, file->mode);
    } else if (!file->is_changed || file->is_behind_link) {
        done = true;
    } else if (output->kind == OUTPUT_IN_PLACE) {
        done = stage_file(file->resolved, translated, file->mode);
    } else if (output->kind == OUTPUT_PATCH) {
        add_patch(&patch, patch_path(&arena, output->project, file->relative), original,
                  translated);
        file->patch = buffer_text(&patch);
    }
    arena_free(&arena);
    return done;
}

/* A link into the tree leads into the output, and any other to where it led. */
static bool copy_link(Arena *arena, const Project *project, const ProjectFile *file, const char *to)
{
    char written[PATH_MAX];
    ssize_t length = readlink(file->path, written, sizeof written - 1);

    if (length < 0)
        return complain("cannot read '%s': %s", file->path, strerror(errno));
    written[length] = '\0';

    const char *target =
        path_resolve(arena, path_join(arena, path_folder(arena, file->resolved), written));
    const char *inside = path_below(project->root, target);
    Buffer relative = {.arena = arena};

    if (written[0] != '/' && (inside || access(target, F_OK) != 0))
        return write_link(to, written);
    if (!inside)
        return write_link(to, written[0] == '/' ? written : target);
    for (size_t depth = str_count(str(file->relative), '/'); depth > 0; depth--)
        buffer_add_text(&relative, "../");
    buffer_add_text(&relative, *inside ? inside : ".");
    return write_link(to, relative.data);
}

static bool copy_untranslated(Arena *arena, const Output *output, const ProjectFile *file)
{
    if (file->is_context || (is_source(file) && !file->is_excluded))
        return true;

    const char *to = destination_of(arena, output, file);
    Str bytes;

    if (output->kind == OUTPUT_STREAM)
        return read_file(arena, file->path, &bytes) && write_stream(output->path, bytes);
    if (file->kind == FILE_LINK)
        return copy_link(arena, output->project, file, to);
    if (file->kind != FILE_FOLDER)
        return copy_file(file->path, to, file->mode);
    /* The next run must be able to write there. */
    return make_folders(to) && (chmod(to, file->mode | S_IRWXU) == 0 ||
                                complain("cannot set the mode of '%s': %s", to, strerror(errno)));
}

static bool print_patch(Arena *arena, const Project *project, Templates support)
{
    Buffer patch = {.arena = arena};

    vec_each (file, &project->files)
        if ((*file)->patch.length)
            write_stream(NULL, (*file)->patch);
    vec_each (header, &support) {
        const char *path = path_join(arena, project->root, header->path);
        Str old = {0};

        if (is_regular_file(path) && !read_file(arena, path, &old))
            return false;
        add_patch(&patch, patch_path(arena, project, header->path), old, header->text);
    }
    return write_stream(NULL, buffer_text(&patch));
}

bool finish_output(const Output *output, bool all_is_well)
{
    Project *project = output->project;
    Arena *arena = &project->arena;
    Templates support = support_files_of(arena, project);
    bool done = true;

    if (output->kind == OUTPUT_PATCH)
        return support_files_fit(project->root, support) && print_patch(arena, project, support);
    if (output->kind == OUTPUT_IN_PLACE) {
        if (all_is_well && write_support_files(project->root, support))
            return commit_staged_files();
        return complain("no input was changed");
    }
    if (output->kind == OUTPUT_NOTHING)
        return true;
    vec_each (file, &project->files)
        done &= copy_untranslated(arena, output, *file);
    if (output->kind == OUTPUT_STREAM)
        return done;
    return write_support_files(output->kind == OUTPUT_FILE ? path_folder(arena, output->path)
                                                           : output->path,
                               support) &&
           done;
}
