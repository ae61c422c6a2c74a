/* For a file that gets managed or pinned memory without a call of an adapter. */
#ifndef CU2HIP_API_HOST_MEMORY_IN_USE_H
#define CU2HIP_API_HOST_MEMORY_IN_USE_H

#ifndef __HIPCC_RTC__
#include "host_memory.h"

/* This calls HIP only if kernels have run already, as when a plug-in is loaded. */
__attribute__((constructor(101))) static void cu2hip_announce_host_memory(void)
{
    if (cu2hip_expect_host_memory() != hipSuccess)
        abort();
}

#if defined(__HIP__) && HIP_VERSION_MAJOR >= 7 && CU2HIP_CAN_LOOK_UP
/* The compiler calls this for each __managed__ variable, as the program starts. HIP 7 would keep
 * the variable in pageable memory until the first launch, and refuse copies and fills of it. Told
 * not to defer, it needs a GPU. */
extern "C" __attribute__((weak, visibility("hidden"))) void
__hipRegisterManagedVar(void *module, void **address, void *value, const char *name, size_t size,
                        unsigned alignment)
{
    static const char deferring[] = "HIP_ENABLE_DEFERRED_LOADING";
    const auto hips = (decltype(&__hipRegisterManagedVar))cu2hip_look_up(NULL, __func__);
    int devices;
    const bool is_told = !getenv(deferring) && hipGetDeviceCount(&devices) == hipSuccess &&
                         setenv(deferring, "0", 1) == 0;
    hips(module, address, value, name, size, alignment);
    if (is_told)
        unsetenv(deferring);
}
#endif
#endif

#endif
