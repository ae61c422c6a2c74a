/* What is NVRTC's own: its targets, its companion library and headers, and PTX. */
#include "compile/compile.h"
#include "compile/prelude.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
#define FIELD(name, symbol, parameters) int(*name) parameters;
    NVRTC_CALLS(FIELD)
#undef FIELD
} NvrtcCalls;

static NvrtcCalls nvrtc;
static int major_version, minor_version;
static int known_levels[128]; /* 80 for sm_80, rising; ends with 0 */

static const Symbol common_symbols[] = {
#define SYMBOL(name, symbol, hiprtc, parameters) {#symbol, offsetof(CompilerCalls, name)},
    COMPILER_CALLS(SYMBOL)
#undef SYMBOL
};

static const Symbol own_symbols[] = {
#define SYMBOL(name, symbol, parameters) {#symbol, offsetof(NvrtcCalls, name)},
    NVRTC_CALLS(SYMBOL)
#undef SYMBOL
};

/* NVRTC asks the loader for this by name, which fails if its folder is not on the search path. */
static void preload_builtins(const Compiler *self)
{
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/libnvrtc-builtins.so.%d.%d", self->library.folder,
             major_version, minor_version);
    dlopen(path, RTLD_LAZY | RTLD_LOCAL);
}

static void find_toolkit_headers(Compiler *self)
{
    char path[PATH_MAX];

    snprintf(path, sizeof path, "%s/../include/cuda_fp16.h", self->library.folder);
    if (access(path, R_OK) == 0)
        snprintf(self->include_folder, sizeof self->include_folder, "%s/../include",
                 self->library.folder);
}

static cu2hip_status prepare(void)
{
    Compiler *self = &nvrtc_compiler;
    const char *missing = library_bind(&self->library, own_symbols, COUNT_OF(own_symbols), &nvrtc);
    int count = 0;

    if (missing)
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "%s lacks %s", self->library.path, missing);
    if (nvrtc.arch_count(&count) || (size_t)count >= COUNT_OF(known_levels) ||
        nvrtc.archs(known_levels))
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "%s lists no targets", self->library.path);
    self->calls.version(&major_version, &minor_version);
    preload_builtins(self);
    find_toolkit_headers(self);
    return CU2HIP_OK;
}

static int nearest_known_level(long level)
{
    int nearest = 0;

    for (const int *known = known_levels; *known && *known <= level; known++)
        nearest = *known;
    return nearest;
}

/* A device that is newer than the compiler gets PTX, which its driver finishes. */
static cu2hip_status add_target(Job *job)
{
    const char *number = job->arch + strcspn(job->arch, "_") + 1;
    long level = strtol(number, NULL, 10);
    int nearest = nearest_known_level(level);

    if (!nearest || (nearest != level && job->options.arch))
        return FAIL(CU2HIP_ERROR_UNKNOWN_TARGET, "%s does not know the target '%s'",
                    nvrtc_compiler.library.path, job->arch);
    if (nearest != level)
        snprintf(job->arch, sizeof job->arch, "compute_%d", nearest);
    job->makes_ptx = starts_with(job->arch, "compute_");
    words_add(&job->flags, "--gpu-architecture=%s", job->arch);
    return CU2HIP_OK;
}

/* Left alone, NVRTC may use so many registers that a large block cannot start. A block's warps are
 * spread over four schedulers, each with 16 Ki registers, which threads get in eights. */
static void fit_block(Job *job)
{
    const unsigned most_per_thread = 255;
    unsigned warps_per_scheduler = (job->options.block_size + 4 * 32 - 1) / (4 * 32);

    if (!warps_per_scheduler || words_have_prefix(&job->flags, "--maxrregcount"))
        return;
    unsigned registers = 16384 / (warps_per_scheduler * 32) / 8 * 8;
    if (registers < most_per_thread)
        words_add(&job->flags, "--maxrregcount=%u", registers);
}

static cu2hip_status aim(Job *job)
{
    /* For a cache of its own NVRTC would start the driver, which spoils a later fork. */
    if (major_version > 12 || (major_version == 12 && minor_version >= 9))
        words_add(&job->flags, "--no-cache");
    fit_block(job);
    return add_target(job);
}

static int read_image(const Job *job, void *program, Bytes *image)
{
    const CompilerCalls *calls = &nvrtc_compiler.calls;

    if (job->makes_ptx)
        return fetch_bytes(program, nvrtc.ptx_size, nvrtc.ptx, image);
    return fetch_bytes(program, calls->image_size, calls->image, image);
}

Compiler nvrtc_compiler = {
    .name = "NVRTC",
    .vendor = &nvidia_vendor,
    .search = {.names = (const char *const[]){"libnvrtc.so.13", "libnvrtc.so.12",
                                              "libnvrtc.so.11.2", NULL},
               .root_variables = (const char *const[]){"CUDA_HOME", "CUDA_PATH", NULL},
               .folder = "/usr/local/cuda/lib64"},
    .symbols = common_symbols,
    .symbol_count = COUNT_OF(common_symbols),
    .headers = nvrtc_headers,
    .prepare = prepare,
    .aim = aim,
    .read_image = read_image,
};
