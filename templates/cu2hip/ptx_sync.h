// PTX's barriers, traps and timers, and the special registers that describe a launch.
#ifndef CU2HIP_PTX_SYNC_H
#define CU2HIP_PTX_SYNC_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "wall_clock.h"
#include "lanes.h"
#include "waiting.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_popc = ptx_family_flag(0);

// A barrier of the whole block needs no number, as no thread can be at another one.
CU2HIP_PTX void ptx_barrier()
{
    __syncthreads();
}

CU2HIP_PTX void ptx_warp_barrier()
{
    warp_barrier();
}

template <PtxFlags flags> CU2HIP_PTX ptx_reg32 ptx_barrier_red(ptx_pred vote)
{
    if (flags & dot_popc)
        return __syncthreads_count(vote.value);
    return (flags & dot_and ? __syncthreads_and(vote.value) : __syncthreads_or(vote.value)) != 0;
}

CU2HIP_PTX void ptx_trap()
{
    __builtin_trap();
}

CU2HIP_PTX void ptx_brkpt()
{
    __builtin_debugtrap();
}

CU2HIP_PTX void ptx_nanosleep(ptx_reg32 nanoseconds)
{
    cu2hip_nanosleep(nanoseconds.value);
}

CU2HIP_PTX unsigned long long ptx_globaltimer()
{
    return wall_nanoseconds();
}

// The field group_segment_size of HSA's kernel dispatch packet.
CU2HIP_PTX unsigned ptx_total_smem_size()
{
    constexpr int word = 7;
    return ((const unsigned *)__builtin_amdgcn_dispatch_ptr())[word];
}

CU2HIP_PTX unsigned ptx_dynamic_smem_size()
{
    return ptx_total_smem_size() - __builtin_amdgcn_groupstaticsize();
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
