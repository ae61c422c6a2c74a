// Warp functions in branches: hazards where a mask names lanes that are in another branch.
#include "helpers.cuh"
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__global__ void both_arms(int *out)
{
    if (threadIdx.x & 1)
        *out = __ballot_sync(~0u, *out); // expect: split-shuffle
    else
        *out = __ballot_sync(~0u, 0);
}

__global__ void by_data(int *data)
{
    const int own = data[threadIdx.x];
    data[0] = own > 0 ? warp_sum(own) : warp_sum(0); // expect: split-shuffle
}

__global__ void orders_memory(int *data)
{
    if (lane_of_thread() < 16) {
        data[threadIdx.x] = 1;
        __syncwarp(); // expect: split-shuffle
    } else {
        __syncwarp();
        data[threadIdx.x] = data[threadIdx.x - 16];
    }
}

__global__ void mask_from_before(int *data)
{
    const unsigned present = __activemask();
    if (data[threadIdx.x])
        data[0] = __shfl_sync(present, 1, 0); // expect: split-shuffle
    else
        data[1] = __shfl_sync(present, 2, 0);
}

__global__ void in_a_tile(int *data)
{
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (tile.thread_rank() < 4)
        data[0] = tile.shfl(1, 7); // expect: split-shuffle
    else
        data[1] = tile.shfl(2, 0);
}

__global__ void in_a_collective(int *data)
{
    const auto warp = cg::tiled_partition<32>(cg::this_thread_block());
    if (data[threadIdx.x])
        data[0] = cg::reduce(warp, 1, cg::plus<int>()); // expect: split-shuffle
    else
        cg::reduce(warp, 0, cg::plus<int>());
}

__global__ void tiles_apart(int *data)
{
    auto tile = cg::tiled_partition<8>(cg::this_thread_block());
    if (tile.meta_group_rank() % 2)
        data[0] = tile.shfl(1, 7);
    else
        data[1] = tile.shfl(2, 0);
}

__global__ void each_with_its_mask(int *data)
{
    if (lane_of_thread() < 16)
        data[0] = __shfl_sync(0x0000ffff, 1, 0) + __shfl_sync(every_lane, 1, 0, 16);
    else
        data[1] = __shfl_sync(0xffff0000, 2, 16) + __shfl_sync(every_lane, 1, 0, 16);

    const unsigned ayes = __ballot_sync(every_lane, data[threadIdx.x]);
    if (data[threadIdx.x])
        data[2] = __any_sync(ayes, 1) + __all_sync(__activemask(), 1);
    else
        data[3] = __any_sync(~ayes, 1) + __all_sync(__activemask(), 1);
}

__global__ void whole_warps(int *data, int rows, int threads_per_row)
{
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread / warpSize < rows && data[thread / threads_per_row] && threadIdx.y)
        data[0] = warp_sum(1);
    else
        data[1] = warp_sum(2);
    if (__shfl_sync(every_lane, data[thread], 0) || __any_sync(every_lane, data[thread]))
        data[2] = warp_sum(1);
    else
        data[3] = warp_sum(2);
}
