/* Streams: queries, which HIP refuses or crashes on for the default ones, priorities, callbacks and
 * captures. */
#ifndef CU2HIP_API_STREAMS_H
#define CU2HIP_API_STREAMS_H

#include "common.h"

#include <stdlib.h>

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

/* In CUDA the default priority, 0, is the least. HIP has one below it. */
static inline hipError_t cu2hipDeviceGetStreamPriorityRange(int *least, int *greatest)
{
    const hipError_t status = hipDeviceGetStreamPriorityRange(least, greatest);
    if (status == hipSuccess && least)
        *least = 0;
    return status;
}

static inline hipError_t cu2hipStreamCreateWithPriority(hipStream_t *stream, unsigned flags,
                                                        int priority)
{
    return hipStreamCreateWithPriority(stream, flags, priority < 0 ? priority : 0);
}

typedef struct cu2hip_callback {
    hipStreamCallback_t function;
    hipStream_t stream;
    void *data;
} cu2hip_callback;

static inline void cu2hip_call_back(hipStream_t resolved, hipError_t status, void *kept)
{
    const cu2hip_callback callback = *(const cu2hip_callback *)kept;
    (void)resolved;
    free(kept);
    callback.function(callback.stream, status, callback.data);
}

/* The callback is told the handle as it was given, and not the stream that it stood for. */
static inline hipError_t cu2hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t function,
                                                 void *data, unsigned flags)
{
    const cu2hip_callback callback = {function, stream, data};
    cu2hip_callback *kept = function ? (cu2hip_callback *)malloc(sizeof *kept) : NULL;
    hipError_t status;
    if (!kept)
        return cu2hip_fail(function ? hipErrorOutOfMemory : hipErrorInvalidValue);
    *kept = callback;
    status = hipStreamAddCallback(stream, cu2hip_call_back, kept, flags);
    if (status != hipSuccess)
        free(kept);
    return status;
}

static inline hipError_t cu2hipEventRecordWithFlags(hipEvent_t event,
                                                    hipStream_t stream CU2HIP_DEFAULT(0),
                                                    unsigned flags CU2HIP_DEFAULT(0))
{
    return hipEventRecordWithFlags(event, cu2hip_meant_stream(stream), flags);
}

static inline hipError_t cu2hipStreamBeginCaptureToGraph(hipStream_t stream, hipGraph_t graph,
                                                         const hipGraphNode_t *before,
                                                         const hipGraphEdgeData *edges,
                                                         size_t count, hipStreamCaptureMode mode)
{
    (void)edges; /* They only loosen a dependency, and HIP refuses them. */
    return hipStreamBeginCaptureToGraph(cu2hip_meant_stream(stream), graph, before, NULL, count,
                                        mode);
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
