// PTX's mbarrier, as the same barrier that stands behind cuda::barrier.
#ifndef CU2HIP_PTX_MBARRIER_H
#define CU2HIP_PTX_MBARRIER_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "libcu/phases.h"
#include "ptx_memory.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_parity = ptx_family_flag(8);
constexpr PtxFlags dot_noinc = ptx_family_flag(9);

typedef libcu::phases<cuda::thread_scope_block> PtxPhases;

CU2HIP_PTX PtxPhases ptx_mbarrier(char *at)
{
    return PtxPhases(*reinterpret_cast<uint64_t *>(at));
}

CU2HIP_PTX void ptx_mbarrier_init(char *at, ptx_reg32 count)
{
    ptx_st<unsigned long long>(at, PtxPhases::initial(count.value));
}

CU2HIP_PTX ptx_reg64 ptx_mbarrier_arrive(char *at, ptx_reg32 count = 1)
{
    return ptx_mbarrier(at).arrive(count.value);
}

CU2HIP_PTX ptx_reg64 ptx_mbarrier_arrive_drop(char *at)
{
    return ptx_mbarrier(at).arrive_and_drop();
}

// Its caller spins, so it pauses once to let other wavefronts arrive.
template <PtxFlags flags = 0> CU2HIP_PTX ptx_pred ptx_mbarrier_test_wait(char *at, ptx_reg64 phase)
{
    constexpr double one_pause = 1e-9;
    return flags & dot_parity ? ptx_mbarrier(at).try_wait_parity(phase.value & 1, one_pause)
                              : ptx_mbarrier(at).try_wait(phase.value, one_pause);
}

CU2HIP_PTX ptx_reg32 ptx_mbarrier_pending_count(ptx_reg64 token)
{
    return PtxPhases::pending(token.value);
}

// The copies are done already. Without .noinc, their arrival is one that it also adds to the count.
template <PtxFlags flags = 0> CU2HIP_PTX void ptx_cp_async_mbarrier_arrive(char *at)
{
    if (flags & dot_noinc)
        ptx_mbarrier_arrive(at);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
