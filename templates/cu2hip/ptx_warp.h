// PTX's instructions across a warp, which has 32 lanes whatever the width of the wavefront.
#ifndef CU2HIP_PTX_WARP_H
#define CU2HIP_PTX_WARP_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_real.h"
#include "warp.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_up = ptx_family_flag(0);
constexpr PtxFlags dot_down = ptx_family_flag(1);
constexpr PtxFlags dot_bfly = ptx_family_flag(2);
constexpr PtxFlags dot_idx = ptx_family_flag(3);
constexpr PtxFlags dot_all = ptx_family_flag(4);
constexpr PtxFlags dot_any = ptx_family_flag(5);
constexpr PtxFlags dot_uni = ptx_family_flag(6);

// The lanes whose number compares so with this lane's.
template <PtxFlags flags> CU2HIP_PTX unsigned ptx_lanemask()
{
    const unsigned own = 1u << lane_id();
    return (flags & dot_lt ? own - 1 : 0) | (flags & dot_eq ? own : 0) |
           (flags & dot_gt ? ~(own | (own - 1)) : 0);
}

// With the bounds that CUDA's own shuffles have, constant patterns need no crossbar.
template <PtxFlags flags>
CU2HIP_PTX unsigned ptx_usual_shuffle(unsigned word, int operand, int width)
{
    return flags & dot_up     ? shuffle_up(word, operand, width)
           : flags & dot_down ? shuffle_down(word, operand, width)
           : flags & dot_bfly ? shuffle_xor(word, operand, width)
                              : shuffle(word, operand, width);
}

// `bounds` has the bits that number a segment in its second byte, and a lane's limit in its first.
template <PtxFlags flags>
CU2HIP_PTX PtxPair<unsigned> ptx_shfl_pair(CU2HIP_MAYBE_UNSET ptx_reg32 a, ptx_reg32 b,
                                           ptx_reg32 bounds)
{
    const int lane = lane_id(), operand = b.value & 31, segment = bounds.value >> 8 & 31;
    const int limit = bounds.value & 31 & ~segment, last = (lane & segment) | limit;
    const int source = flags & dot_up     ? lane - operand
                       : flags & dot_down ? lane + operand
                       : flags & dot_bfly ? lane ^ operand
                                          : (lane & segment) | (operand & ~segment);
    const bool is_inside = flags & dot_up ? source >= last : source <= last;
    const int width = 32 - segment;
    const bool is_usual = (width & (width - 1)) == 0 && limit == (flags & dot_up ? 0 : width - 1);
    if (__builtin_constant_p(is_usual) && is_usual)
        return {ptx_usual_shuffle<flags>(a.value, operand, width), is_inside};
    return {shuffle(a.value, is_inside ? source : lane), is_inside};
}

template <PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_shfl(CU2HIP_MAYBE_UNSET ptx_reg32 a, ptx_reg32 b, ptx_reg32 bounds)
{
    return ptx_shfl_pair<flags>(a, b, bounds).first;
}

CU2HIP_PTX ptx_reg32 ptx_activemask()
{
    return active_lanes();
}

CU2HIP_PTX ptx_reg32 ptx_ballot(ptx_pred vote, ptx_reg32 mask = ~0u)
{
    return ballot(vote.value) & mask.value;
}

template <PtxFlags flags> CU2HIP_PTX ptx_pred ptx_vote(ptx_pred vote, ptx_reg32 mask = ~0u)
{
    const bool has_aye = ptx_ballot(vote, mask).value != 0;
    const bool has_nay = ptx_ballot(!vote.value, mask).value != 0;
    return flags & dot_all ? !has_nay : flags & dot_any ? has_aye : has_aye != has_nay;
}

template <class Type, PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_match(PtxBits<Type> a, ptx_reg32 mask)
{
    return flags & dot_all ? match_all(mask.value, a.value) : match_any(mask.value, a.value);
}

template <class Type>
CU2HIP_PTX PtxPair<unsigned> ptx_match_all_pair(PtxBits<Type> a, ptx_reg32 mask)
{
    const ptx_reg32 lanes = ptx_match<Type, dot_all>(a, mask);
    return {lanes, lanes.value != 0};
}

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_redux(PtxBits<Type> a, ptx_reg32 mask)
{
    return reduce(mask.value, a.value, [](Type x, Type y) { return ptx_combined<flags>(x, y); });
}

template <PtxFlags flags> CU2HIP_PTX PtxBits<float> ptx_redux_real(PtxBits<float> a, ptx_reg32 mask)
{
    return reduce(mask.value, flags & dot_abs ? ::fabsf(a.value) : a.value,
                  [](float x, float y) { return ptx_real_extreme<flags>(x, y); });
}

CU2HIP_PTX PtxPair<unsigned> ptx_elect(ptx_reg32 mask)
{
    const unsigned leader = __ffs(int(mask.value & active_lanes())) - 1;
    return {leader, leader == lane_id()};
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
