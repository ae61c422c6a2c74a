#include "commands/nvcc/device_code.h"

#include "base/files.h"
#include "commands/nvcc/code_object.h"
#include "commands/nvcc/words.h"
#include "ir/apart.h"
#include "ir/casts.h"
#include "ir/divisions.h"
#include "ir/inlining.h"
#include "ir/registers.h"
#include "ir/structurizer.h"
#include "ir/undefined.h"

/* Blocks of 512 threads leave a kernel nvcc's 255 registers. One that has spilled more than this
 * from half of them needs about all; on NVIDIA its blocks then have 256 threads at most, and those
 * leave it CDNA's accumulators as well. */
enum { MANY_SPILLS = 96 };

/* Bytes of IR whose code takes so long that whatever would waste it had better be found first. */
enum { LARGE_MODULE = 4 << 20 };

/* The code for one architecture. */
typedef struct {
    const Job *job;
    Strings unbounded_kernels;
    Str optimised;
    KernelUsages usages;
    const char *second_object; /* Of the second builds, if they are compiled apart. */
} DevicePass;

typedef struct {
    Arena *arena;
    Runner runner;
    VEC(DevicePass) passes;
    SecondBuilds second_builds;
    const Job *unchecked_host_pass;
    Supervisor supervisor;
    bool is_stopped;
    const Job *failed_front_end; /* It has said where the source is wrong. */
} Compilation;

/* The device libraries are linked later: they are written for AMD as they are. */
static Job without_libraries(Arena *arena, const Job *job)
{
    return job_without(arena, job, "", "-mlink-builtin-bitcode -mlink-bitcode-file");
}

static Job without_optimiser(Arena *arena, const Job *job)
{
    Job changed = without_libraries(arena, job);

    add_words(arena, &changed, "-disable-llvm-passes");
    return changed;
}

static bool is_for_device(const Job *job)
{
    return strings_contain(job, "-fcuda-is-device");
}

static bool run_front_end(Compilation *compilation, const Job *job, Arena *texts, Str *module)
{
    Job plain = without_optimiser(compilation->arena, job);
    Job printing = job_printing(&compilation->runner, &plain, "-emit-llvm");

    if (is_for_device(job))
        add_words(compilation->arena, &printing, KEEP_FLOAT_CASTS_FLAG);
    if (!read_job(&compilation->runner, &printing, texts, module))
        compilation->failed_front_end = job;
    return !compilation->failed_front_end;
}

static bool check_host_pass(Compilation *compilation)
{
    const Job *job = compilation->unchecked_host_pass;
    Runner quiet = {compilation->runner.build, {.arena = compilation->arena}};

    if (!job)
        return true;
    compilation->unchecked_host_pass = NULL;

    Job checking = job_printing(&quiet, job, "-fsyntax-only");

    if (run_job(&quiet, &checking))
        return true;
    buffer_add(&compilation->runner.messages, buffer_text(&quiet.messages));
    compilation->failed_front_end = job;
    return false;
}

static bool is_worth_making(Compilation *compilation)
{
    if (!check_host_pass(compilation))
        return false;
    compilation->is_stopped = compilation->supervisor.is_in_vain(compilation->supervisor.context);
    return !compilation->is_stopped;
}

static bool run_on_module(Runner *runner, Job job, Str module)
{
    return give_module(runner, &job, module) && run_job(runner, &job);
}

bool finish_stopped_back_end(Runner *runner, const Job *job, Str state)
{
    Job rest = without_optimiser(runner->build->arena, job);
    Arena texts = {0};

    add_words(runner->build->arena, &rest, "-mllvm", skip_passes_before_structurizer);

    bool done =
        run_on_module(runner, rest, mend_casts(&texts, steer_round_structurizer(&texts, state)));

    arena_free(&texts);
    return done;
}

static bool optimise(Runner *runner, const Job *job, Str module, Str *optimised)
{
    Job optimiser = job_printing(runner, job, "-emit-llvm");

    if (!give_module(runner, &optimiser, module))
        return false;
    /* Else the names of inlined templates are most of the text. */
    add_words(runner->build->arena, &optimiser, "-mllvm", NAMES_CUT_AT(64));
    return read_job(runner, &optimiser, runner->build->arena, optimised);
}

static bool run_back_end(Runner *runner, const Job *job, Arena *texts, Str optimised)
{
    Arena *arena = runner->build->arena;
    Job back_end = without_optimiser(arena, job);

    if (clang_version_of(job) <= LAST_CLANG_WITH_FAULTY_DIVISION)
        optimised = hide_signs_of_dividends(texts, optimised);
    if (clang_version_of(job) != CLANG_WITH_FAULTY_STRUCTURIZER)
        return run_on_module(runner, back_end, mend_casts(texts, optimised));

    /* Else passes give the same name to several values in the device libraries' functions. */
    Job naming = job_without(arena, &back_end, "-discard-value-names", "");
    Job start = job_printing(runner, &naming, "-S");
    Str state;

    add_words(arena, &start, "-mllvm", stop_before_structurizer, "-mllvm", keep_arrays_private);
    return give_module(runner, &start, optimised) && read_job(runner, &start, texts, &state) &&
           finish_stopped_back_end(runner, job, state);
}

static bool make_code(Compilation *compilation, DevicePass *pass, const Job *job, Str optimised)
{
    Arena texts = {0};
    bool done = run_back_end(&compilation->runner, job, &texts, optimised);
    Str object;

    arena_free(&texts);
    if (!done || !read_file(compilation->arena, value_in_job(job, "-o"), &object))
        return false;

    KernelUsages usages = read_kernel_usages(compilation->arena, object);

    vec_each (usage, &usages)
        vec_push(compilation->arena, &pass->usages, *usage);
    return true;
}

/* As nvcc does, it raises a limit under which nothing could be compiled. */
static int register_cap(const Request *request)
{
    enum { FEWEST = 24 };

    return request->most_registers && request->most_registers < FEWEST ? FEWEST
                                                                       : request->most_registers;
}

/* A module may have hundreds of megabytes, and each rewrite copies it into `texts`. */
static bool run_to_optimiser(Compilation *compilation, DevicePass *pass, Arena *texts)
{
    int most_registers = register_cap(&compilation->runner.build->request);
    Str module;

    if (!run_front_end(compilation, pass->job, texts, &module) ||
        (module.length > LARGE_MODULE && !is_worth_making(compilation)))
        return false;
    module = define_the_undefined(texts, module);
    module = mend_forced_inlines(texts, module, strings_contain(pass->job, "-O3"));
    if (most_registers)
        module = cap_registers(texts, module, most_registers);
    if (!strings_contain(pass->job, "-emit-obj"))
        return run_on_module(&compilation->runner, *pass->job, module);
    pass->unbounded_kernels = unbounded_kernels(compilation->arena, module);
    return optimise(&compilation->runner, pass->job, module, &pass->optimised);
}

/* Relocatable code stays bitcode. */
static bool run_device_pass(Compilation *compilation, DevicePass *pass)
{
    Arena texts = {0};
    bool done = run_to_optimiser(compilation, pass, &texts);

    arena_free(&texts);
    return done &&
           (!pass->optimised.length || make_code(compilation, pass, pass->job, pass->optimised));
}

static void ask_for_second_build(Compilation *compilation, SecondBuild wanted)
{
    vec_each (build, &compilation->second_builds) {
        if (str_equal(build->kernel, wanted.kernel)) {
            if (wanted.most_threads < build->most_threads)
                *build = wanted;
            return;
        }
    }
    vec_push(compilation->arena, &compilation->second_builds, wanted);
}

/* The host does not know the GPU, so every architecture gets the builds that any one needs. */
static void find_needless_spills(Compilation *compilation, const DevicePass *pass)
{
    Arena *arena = compilation->arena;
    const Request *request = &compilation->runner.build->request;
    unsigned most_registers = (unsigned)register_cap(request);

    if (request->debugs_device && !request->optimises_debugged_device)
        return;
    vec_each (usage, &pass->usages) {
        bool is_at_cap = most_registers && usage->vector_registers + 1 >= most_registers;
        /* A register may be spilled many times, but takes one word of the stack. */
        bool needs_all =
            usage->spilled_registers > MANY_SPILLS && usage->stack_bytes / 4 > MANY_SPILLS;
        int most_threads = needs_all ? 256 : 512;

        if (usage->spilled_registers && !is_at_cap &&
            strings_contain(&pass->unbounded_kernels, str_copy(arena, usage->name)))
            ask_for_second_build(compilation, (SecondBuild){usage->name, most_threads});
    }
}

static bool make_second_builds(Compilation *compilation, DevicePass *pass)
{
    Arena texts = {0};
    Buffer module = {.arena = &texts};
    Job job = *pass->job;

    if (can_be_compiled_apart(&texts, pass->optimised)) {
        job = job_printing(&compilation->runner, pass->job, "-emit-obj");
        pass->second_object = value_in_job(&job, "-o");
        buffer_add(&module, without_exports(&texts, pass->optimised));
    } else {
        pass->usages = (KernelUsages){0};
        buffer_add(&module, pass->optimised);
    }
    buffer_add(&module,
               copies_for_second_builds(&texts, pass->optimised, &compilation->second_builds));

    bool done = make_code(compilation, pass, &job, buffer_text(&module));

    arena_free(&texts);
    return done;
}

/* A back end that reads IR places its warnings in that. The whole compiler knows the source. */
static bool place_warnings_in_source(Compilation *compilation)
{
    Runner *runner = &compilation->runner;

    if (!str_contains(buffer_text(&runner->messages), ".ll:"))
        return true;
    runner->messages = (Buffer){.arena = compilation->arena};
    vec_each (pass, &compilation->passes) {
        Job whole = job_printing(runner, pass->job, "-S");

        if (!run_job(runner, &whole))
            return false;
    }
    return true;
}

static void describe_kernels(Compilation *compilation)
{
    vec_each (pass, &compilation->passes)
        vec_each (usage, &pass->usages)
            describe_usage(&compilation->runner.messages, usage,
                           value_in_job(pass->job, "-target-cpu"));
}

static bool run_device_passes(Compilation *compilation)
{
    vec_each (pass, &compilation->passes) {
        if (!run_device_pass(compilation, pass))
            return false;
        find_needless_spills(compilation, pass);
    }
    vec_each (pass, &compilation->passes)
        if (compilation->second_builds.count && !make_second_builds(compilation, pass))
            return false;
    if (!place_warnings_in_source(compilation))
        return false;
    if (compilation->runner.build->request.shows_resources)
        describe_kernels(compilation);
    return true;
}

static bool run_host_pass(Compilation *compilation, const Job *job)
{
    Job for_assembler = job_without(compilation->arena, job, "-emit-obj -faddrsig", "");
    Str module;

    add_words(compilation->arena, &for_assembler, "-S", "-no-integrated-as");
    if (compilation->runner.build->request.makes_assembly)
        job = &for_assembler;
    if (compilation->second_builds.count == 0) {
        if (!run_job(&compilation->runner, job))
            compilation->failed_front_end = job;
        return !compilation->failed_front_end;
    }
    return run_front_end(compilation, job, compilation->arena, &module) &&
           run_on_module(
               &compilation->runner, *job,
               choose_builds_at_launch(compilation->arena, module, &compilation->second_builds));
}

/* No device pass waits for another job, unless clang is told to keep its intermediate files. */
static bool is_device_pass(const Job *job)
{
    return compiles_hip(job) && is_for_device(job) && strcmp(value_in_job(job, "-x"), "hip") == 0;
}

static bool run_with_second_objects(Compilation *compilation, const Job *job)
{
    Job whole = {0};

    add_all_words(compilation->arena, &whole, job);
    vec_each (pass, &compilation->passes)
        if (pass->second_object && strings_contain(job, value_in_job(pass->job, "-o")))
            add_words(compilation->arena, &whole, pass->second_object);
    return run_job(&compilation->runner, &whole);
}

static bool run_jobs(Compilation *compilation, const Jobs *jobs)
{
    if (!run_device_passes(compilation))
        return false;
    vec_each (job, jobs) {
        if (!is_device_pass(job) &&
            !(compiles_hip(job) ? run_host_pass : run_with_second_objects)(compilation, job))
            return false;
    }
    return true;
}

static Ending run_whole_compiler(Build *build, const Strings *hip_command, const char *messages)
{
    return run_step(build, hip_command, (Capture){.errors = messages}) ? SUCCEEDED : FAILED;
}

Ending compile_through_ir(Build *build, const Strings *hip_command, const char *messages,
                          Supervisor supervisor)
{
    Arena *arena = build->arena;
    Compilation compilation = {
        .arena = arena, .runner = {build, {.arena = arena}}, .supervisor = supervisor};

    if (build->request.is_dry_run)
        return run_whole_compiler(build, hip_command, messages);

    Jobs jobs = list_jobs(&compilation.runner, hip_command);

    vec_each (job, &jobs) {
        if (is_device_pass(job))
            vec_push(arena, &compilation.passes, (DevicePass){.job = job});
        else if (compiles_hip(job) && strcmp(value_in_job(job, "-x"), "hip") == 0)
            compilation.unchecked_host_pass = job;
    }
    /* The command is wrong, or asks a question such as --version. */
    if (compilation.passes.count == 0)
        return run_whole_compiler(build, hip_command, messages);
    show_command(build, hip_command);

    bool done = run_jobs(&compilation, &jobs);
    const Job *failed = compilation.failed_front_end;

    if (compilation.is_stopped)
        return STOPPED;
    /* A back end that reads IR cannot name a line of the source. The whole compiler can. */
    if (!done && !failed && run_program(arena, hip_command, (Capture){.errors = messages}) != 0)
        return FAILED_LATER;
    if (!write_output(messages, buffer_text(&compilation.runner.messages), "w"))
        return FAILED_LATER;
    if (!failed)
        return done ? SUCCEEDED : FAILED_LATER;
    return is_for_device(failed) ? FAILED : FAILED_ON_HOST;
}
