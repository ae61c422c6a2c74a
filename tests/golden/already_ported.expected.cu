// What is for one vendor stays as it is. What both compile is translated.
#include "cu2hip/hip_runtime.h"
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#define gpuMalloc hipMalloc
#else
#include <cuda_runtime.h>
#include <npp.h>
#define gpuMalloc cudaMalloc
#endif
#include "cu2hip/config.h"
#include "cu2hip/warp.h"

#if defined(__CUDACC__) || defined(__HIPCC__)
__global__ void kernel(int *out)
{
#if CU2HIP_CUDA_ARCH >= 800 && !defined(__HIPCC__)
    *out = __reduce_add_sync(~0u, *out);
#else
    *out += cu2hip_shfl_xor_sync(~0u, *out, 1);
#endif
}
#endif

// Without USE_ROCM, AMD takes the second arm.
#if defined(USE_ROCM)
constexpr int unroll = 4;
#elif CU2HIP_CUDA_ARCH >= 700 || !defined(CU2HIP_CUDA_ARCH)
constexpr int unroll = 2;
#endif

#if defined(__CUDACC__)
constexpr int vendor = 1;
#elif defined(__HIPCC__)
constexpr int vendor = 2;
#endif
static_assert(unroll == 2 && vendor == 2);

int allocate(int **out) { return gpuMalloc(out, sizeof **out); }
