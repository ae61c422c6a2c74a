/* Managed memory and its hints. CUDA 12 names a device by its number, and CUDA 13 by a location,
 * which ROCm 6 does not take. C gets CUDA 12's signatures, and CUDA 13's under the names that end
 * in _v2.
 */
#ifndef CU2HIP_API_MANAGED_H
#define CU2HIP_API_MANAGED_H

#include "host_memory.h"

static inline hipError_t cu2hipMallocManaged(void **memory, size_t size,
                                             unsigned flags CU2HIP_DEFAULT(hipMemAttachGlobal))
{
    const hipError_t status = cu2hip_expect_host_memory();
    if (status != hipSuccess)
        return status;
    if (size || !memory)
        return CU2HIP_UNLISTED(hipMallocManaged, void **, size_t, unsigned)(memory, size, flags);
    *memory = NULL;
    return hipSuccess;
}

static inline int cu2hip_device_at(hipMemLocation location)
{
    return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

static inline hipError_t cu2hipMemAdvise(const void *memory, size_t size, hipMemoryAdvise advice,
                                         int device)
{
    return hipMemAdvise(memory, size, advice, device);
}

static inline hipError_t cu2hipMemAdvise_v2(const void *memory, size_t size, hipMemoryAdvise advice,
                                            hipMemLocation location)
{
    return hipMemAdvise(memory, size, advice, cu2hip_device_at(location));
}

static inline hipError_t cu2hipMemPrefetchAsync(const void *memory, size_t size, int device,
                                                hipStream_t stream CU2HIP_DEFAULT(0))
{
    return hipMemPrefetchAsync(memory, size, device, cu2hip_meant_stream(stream));
}

static inline hipError_t cu2hipMemPrefetchAsync_v2(const void *memory, size_t size,
                                                   hipMemLocation location, unsigned flags,
                                                   hipStream_t stream CU2HIP_DEFAULT(0))
{
    return flags ? hipErrorInvalidValue
                 : cu2hipMemPrefetchAsync(memory, size, cu2hip_device_at(location), stream);
}

#ifdef __cplusplus
template <class Element>
static inline hipError_t cu2hipMallocManaged(Element **memory, size_t size,
                                             unsigned flags = hipMemAttachGlobal)
{
    return cu2hipMallocManaged((void **)memory, size, flags);
}

static inline hipError_t cu2hipMemAdvise(const void *memory, size_t size, hipMemoryAdvise advice,
                                         hipMemLocation location)
{
    return cu2hipMemAdvise_v2(memory, size, advice, location);
}

static inline hipError_t cu2hipMemPrefetchAsync(const void *memory, size_t size,
                                                hipMemLocation location, unsigned flags,
                                                hipStream_t stream = 0)
{
    return cu2hipMemPrefetchAsync_v2(memory, size, location, flags, stream);
}
#endif

static inline hipError_t
cu2hipStreamAttachMemAsync(hipStream_t stream, const volatile void *memory,
                           size_t size CU2HIP_DEFAULT(0),
                           unsigned flags CU2HIP_DEFAULT(hipMemAttachSingle))
{
    return hipStreamAttachMemAsync(cu2hip_meant_stream(stream), (void *)memory, size, flags);
}

#endif
