/* The reset of a device. HIP's frees the memory under running kernels. */
#ifndef CU2HIP_API_RESET_H
#define CU2HIP_API_RESET_H

#include "device_flags.h"
#include "limits.h"

static inline hipError_t cu2hipDeviceReset(void)
{
    const size_t defaults[CU2HIP_LIMIT_COUNT] = CU2HIP_DEFAULT_LIMITS;
    int device;
    hipError_t status = hipGetDevice(&device);
    if (status != hipSuccess)
        return status;
    /* A kernel's fault is no reason not to reset. */
    cu2hip_ignore(hipDeviceSynchronize());
    status = hipDeviceReset();
    if (status != hipSuccess)
        return status;
    cu2hip_state_of(device)->flags = 0;
    for (int limit = 0; limit < CU2HIP_LIMIT_COUNT; limit++)
        cu2hip_limits[limit] = defaults[limit];
    return hipSuccess;
}

#endif
