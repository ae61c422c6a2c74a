// Macros that wrap, replace or stand in for NVIDIA's names.
#include <cuda_runtime.h>

int count(cudaError_t status);
#define cudaMalloc(pointer, size) count(cudaMalloc(pointer, size))

#if CUDART_VERSION < 9000
#define __shfl_down_sync(mask, value, delta) __shfl_down(value, delta)
#endif

#ifndef cudaStreamPerThread
#define cudaStreamPerThread 0
#endif

#if __has_include(<cuda_bf16.h>) && !__has_include(<npp.h>)
#include <cuda_bf16.h>
constexpr bool is_pair = __is_same(nv_bfloat16, nv_bfloat162);
#else
#error "needs bfloat16"
#endif

__device__ float2 __shfl_xor_sync(unsigned mask, float2 pair, int lanes)
{
    return {__shfl_xor_sync(mask, pair.x, lanes), __shfl_xor_sync(mask, pair.y, lanes)};
}

__global__ void kernel(float2 *pair)
{
    *pair = __shfl_xor_sync(~0u, *pair, 1);
    pair->x += __shfl_down_sync(~0u, pair->y, 1);
}

int run(float2 **pair)
{
    int status = cudaMalloc(pair, sizeof **pair);
    kernel<<<1, 32, 0, cudaStreamPerThread>>>(*pair);
    return status;
}
