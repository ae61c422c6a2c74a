/* The driver API's contexts. A context is HIP's device: all contexts of one device share their
 * memory and streams. HIP's stack of contexts does not change the device, so we keep our own, of
 * the devices below the current one. */
#ifndef CU2HIP_API_DRIVER_CONTEXT_H
#define CU2HIP_API_DRIVER_CONTEXT_H

#include "device_flags.h"
#include "driver_result.h"
#include "peers.h"
#include "streams.h"

enum { CU2HIP_MOST_CONTEXTS = 256 };

typedef struct cu2hip_context_stack {
    unsigned depth;
    int has_popped_all;
    unsigned char devices[CU2HIP_MOST_CONTEXTS];
} cu2hip_context_stack;

CU2HIP_SHARED __thread cu2hip_context_stack cu2hip_contexts;

CU2HIP_ALLOW_DEPRECATED

static inline hipError_t cu2hip_device_of_context(int *device, hipCtx_t context)
{
    int count = 0;
    hipError_t status = hipGetDeviceCount(&count);
    for (*device = 0; status == hipSuccess && *device < count; ++*device) {
        hipCtx_t each;
        status = hipDevicePrimaryCtxRetain(&each, *device);
        if (status == hipSuccess && each == context)
            return hipSuccess;
    }
    return status == hipSuccess ? hipErrorInvalidContext : status;
}

static inline hipError_t cu2hip_push_device(int device)
{
    int current;
    hipError_t status = hipGetDevice(&current);
    if (status != hipSuccess)
        return status;
    /* Programs that create contexts in a loop never return to the oldest. */
    cu2hip_contexts.devices[cu2hip_contexts.depth % CU2HIP_MOST_CONTEXTS] = (unsigned char)current;
    status = hipSetDevice(device);
    if (status == hipSuccess)
        cu2hip_contexts.depth++;
    return status;
}

static inline hipError_t cu2hip_pop_device(void)
{
    return hipSetDevice(cu2hip_contexts.devices[--cu2hip_contexts.depth % CU2HIP_MOST_CONTEXTS]);
}

static inline cu2hipDrvResult cu2hipDrvCtxPushCurrent(hipCtx_t context)
{
    int device;
    const hipError_t status =
        context ? cu2hip_device_of_context(&device, context) : hipErrorInvalidValue;
    return cu2hipDrvResultFrom(status == hipSuccess ? cu2hip_push_device(device) : status);
}

/* The runtime may have put a context at the bottom unseen. So that can be popped too, but not twice
 * in a row. */
static inline cu2hipDrvResult cu2hipDrvCtxPopCurrent(hipCtx_t *context)
{
    const hipError_t status = context ? hipCtxGetCurrent(context) : hipSuccess;
    if (status != hipSuccess || cu2hip_contexts.depth)
        return cu2hipDrvResultFrom(status == hipSuccess ? cu2hip_pop_device() : status);
    cu2hip_contexts.has_popped_all = !cu2hip_contexts.has_popped_all;
    return cu2hip_contexts.has_popped_all ? CU2HIP_DRV_SUCCESS : CU2HIP_DRV_ERROR_INVALID_CONTEXT;
}

static inline cu2hipDrvResult cu2hipDrvCtxSetCurrent(hipCtx_t context)
{
    if (!context)
        return cu2hipDrvResultFrom(cu2hip_contexts.depth ? cu2hip_pop_device() : hipSuccess);
    cu2hip_contexts.has_popped_all = 0;
    return cu2hipDrvResultFrom(hipCtxSetCurrent(context));
}

static inline cu2hipDrvResult cu2hipDrvCtxCreate_v2(hipCtx_t *context, unsigned flags,
                                                    hipDevice_t device)
{
    hipError_t status = hipDevicePrimaryCtxRetain(context, device);
    if (status == hipSuccess)
        status = cu2hip_push_device(device);
    if (status == hipSuccess)
        status = cu2hipSetDeviceFlags(flags & hipDeviceScheduleMask);
    cu2hip_contexts.has_popped_all = 0;
    return cu2hipDrvResultFrom(status);
}

/* Its members ask for features that HIP lacks, and whose own types have no twins. */
typedef struct cu2hipDrvCtxCreateParams {
    void *execAffinityParams;
    int numExecAffinityParams;
    void *cigParams;
} cu2hipDrvCtxCreateParams;

static inline cu2hipDrvResult cu2hipDrvCtxCreate_v4(hipCtx_t *context,
                                                    cu2hipDrvCtxCreateParams *wishes,
                                                    unsigned flags, hipDevice_t device)
{
    if (wishes && (wishes->numExecAffinityParams || wishes->cigParams))
        return CU2HIP_DRV_ERROR_NOT_SUPPORTED;
    return cu2hipDrvCtxCreate_v2(context, flags, device);
}

static inline cu2hipDrvResult cu2hipDrvCtxDestroy(hipCtx_t context)
{
    hipCtx_t current;
    hipError_t status = context ? hipCtxGetCurrent(&current) : hipErrorInvalidValue;
    if (status == hipSuccess && context == current && cu2hip_contexts.depth)
        status = cu2hip_pop_device();
    return cu2hipDrvResultFrom(status);
}

static inline cu2hipDrvResult cu2hipDrvCtxGetApiVersion(hipCtx_t context, unsigned *version)
{
    (void)context;
    *version = 3020; /* What CUDA has answered since release 3.2. */
    return CU2HIP_DRV_SUCCESS;
}

/* HIP's twins of these two succeed and do nothing. */
static inline cu2hipDrvResult cu2hipDrvCtxEnablePeerAccess(hipCtx_t peer, unsigned flags)
{
    int device;
    const hipError_t status = cu2hip_device_of_context(&device, peer);
    return cu2hipDrvResultFrom(status == hipSuccess ? cu2hipDeviceEnablePeerAccess(device, flags)
                                                    : status);
}

static inline cu2hipDrvResult cu2hipDrvCtxDisablePeerAccess(hipCtx_t peer)
{
    int device;
    const hipError_t status = cu2hip_device_of_context(&device, peer);
    return cu2hipDrvResultFrom(status == hipSuccess ? hipDeviceDisablePeerAccess(device) : status);
}

static inline cu2hipDrvResult cu2hipDrvStreamGetCtx(hipStream_t stream, hipCtx_t *context)
{
    hipDevice_t device;
    const hipError_t status = cu2hipStreamGetDevice(stream, &device);
    return cu2hipDrvResultFrom(status == hipSuccess ? hipDevicePrimaryCtxRetain(context, device)
                                                    : status);
}

CU2HIP_END_ALLOW_DEPRECATED

#ifdef __cplusplus
static inline cu2hipDrvResult cu2hipDrvCtxCreate(hipCtx_t *context, unsigned flags,
                                                 hipDevice_t device)
{
    return cu2hipDrvCtxCreate_v2(context, flags, device);
}

static inline cu2hipDrvResult cu2hipDrvCtxCreate(hipCtx_t *context,
                                                 cu2hipDrvCtxCreateParams *wishes, unsigned flags,
                                                 hipDevice_t device)
{
    return cu2hipDrvCtxCreate_v4(context, wishes, flags, device);
}
#else
#define cu2hipDrvCtxCreate(...)                                                                    \
    CU2HIP_BY_COUNT(cu2hipDrvCtxCreate_v2, cu2hipDrvCtxCreate_v4, ~, __VA_ARGS__)
#endif

#endif
