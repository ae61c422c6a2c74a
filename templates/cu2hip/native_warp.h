// CUDA's warp functions on the whole wavefront, for --warp=native.
//
// A mask has 64 bits on every GPU, so that host and device agree on its size. On a wavefront of 32
// lanes its upper half is 0.
#ifndef CU2HIP_NATIVE_WARP_H
#define CU2HIP_NATIVE_WARP_H
#include "warp.h"

typedef unsigned long long cu2hip_lane_mask;

#if defined(__HIP_DEVICE_COMPILE__) && defined(CU2HIP_LANES_RDNA)
#define cu2hip_full_mask 0xffffffffull
#else
#define cu2hip_full_mask 0xffffffffffffffffull
#endif

#ifdef __HIP__
extern "C++" {

// ---- Shuffles ----
//
// Within 32 lanes these are warp.h's, whose constant patterns need no crossbar.

namespace cu2hip
{

CU2HIP_LANE_FUNCTION bool spans_two_warps(int width)
{
    return wave_size() == 64 && width > 32;
}

template <class Value> CU2HIP_LANE_FUNCTION Value from_wave_lane(Value value, unsigned source)
{
    return move_words(value, [source](unsigned word) { return wave_permute(word, source); });
}

} // namespace cu2hip

#define CU2HIP_WAVE_SHUFFLE(name, within_warp, Operand, stays_in_warp, source)                     \
    template <class Value>                                                                         \
    CU2HIP_LANE_FUNCTION Value name(CU2HIP_MAYBE_UNSET Value value, Operand operand,               \
                                    int width = 64)                                                \
    {                                                                                              \
        const unsigned lane = cu2hip::wave_lane(), step = static_cast<unsigned>(operand) & 63;     \
        if (!cu2hip::spans_two_warps(width) || (stays_in_warp))                                    \
            return cu2hip::within_warp(value, operand, width < 32 ? width : 32);                   \
        return cu2hip::from_wave_lane(value, source);                                              \
    }                                                                                              \
    template <class Value>                                                                         \
    CU2HIP_LANE_FUNCTION Value name##_sync(cu2hip_lane_mask, CU2HIP_MAYBE_UNSET Value value,       \
                                           Operand operand, int width = 64)                        \
    {                                                                                              \
        return name(value, operand, width);                                                        \
    }

// clang-format off
CU2HIP_WAVE_SHUFFLE(cu2hip_wave_shfl, shuffle, int, false, (static_cast<void>(lane), step))
CU2HIP_WAVE_SHUFFLE(cu2hip_wave_shfl_up, shuffle_up, unsigned, false, lane >= step ? lane - step : lane)
CU2HIP_WAVE_SHUFFLE(cu2hip_wave_shfl_down, shuffle_down, unsigned, false, lane + step < 64 ? lane + step : lane)
CU2HIP_WAVE_SHUFFLE(cu2hip_wave_shfl_xor, shuffle_xor, int, __builtin_constant_p(step) && step < 32, lane ^ step)
// clang-format on

// ---- Votes ----

CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_ballot(bool vote)
{
    return cu2hip::wave_ballot(vote);
}
CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_activemask()
{
    return cu2hip::wave_ballot(true);
}
CU2HIP_LANE_FUNCTION int cu2hip_wave_any(bool vote)
{
    return cu2hip::wave_ballot(vote) != 0;
}
CU2HIP_LANE_FUNCTION int cu2hip_wave_all(bool vote)
{
    return cu2hip::wave_ballot(!vote) == 0;
}
CU2HIP_LANE_FUNCTION void cu2hip_wave_syncwarp(cu2hip_lane_mask = 0)
{
    cu2hip::warp_barrier();
}

CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_ballot_sync(cu2hip_lane_mask mask, bool vote)
{
    return cu2hip::wave_ballot(vote) & mask;
}

CU2HIP_LANE_FUNCTION int cu2hip_wave_any_sync(cu2hip_lane_mask mask, bool vote)
{
    return cu2hip_wave_ballot_sync(mask, vote) != 0;
}

CU2HIP_LANE_FUNCTION int cu2hip_wave_all_sync(cu2hip_lane_mask mask, bool vote)
{
    return cu2hip_wave_ballot_sync(mask, !vote) == 0;
}

CU2HIP_LANE_FUNCTION int cu2hip_wave_uni_sync(cu2hip_lane_mask mask, bool vote)
{
    const bool has_ayes = cu2hip_wave_any_sync(mask, vote),
               has_noes = cu2hip_wave_any_sync(mask, !vote);
    return has_ayes != has_noes;
}

// ---- Match and reduce ----

template <class Value>
CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_match_any_sync(cu2hip_lane_mask mask, Value value)
{
    return cu2hip::wave_match(value) & mask;
}

template <class Value>
CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_match_all_sync(cu2hip_lane_mask mask, Value value,
                                                                 int *all_same)
{
    const cu2hip_lane_mask members = mask & cu2hip::wave_ballot(true);
    *all_same = cu2hip_wave_match_any_sync(mask, value) == members;
    return *all_same ? members : 0;
}

namespace cu2hip
{

// Each warp reduces its own members, and then takes in the other's total.
template <class Value, class Combine>
CU2HIP_LANE_FUNCTION Value wave_reduce(cu2hip_lane_mask mask, Value value, Combine combine)
{
    const bool is_full = __builtin_constant_p(mask) && mask == cu2hip_full_mask;
    value = is_full ? reduce(full_mask, value, combine) : reduce(warp_bits(mask), value, combine);
    if (wave_size() == 32)
        return value;
    const cu2hip_lane_mask others =
        mask & wave_ballot(true) & ~(cu2hip_lane_mask{full_mask} << warp_base());
    const Value theirs = from_wave_lane(
        value, static_cast<unsigned>(__builtin_ffsll(static_cast<long long>(others)) - 1) & 63);
    return others ? combine(value, theirs) : value;
}

} // namespace cu2hip

#define CU2HIP_WAVE_REDUCE(name, Value, expression)                                                \
    CU2HIP_LANE_FUNCTION Value name(cu2hip_lane_mask mask, Value value)                            \
    {                                                                                              \
        return cu2hip::wave_reduce(mask, value,                                                    \
                                   [](Value left, Value right) { return expression; });            \
    }

// clang-format off
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_add_sync, unsigned, left + right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_add_sync, int, static_cast<int>(0u + left + right))
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_min_sync, unsigned, left < right ? left : right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_max_sync, unsigned, left > right ? left : right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_min_sync, int, left < right ? left : right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_max_sync, int, left > right ? left : right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_and_sync, unsigned, left & right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_or_sync, unsigned, left | right)
CU2HIP_WAVE_REDUCE(cu2hip_wave_reduce_xor_sync, unsigned, left ^ right)
// clang-format on

// ---- The bits of a mask, of which there are as many as lanes ----

__attribute__((host, device)) constexpr cu2hip_lane_mask cu2hip_wave_not(cu2hip_lane_mask mask)
{
    return ~mask & cu2hip_full_mask;
}

__attribute__((host, device)) inline int cu2hip_wave_popc(cu2hip_lane_mask mask)
{
    return __builtin_popcountll(mask & cu2hip_full_mask);
}

__attribute__((host, device)) inline int cu2hip_wave_ffs(cu2hip_lane_mask mask)
{
    return __builtin_ffsll(static_cast<long long>(mask & cu2hip_full_mask));
}

#define cu2hip_wave_popcount cu2hip_wave_popc
#define cu2hip_wave_ctz __builtin_ctzll

CU2HIP_LANE_FUNCTION cu2hip_lane_mask cu2hip_wave_brev(cu2hip_lane_mask mask)
{
    return __builtin_bitreverse64(mask) >> (64 - cu2hip::wave_size());
}

CU2HIP_LANE_FUNCTION int cu2hip_wave_clz(cu2hip_lane_mask mask)
{
    const int first = cu2hip_wave_ffs(cu2hip_wave_brev(mask));
    return first ? first - 1 : static_cast<int>(cu2hip::wave_size());
}

// The lane of the offset-th set bit from `base`, upward or downward; all ones if there is none.
CU2HIP_LANE_FUNCTION unsigned cu2hip_wave_fns(cu2hip_lane_mask mask, unsigned base, int offset)
{
    const int step = offset < 0 ? -1 : 1;
    for (unsigned lane = base; lane < cu2hip::wave_size(); lane += static_cast<unsigned>(step)) {
        const bool is_set = mask >> lane & 1;
        if (offset == 0)
            return is_set ? lane : ~0u;
        if (is_set && (offset -= step) == 0)
            return lane;
    }
    return ~0u;
}

} // extern "C++"
#endif // __HIP__
#endif
