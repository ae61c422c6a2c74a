/* Compiles one source: CUDA by translating it for the HIP compiler, C and C++ as nvcc does. */
#include "base/files.h"
#include "commands/nvcc/ccache.h"
#include "commands/nvcc/concessions.h"
#include "commands/nvcc/headers_read.h"
#include "commands/nvcc/hip_command.h"
#include "commands/nvcc/target.h"
#include "commands/nvcc/words.h"
#include "write/findings.h"

#include <stdio.h>
#include <unistd.h>

/* One run of the HIP compiler. */
typedef struct {
    const Overlay *overlay;
    const char *concession; /* A flag that only the last attempts get. */
    Ending ending;
    const char *output, *messages, *header_log;
    HeadersRead headers;
} Attempt;

static void add_phase_flags(const Build *build, Strings *command)
{
    Arena *arena = build->arena;
    Phase phase = build->request.phase;

    add_words(arena, command, phase >= PHASE_PREPROCESS ? "-E" : "-c");
    if (phase == PHASE_FATBIN || phase == PHASE_CUBIN)
        add_words(arena, command, "--offload-device-only");
    if (phase == PHASE_CUBIN && build->architectures.count == 1)
        add_words(arena, command, "--no-gpu-bundle-output");

    /* nvcc's -E shows what the device pass reads; a compiler cache has to see every pass. */
    if (phase == PHASE_PREPROCESS && !is_under_ccache()) {
        add_words(arena, command, "--offload-device-only", "--no-gpu-bundle-output");
        for (size_t i = 1; i < build->architectures.count; i++)
            add_words(arena, command,
                      format(arena, "--no-offload-arch=%s", build->architectures.items[i]));
    }
}

static bool has_escaped(const Overlay *overlay, const HeaderRead *header)
{
    return may_hold_cuda(header) && !overlay_covers(overlay, header->path) &&
           !strings_contain(&overlay->seen_headers, header->path);
}

static bool will_be_repeated(void *context)
{
    const Attempt *attempt = context;
    HeadersRead headers = read_header_log(attempt->overlay->build, attempt->header_log);

    vec_each (header, &headers)
        if (has_escaped(attempt->overlay, header))
            return true;
    return false;
}

static bool attempt_compilation(const Overlay *overlay, const char *output, Attempt *attempt)
{
    Build *build = overlay->build;
    Strings command = {0};
    const char *log = new_scratch_file(build, ".headers");

    if (!log || !make_hip_command(overlay, &command))
        return false;
    attempt->overlay = overlay;
    attempt->header_log = log;
    attempt->messages = new_scratch_file(build, ".messages");
    attempt->output =
        build->request.phase >= PHASE_PREPROCESS ? new_scratch_file(build, ".ii") : output;
    add_phase_flags(build, &command);
    if (attempt->concession)
        add_words(build->arena, &command, attempt->concession,
                  "-Wno-delayed-template-parsing-in-cxx20");
    add_header_log_flags(build->arena, log, &command);
    add_words(build->arena, &command, "-ivfsoverlay", overlay->description);
    add_output_flag(build->arena, &command, attempt->output);
    if (isatty(STDERR_FILENO))
        add_words(build->arena, &command, "-fcolor-diagnostics");
    if (build->request.phase < PHASE_PREPROCESS)
        attempt->ending = compile_through_ir(build, &command, attempt->messages,
                                             (Supervisor){will_be_repeated, attempt});
    else if (run_step(build, &command, (Capture){.errors = attempt->messages}))
        attempt->ending = SUCCEEDED;
    else
        attempt->ending = FAILED;
    attempt->headers = read_header_log(build, log);
    return true;
}

/* Notes the headers that the compiler read past the overlay. False if there are no new ones. */
static bool note_escaped_headers(Overlay *overlay, const Attempt *attempt)
{
    size_t known = overlay->seen_headers.count;

    vec_each (header, &attempt->headers)
        if (has_escaped(overlay, header))
            add_words(overlay->build->arena, &overlay->seen_headers, header->path);
    return overlay->seen_headers.count > known;
}

/* Such a place stops the HIP compiler only if it is used. With relocatable code, that would
 * show too late, at the link. */
static bool is_left_to_compiler(const Overlay *overlay, const Finding *finding)
{
    return finding->has_stand_in && !overlay->build->request.is_relocatable &&
           !overlay->build->request.is_dry_run;
}

static bool is_refused(const Overlay *overlay)
{
    vec_each (finding, &overlay->project.findings)
        if (finding->severity == SEVERITY_ERROR && !is_left_to_compiler(overlay, finding))
            return overlay->build->request.phase < PHASE_PREPROCESS;
    return false;
}

static void drop_unused_errors(Overlay *overlay)
{
    Findings *findings = &overlay->project.findings;
    size_t kept = 0;

    vec_each (finding, findings)
        if (!is_left_to_compiler(overlay, finding))
            findings->items[kept++] = *finding;
    findings->count = kept;
}

/* Compiles again for as long as the last attempt shows headers whose translation it lacked. */
static bool compile_until_settled(Overlay *overlay, const char *output, Attempt *attempt)
{
    bool is_first = true;

    do {
        uint64_t compiled = overlay->fingerprint;

        if (!make_overlay(overlay) || is_refused(overlay))
            return false;
        if ((is_first || attempt->ending == STOPPED || overlay->fingerprint != compiled) &&
            !attempt_compilation(overlay, output, attempt))
            return false;
        is_first = false;
    } while (note_escaped_headers(overlay, attempt));
    return true;
}

static Str messages_of(Arena *arena, const Attempt *attempt)
{
    Str text;

    return is_regular_file(attempt->messages) && read_file(arena, attempt->messages, &text)
               ? text
               : str("");
}

static bool compile_with_concessions(Overlay *overlay, const char *output, Attempt *attempt)
{
    Build *build = overlay->build;

    do {
        if (!compile_until_settled(overlay, output, attempt))
            return false;
    } while (attempt->ending < FAILED_LATER &&
             concede_in_translation(build, attempt->ending, messages_of(build->arena, attempt)));
    return true;
}

/* The first attempt's errors stand, unless this one succeeds. */
static bool try_again(Overlay *overlay, const char *output, const char *flag, Attempt *first)
{
    Attempt second = {.concession = flag};

    if (!compile_with_concessions(overlay, output, &second) || second.ending != SUCCEEDED)
        return false;
    *first = second;
    return true;
}

static bool has_arms_for_hip(const Project *project)
{
    vec_each (file, &project->files)
        vec_each (facts, &(*file)->branches)
            if (facts->has_hip_arm)
                return true;
    return false;
}

/* The build is set up for nvcc, so a header may refuse the compiler that its own tests find. */
static bool try_with_nvidias_arms(Overlay *overlay, const char *output, Attempt *first)
{
    Settings *settings = &overlay->build->settings;

    if (settings->arms != ARMS_AUTO || !has_arms_for_hip(&overlay->project))
        return false;
    settings->arms = ARMS_CUDA;

    bool helps = try_again(overlay, output, NULL, first);

    settings->arms = ARMS_AUTO;
    if (helps)
        fprintf(stderr,
                "%s: note: compiled with --arms=cuda, since its arms for HIP have errors; "
                "give that to the whole build, so that all units agree\n",
                overlay->source);
    return helps;
}

static void try_last_resorts(Overlay *overlay, const char *output, Attempt *first)
{
    const char *flag = concession_flag(messages_of(overlay->build->arena, first));

    if (!try_with_nvidias_arms(overlay, output, first) && try_again(overlay, output, flag, first))
        fprintf(stderr, "%s: note: compiled with %s, since templates have errors without it\n",
                overlay->source, flag);
}

static void replay_messages(Arena *arena, const Attempt *attempt)
{
    Str text = messages_of(arena, attempt);

    fwrite(text.data, 1, text.length, stderr);
}

static bool deliver_preprocessed(Build *build, const char *path, const char *output)
{
    Str text;

    if (!read_file(build->arena, path, &text))
        return false;
    if (is_under_ccache())
        text = without_paths_below(build->arena, text, build->toolkit.include_folder);
    return write_output(output, text, "w");
}

static bool deliver(Build *build, const char *source, const char *output, const Attempt *attempt)
{
    const Request *request = &build->request;

    if (request->is_dry_run)
        return true;
    if (request->phase == PHASE_PREPROCESS && !deliver_preprocessed(build, attempt->output, output))
        return false;
    return (request->phase != PHASE_DEPENDENCIES && !request->lists_dependencies) ||
           write_dependencies(build, source, output, &attempt->headers);
}

bool compile_cuda(Build *build, const Input *source, const char *output)
{
    Overlay overlay = {.build = build, .source = source->path};
    Attempt attempt = {0};
    Strings translation = {0};

    if (build->architectures.count == 0 &&
        !choose_architectures(build->arena, &build->architectures))
        return false;
    build->settings.architectures = build->architectures;

    /* CMake learns the default architecture from this line. */
    add_words(build->arena, &translation, "translate", source->path, "-arch",
              format(build->arena, "compute_%d", build->settings.cuda_level / 10));
    show_command(build, &translation);

    bool is_settled = compile_with_concessions(&overlay, output, &attempt);

    if (is_settled && attempt.ending < FAILED_LATER && build->request.phase < PHASE_PREPROCESS)
        try_last_resorts(&overlay, output, &attempt);

    bool succeeded = is_settled && attempt.ending == SUCCEEDED;

    if (succeeded)
        drop_unused_errors(&overlay);
    if (build->request.phase < PHASE_PREPROCESS)
        print_findings(&overlay.project.findings);
    free_overlay(&overlay);
    forget_concessions(build);
    if (is_settled)
        replay_messages(build->arena, &attempt);
    if (succeeded && deliver(build, source->path, output, &attempt))
        return true;

    /* An object from untranslated headers must not look up to date. */
    if (attempt.output && is_regular_file(attempt.output))
        unlink(attempt.output);
    return false;
}

static void add_host_dependency_flags(Build *build, const char *source, const char *output,
                                      Strings *command)
{
    const Request *request = &build->request;
    const char *file = dependency_file_of(build, source, output);

    if (request->phase == PHASE_DEPENDENCIES)
        add_words(build->arena, command, request->omits_system_headers ? "-MM" : "-M");
    else
        add_words(build->arena, command, request->omits_system_headers ? "-MMD" : "-MD");
    add_words(build->arena, command, "-MT", dependency_targets_of(build, source, output));
    if (file)
        add_words(build->arena, command, "-MF", file);
    if (request->adds_phony_targets)
        add_words(build->arena, command, "-MP");
}

bool compile_host(Build *build, const Input *source, const char *output)
{
    Arena *arena = build->arena;
    const Request *request = &build->request;
    Strings command = {0};

    if (request->phase == PHASE_FATBIN || request->phase == PHASE_CUBIN)
        return complain("'%s' holds no device code; -x cu makes it CUDA", source->path);
    add_words(arena, &command, host_compiler(build, "gcc"),
              format(arena, "-B%s/" TOOLS_FOLDER, build->toolkit.root));
    if (request->standard && source->kind == INPUT_CXX)
        add_words(arena, &command, format(arena, "-std=%s", request->standard));
    add_all_words(arena, &command, &request->host_flags);
    if (build->settings.silenced[DIAG_DIFFERS])
        add_words(arena, &command, "-DCU2HIP_QUIET");
    add_preprocessor_flags(build, &request->definitions, &command);
    if (request->phase == PHASE_DEPENDENCIES || request->lists_dependencies)
        add_host_dependency_flags(build, source->path, output, &command);
    add_words(arena, &command, "-x", source->kind == INPUT_C ? "c" : "c++", source->path);
    if (request->phase != PHASE_DEPENDENCIES)
        add_words(arena, &command, request->phase == PHASE_PREPROCESS ? "-E" : "-c");
    if (request->phase != PHASE_DEPENDENCIES && output)
        add_words(arena, &command, "-o", output);
    return run_step(build, &command, (Capture){0});
}
