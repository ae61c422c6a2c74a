#include <ATen/native/cuda/block_reduce.cuh>
#include <c10/util/BFloat16.h>
#include <c10/util/Half.h>
#include <torch/headeronly/cuda/KernelUtils.h> // Computes with HIP's bfloat16 beside ours.

#include "sums.h"

#include <cstdio>

__global__ void sum()
{
    __shared__ int partial[C10_WARP_SIZE];
    const int by_torch = at::native::cuda_utils::BlockReduceSum<int>(threadIdx.x, partial);
    const unsigned voters = WARP_BALLOT(threadIdx.x < 3 || threadIdx.x == 40);
    const c10::BFloat16 number = __float2bfloat16(1.5f);
    int by_hand = threadIdx.x;

    for (int step = own_width / 2; step; step /= 2)
        by_hand += __shfl_down_sync(~0u, by_hand, step);
    if (threadIdx.x == 32)
        printf("second warp %d %x %g\n", by_hand, voters,
               __bfloat162float(static_cast<__nv_bfloat16>(number)));
    __syncthreads();
    if (threadIdx.x == 0)
        printf("block %d\n", by_torch);
}

__global__ void load(const c10::Half *half, const c10::BFloat16 *bfloat, float *out)
{
    *out = float(__ldg(half)) + float(__ldg(bfloat));
}

void launch(int threads, cudaStream_t stream)
{
    sum<<<1, threads, 0, stream>>>();
}
