// Cooperative groups: blocks and tiles of every size, with their collectives. Sums of floats and an
// operator that does not commute pin the order in which values meet.
#include "case.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace cg = cooperative_groups;

struct Lopsided {
    __device__ unsigned operator()(unsigned left, unsigned right) const
    {
        return 3 * left + right;
    }
};

struct Triple {
    int first, second, third;
};

__device__ float fraction()
{
    return noise(1) * 0x1p-32f;
}

template <class Tile> __device__ void see_collectives(const Tile &tile)
{
    const unsigned value = noise();
    see("place", tile.thread_rank() + 1000 * tile.meta_group_rank());
    see("size", tile.size() + 1000 * tile.meta_group_size());
    see("shfl", tile.shfl(value, tile.size() * 3 / 4));
    see("any", tile.any(value % 61 == 0) != 0);
    see("all", tile.all(value % 61 != 0) != 0);
    see("reduce float", cg::reduce(tile, fraction(), cg::plus<float>()));
    see("reduce less", cg::reduce(tile, (int)value, cg::less<int>()));
    // Each lane gets a result of its own; in a larger tile, CUDA leaves open whose counts.
    if (tile.size() <= 32)
        see("reduce lopsided", cg::reduce(tile, value, Lopsided()));
    see("inclusive float", cg::inclusive_scan(tile, fraction()));
    see("exclusive lopsided", cg::exclusive_scan(tile, value, Lopsided()));
}

template <class Tile> __device__ void see_updates(const Tile &tile)
{
    __shared__ unsigned totals[most_threads];
    unsigned &total = totals[thread_number() / tile.size()];
    cuda::atomic_ref<unsigned, cuda::thread_scope_block> atomic(total);
    cg::reduce_store_async(tile, &total, noise(2), cg::bit_xor<unsigned>());
    tile.sync();
    cg::reduce_update_async(tile, atomic, noise(3), cg::greater<unsigned>());
    tile.sync();
    see("exclusive update", cg::exclusive_scan_update(tile, atomic, noise(4)));
    see("inclusive update", cg::inclusive_scan_update(tile, atomic, noise(5), Lopsided()));
    tile.sync();
    see("updated", total);
}

template <unsigned threads> __global__ void small_tiles()
{
    const cg::thread_block_tile<threads> tile =
        cg::tiled_partition<threads>(cg::this_thread_block());
    const Triple triple = {(int)noise(1), (int)noise(2), (int)noise(3)};
    int all_same;
    see_collectives(tile);
    see_updates(tile);
    see("shfl_up", tile.shfl_up(triple, 3));
    see("shfl_down", tile.shfl_down(fraction() * 1.0, 2));
    see("shfl_xor", tile.shfl_xor((short)noise(), 1));
    see("ballot", tile.ballot(noise() & 1));
    see("match_any", tile.match_any(noise() % 3));
    see("match_all", tile.match_all(thread_number() / 20, all_same));
    see("match_all", all_same != 0);
    see("invoke_one_broadcast",
        cg::invoke_one_broadcast(
            tile, [](unsigned run) { return 7 * run; }, tile.meta_group_rank()));
}

template <unsigned threads> __global__ void large_tiles()
{
    __shared__ cg::block_tile_memory<most_threads> memory;
    const auto tile = cg::tiled_partition<threads>(cg::this_thread_block(memory));
    see_collectives(tile);
    see_updates(tile);
    // Tiles wait for their own threads only, so they may do so a different number of times.
    for (unsigned round = 0; round < tile.meta_group_rank(); round++)
        see("own rounds", cg::reduce(tile, noise(round), cg::bit_or<unsigned>()));
    const auto half = cg::tiled_partition<threads / 2>(tile);
    see("half", cg::reduce(half, noise(), cg::plus<unsigned>()) + half.meta_group_rank());
}

__device__ unsigned sum_through_memory(cg::thread_group group, unsigned value)
{
    __shared__ unsigned slots[most_threads];
    const unsigned first = thread_number() - group.thread_rank();
    unsigned sum = 0;
    slots[thread_number()] = value;
    group.sync();
    for (unsigned rank = 0; rank < group.size(); rank++)
        sum += slots[first + rank];
    cg::sync(group);
    return sum;
}

__global__ void any_group()
{
    const cg::thread_block block = cg::this_thread_block();
    const cg::thread_group sixteen = cg::tiled_partition(block, 16);
    see("block", sum_through_memory(block, noise()));
    see("dynamic tile", sum_through_memory(sixteen, noise()));
    see("tile of a dynamic tile", sum_through_memory(cg::tiled_partition(sixteen, 2), noise()));
    see("this_thread", cg::this_thread().size() + cg::thread_rank(cg::this_thread()));
    see("thread_index", block.thread_index());
    see("dim_threads", block.dim_threads());
    see("group_size", cg::group_size(block));
    block.barrier_wait(block.barrier_arrive());
}

int main()
{
    observe("tile of 4", small_tiles<4>);
    observe("tile of 32", small_tiles<32>);
    observe("tile of 64", large_tiles<64>, {dim3(64), dim3(8, 8, 3)});
    observe("tile of 128", large_tiles<128>, {dim3(256)});
    observe("thread_group", any_group, {dim3(96), dim3(5, 3, 3)});
}
