// Names of the project's own stay, however much they look like NVIDIA's.
#include "cu2hip/hip_runtime.h"
#include <cstdio>
#include "cu2hip/api/properties.h"
#include "cu2hip/config.h"
#include "cu2hip/lanes.h"
#include "cu2hip/launch_bounds.h"

struct cuComplex {
    float r, i;
    __device__ cuComplex(float a, float b) : r(a), i(b) {}
};

static int curand(int seed) { return seed * 7; }

struct Launch {
    int blocks = 1, warpSize = 16;
    explicit Launch(int size) : warpSize(size) {}
    int lanes() const { return blocks * warpSize; }
    int twice() const;
};
int Launch::twice() const { return 2 * warpSize; }

struct WideLaunch : Launch {
    WideLaunch() : Launch(64) {}
    int half() const { return warpSize / 2; }
};

struct WiderLaunch : WideLaunch {
    int quarter() const { return warpSize / 4; }
};

namespace pool {
inline hipError_t cudaFree(void *memory) { return ::hipFree(memory); }
inline void release(void *memory) { cudaFree(memory); }
} // namespace pool

template <int warpSize> __device__ int rounds() { return warpSize / 8; }

__global__ void kernel(int *out, int half)
{
    out[0] = half * cu2hip_warpSize + rounds<16>() + cuComplex(1, 2).r;
    for (int warpSize = 0; warpSize < 2; warpSize++)
        out[warpSize] += 1;
    out[threadIdx.x * cu2hip_warpSize] = (half & cu2hip_warpSize) > cu2hip_warpSize;
}

__host__ __device__ int looks_like_declarations(int i, int n, int *out)
{
    for (int j = 0; i < n && j > cu2hip_warpSize; j++)
        *out += cu2hip_warpSize;
    for (int j = 0; j * cu2hip_warpSize > n; j--)
        *out += cu2hip_warpSize;
    int2 pair{n * cu2hip_warpSize, i};
#ifndef CU2HIP_CUDA_ARCH
    const int cu2hip_warpSize = 1;
#endif
    return pair.x + cu2hip_warpSize;
}

#define TWICE(cudaMalloc) (2 * (cudaMalloc))

int main()
{
    hipDeviceProp_t properties;
    cu2hipGetDeviceProperties(&properties, 0);
    const int warpSize = properties.warpSize; // cudaMalloc in a comment
    pool::cudaFree(nullptr);
    hipFree(nullptr);
    printf("cudaMalloc %d %s\n", TWICE(warpSize) + curand(1), R"(cudaFree(")");
    return hipError_t::hipSuccess;
}

// An attribute in a namespace or a class declares nothing.
namespace tuned {
__global__ void cu2hip_launch_bounds(256, 2) bounded() {}
struct __align__(16) Padded { int value; };
} // namespace tuned
