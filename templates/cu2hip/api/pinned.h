/* Pinned host memory, with the overloads of cuda_runtime.h. */
#ifndef CU2HIP_API_PINNED_H
#define CU2HIP_API_PINNED_H

#include "host_memory.h"
#include "pointers.h"

/* In CUDA all of it is mapped and coherent. HIP's is so only with no flag, or with this one. */
static inline hipError_t cu2hipHostAlloc(void **memory, size_t size, unsigned flags)
{
    const unsigned known = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocWriteCombined;
    const hipError_t status =
        flags & ~known ? cu2hip_fail(hipErrorInvalidValue) : cu2hip_expect_host_memory();
    return status == hipSuccess ? cu2hip_allocate_pinned(memory, size, flags | hipHostMallocMapped)
                                : status;
}

static inline hipError_t cu2hipMallocHost(void **memory, size_t size)
{
    return cu2hipHostAlloc(memory, size, 0);
}

/* HIP would register a range twice, and then release only one. */
static inline hipError_t cu2hipHostRegister(void *memory, size_t size, unsigned flags)
{
    const hipError_t status = cu2hip_type_of_memory(memory) == hipMemoryTypeHost
                                  ? cu2hip_fail(hipErrorHostMemoryAlreadyRegistered)
                                  : cu2hip_expect_host_memory();
    return status == hipSuccess
               ? CU2HIP_UNLISTED(hipHostRegister, void *, size_t, unsigned)(memory, size, flags)
               : status;
}

static inline hipError_t cu2hipHostGetDevicePointer(void **on_device, void *on_host, unsigned flags)
{
    return hipHostGetDevicePointer(on_device, on_host, flags);
}

#ifdef __cplusplus
static inline hipError_t cu2hipMallocHost(void **memory, size_t size, unsigned flags)
{
    return cu2hipHostAlloc(memory, size, flags);
}

template <class Element>
static inline hipError_t cu2hipHostAlloc(Element **memory, size_t size, unsigned flags)
{
    return cu2hipHostAlloc((void **)memory, size, flags);
}

template <class Element>
static inline hipError_t cu2hipMallocHost(Element **memory, size_t size, unsigned flags = 0)
{
    return cu2hipHostAlloc((void **)memory, size, flags);
}

template <class Element>
static inline hipError_t cu2hipHostGetDevicePointer(Element **on_device, void *on_host,
                                                    unsigned flags)
{
    return hipHostGetDevicePointer((void **)on_device, on_host, flags);
}
#endif

#endif
