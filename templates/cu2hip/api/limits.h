/* Limits of the device. HIP has the stack and the heap; the others size or tune what only NVIDIA's
 * GPUs have, so setting one succeeds and does nothing. */
#ifndef CU2HIP_API_LIMITS_H
#define CU2HIP_API_LIMITS_H

#include "generated/runtime.h"

static inline int cu2hip_is_hip_limit(cu2hipLimit limit)
{
    return limit == cu2hipLimitStackSize || limit == cu2hipLimitMallocHeapSize;
}

static inline enum hipLimit_t cu2hip_hip_limit(cu2hipLimit limit)
{
    return limit == cu2hipLimitStackSize ? hipLimitStackSize : hipLimitMallocHeapSize;
}

static inline hipError_t cu2hipDeviceSetLimit(cu2hipLimit limit, size_t value)
{
    return cu2hip_is_hip_limit(limit) ? hipDeviceSetLimit(cu2hip_hip_limit(limit), value)
                                      : hipSuccess;
}

static inline hipError_t cu2hipDeviceGetLimit(size_t *value, cu2hipLimit limit)
{
    if (cu2hip_is_hip_limit(limit))
        return hipDeviceGetLimit(value, cu2hip_hip_limit(limit));
    if (limit != cu2hipLimitPersistingL2CacheSize)
        return hipErrorUnsupportedLimit;
    *value = 0;
    return hipSuccess;
}

#endif
