/* The driver API's errors, devices and limits, where casts are not enough. */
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

#endif
