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
    const char *source;
    Request request;
    bool makes_no_code;
} HostJob;

/* The request's own reader takes its macros, folders and dependencies from the host's flags. */
static void read_option(Arena *arena, Request *request, const char *option, const char *value)
{
    Strings *flags = &request->host_flags;

    if (word_matches(option, "-o"))
        request->output = value;
    else if (word_matches(option, "-D -U -I -isystem -include -MF -MT -MQ"))
        add_words(arena, flags, option, value);
    else if (word_matches(option, "-iquote"))
        add_words(arena, flags, "-I", value);
    else if (word_matches(option, "-idirafter"))
        add_words(arena, flags, "-isystem", value);
    else if (word_matches(option, "-MD -MMD"))
        add_words(arena, flags, option, "-MF", value);
}

/* The driver spells -march=native out in flags that clang may lack. */
static void read_switch(Arena *arena, HostJob *job, const char *word)
{
    if (word_matches(word, "-E -fsyntax-only -fpreprocessed --output-pch*"))
        job->makes_no_code = true;
    else if (word_matches(word, "-D* -U* -I* -MP -std=* -f* -O* -g* -march=* -msse* -mavx -mavx2 "
                                "-mfma"))
        add_words(arena, &job->request.host_flags, word);
}

static HostJob read_host_job(Arena *arena, char **words)
{
    HostJob job = {.request = {.host_compiler = variable("COLLECT_GCC"), .makes_assembly = true}};

    for (; *words; words++) {
        if (word_matches(*words, with_value) && words[1]) {
            read_option(arena, &job.request, words[0], words[1]);
            words++;
        } else if (**words == '-') {
            read_switch(arena, &job, *words);
        } else if (kind_of_file(*words) == FILE_HOST && is_regular_file(*words)) {
            job.source = *words;
        }
    }
    return job;
}

/* It is judged as a CUDA source would be, so that the two agree on the headers that they share. */
static bool takes_nvidias_arms(const Build *build, const char *source)
{
    Project project = {.settings = &build->settings};

    project_add_file(&project, source, path_base(source), FILE_CUDA, 0644);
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

static int compile_with(Arena *arena, char **argv)
{
    HostJob job = read_host_job(arena, argv + 1);
    Build build = {.arena = arena, .request = job.request};
    Strings command = {0}, as_cuda = {0};
    Str said;

    add_words(arena, &command, real_compiler(arena, path_base(argv[0])));
    if (job.source)
        add_words(arena, &as_cuda, "-x", "cu", "-c", job.source);

    bool is_prepared = job.source && prepare_build(&build, &as_cuda);

    if (is_prepared && takes_nvidias_arms(&build, job.source))
        add_words(arena, &command, "-DCU2HIP_NVIDIA_ARMS");
    if (isatty(STDERR_FILENO))
        add_words(arena, &command, "-fdiagnostics-color");
    add_word_array(arena, &command, (const char *const *)argv + 1);
    if (!is_prepared || !job.request.output || job.makes_no_code) {
        become_program(arena, &command);
        return EXIT_TROUBLE;
    }

    const char *errors = scratch_path(arena, "host-messages");
    int code = errors ? run_program(arena, &command, (Capture){.errors = errors}) : -1;

    if (code < 0 || !read_file(arena, errors, &said))
        return EXIT_TROUBLE;
    if (code && str_contains(said, "/thrust/"))
        return compile_cuda(&build, build.request.inputs.items, job.request.output)
                   ? EXIT_SUCCESS
                   : EXIT_DIAGNOSED;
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
