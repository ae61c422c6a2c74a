/* Versions, and the start of a device. */
#ifndef CU2HIP_API_DEVICE_H
#define CU2HIP_API_DEVICE_H

#include "device_flags.h"
#include "properties.h"

static inline hipError_t cu2hipRuntimeGetVersion(int *version)
{
    if (!version)
        return cu2hip_fail(hipErrorInvalidValue);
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

/* ROCm 6 lacks it. Every device is valid, so the first is the one that CUDA would choose. */
static inline hipError_t cu2hipSetValidDevices(int *devices, int count)
{
    if (count < 0 || (count && !devices))
        return cu2hip_fail(hipErrorInvalidValue);
    return count ? hipSetDevice(devices[0]) : hipSuccess;
}

#define cu2hipInitDeviceFlagsAreValid 1

static inline hipError_t cu2hipInitDevice(int device, unsigned device_flags, unsigned flags)
{
    int clock;
    if (flags & cu2hipInitDeviceFlagsAreValid)
        return cu2hipDevicePrimaryCtxSetFlags(device, device_flags);
    /* HIP starts all devices at once, so any question that checks the number will do. */
    return hipDeviceGetAttribute(&clock, hipDeviceAttributeClockRate, device);
}

#endif
