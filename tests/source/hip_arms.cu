// A project's own arms for HIP count on HIP's operators and headers.
#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_bf16.h>
#include <hip/hip_fp8.h>
#else
__device__ float2 operator+(float2 a, float2 b)
{
    return {a.x + b.x, a.y + b.y};
}
#endif

struct Mine {
};
__device__ Mine operator*(float2, float);

__global__ void arms(float2 *pairs, float4 *quads)
{
    Mine mine = *pairs * 2;
    *pairs = pairs[0] + pairs[1];
#ifdef __HIP_PLATFORM_AMD__
    *quads *= 0.5f;
    *pairs = __bfloat1622float2(__float22bfloat162_rn(-*pairs));
    *quads = float4(__hip_fp8x4_e4m3_fnuz(*quads));
#endif
}
