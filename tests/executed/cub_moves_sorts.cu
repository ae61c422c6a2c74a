// CUB's collectives that move and sort items, in a block that ends in half of a 64-lane wavefront.
#include "case.cuh"

#include <cub/cub.cuh>
#include <cuda_bf16.h>

using namespace cub;

constexpr int threads = 96, items = 3, tile_size = threads * items;

__device__ unsigned tile[tile_size];

struct Less {
    __device__ bool operator()(unsigned left, unsigned right) const
    {
        return left < right;
    }
};

__device__ void see_items(const char *label, const unsigned (&mine)[items])
{
    for (unsigned item : mine)
        see(label, item);
    __syncthreads();
}

__device__ void fill(unsigned (&mine)[items])
{
    for (int item = 0; item < items; item++)
        tile[threadIdx.x * items + item] = mine[item] = noise(item);
    __syncthreads();
}

__device__ void see_tile(const char *label)
{
    __syncthreads();
    see_items(label,
              {tile[threadIdx.x], tile[threads + threadIdx.x], tile[2 * threads + threadIdx.x]});
}

template <BlockLoadAlgorithm load, BlockStoreAlgorithm store> __global__ void load_and_store()
{
    using Load = BlockLoad<unsigned, threads, items, load>;
    using Store = BlockStore<unsigned, threads, items, store>;
    __shared__ union {
        typename Load::TempStorage loading;
        typename Store::TempStorage storing;
    } storage;
    unsigned mine[items];
    fill(mine);
    Load(storage.loading).Load(tile, mine);
    see_items("load", mine);
    Load(storage.loading).Load(tile + 1, mine, 130, 7u);
    see_items("load some", mine);
    Store(storage.storing).Store(tile, mine, 170);
    see_tile("store some");
}

__global__ void arrangements()
{
    __shared__ BlockExchange<unsigned, threads, items>::TempStorage storage;
    BlockExchange<unsigned, threads, items> exchange(storage);
    unsigned mine[items];
    fill(mine);
    exchange.BlockedToWarpStriped(mine, mine);
    see_items("to warp-striped", mine);
    exchange.BlockedToStriped(mine, mine);
    see_items("to striped", mine);
    exchange.WarpStripedToBlocked(mine, mine);
    see_items("from warp-striped", mine);
    LoadDirectWarpStriped(threadIdx.x, tile + 2, mine, 200, 5u);
    see_items("load warp-striped", mine);
    StoreDirectWarpStriped(threadIdx.x, tile, mine);
    see_tile("store warp-striped");
}

__global__ void within_warps()
{
    const unsigned warp = threadIdx.x / 32;
    __shared__ WarpLoad<unsigned, items, WARP_LOAD_STRIPED>::TempStorage loading[threads / 32];
    __shared__ WarpExchange<unsigned, items>::TempStorage exchanging[threads / 32];
    __shared__ WarpMergeSort<unsigned, items>::TempStorage sorting[threads / 32];
    unsigned mine[items];
    fill(mine);
    WarpLoad<unsigned, items, WARP_LOAD_STRIPED>(loading[warp]).Load(tile + warp, mine);
    see_items("load", mine);
    WarpExchange<unsigned, items>(exchanging[warp]).BlockedToStriped(mine, mine);
    see_items("exchange", mine);
    WarpMergeSort<unsigned, items>(sorting[warp]).Sort(mine, Less());
    see_items("sort", mine);
}

__global__ void sorts()
{
    unsigned mine[items];
    fill(mine);
    BlockRadixSort<unsigned, threads, items>().SortDescending(mine, 4, 12);
    see_items("radix", mine);
    unsigned flags[items];
    BlockDiscontinuity<unsigned, threads>().FlagHeads(flags, mine, Less());
    see_items("heads", flags);
    __nv_bfloat16 keys[1] = {__float2bfloat16(noise() % 200 - 99.5f)};
    BlockRadixSort<__nv_bfloat16, threads, 1>().Sort(keys);
    see("bfloat16", keys[0]);
}

int main()
{
    observe("by warp", load_and_store<BLOCK_LOAD_WARP_TRANSPOSE, BLOCK_STORE_WARP_TRANSPOSE>,
            {threads});
    observe(
        "sliced",
        load_and_store<BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED, BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED>,
        {threads});
    observe("by block", load_and_store<BLOCK_LOAD_TRANSPOSE, BLOCK_STORE_STRIPED>, {threads});
    observe("arrangements", arrangements, {threads});
    observe("warps", within_warps, {threads});
    observe("sorts", sorts, {threads});
}
