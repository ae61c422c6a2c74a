// What is for one vendor stays as it is. What both compile is translated.
#include <hip/hip_runtime.h>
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

int allocate(int **out) { return gpuMalloc(out, sizeof **out); }
