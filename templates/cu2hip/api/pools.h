/* Allocation in a stream. HIP's has no variant for per-thread default streams. */
#ifndef CU2HIP_API_POOLS_H
#define CU2HIP_API_POOLS_H

#include "common.h"

static inline hipError_t cu2hipMallocAsync(void **memory, size_t size, hipStream_t stream)
{
    return hipMallocAsync(memory, size, cu2hip_meant_stream(stream));
}

static inline hipError_t cu2hipMallocFromPoolAsync(void **memory, size_t size, hipMemPool_t pool,
                                                   hipStream_t stream)
{
    return hipMallocFromPoolAsync(memory, size, pool, cu2hip_meant_stream(stream));
}

static inline hipError_t cu2hipFreeAsync(void *memory, hipStream_t stream)
{
    return memory ? hipFreeAsync(memory, cu2hip_meant_stream(stream)) : hipSuccess;
}

#ifdef __cplusplus
template <class Element>
static inline hipError_t cu2hipMallocAsync(Element **memory, size_t size, hipStream_t stream)
{
    return cu2hipMallocAsync((void **)memory, size, stream);
}

template <class Element>
static inline hipError_t cu2hipMallocAsync(Element **memory, size_t size, hipMemPool_t pool,
                                           hipStream_t stream)
{
    return cu2hipMallocFromPoolAsync((void **)memory, size, pool, stream);
}

template <class Element>
static inline hipError_t cu2hipMallocFromPoolAsync(Element **memory, size_t size, hipMemPool_t pool,
                                                   hipStream_t stream)
{
    return cu2hipMallocFromPoolAsync((void **)memory, size, pool, stream);
}
#endif

#endif
