// Macros that NVIDIA's headers do not mind, and that ROCm's or ours would.
#include "cu2hip/hip_runtime.h"
#define real double
#define warpSize 32
#pragma push_macro("real")
#undef real
#include <hip/hip_complex.h>
#pragma pop_macro("real")
#include "cu2hip/bfloat16.h"
#include "cu2hip/hip_runtime.h"
#pragma push_macro("real")
#undef real
#pragma push_macro("warpSize")
#undef warpSize
#include "cu2hip/api/properties.h"
#include "cu2hip/config.h"
#include "cu2hip/lanes.h"
#include "cu2hip/textures.h"
#pragma pop_macro("real")
#pragma pop_macro("warpSize")

#pragma push_macro("warpSize")
#undef warpSize
__device__ int built_in() { return cu2hip_warpSize; }
#pragma pop_macro("warpSize")
static_assert(warpSize == 32 && sizeof(real) == 8);

// A fallback that AMD never compiles hides nothing.
namespace fallback {
#if CU2HIP_NVCC_VERSION_MAJOR < 12
__device__ cu2hip_bfloat162 cu2hip_halves2bfloat162(cu2hip_bfloat16 x, cu2hip_bfloat16 y) { return {x, y}; }
#endif
__device__ cu2hip_bfloat162 twice(cu2hip_bfloat16 x) { return cu2hip_halves2bfloat162(x, x); }
} // namespace fallback
struct Pairs {
#if CU2HIP_CUDA_ARCH < 800
    __device__ static cu2hip_bfloat162 cu2hip_bfloat162bfloat162(cu2hip_bfloat16 x) { return {x, x}; }
#endif
    __device__ static cu2hip_bfloat162 twice(cu2hip_bfloat16 x) { return cu2hip_bfloat162bfloat162(x); }
};

// No texture unit is needed for this.
__device__ real tex2D(const real *image, int x, int y) { return image[y * warpSize + x]; }
__global__ void corner(real *image) { *image = tex2D(image, 1, 1); }

int main()
{
    hipDeviceProp_t properties;
    return cu2hipGetDeviceProperties(&properties, 0) + hipCreal(make_hipDoubleComplex(0, 1));
}
