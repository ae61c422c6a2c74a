/* What the adapters of the host APIs share. They are written for C99 and C++14 alike. */
#ifndef CU2HIP_API_COMMON_H
#define CU2HIP_API_COMMON_H

#include "../platform.h"
#include "last_error.h"

#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <hip/library_types.h>
#include <stddef.h>

/* CUDART_CB and its kin name a calling convention, on Windows only. */
#define CU2HIP_CALLING_CONVENTION

#ifdef __cplusplus
#define CU2HIP_DEFAULT(value) = value
#define CU2HIP_SAME_SIZE(ours, theirs)                                                             \
    static_assert(sizeof(ours) == sizeof(theirs), "HIP changed " #theirs)
#else
#define CU2HIP_DEFAULT(value)
#define CU2HIP_SAME_SIZE(ours, theirs)                                                             \
    typedef char ours##_has_the_size_of_hips[sizeof(ours) == sizeof(theirs) ? 1 : -1]
#endif

/* C has no overloads, so a macro picks among a function's signatures by counting the arguments. */
#define CU2HIP_SIXTH(first, second, third, fourth, fifth, sixth, ...) sixth
#define CU2HIP_BY_COUNT(three, four, five, ...)                                                    \
    CU2HIP_SIXTH(__VA_ARGS__, five, four, three, ~, ~)(__VA_ARGS__)

/* A variable that all units of a program share, though a header defines it. */
#define CU2HIP_SHARED __attribute__((weak, visibility("default")))

/* HIP deprecates several functions that CUDA does not. */
#define CU2HIP_ALLOW_DEPRECATED                                                                    \
    _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wdeprecated-declarations\"")
#define CU2HIP_END_ALLOW_DEPRECATED _Pragma("GCC diagnostic pop")

static inline void cu2hip_ignore(hipError_t status)
{
    (void)status;
}

/* Fails so that cudaGetLastError hears of it. HIP can only be made to remember an invalid value. */
static inline hipError_t cu2hip_fail(hipError_t status)
{
    cu2hip_ignore(hipGetDeviceProperties(NULL, 0));
    return status;
}

/* For a call that succeeds, though HIP has met an error on the way. `earlier` was the last error.
 */
static inline hipError_t cu2hip_without_stray_error(hipError_t earlier, hipError_t status)
{
    if (earlier == hipSuccess && status == hipSuccess)
        cu2hip_ignore(hipGetLastError());
    return status;
}

/* Only for a function of HIP's that has no variant for per-thread default streams. */
static inline hipStream_t cu2hip_meant_stream(hipStream_t stream)
{
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
    if (!stream)
        return hipStreamPerThread;
#endif
    return stream == hipStreamLegacy ? NULL : stream;
}

static inline int cu2hip_is_captured(hipStream_t stream)
{
    hipStreamCaptureStatus capture;
    return hipStreamIsCapturing(stream, &capture) == hipSuccess &&
           capture != hipStreamCaptureStatusNone;
}

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#include "per_thread.h"
#endif

#endif
