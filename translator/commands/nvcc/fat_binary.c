#include "commands/nvcc/fat_binary.h"

#include "base/files.h"
#include "commands/nvcc/device_code.h"
#include "commands/nvcc/words.h"
#include "ir/structurizer.h"

#include <stdio.h>

static bool start_device_command(Build *build, Strings *command)
{
    if (!start_hip_command(build, command))
        return false;
    add_words(build->arena, command, build->request.debugs_device ? "-O0" : "-O3",
              "--no-offload-new-driver", "--offload-device-only",
              "-Wno-unused-command-line-argument");
    return true;
}

/* A job that makes machine code for each architecture, in the order of the linker's jobs. */
static Jobs list_back_ends(Runner *runner)
{
    Arena *arena = runner->build->arena;
    Strings command = {0};
    Jobs back_ends = {0};

    if (!start_device_command(runner->build, &command))
        return back_ends;
    add_words(arena, &command, "-c", "-x", "hip", "/dev/null");

    Jobs jobs = list_jobs(runner, &command);

    vec_each (job, &jobs)
        if (compiles_hip(job))
            vec_push(arena, &back_ends, *job);
    return back_ends;
}

/* The linker optimises the bitcode and runs the back end; see ir/structurizer.h. */
static bool link_round_structurizer(Runner *runner, const Job *linker, const Job *back_end)
{
    Arena *arena = runner->build->arena;
    Job start = job_without(arena, linker, "--lto-partitions=*", "");
    Job finish = job_without(arena, linker, "*.o *.bc", "");
    Str state;

    add_words(arena, &start, "--lto-emit-asm",
              format(arena, "-plugin-opt=%s", stop_before_structurizer),
              format(arena, "-plugin-opt=%s", keep_arrays_private));
    add_words(arena, &finish, value_in_job(back_end, "-o"));
    return run_job(runner, &start) &&
           read_file(arena, format(arena, "%s.lto.s", value_in_job(linker, "-o")), &state) &&
           finish_stopped_back_end(runner, back_end, state) && run_job(runner, &finish);
}

static bool run_link_jobs(Runner *runner, const Jobs *jobs, const Jobs *back_ends)
{
    size_t linked = 0;

    vec_each (job, jobs) {
        bool links = strings_contain(job, "elf64_amdgpu") && linked < back_ends->count;

        if (!(links ? link_round_structurizer(runner, job, &back_ends->items[linked++])
                    : run_job(runner, job)))
            return false;
    }
    return true;
}

bool link_fat_binary(Build *build, const Strings *objects, const char *output)
{
    Runner runner = {build, {.arena = build->arena}};
    Strings command = {0};
    Jobs back_ends = {0}, jobs = {0};

    if (!start_device_command(build, &command))
        return false;
    add_all_words(build->arena, &command, objects);
    add_words(build->arena, &command, "-fgpu-rdc", "--hip-link");
    add_output_flag(build->arena, &command, output);
    if (!build->request.is_dry_run)
        back_ends = list_back_ends(&runner);
    if (back_ends.count && clang_version_of(back_ends.items) == CLANG_WITH_FAULTY_STRUCTURIZER)
        jobs = list_jobs(&runner, &command);
    if (jobs.count == 0)
        return run_step(build, &command, (Capture){0});
    show_command(build, &command);

    bool done = run_link_jobs(&runner, &jobs, &back_ends);

    fputs(buffer_text(&runner.messages).data, stderr);
    return done;
}
