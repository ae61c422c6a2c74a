// Macros that NVIDIA's headers do not mind, and that ROCm's or ours would.
#define real double
#define warpSize 32
#include <cuComplex.h>
#include <cuda_bf16.h>
#include <cuda_runtime.h>

#pragma push_macro("warpSize")
#undef warpSize
__device__ int built_in() { return warpSize; }
#pragma pop_macro("warpSize")
static_assert(warpSize == 32 && sizeof(real) == 8);

// A fallback that AMD never compiles hides nothing.
namespace fallback {
#if __CUDACC_VER_MAJOR__ < 12
__device__ __nv_bfloat162 make_bfloat162(__nv_bfloat16 x, __nv_bfloat16 y) { return {x, y}; }
#endif
__device__ __nv_bfloat162 twice(__nv_bfloat16 x) { return make_bfloat162(x, x); }
} // namespace fallback
struct Pairs {
#if __CUDA_ARCH__ < 800
    __device__ static __nv_bfloat162 __bfloat162bfloat162(__nv_bfloat16 x) { return {x, x}; }
#endif
    __device__ static __nv_bfloat162 twice(__nv_bfloat16 x) { return __bfloat162bfloat162(x); }
};

// No texture unit is needed for this.
__device__ real tex2D(const real *image, int x, int y) { return image[y * warpSize + x]; }
__global__ void corner(real *image) { *image = tex2D(image, 1, 1); }

int main()
{
    cudaDeviceProp properties;
    return cudaGetDeviceProperties(&properties, 0) + cuCreal(make_cuDoubleComplex(0, 1));
}
