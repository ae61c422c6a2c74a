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
#endif

#endif
