/* Under per-thread default streams, HIP's headers and the compiler call variants whose names end in
 * _spt. Those take cudaStreamLegacy for the thread's own stream, so these stand in for them. */
#ifndef CU2HIP_API_PER_THREAD_H
#define CU2HIP_API_PER_THREAD_H

#include "common.h"

#ifdef HIP_API_PER_THREAD_DEFAULT_STREAM

/* For the while, HIP's macros name the plain functions. */
#pragma push_macro("__HIP_API_SPT")
#undef __HIP_API_SPT
#define __HIP_API_SPT(name) name

#define CU2HIP_VARIANT(name, arguments, ...)                                                       \
    __attribute__((weak, visibility("hidden"))) hipError_t name##_spt(__VA_ARGS__)                 \
    {                                                                                              \
        stream = cu2hip_meant_stream(stream);                                                      \
        return name arguments;                                                                     \
    }

CU2HIP_VARIANT(hipMemcpyAsync, (to, from, size, kind, stream), void *to, const void *from,
               size_t size, hipMemcpyKind kind, hipStream_t stream)
CU2HIP_VARIANT(hipMemcpy2DAsync, (to, to_pitch, from, from_pitch, width, height, kind, stream),
               void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width,
               size_t height, hipMemcpyKind kind, hipStream_t stream)
CU2HIP_VARIANT(hipMemcpy3DAsync, (copy, stream), const hipMemcpy3DParms *copy, hipStream_t stream)
CU2HIP_VARIANT(hipMemsetAsync, (to, value, size, stream), void *to, int value, size_t size,
               hipStream_t stream)
CU2HIP_VARIANT(hipMemset2DAsync, (to, pitch, value, width, height, stream), void *to, size_t pitch,
               int value, size_t width, size_t height, hipStream_t stream)
CU2HIP_VARIANT(hipMemset3DAsync, (to, value, box, stream), hipPitchedPtr to, int value,
               hipExtent box, hipStream_t stream)

CU2HIP_VARIANT(hipStreamQuery, (stream), hipStream_t stream)
CU2HIP_VARIANT(hipStreamSynchronize, (stream), hipStream_t stream)
CU2HIP_VARIANT(hipStreamWaitEvent, (stream, event, flags), hipStream_t stream, hipEvent_t event,
               unsigned flags)
CU2HIP_VARIANT(hipEventRecord, (event, stream), hipEvent_t event, hipStream_t stream)
CU2HIP_VARIANT(hipStreamAddCallback, (stream, callback, data, flags), hipStream_t stream,
               hipStreamCallback_t callback, void *data, unsigned flags)
CU2HIP_VARIANT(hipLaunchHostFunc, (stream, function, data), hipStream_t stream,
               hipHostFn_t function, void *data)

CU2HIP_VARIANT(hipLaunchKernel, (kernel, grid, block, values, shared_bytes, stream),
               const void *kernel, dim3 grid, dim3 block, void **values, size_t shared_bytes,
               hipStream_t stream)
CU2HIP_VARIANT(hipLaunchCooperativeKernel, (kernel, grid, block, values, shared_bytes, stream),
               const void *kernel, dim3 grid, dim3 block, void **values, uint32_t shared_bytes,
               hipStream_t stream)

CU2HIP_VARIANT(hipGraphLaunch, (graph, stream), hipGraphExec_t graph, hipStream_t stream)
CU2HIP_VARIANT(hipStreamBeginCapture, (stream, mode), hipStream_t stream, hipStreamCaptureMode mode)
CU2HIP_VARIANT(hipStreamEndCapture, (stream, graph), hipStream_t stream, hipGraph_t *graph)
CU2HIP_VARIANT(hipStreamIsCapturing, (stream, status), hipStream_t stream,
               hipStreamCaptureStatus *status)
CU2HIP_VARIANT(hipStreamGetCaptureInfo_v2, (stream, status, id, graph, nodes, count),
               hipStream_t stream, hipStreamCaptureStatus *status, unsigned long long *id,
               hipGraph_t *graph, const hipGraphNode_t **nodes, size_t *count)

#undef CU2HIP_VARIANT
#pragma pop_macro("__HIP_API_SPT")

#endif
#endif
