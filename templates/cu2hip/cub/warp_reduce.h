// cub::WarpReduce. It combines values in CUB's order, so that floating-point sums round alike.
#ifndef CU2HIP_CUB_WARP_REDUCE_H
#define CU2HIP_CUB_WARP_REDUCE_H

#include "base.h"

namespace cu2hip
{

// One of CUB's logical warps. If `Lanes` is not a power of two, it is the start of a whole warp.
template <int Lanes> struct LogicalWarp {
    static_assert(Lanes >= 1 && Lanes <= 32, "a logical warp has 1 to 32 lanes");
    static constexpr int width = 32 % Lanes == 0 ? Lanes : 32;

    CU2HIP_LANE_FUNCTION static int lane()
    {
        return static_cast<int>(lane_id() % width);
    }
};

} // namespace cu2hip

namespace cu2hip_cub
{

template <class Value, int Lanes = 32, int Arch = 0> class WarpReduce
{
    using Warp = cu2hip::LogicalWarp<Lanes>;

  public:
    struct TempStorage {
        char unused;
    };

    CU2HIP_LANE_FUNCTION WarpReduce(TempStorage &) {}

    // Only the first lane's result counts, and for it a butterfly, which is cheaper, builds the
    // same tree as CUB's shuffles down.
    template <class Combine>
    CU2HIP_LANE_FUNCTION Value Reduce(Value value, Combine combine, int valid = Lanes)
    {
        const int count = valid < Lanes ? valid : Lanes;
#pragma unroll
        for (int flip = 1; flip < Lanes; flip *= 2) {
            const Value theirs = cu2hip::shuffle_xor(value, flip, Warp::width);
            if ((Warp::lane() ^ flip) < count)
                value = combine(value, theirs);
        }
        return value;
    }

    template <class Flag, class Combine>
    CU2HIP_LANE_FUNCTION Value HeadSegmentedReduce(Value value, Flag is_head, Combine combine)
    {
        return reduce_to_tail(value, cu2hip::ballot(static_cast<bool>(is_head)) >> 1, combine);
    }

    template <class Flag, class Combine>
    CU2HIP_LANE_FUNCTION Value TailSegmentedReduce(Value value, Flag is_tail, Combine combine)
    {
        return reduce_to_tail(value, cu2hip::ballot(static_cast<bool>(is_tail)), combine);
    }

    CU2HIP_LANE_FUNCTION Value Sum(Value value, int valid = Lanes)
    {
        return Reduce(value, cu2hip_cub::Sum(), valid);
    }

    CU2HIP_LANE_FUNCTION Value Max(Value value, int valid = Lanes)
    {
        return Reduce(value, cu2hip_cub::Max(), valid);
    }

    CU2HIP_LANE_FUNCTION Value Min(Value value, int valid = Lanes)
    {
        return Reduce(value, cu2hip_cub::Min(), valid);
    }

    template <class Flag> CU2HIP_LANE_FUNCTION Value HeadSegmentedSum(Value value, Flag is_head)
    {
        return HeadSegmentedReduce(value, is_head, cu2hip_cub::Sum());
    }

    template <class Flag> CU2HIP_LANE_FUNCTION Value TailSegmentedSum(Value value, Flag is_tail)
    {
        return TailSegmentedReduce(value, is_tail, cu2hip_cub::Sum());
    }

  private:
    // Combines this lane's value with those up to the next lane in `tails`.
    template <class Combine>
    CU2HIP_LANE_FUNCTION static Value reduce_to_tail(Value value, unsigned tails, Combine combine)
    {
        const unsigned last_lane = 1u << ((Lanes - 1 - Warp::lane()) & 31);
        const int following = __builtin_ctz(tails >> cu2hip::lane_id() | last_lane);
#pragma unroll
        for (int distance = 1; distance < Lanes; distance *= 2) {
            const Value theirs =
                cu2hip::shuffle_down(value, static_cast<unsigned>(distance), Warp::width);
            if (distance <= following)
                value = combine(value, theirs);
        }
        return value;
    }
};

} // namespace cu2hip_cub

#endif
