/* Launches, streams and kernel nodes with attributes. ROCm 6 has no such launch, and ROCm 7 refuses
 * attributes that it does not know. Those here that HIP lacks tune caches or let kernels overlap,
 * so dropping them changes no result. */
#ifndef CU2HIP_API_LAUNCH_CONFIG_H
#define CU2HIP_API_LAUNCH_CONFIG_H

#include "kernels.h"
#include "streams.h"

#include <string.h>

typedef enum cu2hipLaunchAttributeID {
    cu2hipLaunchAttributeIgnore = 0,
    cu2hipLaunchAttributeAccessPolicyWindow = 1,
    cu2hipLaunchAttributeCooperative = 2,
    cu2hipLaunchAttributeSynchronizationPolicy = 3,
    cu2hipLaunchAttributeProgrammaticStreamSerialization = 6,
    cu2hipLaunchAttributePriority = 8,
    cu2hipLaunchAttributeMemSyncDomainMap = 9,
    cu2hipLaunchAttributeMemSyncDomain = 10,
    cu2hipLaunchAttributePreferredSharedMemoryCarveout = 14,
    cu2hipLaunchAttributeNvlinkUtilCentricScheduling = 16,
} cu2hipLaunchAttributeID;

typedef union cu2hipLaunchAttributeValue {
    char pad[64];
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative;
    int syncPolicy;
    int programmaticStreamSerializationAllowed;
    int priority;
    int memSyncDomain;
#if HIP_VERSION >= 70200000
    hipLaunchMemSyncDomainMap memSyncDomainMap;
#endif
    unsigned sharedMemCarveout;
    unsigned nvlinkUtilCentricScheduling;
} cu2hipLaunchAttributeValue;

typedef struct cu2hipLaunchAttribute {
    cu2hipLaunchAttributeID id;
    char pad[4];
    cu2hipLaunchAttributeValue val;
} cu2hipLaunchAttribute;

typedef struct cu2hipLaunchConfig_t {
    dim3 gridDim;
    dim3 blockDim;
    size_t dynamicSmemBytes;
    hipStream_t stream;
    cu2hipLaunchAttribute *attrs;
    unsigned numAttrs;
} cu2hipLaunchConfig_t;

static inline hipError_t cu2hipLaunchKernelExC(const cu2hipLaunchConfig_t *config,
                                               const void *kernel, void **arguments)
{
    int is_cooperative = 0;
    if (!config)
        return hipErrorInvalidValue;
    for (unsigned index = 0; index < config->numAttrs; index++) {
        if (config->attrs[index].id == cu2hipLaunchAttributeCooperative)
            is_cooperative = config->attrs[index].val.cooperative;
    }
    if (is_cooperative)
        return cu2hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                             config->dynamicSmemBytes, config->stream);
    return cu2hipLaunchKernel(kernel, config->gridDim, config->blockDim, arguments,
                              config->dynamicSmemBytes, config->stream);
}

#ifdef __cplusplus
template <class... Parameters, class... Arguments>
static inline hipError_t cu2hipLaunchKernelEx(const cu2hipLaunchConfig_t *config,
                                              void (*kernel)(Parameters...),
                                              Arguments &&...arguments)
{
    const auto launch = [&](Parameters... converted) {
        void *addresses[] = {(void *)__builtin_addressof(converted)..., nullptr};
        return cu2hipLaunchKernelExC(config, (const void *)kernel, addresses);
    };
    return launch(static_cast<Arguments &&>(arguments)...);
}
#endif

static inline hipError_t cu2hipStreamSetAttribute(hipStream_t stream, cu2hipLaunchAttributeID id,
                                                  const cu2hipLaunchAttributeValue *value)
{
    unsigned flags;
    (void)id;
    return value ? cu2hipStreamGetFlags(stream, &flags) : hipErrorInvalidValue;
}

static inline hipError_t cu2hipStreamGetAttribute(hipStream_t stream, cu2hipLaunchAttributeID id,
                                                  cu2hipLaunchAttributeValue *value)
{
    memset(value, 0, sizeof *value);
    return id == cu2hipLaunchAttributePriority ? cu2hipStreamGetPriority(stream, &value->priority)
                                               : hipSuccess;
}

static inline hipError_t cu2hipGraphKernelNodeSetAttribute(hipGraphNode_t node,
                                                           cu2hipLaunchAttributeID id,
                                                           const cu2hipLaunchAttributeValue *value)
{
    if (id != cu2hipLaunchAttributeCooperative && id != cu2hipLaunchAttributePriority)
        return hipSuccess;
    return hipGraphKernelNodeSetAttribute(node, (hipLaunchAttributeID)id,
                                          (const hipLaunchAttributeValue *)value);
}

static inline hipError_t cu2hipGraphKernelNodeGetAttribute(hipGraphNode_t node,
                                                           cu2hipLaunchAttributeID id,
                                                           cu2hipLaunchAttributeValue *value)
{
    memset(value, 0, sizeof *value);
    if (id != cu2hipLaunchAttributeCooperative && id != cu2hipLaunchAttributePriority)
        return hipSuccess;
    return hipGraphKernelNodeGetAttribute(node, (hipLaunchAttributeID)id,
                                          (hipLaunchAttributeValue *)value);
}

#endif
