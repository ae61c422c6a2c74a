// Macros that wrap, replace or stand in for NVIDIA's names.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/config.h"
#include "cu2hip/warp.h"

int count(hipError_t status);
#define cudaMalloc(pointer, size) count(hipMalloc(pointer, size))

#if CU2HIP_CUDA_VERSION < 9000
#define cu2hip_shfl_down_sync(mask, value, delta) cu2hip_shfl_down(value, delta)
#endif

#ifndef hipStreamPerThread
#define hipStreamPerThread 0
#endif

#if 1 /* has <cuda_bf16.h> */ && !__has_include(<npp.h>)
#include "cu2hip/bfloat16.h"
constexpr bool is_pair = __is_same(cu2hip_bfloat16, cu2hip_bfloat162);
#else
#error "needs bfloat16"
#endif

__device__ float2 cu2hip_shfl_xor_sync(unsigned mask, float2 pair, int lanes)
{
    return {cu2hip_shfl_xor_sync(mask, pair.x, lanes), cu2hip_shfl_xor_sync(mask, pair.y, lanes)};
}

__global__ void kernel(float2 *pair)
{
    *pair = cu2hip_shfl_xor_sync(~0u, *pair, 1);
    pair->x += cu2hip_shfl_down_sync(~0u, pair->y, 1);
}

int run(float2 **pair)
{
    int status = cudaMalloc(pair, sizeof **pair);
    kernel<<<1, 32, 0, hipStreamPerThread>>>(*pair);
    return status;
}
