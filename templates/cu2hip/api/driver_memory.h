/* The driver API's copies and waits on memory, where casts are not enough. Addresses
 * are unified, so HIP finds the direction and the devices of a copy by itself. */
#ifndef CU2HIP_API_DRIVER_MEMORY_H
#define CU2HIP_API_DRIVER_MEMORY_H

#include "driver_result.h"
#include "pinned.h"
#include "pitched.h"

#include <string.h>

static inline cu2hipDrvResult cu2hipDrvMemcpy(cu2hipDrvDeviceptr to, cu2hipDrvDeviceptr from,
                                              size_t size)
{
    return cu2hipDrvResultFrom(hipMemcpy((void *)to, (const void *)from, size, hipMemcpyDefault));
}

static inline cu2hipDrvResult cu2hipDrvMemcpyAsync(cu2hipDrvDeviceptr to, cu2hipDrvDeviceptr from,
                                                   size_t size, hipStream_t stream)
{
    return cu2hipDrvResultFrom(hipMemcpyAsync((void *)to, (const void *)from, size,
                                              hipMemcpyDefault, cu2hip_meant_stream(stream)));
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

/* HIP's waits also take a mask, which is all ones by default in C++ only. */
static inline cu2hipDrvResult cu2hipDrvStreamWaitValue32(hipStream_t stream,
                                                         cu2hipDrvDeviceptr address, uint32_t value,
                                                         unsigned flags)
{
    return cu2hipDrvResultFrom(
        hipStreamWaitValue32(stream, (void *)address, value, flags, UINT32_MAX));
}

static inline cu2hipDrvResult cu2hipDrvStreamWaitValue64(hipStream_t stream,
                                                         cu2hipDrvDeviceptr address, uint64_t value,
                                                         unsigned flags)
{
    return cu2hipDrvResultFrom(
        hipStreamWaitValue64(stream, (void *)address, value, flags, UINT64_MAX));
}

#endif
