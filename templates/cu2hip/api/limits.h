/* Limits of the device. HIP has the stack and the heap; the others size or tune what only NVIDIA's
 * GPUs have, so they are only remembered. */
#ifndef CU2HIP_API_LIMITS_H
#define CU2HIP_API_LIMITS_H

#include "generated/runtime.h"

enum {
    CU2HIP_LIMIT_COUNT = cu2hipLimitPersistingL2CacheSize + 1,
    /* AMD's frames are larger than NVIDIA's: a function saves many more registers. */
    CU2HIP_STACK_GROWTH = 4,
    CU2HIP_LARGEST_STACK = 127 * 1024
};

#define CU2HIP_DEFAULT_LIMITS {1024, 1 << 20, 8 << 20, 2, 2048, 64, 0}

/* What the program last set on any device, or CUDA's default. */
CU2HIP_SHARED size_t cu2hip_limits[CU2HIP_LIMIT_COUNT] = CU2HIP_DEFAULT_LIMITS;

static inline size_t cu2hip_stack_on_amd(size_t size)
{
    if (size <= CU2HIP_LARGEST_STACK / CU2HIP_STACK_GROWTH)
        return size * CU2HIP_STACK_GROWTH;
    return size > CU2HIP_LARGEST_STACK ? size : (size_t)CU2HIP_LARGEST_STACK;
}

static inline hipError_t cu2hipDeviceSetLimit(cu2hipLimit limit, size_t value)
{
    hipError_t status = hipSuccess;
    if (limit == cu2hipLimitStackSize)
        status = hipDeviceSetLimit(hipLimitStackSize, cu2hip_stack_on_amd(value));
    else if (limit == cu2hipLimitMallocHeapSize)
        status = hipDeviceSetLimit(hipLimitMallocHeapSize, value);
    else if ((unsigned)limit >= CU2HIP_LIMIT_COUNT)
        status = cu2hip_fail(hipErrorUnsupportedLimit);
    if (status == hipSuccess)
        cu2hip_limits[limit] = value;
    return status;
}

static inline hipError_t cu2hipDeviceGetLimit(size_t *value, cu2hipLimit limit)
{
    if (limit == cu2hipLimitMallocHeapSize || !value)
        return hipDeviceGetLimit(value, hipLimitMallocHeapSize);
    if ((unsigned)limit >= CU2HIP_LIMIT_COUNT)
        return cu2hip_fail(hipErrorUnsupportedLimit);
    *value = cu2hip_limits[limit];
    return hipSuccess;
}

#endif
