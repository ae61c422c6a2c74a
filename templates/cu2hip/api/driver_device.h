/* The driver API's errors, devices and contexts, where casts are not enough. A context is HIP's
 * device: all contexts of one device share their memory and streams. */
#ifndef CU2HIP_API_DRIVER_DEVICE_H
#define CU2HIP_API_DRIVER_DEVICE_H

#include "device.h"
#include "driver_result.h"
#include "limits.h"

static inline cu2hipDrvResult cu2hipDrvGetErrorName(cu2hipDrvResult error, const char **name)
{
    *name = cu2hip_driver_error_name(error);
    return *name ? CU2HIP_DRV_SUCCESS : CU2HIP_DRV_ERROR_INVALID_VALUE;
}

static inline cu2hipDrvResult cu2hipDrvGetErrorString(cu2hipDrvResult error, const char **text)
{
    const int is_known = cu2hip_driver_error_name(error) != NULL;
    if (is_known && hipDrvGetErrorString((hipError_t)error, text) == hipSuccess)
        return CU2HIP_DRV_SUCCESS;
    return cu2hipDrvGetErrorName(error, text);
}

static inline cu2hipDrvResult cu2hipDrvDriverGetVersion(int *version)
{
    return cu2hipDrvResultFrom(cu2hipDriverGetVersion(version));
}

static inline cu2hipDrvResult
cu2hipDrvDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, hipDevice_t device)
{
    return cu2hipDrvResultFrom(cu2hipDeviceGetAttribute(value, attribute, device));
}

static inline cu2hipDrvResult cu2hipDrvDeviceComputeCapability(int *major_number, int *minor_number,
                                                               hipDevice_t device)
{
    *minor_number = CU2HIP_CAPABILITY_MINOR;
    return cu2hipDrvDeviceGetAttribute(major_number, hipDeviceAttributeComputeCapabilityMajor,
                                       device);
}

static inline cu2hipDrvResult cu2hipDrvCtxSetLimit(cu2hipDrvLimit limit, size_t value)
{
    return cu2hipDrvResultFrom(cu2hipDeviceSetLimit((cu2hipLimit)limit, value));
}

static inline cu2hipDrvResult cu2hipDrvCtxGetLimit(size_t *value, cu2hipDrvLimit limit)
{
    return cu2hipDrvResultFrom(cu2hipDeviceGetLimit(value, (cu2hipLimit)limit));
}

static inline cu2hipDrvResult cu2hipDrvCtxGetApiVersion(hipCtx_t context, unsigned *version)
{
    (void)context;
    *version = 3020; /* What CUDA has answered since release 3.2. */
    return CU2HIP_DRV_SUCCESS;
}

/* Its members ask for features that HIP lacks, and whose own types have no twins. */
typedef struct cu2hipDrvCtxCreateParams {
    void *execAffinityParams;
    int numExecAffinityParams;
    void *cigParams;
} cu2hipDrvCtxCreateParams;

CU2HIP_ALLOW_DEPRECATED

static inline cu2hipDrvResult cu2hipDrvCtxCreate_v2(hipCtx_t *context, unsigned flags,
                                                    hipDevice_t device)
{
    return cu2hipDrvResultFrom(hipCtxCreate(context, flags, device));
}

static inline cu2hipDrvResult cu2hipDrvCtxCreate_v4(hipCtx_t *context,
                                                    cu2hipDrvCtxCreateParams *wishes,
                                                    unsigned flags, hipDevice_t device)
{
    if (wishes && (wishes->numExecAffinityParams || wishes->cigParams))
        return CU2HIP_DRV_ERROR_NOT_SUPPORTED;
    return cu2hipDrvCtxCreate_v2(context, flags, device);
}

/* A device has one context, which lasts as long as the process. */
static inline cu2hipDrvResult cu2hipDrvStreamGetCtx(hipStream_t stream, hipCtx_t *context)
{
    hipDevice_t device;
    const hipError_t status = hipStreamGetDevice(stream, &device);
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
