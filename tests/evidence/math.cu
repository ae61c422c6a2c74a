// Math functions that HIP computes in another way, within the errors that NVIDIA documents.
#include "evidence.h"

#include <cu2hip/bessel.h>
#include <cu2hip/complex_math.h>
#include <cu2hip/min_max.h>
#ifdef __NVCC__
#include <cuComplex.h>
#endif

// Brings any value into [-limit, limit].
__device__ float reduced(float x, float limit)
{
    return isfinite(x) ? fmodf(x, limit) : limit;
}

// Keeps clear of the ends of the range, where the last bit decides between overflow and none.
__device__ float2 moderate(float2 z)
{
    return make_float2(reduced(z.x, 1e30f), reduced(z.y, 1e30f));
}

__device__ float2 of_size(float2 z, float size)
{
    return make_float2((reduced(z.x, 1) + 1.5f) * size, (reduced(z.y, 1) - 1.5f) * size);
}

COMPARE("cuCabsf", within(3), (float2 z), (cuCabsf(moderate(z))), (cu2hipCabsf(moderate(z))))
COMPARE("cuCdivf huge", within(4, 2e-6), (float2 a, float2 b),
        (cuCdivf(of_size(a, 1e30f), of_size(b, 1e30f))),
        (cu2hipCdivf(of_size(a, 1e30f), of_size(b, 1e30f))))
COMPARE("cuCdivf tiny", within(4, 2e-6), (float2 a, float2 b),
        (cuCdivf(of_size(a, 1e-30f), of_size(b, 1e-30f))),
        (cu2hipCdivf(of_size(a, 1e-30f), of_size(b, 1e-30f))))

TWIN("min of int and unsigned", exact, (s32 a, u32 b), (min(a, b)))
TWIN("max of unsigned and int", exact, (u32 a, s32 b), (max(a, b)))
TWIN("min of long long and unsigned", exact, (s64 a, u64 b), (min(a, b)))
TWIN("max of float and double", within(1), (float a, double b), (max(a * 1.5f, b * 1.5)))
TWIN("umin", exact, (u32 a, u32 b), (umin(a, b)))
TWIN("llmax", exact, (s64 a, s64 b), (llmax(a, b)))

TWIN("rsqrt of float", within(3), (float x), (rsqrt(x)))
TWIN("sinpi of float", within(3), (float x), (sinpi(x)))
TWIN("erfinv of float", within(5), (float x), (erfinv(reduced(x, 1))))
TWIN("normcdf of float", within(10), (float x), (normcdf(reduced(x, 8))))

TWIN("__sinf", within(0, 1e-6), (float x), (__sinf(reduced(x, 3.14f))))
TWIN("__cosf", within(0, 1e-6), (float x), (__cosf(reduced(x, 3.14f))))
TWIN("__expf", within(24), (float x), (__expf(reduced(x, 16))))
TWIN("__logf", within(5, 5e-7), (float x), (__logf(x)))
COMPARE("__log2f", within(3, 3e-7), (float x), (__log2f(x)), (log2f(x)))
TWIN("__fdividef", within(3), (float a, float b),
     (__fdividef(reduced(a, 1e9f), 1 + fabsf(reduced(b, 1e9f)))))
