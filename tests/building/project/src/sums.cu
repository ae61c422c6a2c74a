#include "square.cuh"
#include "sums.h"

__global__ void add_squares(const float *values, float *sum, __nv_bfloat16 scale)
{
    float total = warp_sum(square(values[threadIdx.x]));

    if (threadIdx.x == 0)
        *sum = total * __bfloat162float(scale);
}

cudaError_t sum_of_squares(const float *values, float *sum, __nv_bfloat16 scale,
                           cudaStream_t stream)
{
    add_squares<<<1, 32, 0, stream>>>(values, sum, scale);
    return cudaGetLastError();
}
