// CUDA's float and double intrinsics that HIP lacks, fuses or approximates: __fadd_rn and kin.
#ifndef CU2HIP_FLOAT_ARITHMETIC_H
#define CU2HIP_FLOAT_ARITHMETIC_H

#include "rounding.h"

#ifdef CU2HIP_GPU_COMPILER

#define CU2HIP_BINARY(Float, name, operation, mode)                                                \
    CU2HIP_ON_DEVICE Float cu2hip_##name##_##mode(Float a, Float b)                                \
    {                                                                                              \
        return cu2hip::rounded_##operation(a, b, cu2hip::Round::mode);                             \
    }

#define CU2HIP_FUSED(Float, name, mode)                                                            \
    CU2HIP_ON_DEVICE Float cu2hip_##name##_##mode(Float a, Float b, Float c)                       \
    {                                                                                              \
        return cu2hip::rounded_fma(a, b, c, cu2hip::Round::mode);                                  \
    }

#define CU2HIP_OPERATIONS(Float, letter, mode)                                                     \
    CU2HIP_BINARY(Float, letter##add, add, mode)                                                   \
    CU2HIP_BINARY(Float, letter##sub, sub, mode)                                                   \
    CU2HIP_BINARY(Float, letter##mul, mul, mode)                                                   \
    CU2HIP_BINARY(Float, letter##div, div, mode)                                                   \
    CU2HIP_ON_DEVICE Float cu2hip_##letter##rcp_##mode(Float a)                                    \
    {                                                                                              \
        return cu2hip::rounded_div(Float(1), a, cu2hip::Round::mode);                              \
    }                                                                                              \
    CU2HIP_ON_DEVICE Float cu2hip_##letter##sqrt_##mode(Float a)                                   \
    {                                                                                              \
        return cu2hip::rounded_sqrt(a, cu2hip::Round::mode);                                       \
    }

#define CU2HIP_PAIRED(name, mode)                                                                  \
    CU2HIP_ON_DEVICE float2 cu2hip_##name##2_##mode(float2 a, float2 b)                            \
    {                                                                                              \
        return make_float2(cu2hip_##name##_##mode(a.x, b.x), cu2hip_##name##_##mode(a.y, b.y));    \
    }

#define CU2HIP_IN_MODE(mode)                                                                       \
    CU2HIP_OPERATIONS(float, f, mode)                                                              \
    CU2HIP_OPERATIONS(double, d, mode)                                                             \
    CU2HIP_FUSED(float, fmaf, mode)                                                                \
    CU2HIP_FUSED(double, fma, mode)                                                                \
    CU2HIP_PAIRED(fadd, mode)                                                                      \
    CU2HIP_PAIRED(fmul, mode)                                                                      \
    CU2HIP_ON_DEVICE float2 cu2hip_ffma2_##mode(float2 a, float2 b, float2 c)                      \
    {                                                                                              \
        return make_float2(cu2hip_fmaf_##mode(a.x, b.x, c.x), cu2hip_fmaf_##mode(a.y, b.y, c.y));  \
    }

CU2HIP_EACH_ROUNDING(CU2HIP_IN_MODE)

#undef CU2HIP_BINARY
#undef CU2HIP_FUSED
#undef CU2HIP_OPERATIONS
#undef CU2HIP_PAIRED
#undef CU2HIP_IN_MODE

// A double has enough bits to spare that rounding it again gives the nearest float.
CU2HIP_ON_DEVICE float cu2hip_frsqrt_rn(float a)
{
    CU2HIP_NO_FUSION
    return static_cast<float>(1 / ::sqrt(static_cast<double>(a)));
}

// HIP's passes NaN on.
CU2HIP_ON_DEVICE float cu2hip_saturatef(float a)
{
    return cu2hip::saturated(a);
}

CU2HIP_ON_DEVICE double cu2hip_fdivide(double a, double b)
{
    return a / b;
}

#endif
#endif
