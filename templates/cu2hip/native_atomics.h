// The host's side of any_memory.h: the first launch from a translation unit lets its kernels use
// the atomic instructions on that GPU.
#ifndef CU2HIP_NATIVE_ATOMICS_H
#define CU2HIP_NATIVE_ATOMICS_H

#include "any_memory.h"

#ifdef __HIP__
#include "api/host_memory.h"

extern "C++" {
namespace cu2hip
{

static unsigned long long devices_launched_on;

static inline void allow_native_atomics(hipStream_t stream)
{
    int device;
    if (cu2hip_heed_foreign_code() != hipSuccess || hipGetDevice(&device) != hipSuccess ||
        device >= 64 || __atomic_load_n(&devices_launched_on, __ATOMIC_RELAXED) >> device & 1)
        return;

    hipStreamCaptureStatus capture;
    if (hipStreamIsCapturing(stream, &capture) != hipSuccess)
        return;
    __atomic_fetch_or(&devices_launched_on, 1ull << device, __ATOMIC_RELAXED);

    void *address;
    if (hipGetSymbolAddress(&address, (const void *)&cu2hip_atomic_switches) != hipSuccess ||
        !cu2hip_enrol_code(&devices_launched_on, (char *)address, device))
        return;
    // Should this fail, the loops stay.
    char *const switches = (char *)address;
    cu2hip_ignore(capture == hipStreamCaptureStatusNone
                      ? hipMemsetAsync(switches + CU2HIP_ALLOWING_SWITCH, 1, 1, stream)
                      : cu2hip_turn_on(switches, CU2HIP_ALLOWING_SWITCH));
}

__attribute__((constructor(101))) static void watch_launches()
{
    cu2hip_before_launch = allow_native_atomics;
}

__attribute__((destructor)) static void forget_launches()
{
    cu2hip_forget_code(&devices_launched_on);
}

static inline hipError_t push_launch(dim3 grid, dim3 block, size_t shared_bytes, hipStream_t stream)
{
    allow_native_atomics(stream);
    return __hipPushCallConfiguration(grid, block, shared_bytes, stream);
}

struct Overload {
};

} // namespace cu2hip

// Chevrons call the function of this name that was declared last.
static inline hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                    hipStream_t stream = 0, cu2hip::Overload = {})
{
    return cu2hip::push_launch(grid, block, shared_bytes, stream);
}
} // extern "C++"

#endif
#endif
