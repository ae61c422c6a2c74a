/* Queries of streams, which HIP refuses or crashes on for the default ones, and captures. */
#ifndef CU2HIP_API_STREAMS_H
#define CU2HIP_API_STREAMS_H

#include "common.h"

/* Most of HIP's functions take 0 for this stream, and mishandle their own constant. */
#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM
#define cu2hipStreamLegacy hipStreamLegacy
#else
#define cu2hipStreamLegacy ((hipStream_t)0)
#endif

static inline int cu2hip_is_default_stream(hipStream_t stream)
{
    return !stream || stream == hipStreamLegacy;
}

static inline hipError_t cu2hipStreamGetFlags(hipStream_t stream, unsigned *flags)
{
    if (!cu2hip_is_default_stream(stream) || !flags)
        return hipStreamGetFlags(stream, flags);
    *flags = hipStreamDefault;
    return hipSuccess;
}

static inline hipError_t cu2hipStreamGetPriority(hipStream_t stream, int *priority)
{
    return hipStreamGetPriority(cu2hip_is_default_stream(stream) ? NULL : stream, priority);
}

static inline hipError_t cu2hipStreamGetDevice(hipStream_t stream, int *device)
{
    return hipStreamGetDevice(cu2hip_is_default_stream(stream) ? NULL : stream, device);
}

/* After a broken capture HIP refuses all work on the stream, until a capture has ended well. */
static inline hipError_t cu2hipStreamEndCapture(hipStream_t stream, hipGraph_t *graph)
{
    const hipError_t status = hipStreamEndCapture(stream, graph);
    hipGraph_t empty;
    if (status == hipErrorStreamCaptureInvalidated &&
        hipStreamBeginCapture(stream, hipStreamCaptureModeRelaxed) == hipSuccess &&
        hipStreamEndCapture(stream, &empty) == hipSuccess)
        cu2hip_ignore(hipGraphDestroy(empty));
    return status;
}

#endif
