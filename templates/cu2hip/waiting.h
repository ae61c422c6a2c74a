// CUDA's intrinsics that make a thread wait.
#ifndef CU2HIP_WAITING_H
#define CU2HIP_WAITING_H

#include "portable.h"

#ifdef __HIP__

// CUDA promises between no time and twice the time, and at most a millisecond. AMD sleeps for a
// constant number of 64 clocks, which take about 32 ns.
CU2HIP_ON_DEVICE void cu2hip_nanosleep(unsigned nanoseconds)
{
    __builtin_amdgcn_s_sleep(1);
    for (unsigned left = cu2hip::lesser(nanoseconds, 1000000u); left >= 256; left -= 256)
        __builtin_amdgcn_s_sleep(8);
}

// Without a count, every named barrier is one of the whole block.
CU2HIP_ON_DEVICE void cu2hip_barrier_sync(unsigned)
{
    __syncthreads();
}

#endif
#endif
