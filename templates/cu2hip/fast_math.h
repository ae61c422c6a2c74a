// CUDA's fast approximations, where HIP's treat the ends of the range in another way.
#ifndef CU2HIP_FAST_MATH_H
#define CU2HIP_FAST_MATH_H

#include "portable.h"

#ifdef __HIP__

// HIP's give 0 for a subnormal result.
CU2HIP_ON_DEVICE float cu2hip_expf(float x)
{
    return __builtin_exp2f(x * 1.44269504f);
}

CU2HIP_ON_DEVICE float cu2hip_exp10f(float x)
{
    return __builtin_exp2f(x * 3.32192809f);
}

// HIP's is powf, which has a result for a negative base, and for 0 to the power of 0.
CU2HIP_ON_DEVICE float cu2hip_powf(float base, float power)
{
    return __builtin_exp2f(power * __builtin_log2f(base));
}

// NVIDIA's multiplies by the reciprocal, which is 0 for such a divisor.
CU2HIP_ON_DEVICE float cu2hip_fdividef(float x, float y)
{
    return x / (__builtin_fabsf(y) > 0x1p126f ? __builtin_copysignf(__builtin_inff(), y) : y);
}

#endif
#endif
