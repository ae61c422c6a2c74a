/* Stands before gcc's compiler proper, for two kinds of host file that macros cannot serve: one
 * that reads a project's own port, and one that reads Thrust, which on AMD compiles only as HIP. */
#include "base/files.h"
#include "base/paths.h"
#include "commands/build/command.h"
#include "commands/nvcc/nvcc.h"
#include "commands/nvcc/process.h"
#include "commands/nvcc/words.h"
#include "survey/own_ports.h"
#include "survey/survey.h"

#include <stdio.h>
#include <unistd.h>

static const char with_value[] =
    "-I -D -U -include -isystem -iquote -idirafter -imacros -iprefix -isysroot -imultiarch "
    "-imultilib -MD -MMD -MF -MT -MQ -o -dumpdir -dumpbase -dumpbase-ext -auxbase -auxbase-strip "
    "--param";

/* What gcc's driver asks of the compiler proper. */
typedef struct {
    const char *source, *output;
    Strings for_survey; /* These two are in nvcc's language. */
    Strings for_compiling;
    bool makes_no_code;
} HostJob;

static void read_option(Arena *arena, HostJob *job, const char *option, const char *value)
{
    Strings *words = &job->for_compiling;

    if (word_matches(option, "-o"))
        job->output = value;
    else if (word_matches(option, "-I -iquote"))
        add_words(arena, &job->for_survey, "-I", value);
    else if (word_matches(option, "-D -U -include"))
        add_words(arena, &job->for_survey, option, value);
    else if (word_matches(option, "-isystem -idirafter"))
        add_words(arena, words, "-isystem", value);
    else if (word_matches(option, "-MD -MMD"))
        add_words(arena, words, option, "-MF", value);
    else if (word_matches(option, "-MF -MT -MQ"))
        add_words(arena, words, word_matches(option, "-MF") ? "-MF" : "-MT", value);
}

/* The driver spells -march=native out in flags that clang may lack. */
static void read_switch(Arena *arena, HostJob *job, const char *word)
{
    if (word_matches(word, "-E -fsyntax-only -fpreprocessed --output-pch*"))
        job->makes_no_code = true;
    else if (word_matches(word, "-D* -U* -I*"))
        add_words(arena, &job->for_survey, word);
    else if (word_matches(word, "-MP"))
        add_words(arena, &job->for_compiling, word);
    else if (word_matches(word, "-std=* -f* -O* -g* -march=* -msse* -mavx -mavx2 -mfma"))
        add_words(arena, &job->for_compiling, "-Xcompiler", word);
}

static HostJob read_host_job(Arena *arena, char **words)
{
    HostJob job = {0};

    for (; *words; words++) {
        if (word_matches(*words, with_value) && words[1]) {
            read_option(arena, &job, words[0], words[1]);
            words++;
        } else if (**words == '-') {
            read_switch(arena, &job, *words);
        } else if (kind_of_file(*words) == FILE_HOST && is_regular_file(*words)) {
            job.source = *words;
        }
    }
    add_words(arena, &job.for_survey, "-x", "cu", "-c", job.source);
    return job;
}

/* It is judged as a CUDA source would be, so that the two agree on the headers that they share. */
static bool takes_nvidias_arms(Arena *arena, const HostJob *job)
{
    Build build = {.arena = arena};
    Project project = {.settings = &build.settings};

    if (!prepare_build(&build, &job->for_survey))
        return false;
    project_add_file(&project, job->source, path_base(job->source), FILE_CUDA, 0644);
    survey_project(&project);

    bool does = has_port_left_out(&project);

    project_free(&project);
    return does;
}

static const char *real_compiler(Arena *arena, const char *name)
{
    const char *driver = variable("COLLECT_GCC");
    Strings question = {0};

    leave_tools_folder();
    add_words(arena, &question, driver ? driver : "gcc",
              format(arena, "-print-prog-name=%s", name));

    const char *answer = ask_program(arena, &question, NULL);

    return answer ? format(arena, "%.*s", (int)strcspn(answer, "\n"), answer) : name;
}

static int compile_as_cuda(Arena *arena, const HostJob *job)
{
    Strings words = {0};

    add_all_words(arena, &words, &job->for_survey);
    add_all_words(arena, &words, &job->for_compiling);
    add_words(arena, &words, "-o", job->output);
    if (variable("COLLECT_GCC"))
        add_words(arena, &words, "-ccbin", variable("COLLECT_GCC"));
    return compile_to_assembly(arena, &words);
}

static int compile_with(Arena *arena, char **argv)
{
    HostJob job = read_host_job(arena, argv + 1);
    Strings command = {0};
    Str said;

    add_words(arena, &command, real_compiler(arena, path_base(argv[0])));
    if (job.source && takes_nvidias_arms(arena, &job))
        add_words(arena, &command, "-DCU2HIP_NVIDIA_ARMS");
    if (isatty(STDERR_FILENO))
        add_words(arena, &command, "-fdiagnostics-color");
    add_word_array(arena, &command, (const char *const *)argv + 1);
    if (!job.source || !job.output || job.makes_no_code) {
        become_program(arena, &command);
        return EXIT_TROUBLE;
    }

    const char *errors = scratch_path(arena, "host-messages");
    int code = errors ? run_program(arena, &command, (Capture){.errors = errors}) : -1;

    if (code < 0 || !read_file(arena, errors, &said))
        return EXIT_TROUBLE;
    if (code && str_contains(said, "/thrust/"))
        return compile_as_cuda(arena, &job);
    fwrite(said.data, 1, said.length, stderr);
    return code;
}

int run_host_compiler(int argc, char **argv)
{
    Arena arena = {0};
    int code = argc > 0 ? compile_with(&arena, argv) : EXIT_TROUBLE;

    arena_free(&arena);
    return code;
}
