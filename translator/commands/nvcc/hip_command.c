#include "commands/nvcc/hip_command.h"

#include "base/files.h"
#include "base/paths.h"
#include "commands/nvcc/definitions.h"
#include "commands/nvcc/host_flags.h"
#include "commands/nvcc/words.h"
#include "tables/templates.h"

#include <inttypes.h>

/* What nvcc accepts, mostly without a word, and clang would stop or nag at. */
static const char *const leniencies[] = {
    "-Wno-unknown-warning-option",
    "-Wno-unused-command-line-argument",
    "-Wno-ignored-optimization-argument",
    "-Wno-unused-result", /* HIP marks its error codes [[nodiscard]]. */
    "-Wno-unused-value",
    "-Wno-pass-failed", /* For nvcc, "#pragma unroll" is a wish. */
    "-Wno-cuda-compat",
    "-Wno-implicit-const-int-float-conversion", /* (float)rand() / RAND_MAX */
    "-Wno-missing-braces",
    "-Wno-return-type-c-linkage",
    "-Wno-unknown-pragmas",
    "-Wno-vla-cxx-extension",
    "-Wno-shift-op-parentheses",
    "-Wno-c++17-extensions",
    "-Wno-c++20-extensions",
    "-Wno-deprecated-attributes", /* __host__ __device__ on a deduction guide */
    "-Wno-deprecated-literal-operator",
    "-Wno-duplicate-decl-specifier",
    "-Wno-inconsistent-missing-override",
    "-Wno-sign-conversion", /* gcc leaves it out of -Wconversion. */
    NULL,
};

/* ROCm's libraries of templates need a later standard than NVIDIA's do. */
static bool needs_cxx17(const Project *project)
{
    vec_each (file, &project->files)
        vec_each (inclusion, &(*file)->inclusions)
            if (!inclusion->file && (str_starts_with(inclusion->name, "cub/") ||
                                     str_starts_with(inclusion->name, "thrust/")))
                return true;
    return false;
}

static const char *standard_flag(const Overlay *overlay)
{
    const char *standard = overlay->build->request.standard;

    if (!standard)
        return "-std=gnu++17";

    const char *year = strstr(standard, "++") + 2;
    int dialect = (int)(year - standard);

    if (word_matches(year, "98 03 0x 11 1y 14"))
        year = needs_cxx17(&overlay->project) ? "17" : "14";
    return format(overlay->build->arena, "-std=%.*s%s", dialect, standard, year);
}

/* nvcc's fast mathematics keeps infinities, NaNs and the order of sums, unlike -ffast-math. */
static void add_arithmetic_flags(Arena *arena, const Request *request, Strings *command)
{
    bool is_fast = request->uses_fast_math;
    bool flushes = request->flushes_denormals ? is_true(request->flushes_denormals) : is_fast;
    bool divides_roughly =
        request->divides_precisely ? is_false(request->divides_precisely) : is_fast;
    bool roots_roughly = request->roots_precisely ? is_false(request->roots_precisely) : is_fast;

    if (is_fast)
        add_words(arena, command, "-fgpu-approx-transcendentals");
    if (flushes)
        add_words(arena, command, "-fgpu-flush-denormals-to-zero");
    if (divides_roughly && roots_roughly)
        add_words(arena, command, "-fno-hip-fp32-correctly-rounded-divide-sqrt");
    if (is_false(request->fuses))
        add_words(arena, command, "-Xarch_device", "-ffp-contract=off");
}

/* nvcc optimises device code whatever -O says, unless -G is given. */
static void add_device_flags(Arena *arena, const Request *request, Strings *command)
{
    bool is_optimised = !request->debugs_device || request->optimises_debugged_device;

    add_words(arena, command, is_optimised ? "-O3" : "-O0");
    if (request->debugs_device)
        add_words(arena, command, "-Xarch_device", "-g", "-D__CUDACC_DEBUG__");
    else if (request->has_line_info)
        add_words(arena, command, "-Xarch_device", "-gline-tables-only");
    if (request->is_relocatable)
        add_words(arena, command, "-fgpu-rdc", "--no-offload-new-driver");
    if (request->default_stream && word_matches(request->default_stream, "per-thread"))
        add_words(arena, command, "-fgpu-default-stream=per-thread");
    add_arithmetic_flags(arena, request, command);
    add_all_words(arena, command, &request->clang_flags);
}

static void add_openmp_flags(Arena *arena, const Request *request, Strings *command)
{
    bool uses_openmp = false;

    vec_each (word, &request->host_flags)
        if (word_matches(*word, "-fopenmp -fopenmp=* -fno-openmp"))
            uses_openmp = !word_matches(*word, "-fno-openmp");
    if (uses_openmp)
        add_words(arena, command, "-DCU2HIP_OPENMP", "-include", SUPPORT_FOLDER "openmp.h");
}

static void add_users_device_flags(Arena *arena, Strings *command)
{
    const char *flags = variable("CU2HIP_DEVICE_FLAGS");
    Strings words = split_like_shell(arena, flags ? flags : "");

    for (size_t at = 0; at < words.count; at++) {
        const char *word = words.items[at];

        /* -Xarch_device takes one word. */
        if (word_matches(word, "-mllvm") && at + 1 < words.count)
            word = format(arena, "%s=%s", word, words.items[++at]);
        add_words(arena, command, "-Xarch_device", word);
    }
}

static void add_source_flags(const Overlay *overlay, Strings *command)
{
    Build *build = overlay->build;
    Strings definitions = {0}, headers = {0};

    /* nvcc includes its runtime before anything else. */
    add_words(build->arena, &headers, SUPPORT_FOLDER RUNTIME_HEADER);
    vec_each (definition, &build->request.definitions) {
        const char *value = strchrnul(*definition, '=');

        /* FindCUDA repeats what nvcc defines, and ROCm's headers would believe it. */
        if (str_is_one_of((Str){*definition, (size_t)(value - *definition)}, "__CUDACC__ __NVCC__"))
            continue;
        add_words(build->arena, &definitions, translate_definition(overlay, *definition, &headers));
    }
    add_each_after(build->arena, command, "-include", &headers);
    add_preprocessor_flags(build, &definitions, command);
}

/* Clang would derive the unit's id from its absolute path and from the scratch folder's name. */
static const char *unit_id_flag(const Overlay *overlay)
{
    const Request *request = &overlay->build->request;
    const Strings *lists[] = {&request->definitions, &request->undefinitions,
                              &request->include_folders, &request->pre_includes};
    uint64_t hash = hash_more(overlay->content, str(overlay->source));

    for (size_t i = 0; i < COUNT_OF(lists); i++)
        vec_each (word, lists[i])
            hash = hash_more(hash, str(*word));
    return format(overlay->build->arena, "-cuid=%016" PRIx64, hash);
}

/* MPI's compiler wrappers add their include folders by themselves. */
static void add_flags_of_wrapper(Arena *arena, const char *wrapper, Strings *command)
{
    Strings question = {0};

    add_words(arena, &question, wrapper, "-show");

    const char *answer = ask_program(arena, &question, NULL);
    Strings words = split_like_shell(arena, answer ? answer : "");

    vec_each (word, &words)
        if (word_matches(*word, "-I* -D*"))
            add_words(arena, command, *word);
}

/* The host code must use the C++ library of the compiler that -ccbin names. */
static void add_flags_of_host_compiler(const Build *build, Strings *command)
{
    Arena *arena = build->arena;
    const char *compiler = host_compiler(build, "g++");
    Strings question = {0};

    add_words(arena, &question, compiler, "-print-file-name=libstdc++.so");

    const char *answer = ask_program(arena, &question, NULL);
    const char *folder = path_folder(arena, answer ? answer : "");

    if (folder[0] == '/' && is_regular_file(path_join(arena, folder, "crtbegin.o")))
        add_words(arena, command, format(arena, "--gcc-install-dir=%s", folder));
    if (word_matches(path_base(compiler), "mpi*"))
        add_flags_of_wrapper(arena, compiler, command);
}

bool make_hip_command(const Overlay *overlay, Strings *command)
{
    Build *build = overlay->build;
    Arena *arena = build->arena;
    Strings like_nvcc = nvcc_like_flags(arena);

    if (!start_hip_command(build, command))
        return false;
    /* Until it has seen -x, hipcc takes any word that ends as a source does for one. */
    add_words(arena, command, "-x", "hip", standard_flag(overlay), unit_id_flag(overlay));
    add_device_flags(arena, &build->request, command);
    add_words(arena, command, "-Wno-switch"); /* As for gcc, -Wall turns it on. */
    add_host_flags_for_clang(arena, &build->request, command);
    add_words(arena, command, "-DCU2HIP_ACCEPT_CLANG_22"); /* The IR is steered round its fault. */
    add_openmp_flags(arena, &build->request, command);
    add_word_array(arena, command, leniencies);
    add_all_words(arena, command, &like_nvcc);
    add_source_flags(overlay, command);
    if (build->request.host_compiler)
        add_flags_of_host_compiler(build, command);
    add_users_device_flags(arena, command);
    add_words(arena, command, overlay->source);
    return true;
}
