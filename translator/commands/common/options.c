#include "commands/common/options.h"

#include "base/files.h"
#include "base/parallel.h"
#include "cu2hip.h"
#include "survey/own_ports.h"
#include "tables/mappings.h"

#include <getopt.h>
#include <stdio.h>

typedef struct {
    Arena *arena;
    Options *options;
    const char *name, *value;
} Given;

static bool set_output(Given given)
{
    if (given.options->output || !*given.value)
        return complain("-o takes one file or folder");
    given.options->output = given.value;
    return true;
}

static bool set_build_folder(Given given)
{
    given.options->build_folder = given.value;
    return true;
}

static bool set_destination(Given given)
{
    Destination chosen = strcmp(given.name, "--check") == 0  ? CHECK_ONLY
                         : strcmp(given.name, "--diff") == 0 ? AS_DIFF
                                                             : IN_PLACE;

    if (given.options->destination != TO_OUTPUT && given.options->destination != chosen)
        return complain("give only one of --check, --diff and --in-place");
    given.options->destination = chosen;
    return true;
}

static bool set_target(Given given)
{
    bool is_nvidia = strcmp(given.value, "nvidia") == 0;

    if (strcmp(given.value, "auto") == 0) {
        cu2hip_vendor vendor;

        if (cu2hip_get_target(&vendor))
            return complain("%s", cu2hip_last_error());
        is_nvidia = vendor == CU2HIP_VENDOR_NVIDIA;
    } else if (!is_nvidia && strcmp(given.value, "amd") != 0) {
        return complain("--target is amd, nvidia or auto, not '%s'", given.value);
    }
    given.options->settings.for_nvidia = is_nvidia;
    return true;
}

static bool set_warp(Given given)
{
    given.options->gives_warp = true;
    given.options->settings.native_warp = strcmp(given.value, "native") == 0;
    return str_is_one_of(str(given.value), "32 native") ||
           complain("--warp is 32 or native, not '%s'", given.value);
}

static bool set_arms(Given given)
{
    given.options->gives_arms = true;
    return choose_arms(&given.options->settings, given.value);
}

int cuda_level_of(const char *name)
{
    const char *digits = strchr(name, '_');
    char *rest;

    if (!digits || !str_is_one_of((Str){name, (size_t)(digits - name)}, "sm compute"))
        return 0;

    long level = strtol(digits + 1, &rest, 10);

    if (level < 20 || level > 999 || (*rest && !str_is_one_of(str(rest), "a f")))
        return 0;
    return (int)level * 10;
}

static bool set_cuda_arch(Given given)
{
    given.options->gives_cuda_arch = true;
    given.options->settings.cuda_level = cuda_level_of(given.value);
    return given.options->settings.cuda_level ||
           complain("--cuda-arch is a name such as sm_80, not '%s'", given.value);
}

static bool set_single_source(Given given)
{
    return given.options->settings.single_source = true;
}

static bool set_force(Given given)
{
    return given.options->forces = true;
}

static bool add_include_folder(Given given)
{
    vec_push(given.arena, &given.options->settings.include_folders, given.value);
    return true;
}

static bool add_definition(Given given)
{
    vec_push(given.arena, &given.options->settings.definitions, given.value);
    return strcspn(given.value, "(=") > 0 || complain("-D needs a macro's name");
}

static bool add_exclusion(Given given)
{
    vec_push(given.arena, &given.options->settings.excluded, given.value);
    return true;
}

static bool add_report(Given given)
{
    strings_add_once(given.arena, &given.options->reports, given.value);
    return true;
}

static bool add_map(Given given)
{
    vec_push(given.arena, &given.options->maps, given.value);
    return load_mappings(given.value);
}

static bool set_jobs(Given given)
{
    char *rest;
    long jobs = strtol(given.value, &rest, 10);

    if (*rest || jobs < 1 || jobs > 4096)
        return complain("-j takes a number from 1 to 4096, not '%s'", given.value);
    given.options->settings.jobs = (int)jobs;
    return true;
}

static bool make_warnings_errors(Given given)
{
    return given.options->settings.warnings_are_errors = true;
}

/* As with compilers, a command stays right where the diagnostic is another release's. */
void silence_diagnostic(Settings *settings, const char *name)
{
    DiagnosticId id = find_diagnostic(str(name));

    if (id == DIAG_COUNT)
        remark("there is no diagnostic '%s'; `cu2hip explain` lists them", name);
    else
        settings->silenced[id] = true;
}

static bool silence(Given given)
{
    silence_diagnostic(&given.options->settings, given.value);
    return true;
}

static bool set_action(Given given)
{
    static const char *const names[] = {
        [PRINT_HELP] = "--help -h",
        [PRINT_VERSION] = "--version",
        [PRINT_INCLUDE_DIR] = "--print-include-dir",
        [PRINT_TOOLKIT_DIR] = "--print-toolkit-dir",
        [PRINT_GLUE_DIR] = "--print-glue-dir",
    };

    for (Action action = PRINT_HELP; action < COUNT_OF(names); action++)
        if (str_is_one_of(str(given.name), names[action]))
            given.options->action = action;
    return true;
}

/* -Werror and -Wno-ID are one option to getopt. */
static const struct Option {
    const char *name, *value;
    bool (*apply)(Given given);
    const char *help;
} known_options[] = {
    {"-o", "PATH", set_output, "write there; support headers go to cu2hip/ at its root"},
    {"-p", "BUILD", set_build_folder, "take files, -I and -D from BUILD/compile_commands.json"},
    {"--check", NULL, set_destination, "give the diagnostics and write nothing"},
    {"--diff", NULL, set_destination, "print the changes as a patch"},
    {"--in-place", NULL, set_destination, "replace the inputs"},
    {"--force", NULL, set_force, "replace files that were edited, or are not cu2hip's"},
    {"--report", "FILE", add_report, "write a porting report: FILE.json, .sarif or .html"},
    {"--target", "amd|nvidia|auto", set_target, "nvidia keeps the bytes; auto asks the GPU (amd)"},
    {"--warp", "32|native", set_warp, "32 lanes on any GPU, or the wavefront's width (32)"},
    {"--arms", "auto|cuda|hip|keep", set_arms,
     "which side of a project's own tests for HIP (auto)"},
    {"--cuda-arch", "sm_NN", set_cuda_arch, "the level that __CUDA_ARCH__ tests see (sm_80)"},
    {"--single-source", NULL, set_single_source, "keep CUDA's names and build for both vendors"},
    {"--exclude", "PATTERN", add_exclusion, "copy matching files and folders untranslated"},
    {"--map", "FILE", add_map, "your own names and headers, which win over ours"},
    {"-I", "DIR", add_include_folder, "where the project's headers are"},
    {"-D", "NAME[=VALUE]", add_definition, "a macro that the build defines"},
    {"-j", "N", set_jobs, "use N threads (all cores)"},
    {"-Werror", NULL, make_warnings_errors, "make every warning an error"},
    {"-Wno-", "ID", silence, "silence a diagnostic"},
    {"--print-include-dir", NULL, set_action, "print the -I folder that standard output needs"},
    {"--print-toolkit-dir", NULL, set_action, "print the folder that stands in for CUDA's toolkit"},
    {"--print-glue-dir", NULL, set_action, "print a prefix with the CMake package and SCons tool"},
    {"--version", NULL, set_action, "print the version"},
    {"--help", NULL, set_action, "print this"},
    {"-h", NULL, set_action, NULL},
};

#define END_OF_OPTIONS (known_options + COUNT_OF(known_options))

static bool is_long(const struct Option *option)
{
    return option->name[1] == '-';
}

void print_help(void)
{
    puts("Translates CUDA into HIP that computes the same on AMD GPUs.\n\n"
         "usage: cu2hip [options] FILE [-o OUT]     '-' reads standard input\n"
         "       cu2hip [options] DIR -o OUTDIR     the same tree; other files are copied\n"
         "       cu2hip [options] -p BUILD -o OUTDIR\n"
         "       cu2hip [options] --check | --diff | --in-place PATH...\n"
         "       cu2hip build COMMAND...            any CUDA build, for AMD; see its --help\n"
         "       cu2hip explain [ID]                a diagnostic and its cure\n"
         "       cu2hip info [--json]               the GPUs that are there\n"
         "       cu2hip run COMMAND...              on an emulated AMD GPU; see its --help\n"
         "       cu2hip-nvcc [nvcc's options]       builds unmodified CUDA; see its --help\n"
         "       cu2hip -help                       HIPIFY's flags, which work too\n\n"
         "options (defaults in brackets):");
    for (const struct Option *option = known_options; option->help; option++) {
        const char *joint = is_long(option) ? "=" : option->name[2] ? "" : " ";
        int width = printf("  %s%s%s", option->name, option->value ? joint : "",
                           option->value ? option->value : "");

        printf("%*s%s\n", 28 - width, "", option->help);
    }
    puts("\nexit codes: 0 done; 1 an error diagnostic (all else is written); 2 usage or I/O");
}

/* What getopt_long() gives for a word that is no option, and for the first long one. */
enum { OPERAND = 1, FIRST_LONG = 256 };

static const char *letters_of_options(Arena *arena)
{
    Buffer letters = {.arena = arena};

    buffer_add_text(&letters, "-:");
    for (const struct Option *option = known_options; option < END_OF_OPTIONS; option++)
        if (!is_long(option))
            buffer_format(&letters, "%c%s", option->name[1],
                          option->value || option->name[2] ? ":" : "");
    return letters.data;
}

static const struct option *long_options(Arena *arena)
{
    struct option *options = arena_new(arena, struct option, COUNT_OF(known_options) + 1);
    size_t count = 0;

    for (const struct Option *option = known_options; option < END_OF_OPTIONS; option++)
        if (is_long(option))
            options[count++] =
                (struct option){option->name + 2, option->value ? required_argument : no_argument,
                                .val = FIRST_LONG + (int)(option - known_options)};
    return options;
}

/* Takes what belongs to the name, as "no-" does, off the value. */
static const struct Option *find_option(int code, const char **value)
{
    if (code >= FIRST_LONG)
        return &known_options[code - FIRST_LONG];
    for (const struct Option *option = known_options; option < END_OF_OPTIONS; option++) {
        const char *rest = option->name + 2;

        if (is_long(option) || option->name[1] != code)
            continue;
        if (!*rest)
            return option;
        if (*value &&
            (option->value ? str_starts_with(str(*value), rest) : !strcmp(*value, rest))) {
            *value += strlen(rest);
            return option;
        }
    }
    return NULL;
}

Options default_options(void)
{
    return (Options){.settings = {.cuda_level = DEFAULT_CUDA_LEVEL, .jobs = count_processors()}};
}

bool parse_options(Arena *arena, int argc, char **argv, Options *options)
{
    const char *letters = letters_of_options(arena);
    const struct option *longs = long_options(arena);

    optind = 0; /* Starts anew. */
    for (int at = 1, code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;
         at = optind) {
        const char *value = optarg;

        if (code == OPERAND) {
            vec_push(arena, &options->paths, value);
            continue;
        }

        const struct Option *option = find_option(code == ':' ? optopt : code, &value);

        if (!option)
            return complain("unknown option '%s'; see cu2hip --help", argv[at]);
        if (code == ':')
            return complain("%s needs a value: %s", option->name, option->value);
        if (!option->apply((Given){arena, options, option->name, value}))
            return false;
    }
    for (int at = optind; at < argc; at++)
        vec_push(arena, &options->paths, argv[at]);
    return true;
}
