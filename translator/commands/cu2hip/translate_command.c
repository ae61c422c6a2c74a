/* `cu2hip PATH...`: from the options to the exit code. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/cu2hip/command.h"
#include "commands/cu2hip/compile_commands.h"
#include "commands/common/output.h"
#include "commands/common/summary.h"
#include "commands/nvcc/nvcc.h"
#include "commands/nvcc/target.h"
#include "survey/inputs.h"
#include "commands/report/reports.h"
#include "commands/common/translate.h"
#include "write/findings.h"
#include "write/support_files.h"

#include <stdio.h>
#include <unistd.h>

static bool check_inputs(const Options *options)
{
    if (options->build_folder && options->paths.count)
        return complain("-p names the files itself; give no others");
    if (options->paths.count > 1 && strings_contain(&options->paths, "-"))
        return complain("'-' reads standard input, and goes with no other path");
    return options->build_folder || options->paths.count ||
           complain("name a file or folder to translate; see cu2hip --help");
}

static bool add_inputs(Project *project, Options *options, const Output *output)
{
    if (options->build_folder)
        return add_compile_commands(project, &options->settings, options->build_folder);
    if (strings_contain(&options->paths, "-"))
        return add_standard_input(project);
    return add_paths(project, options->paths,
                     output->kind == OUTPUT_TREE ? path_resolve(&project->arena, output->path)
                                                 : NULL);
}

static int translate_inputs(Project *project, Options *options, Output *output)
{
    bool is_tree = options->paths.count != 1 || is_folder(options->paths.items[0]);
    bool all_is_well = add_inputs(project, options, output);
    Reports reports = {options, output};

    /* A folder that cannot be read does not stop the rest, but a path that is missing does. */
    if ((!all_is_well && project->files.count == 0) || !prepare_reports(&reports))
        return EXIT_TROUBLE;
    project->needs_all_headers =
        has_own_folder(output) && !options->build_folder && !project->walked_folders.count;
    if (!prepare_output(output))
        return EXIT_TROUBLE;
    project->shows_progress = is_tree && isatty(STDERR_FILENO);
    all_is_well &= translate_project(project, deliver_and_record, &reports);
    all_is_well &= finish_output(output, all_is_well);
    print_findings(&project->findings);
    if (!write_reports(&reports, all_is_well) || !all_is_well)
        return EXIT_TROUBLE;
    if (is_tree && !options->settings.for_nvidia)
        print_summary(project);
    return count_findings(&project->findings, SEVERITY_ERROR) ? EXIT_DIAGNOSED : EXIT_SUCCESS;
}

int translate_with(Options *options)
{
    vec_each (report, &options->reports)
        if (!check_report_name(*report))
            return EXIT_TROUBLE;

    Project project = {.settings = &options->settings};
    Output output = {.project = &project, .options = options};

    if (!check_inputs(options) || !choose_output(&output))
        return EXIT_TROUBLE;
    options->settings.support_on_include_path = output.kind == OUTPUT_STREAM;

    int status = translate_inputs(&project, options, &output);

    project_free(&project);
    return status;
}

static int print_folder(const char *folder)
{
    return folder && puts(folder) >= 0 ? EXIT_SUCCESS : EXIT_TROUBLE;
}

/* Without the variable, diagnostics are about every AMD GPU, not those that happen to be here. */
static bool heed_named_gpus(Arena *arena, Settings *settings)
{
    const char *named = getenv("CU2HIP_ARCH");

    return settings->for_nvidia || !named || !*named ||
           choose_architectures(arena, &settings->architectures);
}

static int act(Arena *arena, Options *options)
{
    switch (options->action) {
    case PRINT_HELP:
        print_help();
        return EXIT_SUCCESS;
    case PRINT_VERSION:
        printf("cu2hip %s\n", release_version());
        return EXIT_SUCCESS;
    case PRINT_INCLUDE_DIR:
        return print_folder(cached_include_folder(arena, &options->settings));
    case PRINT_TOOLKIT_DIR:
        return print_folder(toolkit_folder(arena));
    case PRINT_GLUE_DIR:
        return print_folder(glue_folder(arena));
    default:
        return heed_named_gpus(arena, &options->settings) ? translate_with(options) : EXIT_TROUBLE;
    }
}

int run_translate(int argc, char **argv)
{
    Arena arena = {0};
    Options options = default_options();
    int status = parse_options(&arena, argc, argv, &options) ? act(&arena, &options) : EXIT_TROUBLE;

    arena_free(&arena);
    return status;
}
