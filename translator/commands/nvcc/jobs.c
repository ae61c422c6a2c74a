#include "commands/nvcc/jobs.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/words.h"

static const char compiler_actions[] = "-emit-obj -emit-llvm-bc -emit-llvm -S";

/* A job is a line of quoted words, in which a word may hold a line end. */
static Str take_job(Str *rest)
{
    bool is_quoted = false;
    size_t end = 0;

    for (; end < rest->length && (is_quoted || rest->data[end] != '\n'); end++) {
        is_quoted ^= rest->data[end] == '"';
        end += rest->data[end] == '\\' && end + 1 < rest->length;
    }

    Str job = str_slice(*rest, 0, end);

    *rest = str_slice(*rest, end, rest->length);
    return job;
}

Jobs list_jobs(Runner *runner, const Strings *hip_command)
{
    Arena *arena = runner->build->arena;
    const char *folder = new_scratch_file(runner->build, "");
    Strings question = {0};
    Jobs jobs = {0};

    if (!folder || !make_folders(folder))
        return jobs;
    add_words(arena, &question, "env", format(arena, "TMPDIR=%s", folder));
    add_all_words(arena, &question, hip_command);
    add_words(arena, &question, "-###");

    const char *answer = ask_program(arena, &question, NULL);

    for (Str rest = str(answer ? answer : ""), line; rest.length;) {
        if (str_starts_with(rest, " \""))
            vec_push(arena, &jobs, split_option_file(arena, str_copy(arena, take_job(&rest))));
        else if (str_split(&rest, '\n', &line) && str_contains(line, "error: "))
            return (Jobs){0};
        else if (str_contains(line, "warning: "))
            buffer_format(&runner->messages, "%.*s\n", STR_ARG(line));
    }
    return jobs;
}

bool run_job(Runner *runner, const Job *job)
{
    Arena *arena = runner->build->arena;
    const char *errors = scratch_path(arena, "job-messages");
    int code = errors ? run_program(arena, job, (Capture){.errors = errors}) : -1;
    Str said;

    if (errors && is_regular_file(errors) && read_file(arena, errors, &said))
        buffer_add(&runner->messages, said);
    return code == 0;
}

bool read_job(Runner *runner, const Job *job, Arena *arena, Str *output)
{
    return run_job(runner, job) && read_file(arena, value_in_job(job, "-o"), output);
}

const char *value_in_job(const Job *job, const char *flag)
{
    for (size_t at = job->count; at > 1; at--)
        if (strcmp(job->items[at - 2], flag) == 0)
            return job->items[at - 1];
    return "";
}

Job job_without(Arena *arena, const Job *job, const char *flags, const char *flags_with_value)
{
    Job kept = {0};

    for (size_t at = 0; at < job->count; at++) {
        if (word_matches(job->items[at], flags_with_value))
            at++;
        else if (!word_matches(job->items[at], flags))
            add_words(arena, &kept, job->items[at]);
    }
    return kept;
}

bool compiles_hip(const Job *job)
{
    if (!strings_contain(job, "-cc1") || !word_matches(value_in_job(job, "-x"), "hip*"))
        return false;
    vec_each (word, job)
        if (word_matches(*word, compiler_actions))
            return true;
    return false;
}

Job job_printing(Runner *runner, const Job *job, const char *action)
{
    Arena *arena = runner->build->arena;
    Job changed =
        job_without(arena, job, format(arena, "%s -emit-llvm-uselists", compiler_actions), "-o");

    add_words(arena, &changed, action, "-o", new_scratch_file(runner->build, ".printed"));
    return changed;
}

bool give_module(Runner *runner, Job *job, Str module)
{
    Arena *arena = runner->build->arena;
    const char *path = new_scratch_file(runner->build, ".ll");
    Job changed = {0};

    /* The driver puts the input after -x and its language. The bound on blocks is in the IR by now,
     * and clang would warn that it ignores the flag. */
    for (size_t at = 0; at < job->count; at++) {
        if (strcmp(job->items[at], "-x") == 0)
            at += 2;
        else if (!word_matches(job->items[at], "--gpu-max-threads-per-block=*"))
            add_words(arena, &changed, job->items[at]);
    }
    /* Inlining makes names of any length, and the reader would join those that start alike. */
    add_words(arena, &changed, "-mllvm", NAMES_CUT_AT(1000000), "-x", "ir", path);
    *job = changed;
    return path && write_output(path, module, "w");
}

int clang_version_of(const Job *job)
{
    return (int)strtol(path_base(value_in_job(job, "-resource-dir")), NULL, 10);
}
