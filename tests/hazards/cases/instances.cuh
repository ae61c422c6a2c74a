// The constants of these come from the file that launches them.
#pragma once

__device__ inline void wait_for_block()
{
    __syncthreads();
}

template <int threads> __global__ void wide_roles()
{
    if (threadIdx.x < threads / 2)
        __syncthreads();
    else
        wait_for_block();
}

template <int threads> __global__ void narrow_roles()
{
    if (threadIdx.x < threads / 2)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}
