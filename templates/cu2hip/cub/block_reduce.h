// cub::BlockReduce. Every algorithm combines values in the order of CUB's default one.
#ifndef CU2HIP_CUB_BLOCK_REDUCE_H
#define CU2HIP_CUB_BLOCK_REDUCE_H

#include "warp_reduce.h"

namespace cu2hip_cub
{

enum BlockReduceAlgorithm {
    BLOCK_REDUCE_RAKING_COMMUTATIVE_ONLY,
    BLOCK_REDUCE_RAKING,
    BLOCK_REDUCE_WARP_REDUCTIONS,
    BLOCK_REDUCE_WARP_REDUCTIONS_NONDETERMINISTIC,
};

template <class Value, int Width, BlockReduceAlgorithm Algorithm = BLOCK_REDUCE_WARP_REDUCTIONS,
          int Height = 1, int Depth = 1, int Arch = 0>
class BlockReduce
{
    static constexpr int threads = Width * Height * Depth;
    static constexpr int warps = (threads + 31) / 32;

  public:
    struct TempStorage {
        Uninitialized<Value> warp_totals[warps];
    };

    CU2HIP_LANE_FUNCTION BlockReduce() : storage(cu2hip::private_storage<TempStorage>()) {}
    CU2HIP_LANE_FUNCTION BlockReduce(TempStorage &given) : storage(given) {}

    // Only the first thread's result counts.
    template <class Combine>
    CU2HIP_LANE_FUNCTION Value Reduce(Value value, Combine combine, int valid = threads)
    {
        const int thread = RowMajorTid(Width, Height, Depth);
        const int count = valid < threads ? valid : threads;
        value = reduce_warp(value, combine, count % 32 == 0 ? 32 : count - thread / 32 * 32);
        if (thread % 32 == 0)
            storage.warp_totals[thread / 32].Alias() = value;
        __syncthreads();
        if (thread != 0)
            return value;
#pragma unroll
        for (int warp = 1; warp < warps; warp++)
            if (warp * 32 < count)
                value = combine(value, storage.warp_totals[warp].Alias());
        return value;
    }

    template <int Items, class Combine>
    CU2HIP_LANE_FUNCTION Value Reduce(const Value (&items)[Items], Combine combine)
    {
        return Reduce(static_cast<Value>(cu2hip_cub::ThreadReduce(items, combine)), combine);
    }

    CU2HIP_LANE_FUNCTION Value Sum(Value value, int valid = threads)
    {
        return Reduce(value, cu2hip_cub::Sum(), valid);
    }

    template <int Items> CU2HIP_LANE_FUNCTION Value Sum(const Value (&items)[Items])
    {
        return Reduce(items, cu2hip_cub::Sum());
    }

  private:
    template <class Combine>
    CU2HIP_LANE_FUNCTION static Value reduce_warp(Value value, Combine combine, int valid)
    {
        typename WarpReduce<Value>::TempStorage none;
        return WarpReduce<Value>(none).Reduce(value, combine, valid);
    }

    TempStorage &storage;
};

} // namespace cu2hip_cub

#endif
