/* Translates as HIPIFY's tools would have been asked to, but never at the cost of a user's text. */
#include "commands/hipify/hipify.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/cu2hip/command.h"
#include "commands/cu2hip/compile_commands.h"
#include "commands/common/output.h"
#include "commands/hipify/arguments.h"
#include "commands/hipify/launch_macro.h"
#include "commands/hipify/statistics.h"
#include "survey/inputs.h"
#include "commands/common/translate.h"
#include "write/findings.h"

#include <ctype.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    Arena *arena;
    HipifyArguments *arguments;
    Project project;
    Output output;
    bool names_outputs_hip; /* FILE becomes FILE.hip, beside it or in one flat folder. */
    Statistics *statistics; /* For each input, by its index. */
    size_t input_count;
} Run;

static bool is_skipped(const Run *run, const char *path)
{
    const char *folder = path_folder(run->arena, path_resolve(run->arena, path));

    vec_each (excluded, &run->arguments->excluded_folders)
        if (strcmp(path_resolve(run->arena, *excluded), folder) == 0)
            return true;
    return strings_contain(&run->arguments->excluded_files, path);
}

/* The database gives -I and -D, and the files too unless some are named. */
static bool read_compile_commands(Run *run)
{
    Options *options = &run->arguments->options;
    Settings found = options->settings;
    Project units = {.settings = &found};
    bool done = add_compile_commands(&units, &found, options->build_folder);

    if (options->paths.count == 0)
        vec_each (unit, &units.files)
            if (!(*unit)->is_context)
                vec_push(run->arena, &options->paths, str_copy(run->arena, str((*unit)->path)));
    vec_each (folder, &found.include_folders)
        strings_add_once(run->arena, &options->settings.include_folders, *folder);
    vec_each (definition, &found.definitions)
        strings_add_once(run->arena, &options->settings.definitions, *definition);
    project_free(&units);
    return done;
}

static bool settle_destination(HipifyArguments *arguments)
{
    Options *options = &arguments->options;
    int choices =
        arguments->in_place + (options->output != NULL) + (arguments->output_folder != NULL);

    if (choices > 1)
        return complain("give only one of -o, -o-dir and -inplace");
    if (options->output && options->paths.count > 1)
        return complain("-o names one file, but there are several inputs; use -o-dir or -inplace");
    if (arguments->writes_nothing) {
        options->destination = CHECK_ONLY;
        options->output = arguments->output_folder = NULL;
    } else if (arguments->in_place) {
        options->destination = IN_PLACE;
    }
    return true;
}

static bool are_all_files(const Strings *paths)
{
    vec_each (path, paths)
        if (is_folder(*path))
            return complain("'%s' is a folder; give -inplace, or -o with a new folder", *path);
    return true;
}

static bool choose_hipify_output(Run *run)
{
    const HipifyArguments *arguments = run->arguments;
    const Options *options = &arguments->options;

    if (options->destination != TO_OUTPUT || options->output)
        return choose_output(&run->output);
    run->names_outputs_hip = arguments->output_folder || arguments->personality == AS_HIPIFY_CLANG;
    if (!run->names_outputs_hip && options->paths.count == 1)
        return choose_output(&run->output);
    run->output.kind = run->names_outputs_hip ? OUTPUT_TREE : OUTPUT_STREAM;
    run->output.path = arguments->output_folder;
    run->output.renames_files = true;
    return are_all_files(&options->paths);
}

static bool name_outputs(Run *run)
{
    Map by_name = {0};

    vec_each (each, &run->project.files) {
        ProjectFile *file = *each;
        const char *name = run->output.path ? path_base(file->relative) : file->relative;
        const ProjectFile *namesake = map_get(&by_name, str(name));

        if (namesake)
            return complain("'%s' and '%s' would both become '%s.hip'; cu2hip DIR -o OUTDIR keeps "
                            "a tree's folders",
                            namesake->path, file->path, name);
        map_put(run->arena, &by_name, str(name), file);
        file->relative = format(run->arena, "%s.hip", name);
    }
    if (!run->output.path)
        run->output.path = run->project.root;
    return true;
}

static bool add_inputs(Run *run, Strings paths)
{
    const char *tree = run->output.kind == OUTPUT_TREE && !run->names_outputs_hip
                           ? path_resolve(run->arena, run->output.path)
                           : NULL;

    if (paths.count == 1 && strings_contain(&paths, "-"))
        return add_standard_input(&run->project);
    if (!add_paths(&run->project, paths, tree))
        return false;
    vec_each (file, &run->project.files)
        (*file)->is_excluded |= is_skipped(run, (*file)->path);
    return !run->names_outputs_hip || name_outputs(run);
}

/* An earlier backup is never replaced, and never read as the input. */
static bool back_up(Arena *arena, const ProjectFile *file, Str original)
{
    const char *path = format(arena, "%s.prehip", file->path);
    Str old;

    for (int number = 1; access(path, F_OK) == 0; number++) {
        if (read_file(arena, path, &old) && str_equal(old, original))
            return true;
        path = format(arena, "%s.prehip.%d", file->path, number);
    }
    return write_file(path, original, file->mode);
}

static bool deliver(void *context, ProjectFile *file, Str original, Str translated)
{
    Run *run = context;
    const HipifyArguments *arguments = run->arguments;
    bool backs_up = arguments->in_place && run->output.kind == OUTPUT_IN_PLACE &&
                    !arguments->makes_no_backup && arguments->personality != AS_HIPIFY_CLANG;
    Arena arena = {0};

    if (arguments->launches_by_macro && str_contains(translated, "<<<")) {
        translated = with_launch_macros(&arena, translated);
        file->is_changed = !str_equal(original, translated);
    }
    run->statistics[file->index] =
        count_conversions(&file->arena, file->path, original, translated);

    bool done = (!backs_up || !file->is_changed || back_up(&arena, file, original)) &&
                deliver_to_output(&run->output, file, original, translated);

    arena_free(&arena);
    return done;
}

static bool is_tolerated(const HipifyArguments *arguments, const Finding *finding)
{
    const char *at = finding->line_text ? finding->line_text : "";
    size_t length = 0;

    if (arguments->is_quiet && finding->severity != SEVERITY_ERROR)
        return true;
    at += strnlen(at, finding->column ? finding->column - 1 : 0);
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    vec_each (name, &arguments->tolerated_names)
        if (length && str_is((Str){at, length}, *name))
            return true;
    return false;
}

static Findings reported_findings(Run *run)
{
    Findings reported = {0};

    vec_each (finding, &run->project.findings) {
        if (is_tolerated(run->arguments, finding))
            continue;

        const ProjectFile *file =
            map_get(&run->project.by_path, str(path_resolve(run->arena, finding->path)));

        vec_push(run->arena, &reported, *finding);
        if (file && file->index < run->input_count && finding->severity != SEVERITY_NOTE)
            run->statistics[file->index].warnings++;
    }
    return reported;
}

static const char *statistics_path(const Run *run)
{
    if (run->arguments->statistics_file || !run->arguments->writes_statistics)
        return run->arguments->statistics_file;
    if (run->input_count > 1)
        return "sum_stat.csv";
    return format(run->arena, "%s.csv", path_base(run->project.files.items[0]->path));
}

static bool report_statistics(Run *run)
{
    Buffer table = {.arena = run->arena};
    Statistics sum = {0};
    const char *path = statistics_path(run);

    buffer_add_text(&table, statistics_csv_heading);
    for (const Statistics *each = run->statistics; each < run->statistics + run->input_count;
         each++) {
        if (each->path && run->arguments->prints_statistics)
            print_statistics(each);
        add_statistics(run->arena, &sum, each);
        add_statistics_csv(&table, each);
    }
    if (run->input_count > 1 && run->arguments->prints_statistics)
        print_statistics(&sum);
    if (path && map_get(&run->project.by_path, str(path_resolve(run->arena, path))))
        return complain("the statistics would overwrite the input '%s'", path);
    if (path && !run->arguments->options.forces &&
        !is_free_or_starts_with(path, statistics_csv_heading, 0))
        return complain("'%s' holds no statistics of cu2hip's; --force replaces it", path);
    return !path || write_file(path, buffer_text(&table), default_file_mode());
}

static int translate_inputs(Run *run, Strings paths)
{
    Settings *settings = &run->arguments->options.settings;

    if (!add_inputs(run, paths))
        return EXIT_TROUBLE;
    /* Scripts for HIPIFY translate each header by itself. */
    settings->silenced[DIAG_HEADER_LEFT_OUT] = true;
    settings->support_on_include_path = run->output.kind == OUTPUT_STREAM;
    if (run->output.kind == OUTPUT_STREAM)
        settings->jobs = 1;
    if (!prepare_output(&run->output))
        return EXIT_TROUBLE;
    run->input_count = run->project.files.count;
    while (run->input_count > 1 && run->project.files.items[run->input_count - 1]->is_context)
        run->input_count--;
    run->statistics = arena_new(run->arena, Statistics, run->input_count);

    bool done = translate_project(&run->project, deliver, run);

    done &= finish_output(&run->output, done);

    Findings findings = reported_findings(run);

    print_findings(&findings);
    if (!done || !report_statistics(run))
        return EXIT_TROUBLE;
    return count_findings(&findings, SEVERITY_ERROR) ? EXIT_DIAGNOSED : EXIT_SUCCESS;
}

static int translate_as_asked(Run *run)
{
    Options *options = &run->arguments->options;
    Strings paths = {0};

    if (options->build_folder && !read_compile_commands(run))
        return EXIT_TROUBLE;
    if (options->paths.count == 0) {
        complain("name the files to translate; -help lists the flags");
        return EXIT_TROUBLE;
    }
    if (!settle_destination(run->arguments) || !choose_hipify_output(run))
        return EXIT_TROUBLE;
    vec_each (path, &options->paths)
        if (!is_skipped(run, *path))
            vec_push(run->arena, &paths, *path);
    return paths.count ? translate_inputs(run, paths) : EXIT_SUCCESS;
}

static int act(Arena *arena, HipifyArguments *arguments)
{
    Run run = {.arena = arena, .arguments = arguments};

    if (arguments->wants_help || arguments->options.action == PRINT_HELP) {
        print_hipify_help();
        return EXIT_SUCCESS;
    }
    if (arguments->wants_version) {
        fprintf(stderr, "cu2hip %s\n", release_version());
        return EXIT_SUCCESS;
    }
    run.project.settings = &arguments->options.settings;
    run.output = (Output){.project = &run.project, .options = &arguments->options};

    int status = translate_as_asked(&run);

    project_free(&run.project);
    return status;
}

int run_hipify(int argc, char **argv)
{
    Arena arena = {0};
    HipifyArguments arguments;
    bool is_read = argc > 0 && parse_hipify_arguments(&arena, argv, &arguments);
    int status = is_read ? act(&arena, &arguments) : EXIT_TROUBLE;

    arena_free(&arena);
    return status;
}
