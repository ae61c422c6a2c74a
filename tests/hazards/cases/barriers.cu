// Block barriers in branches: hazards where the branch parts a wavefront.
#include "helpers.cuh"
#include <cooperative_groups.h>

namespace cg = cooperative_groups;

__device__ inline void wait_for_block()
{
    __syncthreads();
}

__global__ void both_arms(int *out)
{
    if (threadIdx.x < 32)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}

__global__ void one_if_each()
{
    const int warp = threadIdx.x >> 5;
    if (warp == 0)
        SYNC(); // expect: split-barrier
    if (warp != 0)
        SYNC();
}

__global__ void leaves_early(int count)
{
    if (blockIdx.x * blockDim.x + threadIdx.x >= count) {
        __syncthreads(); // expect: split-barrier
        return;
    }
    __syncthreads();
}

__global__ void by_role(float *room)
{
    switch (threadIdx.x / 32) {
    case 0:
        block_sum(1, room); // expect: split-barrier
        break;
    default:
        block_sum(2, room);
    }
}

__global__ void by_row()
{
    cg::thread_block block = cg::this_thread_block();
    const bool produces = block.thread_index().y == 0;
    if (produces)
        block.sync(); // expect: split-barrier
    else
        cg::sync(block);
}

template <class Step> __device__ void run(Step step)
{
    step();
}

__global__ void in_lambdas()
{
    auto produce = [&] { __syncthreads(); };
    if (threadIdx.x % 64 < 32)
        produce(); // expect: split-barrier
    else
        run([&] { __syncthreads(); });
}

template <int Loaders> __global__ void narrow_loaders()
{
    if (threadIdx.x < Loaders)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}

template <int Loaders> __global__ void wide_loaders()
{
    if (threadIdx.x < Loaders)
        __syncthreads();
    else
        wait_for_block();
}

struct Plan {
    static constexpr int warps()
    {
        return 4;
    }
};

__global__ void at_whole_wavefronts()
{
    if (threadIdx.x / 32 < Plan::warps())
        __syncthreads();
    else
        wait_for_block();
}

__global__ void by_wide_row()
{
    if (threadIdx.y == 0)
        __syncthreads();
    else
        wait_for_block();
}

__global__ void same_for_the_block(int mode, float *room)
{
    __shared__ bool is_last;
    if (threadIdx.x == 0)
        is_last = atomicAdd(room, 1) == 7;
    __syncthreads();
    if (is_last || mode == blockIdx.x || mode < 100 || block_sum(threadIdx.x, room) > 3)
        __syncthreads();
    else
        wait_for_block();
    for (int step = blockDim.x / 2; step > 0; step /= 2) {
        if (threadIdx.x < step)
            room[threadIdx.x] += room[threadIdx.x + step];
        if (step > 32)
            __syncthreads();
        else
            wait_for_block();
    }
}

void launch()
{
    narrow_loaders<96><<<1, 256>>>();
    wide_loaders<128><<<1, 256>>>();
    by_wide_row<<<1, dim3(64, 4)>>>();
}

__global__ void by_three_roles(float *room)
{
    if (threadIdx.x < 8)
        __syncthreads(); // expect: split-barrier
    else if (threadIdx.x < 16)
        __syncthreads();
    else
        wait_for_block();
}

__global__ void by_length_of_range(const int *starts, const int *lengths, int length)
{
    int first = starts[threadIdx.x];
    if (threadIdx.x % 2)
        first += length;
    const int last = first + length - 1, own_last = first + lengths[threadIdx.x];

    if (last - first > 7)
        __syncthreads();
    else
        wait_for_block();
    if (own_last - first > 7)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}
