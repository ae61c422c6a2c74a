/* How the host waits for a device, and whether its primary context is in use. HIP tells the way of
 * waiting that it chose, and calls a context active only once it has memory. */
#ifndef CU2HIP_API_DEVICE_FLAGS_H
#define CU2HIP_API_DEVICE_FLAGS_H

#include "common.h"

enum { CU2HIP_MOST_DEVICES = 256 };

typedef struct cu2hip_device_state {
    unsigned flags, retains;
} cu2hip_device_state;

CU2HIP_SHARED cu2hip_device_state cu2hip_device_states[CU2HIP_MOST_DEVICES];

static inline cu2hip_device_state *cu2hip_state_of(int device)
{
    return &cu2hip_device_states[(unsigned)device % CU2HIP_MOST_DEVICES];
}

static inline hipError_t cu2hipSetDeviceFlags(unsigned flags)
{
    int device;
    hipError_t status = hipGetDevice(&device);
    if (status == hipSuccess)
        status = hipSetDeviceFlags(flags);
    if (status == hipSuccess)
        cu2hip_state_of(device)->flags = flags & ~hipDeviceMapHost;
    return status;
}

/* Pinned memory is always mapped. */
static inline hipError_t cu2hipGetDeviceFlags(unsigned *flags)
{
    int device;
    const hipError_t status = flags ? hipGetDevice(&device) : cu2hip_fail(hipErrorInvalidValue);
    if (status == hipSuccess)
        *flags = cu2hip_state_of(device)->flags | hipDeviceMapHost;
    return status;
}

static inline hipError_t cu2hipDevicePrimaryCtxSetFlags(hipDevice_t device, unsigned flags)
{
    int current;
    hipError_t status = hipGetDevice(&current), restored;
    if (status == hipSuccess)
        status = hipSetDevice(device);
    if (status != hipSuccess)
        return status;
    status = cu2hipSetDeviceFlags(flags);
    restored = hipSetDevice(current);
    return status == hipSuccess ? restored : status;
}

CU2HIP_ALLOW_DEPRECATED

static inline hipError_t cu2hipDevicePrimaryCtxRetain(hipCtx_t *context, hipDevice_t device)
{
    const hipError_t status = hipDevicePrimaryCtxRetain(context, device);
    if (status == hipSuccess)
        __atomic_add_fetch(&cu2hip_state_of(device)->retains, 1, __ATOMIC_RELAXED);
    return status;
}

static inline hipError_t cu2hipDevicePrimaryCtxRelease(hipDevice_t device)
{
    unsigned *retains = &cu2hip_state_of(device)->retains;
    const hipError_t status = hipDevicePrimaryCtxRelease(device);
    if (status == hipSuccess && __atomic_load_n(retains, __ATOMIC_RELAXED))
        __atomic_sub_fetch(retains, 1, __ATOMIC_RELAXED);
    return status;
}

static inline hipError_t cu2hipDevicePrimaryCtxGetState(hipDevice_t device, unsigned *flags,
                                                        int *is_active)
{
    const cu2hip_device_state *state = cu2hip_state_of(device);
    const hipError_t status = hipDevicePrimaryCtxGetState(device, flags, is_active);
    if (status == hipSuccess && flags)
        *flags = state->flags;
    if (status == hipSuccess && is_active)
        *is_active |= __atomic_load_n(&state->retains, __ATOMIC_RELAXED) > 0;
    return status;
}

CU2HIP_END_ALLOW_DEPRECATED

#endif
