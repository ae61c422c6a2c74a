/* One binary is every command. Its name or its first argument says which. */
#include "syntax/clang/ask.h"
#include "base/files.h"
#include "base/paths.h"
#include "commands/build/command.h"
#include "commands/cu2hip/command.h"
#include "commands/cu2hip/info.h"
#include "commands/hipify/hipify.h"
#include "commands/nvcc/nvcc.h"
#include "commands/rtc/job.h"
#include "commands/run/run.h"
#include "commands/nvcc/toolkit.h"

#include <errno.h>
#include <malloc.h>
#include <stdio.h>

typedef struct {
    const char *name;
    int (*run)(int argc, char **argv);
} Command;

static const Command by_program_name[] = {
    {"cu2hip-nvcc", run_nvcc},    {"nvcc", run_nvcc},         {"hipify-perl", run_hipify},
    {"hipify-clang", run_hipify}, {LINKER_NAMES, run_linker}, {COMPILER_NAMES, run_host_compiler},
};

static const Command by_first_argument[] = {
    {"build", run_build},
    {"explain", run_explain},
    {"info", run_info},
    {"run", run_emulated},
};

static int dispatch(int argc, char **argv)
{
    if (argc > 1 && strcmp(argv[1], ASK_WORKER_ARGUMENT) == 0)
        return run_ask_worker(argc, argv);

    int (*run)(int, char **) = run_translate;

    clean_up_on_exit();
    if (is_run_time_job(argc, argv))
        return run_run_time_job();
    for (size_t i = 0; i < COUNT_OF(by_program_name); i++)
        if (argc > 0 && str_is_one_of(str(path_base(argv[0])), by_program_name[i].name))
            run = by_program_name[i].run;
    for (size_t i = 0; run == run_translate && i < COUNT_OF(by_first_argument); i++)
        if (argc > 1 && strcmp(argv[1], by_first_argument[i].name) == 0)
            return by_first_argument[i].run(argc - 1, argv + 1);
    if (run == run_translate && has_hipify_flag(argc, argv))
        run = run_hipify;
    return run(argc, argv);
}

int main(int argc, char **argv)
{
    /* Each file's memory serves the next, instead of going back to the kernel. */
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);

    int status = dispatch(argc, argv);

    end_ask_workers();
    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain("cannot write to standard output: %s", strerror(errno));
        return EXIT_TROUBLE;
    }
    return status;
}
