/* Pinned host memory, with the overloads of cuda_runtime.h. */
#ifndef CU2HIP_API_PINNED_H
#define CU2HIP_API_PINNED_H

#include "common.h"

static inline hipError_t cu2hipMallocHost(void **memory, size_t size)
{
    return hipHostMalloc(memory, size, hipHostMallocDefault);
}

static inline hipError_t cu2hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    return hipHostGetDevicePointer(on_device, on_host, flags);
}

#ifdef __cplusplus
static inline hipError_t cu2hipMallocHost(void **memory, size_t size, unsigned flags)
{
    return hipHostMalloc(memory, size, flags);
}

template <class Element>
static inline hipError_t cu2hipMallocHost(Element **memory, size_t size, unsigned flags = 0)
{
    return hipHostMalloc((void **)memory, size, flags);
}

template <class Element>
static inline hipError_t cu2hipHostGetDevicePointer(Element **on_device, void *on_host,
                                                    unsigned flags)
{
    return hipHostGetDevicePointer((void **)on_device, on_host, flags);
}
#endif

#endif
