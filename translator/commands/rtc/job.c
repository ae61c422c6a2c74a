/* The job's source and headers become files, which cu2hip-nvcc compiles like any others. */
#include "commands/rtc/job.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/nvcc.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"
#include "commands/rtc/symbols.h"
#include "tables/tables.h"
#include "tables/templates.h"

#include <cu2hip/api/rtc_translator.h>
#include <fcntl.h>
#include <unistd.h>

#define POINTER_NAME "cu2hip_expression_%zu"

/* Both run-time compilers know these without an include. */
static const char prelude[] = "#include <assert.h>\n"
                              "#include <float.h>\n"
                              "#include <limits.h>\n"
                              "#include <stdio.h>\n";

typedef struct {
    Arena *arena;
    const char *folder, *name, *source, *header_name, *usual_hipcc;
    Strings command, device_flags, expressions;
    bool defaults_to_device;
} Job;

bool is_run_time_job(int argc, char **argv)
{
    return argc == 2 && strcmp(argv[1], CU2HIP_RTC_JOB_ARGUMENT) == 0;
}

static bool write_header(const Job *job, const char *text)
{
    const char *path =
        path_resolve(job->arena, path_join(job->arena, job->folder, job->header_name));

    if (!path_below(job->folder, path))
        return complain("the header '%s' has no relative name", job->header_name);
    return write_file(path, str(text), default_file_mode());
}

static void add_flag(Job *job, const char *flag)
{
    Arena *arena = job->arena;
    Strings usual = nvcc_like_flags(arena);

    if (strings_contain(&usual, flag))
        return;
    if (word_matches(flag, "-DCU2HIP_DEFAULT_DEVICE"))
        job->defaults_to_device = true;
    else if (word_matches(flag, "--offload-arch=*"))
        setenv("CU2HIP_ARCH", strchr(flag, '=') + 1, true);
    else if (word_matches(flag, "-D?* -U?* -I?*"))
        add_words(arena, &job->command, format(arena, "%.2s", flag), flag + 2);
    else if (word_matches(flag, "-include?*"))
        add_words(arena, &job->command, "-include", flag + strlen("-include"));
    else if (word_matches(flag, "-std=* --std=* -w"))
        add_words(arena, &job->command, flag);
    else if (word_matches(flag, "-g -gline-tables-only"))
        add_words(arena, &job->command, "-lineinfo");
    else
        add_words(arena, &job->device_flags, flag);
}

static bool read_field(Job *job, char kind, const char *value)
{
    switch (kind) {
    case CU2HIP_RTC_SOURCE:
        job->source = value;
        return true;
    case CU2HIP_RTC_SOURCE_NAME:
        job->name = value;
        return true;
    case CU2HIP_RTC_HEADER_NAME:
        job->header_name = value;
        return true;
    case CU2HIP_RTC_HEADER_TEXT:
        return write_header(job, value);
    case CU2HIP_RTC_EXPRESSION:
        add_words(job->arena, &job->expressions, value);
        return true;
    case CU2HIP_RTC_FLAG:
        add_flag(job, value);
        return true;
    case CU2HIP_RTC_NVCC_FLAG:
        add_words(job->arena, &job->command, value);
        return true;
    case CU2HIP_RTC_USUAL_HIPCC:
        job->usual_hipcc = value;
        return true;
    default:
        return complain("this cu2hip is older than the program that asks it to compile");
    }
}

static bool read_job(Job *job)
{
    const char *folder = scratch_path(job->arena, "job");
    Str request;

    if (!folder || !make_folders(folder) || !read_file(job->arena, "-", &request))
        return false;
    job->folder = path_resolve(job->arena, folder);
    add_words(job->arena, &job->command, "cu2hip-nvcc", "--cu2hip-target=amd", "-cubin", "-x", "cu",
              "-D__CUDACC_RTC__", "-I", job->folder);
    for (const char *at = request.data; at < request.data + request.length; at += strlen(at) + 1)
        if (!read_field(job, at[0], at + 1))
            return false;
    return true;
}

/* The variables after the source make the compiler instantiate each expression, and name it. */
static bool write_source(Job *job)
{
    Arena *arena = job->arena;
    Buffer text = {.arena = arena};
    const char *opening = scratch_path(arena, "prelude.h");
    const char *base = path_base(job->name);
    const char *path = path_join(arena, job->folder,
                                 str_is_one_of(str(base), ". ..") || !*base ? "program" : base);

    buffer_format(&text, "%s%s\n\n",
                  job->defaults_to_device ? "_Pragma(\"clang force_cuda_host_device begin\") " : "",
                  job->source);
    for (size_t i = 0; i < job->expressions.count; i++)
        buffer_format(&text,
                      "extern \"C\" { __device__ const volatile void *" POINTER_NAME
                      " = (const volatile void *)(%s); }\n",
                      i, job->expressions.items[i]);
    add_words(arena, &job->command, "-I", path_folder(arena, job->name), "-include", opening, path);
    return write_file(opening, str(prelude), default_file_mode()) &&
           write_file(path, buffer_text(&text), default_file_mode());
}

static Str without_text(Arena *arena, Str whole, const char *unwanted)
{
    Buffer kept = {.arena = arena};
    const char *at = whole.data;

    for (const char *found; (found = strstr(at, unwanted)); at = found + strlen(unwanted))
        buffer_add(&kept, (Str){at, (size_t)(found - at)});
    buffer_add_text(&kept, at);
    return buffer_text(&kept);
}

/* Runs the compiler, and gives what it says without the names of our folders. */
static bool compile(Job *job, const char *output, Str *log)
{
    Arena *arena = job->arena;
    const char *messages = scratch_path(arena, "log"), *inside = format(arena, "%s/", job->folder);
    int file = open(messages, O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    int original = dup(STDERR_FILENO);

    if (file < 0 || original < 0)
        return complain("cannot write '%s'", messages);
    add_words(arena, &job->device_flags, format(arena, "-ffile-prefix-map=%s=", inside));
    setenv("CU2HIP_DEVICE_FLAGS", quote_words(arena, &job->device_flags), true);
    unsetenv("NVCC_PREPEND_FLAGS");
    unsetenv("NVCC_APPEND_FLAGS");
    add_words(arena, &job->command, "-o", output);
    dup2(file, STDERR_FILENO);

    int status = run_nvcc((int)job->command.count, (char **)job->command.items);

    dup2(original, STDERR_FILENO);
    close(original);
    close(file);
    if (read_file(arena, messages, log))
        *log = without_text(arena, *log, inside);
    return status == EXIT_SUCCESS;
}

/* Ours end in the name of their diagnostic. */
static bool has_our_error(Str log)
{
    for (Str line; str_split(&log, '\n', &line);) {
        const char *bracket = memrchr(line.data, '[', line.length);

        if (bracket && str_contains(line, ": error: ") && str_ends_with(line, "]") &&
            find_diagnostic(str_slice(line, (size_t)(bracket + 1 - line.data), line.length - 1)) !=
                DIAG_COUNT)
            return true;
    }
    return false;
}

static bool add_results(const Job *job, Str object, Buffer *reply)
{
    for (size_t i = 0; i < job->expressions.count; i++) {
        const char *expression = job->expressions.items[i];
        const char *symbol = symbol_behind(object, format(job->arena, POINTER_NAME, i));

        if (!symbol)
            return complain("'%s' names no kernel or variable that a module can give", expression);
        buffer_format(reply, "%s%c%s%c", expression, '\0', symbol, '\0');
    }
    buffer_add_byte(reply, '\0');
    buffer_add(reply, object);
    return true;
}

static cu2hip_rtc_outcome do_job(Job *job, Buffer *results)
{
    Str log = str(""), object;

    if (!read_job(job) || !write_source(job))
        return CU2HIP_RTC_UNAVAILABLE;
    if (job->usual_hipcc && !variable("CU2HIP_HIPCC") && is_executable(job->usual_hipcc))
        setenv("CU2HIP_HIPCC", job->usual_hipcc, true);
    if (!look_for_hipcc(job->arena)) {
        fputs("cu2hip: note: the translator finds no hipcc; set ROCM_PATH or CU2HIP_HIPCC\n",
              stderr);
        return CU2HIP_RTC_UNAVAILABLE;
    }

    const char *output = scratch_path(job->arena, "kernels.co");
    bool has_compiled = compile(job, output, &log);

    fwrite(log.data, 1, log.length, stderr);
    if (!has_compiled)
        return has_our_error(log) ? CU2HIP_RTC_REFUSED : CU2HIP_RTC_FAILED;
    return read_file(job->arena, output, &object) && add_results(job, object, results)
               ? CU2HIP_RTC_COMPILED
               : CU2HIP_RTC_FAILED;
}

int run_run_time_job(void)
{
    Arena arena = {0};
    Job job = {.arena = &arena, .name = "program.cu", .source = "", .header_name = ""};
    Buffer results = {.arena = &arena};
    cu2hip_rtc_outcome outcome = do_job(&job, &results);

    putchar(outcome);
    fwrite(buffer_text(&results).data, 1, results.length, stdout);
    arena_free(&arena);
    return outcome == CU2HIP_RTC_COMPILED ? EXIT_SUCCESS : EXIT_DIAGNOSED;
}
