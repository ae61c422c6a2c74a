// Cooperative groups: coalesced, labelled and binary groups, copies by a group, and the grid.
#include "case.cuh"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/barrier>

namespace cg = cooperative_groups;

__device__ __noinline__ void see_group(cg::coalesced_group group)
{
    const unsigned value = noise();
    const auto lopsided = [](unsigned left, unsigned right) { return 3 * left + right; };
    int all_same;
    see("place", group.thread_rank() + 100 * group.meta_group_rank());
    see("size", group.size() + 100 * group.meta_group_size());
    see("shfl", group.shfl(value, value % group.size()));
    see("shfl_up", group.shfl_up(value, 2));
    see("shfl_down", group.shfl_down(value, 3));
    see("ballot", group.ballot(value & 16));
    see("any and all", 2 * (group.any(value % 9 == 0) != 0) + (group.all(value % 9) != 0));
    see("match_any", group.match_any(value % 5));
    see("match_all", group.match_all(thread_number() / 48, all_same));
    see("reduce float", cg::reduce(group, value * 0x1p-32f, cg::plus<float>()));
    see("reduce lopsided", cg::reduce(group, value, lopsided));
    see("inclusive", cg::inclusive_scan(group, value, lopsided));
    see("exclusive", cg::exclusive_scan(group, (int)value, cg::greater<int>()));
}

__device__ cg::thread_block_tile<32> warp()
{
    return cg::tiled_partition<32>(cg::this_thread_block());
}

__global__ void coalesced()
{
    if (noise(1) % 3 != 0)
        see_group(cg::coalesced_threads());
}

__global__ void binary()
{
    see_group(cg::binary_partition(warp(), noise(1) & 1));
    see_group(cg::binary_partition(warp(), thread_number() > 40));
}

__global__ void labelled()
{
    const cg::coalesced_group same = cg::labeled_partition(warp(), noise(1) % 3);
    see_group(same);
    see_group(cg::tiled_partition(same, 4));
    see_group(cg::labeled_partition(same, &diaries[noise(2) % 2]));
    see_group(cg::labeled_partition(cg::tiled_partition<8>(warp()), (bool)(noise(3) & 1)));
}

__device__ __align__(16) unsigned char source[512];

__global__ void copies()
{
    __shared__ __align__(16) unsigned char staged[512];
    __shared__ unsigned calls;
    const cg::thread_block block = cg::this_thread_block();
    for (unsigned index = block.thread_rank(); index < sizeof source; index += block.size()) {
        source[index] = scramble(index);
        staged[index] = 0;
    }
    cg::invoke_one(block, [] { calls = 0; });
    block.sync();
    cg::memcpy_async(block, staged + 1, source + 2, 101);
    cg::memcpy_async(block, (short *)(staged + 128), 50, (const short *)source, 21);
    cg::memcpy_async(block, staged + 256, source + 16, cuda::aligned_size_t<16>(160));
    cg::invoke_one(warp(), [](unsigned step) { atomicAdd(&calls, step); }, 5);
    cg::wait(block);
    for (unsigned index = block.thread_rank(); index < sizeof staged; index += block.size())
        see("staged", staged[index]);
    see("calls", calls);
}

// Each round reads what another block wrote in the round before.
__global__ void rotate_through_grid(unsigned *values)
{
    const cg::grid_group grid = cg::this_grid();
    const dim3 place = grid.thread_index(), extent = grid.dim_threads();
    unsigned value = place.x + 100 * place.y + 10000 * extent.x * extent.y + grid.block_rank();
    for (unsigned round = 0; round < 3; round++) {
        values[grid.thread_rank()] = value;
        grid.sync();
        value = 3 * value + values[(grid.thread_rank() + 50) % grid.size()];
        grid.barrier_wait(grid.barrier_arrive());
    }
    values[grid.thread_rank()] = value + grid.is_valid() + grid.num_blocks();
}

void observe_grid()
{
    unsigned *values, copy[2 * 2 * 16 * 3];
    void *arguments[] = {&values};
    unsigned long long digest = 0;
    insist(cudaMalloc(&values, sizeof copy) == cudaSuccess &&
               cudaLaunchCooperativeKernel((void *)rotate_through_grid, dim3(2, 2), dim3(16, 3),
                                           arguments, 0, 0) == cudaSuccess &&
               cudaMemcpy(copy, values, sizeof copy, cudaMemcpyDeviceToHost) == cudaSuccess,
           "the cooperative launch failed");
    for (unsigned value : copy)
        digest = scramble(digest ^ value);
    printf("grid: %016llx\n", digest);
}

int main()
{
    observe("coalesced", coalesced);
    observe("binary", binary);
    observe("labelled", labelled);
    observe("copies", copies);
    observe_grid();
}
