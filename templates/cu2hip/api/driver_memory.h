/* The driver API's copies and waits on memory, where casts are not enough. Addresses
 * are unified, so HIP finds the direction and the devices of a copy by itself. */
#ifndef CU2HIP_API_DRIVER_MEMORY_H
#define CU2HIP_API_DRIVER_MEMORY_H

#include "driver_result.h"
#include "pinned.h"
#include "pitched.h"
#include "transfers.h"

#include <string.h>

static inline cu2hipDrvResult cu2hipDrvMemcpy(cu2hipDrvDeviceptr to, cu2hipDrvDeviceptr from,
                                              size_t size)
{
    return cu2hipDrvResultFrom(hipMemcpy((void *)to, (const void *)from, size, hipMemcpyDefault));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAsync(cu2hipDrvDeviceptr to, cu2hipDrvDeviceptr from,
                                                   size_t size, hipStream_t stream)
{
    return cu2hipDrvResultFrom(
        cu2hipMemcpyAsync((void *)to, (const void *)from, size, hipMemcpyDefault, stream));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyPeer(cu2hipDrvDeviceptr to, hipCtx_t to_context,
                                                  cu2hipDrvDeviceptr from, hipCtx_t from_context,
                                                  size_t size)
{
    (void)to_context;
    (void)from_context;
    return cu2hipDrvMemcpy(to, from, size);
}

static inline cu2hipDrvResult cu2hipDrvMemcpyPeerAsync(cu2hipDrvDeviceptr to, hipCtx_t to_context,
                                                       cu2hipDrvDeviceptr from,
                                                       hipCtx_t from_context, size_t size,
                                                       hipStream_t stream)
{
    (void)to_context;
    (void)from_context;
    return cu2hipDrvMemcpyAsync(to, from, size, stream);
}

static inline cu2hipDrvResult cu2hipDrvMemAllocHost(void **memory, size_t size)
{
    return cu2hipDrvResultFrom(cu2hipHostAlloc(memory, size, 0));
}

/* During a capture HIP's would write at once, so the graph gets fills instead. */
static inline hipError_t cu2hipStreamWriteValue32(hipStream_t stream, void *address, uint32_t value,
                                                  unsigned flags)
{
    if (cu2hip_is_captured(stream))
        return cu2hipMemsetD32Async(address, (int)value, 1, stream);
    return hipStreamWriteValue32(cu2hip_meant_stream(stream), address, value, flags);
}

static inline hipError_t cu2hipStreamWriteValue64(hipStream_t stream, void *address, uint64_t value,
                                                  unsigned flags)
{
    hipError_t status;
    if (!cu2hip_is_captured(stream))
        return hipStreamWriteValue64(cu2hip_meant_stream(stream), address, value, flags);
    status = cu2hipMemsetD32Async(address, (int)value, 1, stream);
    if (status != hipSuccess)
        return status;
    return cu2hipMemsetD32Async((uint32_t *)address + 1, (int)(value >> 32), 1, stream);
}

/* HIP's waits also take a mask, which is all ones by default in C++ only. A capture would leave
 * them out of its graph, without a word. */
static inline cu2hipDrvResult cu2hipDrvStreamWaitValue32(hipStream_t stream,
                                                         cu2hipDrvDeviceptr address, uint32_t value,
                                                         unsigned flags)
{
    if (cu2hip_is_captured(stream))
        return CU2HIP_DRV_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    return cu2hipDrvResultFrom(hipStreamWaitValue32(cu2hip_meant_stream(stream), (void *)address,
                                                    value, flags, UINT32_MAX));
}

static inline cu2hipDrvResult cu2hipDrvStreamWaitValue64(hipStream_t stream,
                                                         cu2hipDrvDeviceptr address, uint64_t value,
                                                         unsigned flags)
{
    if (cu2hip_is_captured(stream))
        return CU2HIP_DRV_ERROR_STREAM_CAPTURE_UNSUPPORTED;
    return cu2hipDrvResultFrom(hipStreamWaitValue64(cu2hip_meant_stream(stream), (void *)address,
                                                    value, flags, UINT64_MAX));
}

#endif
