/* What we use of NVRTC, hipRTC and AMD's comgr, declared without their headers. A test holds it
 * against the real ones. */
#ifndef RUNTIME_ABI_COMPILERS_H
#define RUNTIME_ABI_COMPILERS_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t handle;
} ComgrMetadata;

/* clang-format off */

/* Our name, NVRTC's, hipRTC's, parameters. */
#define COMPILER_CALLS(X) \
    X(version, nvrtcVersion, hiprtcVersion, (int *, int *)) \
    X(create, nvrtcCreateProgram, hiprtcCreateProgram, \
      (void **, const char *, const char *, int, const char **, const char **)) \
    X(destroy, nvrtcDestroyProgram, hiprtcDestroyProgram, (void **)) \
    X(add_name, nvrtcAddNameExpression, hiprtcAddNameExpression, (void *, const char *)) \
    X(compile, nvrtcCompileProgram, hiprtcCompileProgram, (void *, int, const char **)) \
    X(lowered_name, nvrtcGetLoweredName, hiprtcGetLoweredName, \
      (void *, const char *, const char **)) \
    X(log_size, nvrtcGetProgramLogSize, hiprtcGetProgramLogSize, (void *, size_t *)) \
    X(log, nvrtcGetProgramLog, hiprtcGetProgramLog, (void *, char *)) \
    X(image_size, nvrtcGetCUBINSize, hiprtcGetCodeSize, (void *, size_t *)) \
    X(image, nvrtcGetCUBIN, hiprtcGetCode, (void *, char *))

#define NVRTC_CALLS(X) \
    X(arch_count, nvrtcGetNumSupportedArchs, (int *)) \
    X(archs, nvrtcGetSupportedArchs, (int *)) \
    X(ptx_size, nvrtcGetPTXSize, (void *, size_t *)) \
    X(ptx, nvrtcGetPTX, (void *, char *))

#define COMGR_CALLS(X) \
    X(isa_metadata, amd_comgr_get_isa_metadata, (const char *, ComgrMetadata *)) \
    X(destroy_metadata, amd_comgr_destroy_metadata, (ComgrMetadata))

/* Our name, the value, NVRTC's name, hipRTC's. */
#define COMPILER_CONSTANTS(X) \
    X(RTC_OUT_OF_MEMORY, 1, NVRTC_ERROR_OUT_OF_MEMORY, HIPRTC_ERROR_OUT_OF_MEMORY) \
    X(RTC_INVALID_OPTION, 5, NVRTC_ERROR_INVALID_OPTION, HIPRTC_ERROR_INVALID_OPTION)

#define ENUMERATOR(name, value, ...) name = (value),
enum { COMPILER_CONSTANTS(ENUMERATOR) };
#undef ENUMERATOR

/* clang-format on */

#endif
