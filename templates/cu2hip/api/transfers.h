/* Copies and fills in a stream. For no bytes, HIP's fail during a capture or add a node. */
#ifndef CU2HIP_API_TRANSFERS_H
#define CU2HIP_API_TRANSFERS_H

#include "common.h"

static inline hipError_t cu2hipMemcpyAsync(void *to, const void *from, size_t size,
                                           hipMemcpyKind kind, hipStream_t stream CU2HIP_DEFAULT(0))
{
    return size ? hipMemcpyAsync(to, from, size, kind, stream) : hipSuccess;
}

static inline hipError_t cu2hipMemsetAsync(void *to, int value, size_t size,
                                           hipStream_t stream CU2HIP_DEFAULT(0))
{
    return size ? hipMemsetAsync(to, value, size, stream) : hipSuccess;
}

static inline hipError_t cu2hipMemcpyPeerAsync(void *to, int to_device, const void *from,
                                               int from_device, size_t size,
                                               hipStream_t stream CU2HIP_DEFAULT(0))
{
    if (!size)
        return hipSuccess;
    return hipMemcpyPeerAsync(to, to_device, from, from_device, size, cu2hip_meant_stream(stream));
}

/* ---- For the driver API ---- */

static inline hipError_t cu2hipMemcpyHtoDAsync(hipDeviceptr_t to, void *from, size_t size,
                                               hipStream_t stream)
{
    return size ? hipMemcpyHtoDAsync(to, from, size, cu2hip_meant_stream(stream)) : hipSuccess;
}

static inline hipError_t cu2hipMemcpyDtoHAsync(void *to, hipDeviceptr_t from, size_t size,
                                               hipStream_t stream)
{
    return size ? hipMemcpyDtoHAsync(to, from, size, cu2hip_meant_stream(stream)) : hipSuccess;
}

static inline hipError_t cu2hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size,
                                               hipStream_t stream)
{
    return size ? hipMemcpyDtoDAsync(to, from, size, cu2hip_meant_stream(stream)) : hipSuccess;
}

static inline hipError_t cu2hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count,
                                             hipStream_t stream)
{
    return count ? hipMemsetD8Async(to, value, count, cu2hip_meant_stream(stream)) : hipSuccess;
}

static inline hipError_t cu2hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count,
                                              hipStream_t stream)
{
    return count ? hipMemsetD16Async(to, value, count, cu2hip_meant_stream(stream)) : hipSuccess;
}

static inline hipError_t cu2hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count,
                                              hipStream_t stream)
{
    return count ? hipMemsetD32Async(to, value, count, cu2hip_meant_stream(stream)) : hipSuccess;
}

#endif
