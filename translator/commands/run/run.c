/* The options become variables, which the emulator reads in whichever child process starts HIP. */
#include "commands/run/run.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/process.h"
#include "commands/run/supervise.h"
#include "emulator/machine.h"
#include "emulator/variables.h"

#include <dlfcn.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#define LIBRARY "libhsa-runtime64.so.1"

typedef struct {
    const char *name, *value, *variable;
    unsigned long long least, most; /* of a number */
    const char *help;
} RunOption;

static const RunOption run_options[] = {
    {"arch", "GPU", RUN_ARCH, 0, 0, "[CU2HIP_ARCH, else one that the program has code for]"},
    {"devices", "N", RUN_DEVICES, 1, MOST_DEVICES, "how many GPUs there are [1]"},
    {"seed", "N", RUN_SEED, 0, UINT64_MAX, "varies the order of wavefronts, and the garbage [0]"},
    {"zeroed", NULL, RUN_ZEROED, 0, 0, "allocations start as zeros, not as garbage"},
    {"stats", NULL, RUN_STATS, 0, 0, "each kernel's instructions, registers, spills and LDS"},
    {"threads", "N", RUN_THREADS, 1, 1024, "threads that run workgroups [one on each core]"},
    {"patience", "SECONDS", RUN_PATIENCE, 1, 1000000, "how long a kernel may wait for the host"},
    {"trace", NULL, RUN_TRACE, 0, 0, "prints every instruction"},
    {"help", NULL, NULL, 0, 0, "prints this"},
};

static const char *emulated_names(Arena *arena)
{
    Buffer names = {.arena = arena};

    for (size_t i = 0; i < target_count; i++)
        buffer_format(&names, "%s%s", i ? ", " : "", targets[i].name);
    return buffer_text(&names).data;
}

static void print_help(Arena *arena)
{
    puts("Runs a command whose HIP programs find an emulated AMD GPU.\n\n"
         "usage: cu2hip run [options] [--] COMMAND [ARGUMENT...]\n\n"
         "options (defaults in brackets):");
    for (const RunOption *option = run_options; option < run_options + COUNT_OF(run_options);
         option++) {
        int width = printf("  --%s%s%s", option->name, option->value ? "=" : "",
                           option->value ? option->value : "");

        printf("%*s%s\n", 22 - width, "", option->help);
    }
    printf(
        "\nGPUs: %s\n\n"
        "exit codes: the command's; 124 a kernel hangs; 125 not emulated; 134 a fault; 2 usage\n",
        emulated_names(arena));
}

static bool is_number_within(const char *text, const RunOption *option)
{
    char *end;

    errno = 0;

    unsigned long long number = strtoull(text, &end, 10);

    return *text >= '0' && *text <= '9' && !*end && !errno && number >= option->least &&
           number <= option->most;
}

static bool set_option(const RunOption *option, const char *value)
{
    if (option->most && !is_number_within(value, option))
        return complain("--%s takes a number from %llu to %llu, not '%s'", option->name,
                        option->least, option->most, value);
    if (value && !*value)
        return complain("--%s needs a value", option->name);
    setenv(option->variable, value ? value : "1", true);
    return true;
}

/* Leaves optind at the command. False after saying what is wrong. */
static bool read_options(int argc, char **argv, bool *wants_help)
{
    struct option known[COUNT_OF(run_options) + 1] = {0};
    int index = 0;

    for (size_t i = 0; i < COUNT_OF(run_options); i++) {
        known[i].name = run_options[i].name;
        known[i].has_arg = run_options[i].value ? required_argument : no_argument;
        if (run_options[i].variable)
            unsetenv(run_options[i].variable);
    }
    for (int found; (found = getopt_long(argc, argv, "+:h", known, &index)) != -1;) {
        if (found == ':')
            return complain("%s needs a value", argv[optind - 1]);
        if (found == '?' && optopt)
            return complain("unknown option '-%c'; see 'cu2hip run --help'", optopt);
        if (found == '?')
            return complain("unknown option '%s'; see 'cu2hip run --help'", argv[optind - 1]);
        if (found == 'h' || !run_options[index].variable)
            *wants_help = true;
        else if (!set_option(&run_options[index], optarg))
            return false;
    }
    return *wants_help || optind < argc ||
           complain("no command to run; usage: cu2hip run [options] COMMAND [ARGUMENT...]");
}

/* Keeps the emulated GPUs of --arch or CU2HIP_ARCH. What the command compiles is for them too. */
static bool choose_gpus(Arena *arena)
{
    const char *source = variable(RUN_ARCH) ? "--arch" : "CU2HIP_ARCH";
    const char *asked = variable(RUN_ARCH) ? variable(RUN_ARCH) : variable("CU2HIP_ARCH");
    Buffer kept = {.arena = arena};

    if (!asked || strcmp(asked, "native") == 0)
        return unsetenv(RUN_ARCH) == 0;

    char *rest = str_copy(arena, str(asked));

    for (char *id; (id = strsep(&rest, ",; \t"));) {
        bool has_xnack = strstr(id, ":xnack+");
        const char *name = strsep(&id, ":");

        if (target_named(name) && !has_xnack)
            buffer_format(&kept, "%s%s", kept.length ? "," : "", name);
    }
    if (!kept.length)
        return complain("%s names '%s', which is not emulated; --arch takes %s", source, asked,
                        emulated_names(arena));
    setenv(RUN_ARCH, buffer_text(&kept).data, true);
    if (!variable("CU2HIP_ARCH"))
        setenv("CU2HIP_ARCH", buffer_text(&kept).data, true);
    return true;
}

/* Beside the program in a build folder, or under the same prefix. */
static const char *find_emulator(Arena *arena)
{
    const char *const places[] = {"emulator/" LIBRARY, "../lib/cu2hip/" LIBRARY};
    const char *folder = path_folder(arena, path_resolve(arena, "/proc/self/exe"));
    const char *path = NULL;

    for (size_t i = 0; i < COUNT_OF(places); i++) {
        path = path_resolve(arena, path_join(arena, folder, places[i]));
        if (is_regular_file(path))
            return path;
    }
    complain("the emulator is missing: there is no '%s'. It is built where HSA's headers are "
             "found; run tools/setup, then build and install again",
             path);
    return NULL;
}

static void append_to_variable(Arena *arena, const char *name, const char *item)
{
    const char *old = variable(name);

    if (!old || !strstr(old, item))
        setenv(name, old ? format(arena, "%s:%s", old, item) : item, true);
}

static bool preload_emulator(Arena *arena)
{
    const char *path = find_emulator(arena);

    /* LD_PRELOAD has no way to quote. */
    if (path && strpbrk(path, " :")) {
        const char *link = scratch_path(arena, LIBRARY);

        if (link && strpbrk(link, " :"))
            return complain("'%s' cannot be preloaded, as its path has a space or a colon, and so "
                            "has TMPDIR",
                            path);
        path = link && write_link(link, path) ? link : NULL;
    }
    if (!path)
        return false;
    append_to_variable(arena, "LD_PRELOAD", path);
    /* Neither libcu2hip nor the drop-in is to prefer an NVIDIA GPU that is really there. */
    if (!variable("CU2HIP_TARGET"))
        setenv("CU2HIP_TARGET", "amd", true);
    /* ASan refuses to start after a preloaded library, though this one defines nothing of libc's.
     */
    append_to_variable(arena, "ASAN_OPTIONS", "verify_asan_link_order=0");
    return true;
}

static bool can_load_hip(void)
{
    return dlopen("libamdhip64.so.7", RTLD_LAZY) || dlopen("libamdhip64.so.6", RTLD_LAZY);
}

/* The dynamic loader has given up, on the command or on something that it started. */
static void explain_missing_runtime(Arena *arena, const char *name)
{
    static const char cure[] =
        "The emulator stands in for the GPU only: install AMD's HIP runtime (hip-runtime-amd from "
        "ROCm or conda-forge; libamdhip64-6 or -7 from Debian) in the major version that the "
        "program was linked with, and add its folder to LD_LIBRARY_PATH if it is not the system's";
    const char *program = find_program(arena, name), *needs = "";

    if (!program)
        return;
    if (find_program(arena, "ldd"))
        ask_program(arena, &(Strings){.items = (const char *[]){"ldd", program}, .count = 2},
                    &needs);

    const char *hip = strstr(needs, "libamdhip64");
    int length = hip ? (int)strcspn(hip, " \n") : 0;

    if (hip && str_starts_with(str(hip + length), " => not found"))
        complain("'%s' needs %.*s, which was not found. %s", name, length, hip, cure);
    else if (!hip && !can_load_hip())
        fprintf(stderr, "cu2hip run: note: no libamdhip64 is on the library path. %s\n", cure);
}

int run_emulated(int argc, char **argv)
{
    Arena arena = {0};
    bool wants_help = false;
    int status = EXIT_SUCCESS;

    if (!read_options(argc, argv, &wants_help))
        status = EXIT_TROUBLE;
    else if (wants_help)
        print_help(&arena);
    else if (!choose_gpus(&arena) || !preload_emulator(&arena))
        status = RUN_UNMODELLED;
    else
        status = supervise(argv + optind);
    if (status == EXIT_NOT_FOUND)
        explain_missing_runtime(&arena, argv[optind]);
    arena_free(&arena);
    return status;
}
