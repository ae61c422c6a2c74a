// The functions of CUB's util_ptx.cuh, on warps of 32 lanes.
#ifndef CU2HIP_CUB_LANE_H
#define CU2HIP_CUB_LANE_H

#include "../warp.h"

namespace cu2hip_cub
{

CU2HIP_LANE_FUNCTION int RowMajorTid(int width, int height, int depth)
{
    const int plane = depth == 1 ? 0 : static_cast<int>(threadIdx.z);
    const int row = height == 1 ? 0 : static_cast<int>(threadIdx.y);
    return (plane * height + row) * width + static_cast<int>(threadIdx.x);
}

CU2HIP_LANE_FUNCTION unsigned LaneId()
{
    return cu2hip::lane_id();
}

CU2HIP_LANE_FUNCTION unsigned WarpId()
{
    return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}

CU2HIP_LANE_FUNCTION unsigned LaneMaskLt()
{
    return (1u << LaneId()) - 1;
}
CU2HIP_LANE_FUNCTION unsigned LaneMaskLe()
{
    return (2u << LaneId()) - 1;
}
CU2HIP_LANE_FUNCTION unsigned LaneMaskGt()
{
    return ~LaneMaskLe();
}
CU2HIP_LANE_FUNCTION unsigned LaneMaskGe()
{
    return ~LaneMaskLt();
}

// Only a power of two of lanes fits into a warp more than once.
template <int Lanes, int Arch = 0> __host__ __device__ inline unsigned WarpMask(unsigned warp)
{
    const unsigned first = cu2hip::full_mask >> (32 - Lanes);
    return Lanes < 32 && 32 % Lanes == 0 ? first << warp * Lanes : first;
}

template <int Lanes, class Value>
CU2HIP_LANE_FUNCTION Value ShuffleUp(Value value, int distance, int first_lane, unsigned /*mask*/)
{
    const Value moved = cu2hip::shuffle_up(value, static_cast<unsigned>(distance), Lanes);
    return static_cast<int>(LaneId() % Lanes) - distance >= first_lane % Lanes ? moved : value;
}

template <int Lanes, class Value>
CU2HIP_LANE_FUNCTION Value ShuffleDown(Value value, int distance, int last_lane, unsigned /*mask*/)
{
    const Value moved = cu2hip::shuffle_down(value, static_cast<unsigned>(distance), Lanes);
    return static_cast<int>(LaneId() % Lanes) + distance <= last_lane % Lanes ? moved : value;
}

template <int Lanes, class Value>
CU2HIP_LANE_FUNCTION Value ShuffleIndex(CU2HIP_MAYBE_UNSET Value value, int source,
                                        unsigned /*mask*/)
{
    return cu2hip::shuffle(value, source, Lanes);
}

// The lanes whose label agrees with this lane's in its lowest `Bits` bits.
template <int Bits, int Lanes = 32> CU2HIP_LANE_FUNCTION unsigned MatchAny(unsigned label)
{
    unsigned peers = WarpMask<Lanes>(0);
#pragma unroll
    for (int bit = 0; bit < Bits; bit++) {
        const bool set = (label >> bit & 1) != 0;
        const unsigned ones = cu2hip::ballot(set);
        peers &= set ? ones : ~ones;
    }
    return peers;
}

CU2HIP_LANE_FUNCTION void CTA_SYNC()
{
    __syncthreads();
}
CU2HIP_LANE_FUNCTION int CTA_SYNC_AND(int vote)
{
    return __syncthreads_and(vote);
}
CU2HIP_LANE_FUNCTION int CTA_SYNC_OR(int vote)
{
    return __syncthreads_or(vote);
}
CU2HIP_LANE_FUNCTION void WARP_SYNC(unsigned mask)
{
    cu2hip_syncwarp(mask);
}
CU2HIP_LANE_FUNCTION int WARP_ANY(int vote, unsigned mask)
{
    return cu2hip_any_sync(mask, vote);
}
CU2HIP_LANE_FUNCTION int WARP_ALL(int vote, unsigned mask)
{
    return cu2hip_all_sync(mask, vote);
}

CU2HIP_LANE_FUNCTION int WARP_BALLOT(int vote, unsigned mask)
{
    return static_cast<int>(cu2hip_ballot_sync(mask, vote));
}

CU2HIP_LANE_FUNCTION void ThreadTrap()
{
    __builtin_trap();
}

template <class Bits> CU2HIP_LANE_FUNCTION unsigned BFE(Bits bits, unsigned start, unsigned count)
{
    const unsigned above = start < 8 * sizeof bits ? static_cast<unsigned>(bits >> start) : 0;
    return count < 32 ? above & ((1u << count) - 1) : above;
}

CU2HIP_LANE_FUNCTION void BFI(unsigned &result, unsigned word, unsigned field, unsigned start,
                              unsigned count)
{
    const unsigned mask = BFE(cu2hip::full_mask, 0, count);
    result = start < 32 ? (word & ~(mask << start)) | (field & mask) << start : word;
}

CU2HIP_LANE_FUNCTION unsigned IADD3(unsigned first, unsigned second, unsigned third)
{
    return first + second + third;
}

CU2HIP_LANE_FUNCTION unsigned SHL_ADD(unsigned word, unsigned shift, unsigned addend)
{
    return (shift < 32 ? word << shift : 0) + addend;
}

CU2HIP_LANE_FUNCTION unsigned SHR_ADD(unsigned word, unsigned shift, unsigned addend)
{
    return BFE(word, shift, 32) + addend;
}

} // namespace cu2hip_cub

#endif
