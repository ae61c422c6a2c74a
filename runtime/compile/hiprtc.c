/* What is hipRTC's own. ROCm 6's crashes on a target that it does not know, so each target is first
 * put to comgr, the library that does its compiling. */
#include "compile/compile.h"
#include "compile/prelude.h"

#include <stdio.h>
#include <string.h>

typedef struct {
#define FIELD(name, symbol, parameters) int(*name) parameters;
    COMGR_CALLS(FIELD)
#undef FIELD
} ComgrCalls;

static ComgrCalls comgr;

static const Symbol common_symbols[] = {
#define SYMBOL(name, nvrtc, symbol, parameters) {#symbol, offsetof(CompilerCalls, name)},
    COMPILER_CALLS(SYMBOL)
#undef SYMBOL
};

static const Symbol comgr_symbols[] = {
#define SYMBOL(name, symbol, parameters) {#symbol, offsetof(ComgrCalls, name)},
    COMGR_CALLS(SYMBOL)
#undef SYMBOL
};

static cu2hip_status prepare(void)
{
    static Library library;
    /* PyTorch's wheels ship it under the bare name. */
    const LibrarySearch search = {.names = (const char *const[]){"libamd_comgr.so.3",
                                                                 "libamd_comgr.so.2",
                                                                 "libamd_comgr.so", NULL},
                                  .beside = hiprtc_compiler.library.folder};

    if (!library_open(&search, &library))
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "hipRTC needs comgr: %s", cu2hip_last_error());
    const char *missing = library_bind(&library, comgr_symbols, COUNT_OF(comgr_symbols), &comgr);
    if (missing)
        return FAIL(CU2HIP_ERROR_NO_COMPILER, "%s lacks %s", library.path, missing);
    return CU2HIP_OK;
}

/* Only the form that HIP itself reports gets as far as the compiler: gfx90a:sramecc+:xnack-. */
static bool has_plain_features(const char *arch)
{
    static const char *const features[] = {":sramecc", ":xnack"};
    const char *rest = arch + strcspn(arch, ":");

    for (size_t i = 0; i < COUNT_OF(features); i++) {
        size_t length = strlen(features[i]);

        if (starts_with(rest, features[i]) && (rest[length] == '+' || rest[length] == '-'))
            rest += length + 1;
    }
    return !*rest;
}

static bool knows_target(const char *arch)
{
    char isa[CU2HIP_TEXT_SIZE + 32];
    ComgrMetadata metadata;

    snprintf(isa, sizeof isa, "amdgcn-amd-amdhsa--%s", arch);
    if (!has_plain_features(arch) || comgr.isa_metadata(isa, &metadata) != 0)
        return false;
    comgr.destroy_metadata(metadata);
    return true;
}

static cu2hip_status aim(Job *job)
{
    if (!knows_target(job->arch))
        return FAIL(CU2HIP_ERROR_UNKNOWN_TARGET, "%s does not know the target '%s'",
                    hiprtc_compiler.library.path, job->arch);
    words_add(&job->flags, "--offload-arch=%s", job->arch);
    /* Otherwise a kernel's registers are capped so that 1024 threads would fit, and it spills. */
    if (job->options.block_size)
        words_add(&job->flags, "--gpu-max-threads-per-block=%u", job->options.block_size);
    return CU2HIP_OK;
}

static int read_image(const Job *job, void *program, Bytes *image)
{
    return fetch_bytes(program, job->compiler->calls.image_size, job->compiler->calls.image, image);
}

Compiler hiprtc_compiler = {
    .name = "hipRTC",
    .vendor = &amd_vendor,
    .search = {.names =
                   (const char *const[]){"libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so", NULL},
               .root_variables = (const char *const[]){"ROCM_PATH", NULL},
               .folder = "/opt/rocm/lib"},
    .symbols = common_symbols,
    .symbol_count = COUNT_OF(common_symbols),
    .headers = hiprtc_headers,
    .prepare = prepare,
    .aim = aim,
    .read_image = read_image,
};
