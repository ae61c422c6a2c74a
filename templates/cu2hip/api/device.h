/* Queries of the device and of versions. They give the warp size and the compute capability that
 * the device code was translated for, or the host would pick kernels whose bodies are compiled out.
 */
#ifndef CU2HIP_API_DEVICE_H
#define CU2HIP_API_DEVICE_H

#include "../config.h"
#include "attributes.h"

#include <string.h>

enum {
    CU2HIP_CAPABILITY_MAJOR = CU2HIP_CUDA_LEVEL / 100,
    CU2HIP_CAPABILITY_MINOR = CU2HIP_CUDA_LEVEL % 100 / 10
};

static inline int cu2hip_presented_warp_size(int wavefront_size)
{
    return CU2HIP_NATIVE_WARP ? wavefront_size : 32;
}

static inline hipError_t cu2hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    const hipError_t status = hipGetDeviceProperties(properties, device);
    if (status != hipSuccess)
        return status;
    properties->warpSize = cu2hip_presented_warp_size(properties->warpSize);
    properties->major = CU2HIP_CAPABILITY_MAJOR;
    properties->minor = CU2HIP_CAPABILITY_MINOR;
    return hipSuccess;
}

static inline hipError_t cu2hip_own_attribute(int *value, int attribute, int device)
{
    hipDeviceProp_t properties;
    const hipError_t status =
        value ? hipGetDeviceProperties(&properties, device) : hipErrorInvalidValue;
    if (status != hipSuccess)
        return status;
    *value = 0;
    if (attribute < CU2HIP_FIRST_ABSENT_FEATURE)
        memcpy(value, (const char *)&properties + (attribute - CU2HIP_FIRST_PROPERTY),
               sizeof *value);
    return hipSuccess;
}

static inline hipError_t cu2hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute,
                                                  int device)
{
    hipError_t status;
    if ((int)attribute >= CU2HIP_FIRST_PROPERTY)
        return cu2hip_own_attribute(value, attribute, device);
    status = hipDeviceGetAttribute(value, attribute, device);
    if (status != hipSuccess)
        return status;
    if (attribute == hipDeviceAttributeWarpSize)
        *value = cu2hip_presented_warp_size(*value);
    else if (attribute == hipDeviceAttributeComputeCapabilityMajor)
        *value = CU2HIP_CAPABILITY_MAJOR;
    else if (attribute == hipDeviceAttributeComputeCapabilityMinor)
        *value = CU2HIP_CAPABILITY_MINOR;
    return hipSuccess;
}

/* Every device has the same compute capability and warp size, so these cannot decide. */
static inline hipError_t cu2hipChooseDevice(int *device, const hipDeviceProp_t *wanted)
{
    hipDeviceProp_t rest;
    if (!wanted)
        return hipErrorInvalidValue;
    rest = *wanted;
    rest.major = rest.minor = rest.warpSize = 0;
    return hipChooseDevice(device, &rest);
}

static inline hipError_t cu2hipRuntimeGetVersion(int *version)
{
    if (!version)
        return hipErrorInvalidValue;
    *version = CU2HIP_CUDA_VERSION;
    return hipSuccess;
}

/* As in CUDA, 0 says that there is no driver. */
static inline hipError_t cu2hipDriverGetVersion(int *version)
{
    const hipError_t status = hipDriverGetVersion(version);
    if (status == hipSuccess && *version)
        *version = CU2HIP_CUDA_VERSION;
    return status;
}

#define cu2hipInitDeviceFlagsAreValid 1

static inline hipError_t cu2hipInitDevice(int device, unsigned device_flags, unsigned flags)
{
    int current;
    hipError_t status = hipGetDevice(&current), restored;
    if (status == hipSuccess)
        status = hipSetDevice(device);
    if (status != hipSuccess)
        return status;
    if (flags & cu2hipInitDeviceFlagsAreValid)
        status = hipSetDeviceFlags(device_flags);
    restored = hipSetDevice(current);
    return status == hipSuccess ? restored : status;
}

#endif
