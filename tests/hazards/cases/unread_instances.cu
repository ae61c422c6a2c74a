// libclang drops the body of an instance that uses a library, but still knows its arguments.
#include <cooperative_groups.h>

__device__ inline void wait_for_block()
{
    __syncthreads();
}

template <class Value, int producers> __global__ void by_waves(Value *out)
{
    auto block = cooperative_groups::this_thread_block();
    *out = block.size();
    if (threadIdx.x < producers)
        __syncthreads();
    else
        wait_for_block();
}

template <class Value, int producers> __global__ void by_warps(Value *out)
{
    auto block = cooperative_groups::this_thread_block();
    *out = block.size();
    if (threadIdx.x < producers)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}

void launch(float *out)
{
    by_waves<float, 64><<<1, 128>>>(out);
    by_warps<float, 32><<<1, 128>>>(out);
}
