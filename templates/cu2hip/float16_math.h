// The arithmetic and comparisons of half and bfloat16 that HIP lacks, or that treat NaN, signed
// zero or fusion differently there.
#ifndef CU2HIP_FLOAT16_MATH_H
#define CU2HIP_FLOAT16_MATH_H

#include "bfloat16.h"

namespace cu2hip
{

// Ignores a NaN unless `keep_nan`, and takes +0 for larger than -0.
template <class Scalar>
CU2HIP_ANYWHERE Scalar extreme16(Scalar a, Scalar b, bool largest, bool keep_nan)
{
    if (keep_nan && (is_nan16(a) || is_nan16(b)))
        return from_code<Scalar>(0x7fff);
#ifdef __HIP_DEVICE_COMPILE__
    // AMD's instructions follow the same rules. Their result needs no rounding.
    const float x = widened(a), y = widened(b);
    const float result = largest ? ::fmaxf(x, y) : ::fminf(x, y);
    const bool is_bfloat16 = Float16Traits<Scalar>::Format::bias == Ieee<float>::bias;
    return is_bfloat16 ? from_code<Scalar>(from_bits<unsigned>(result) >> 16)
                       : narrowed<Scalar>(result);
#else
    if (is_nan16(a) || is_nan16(b))
        return is_nan16(a) ? b : a;
    if (!__heq(a, b))
        return __hgt(a, b) == largest ? a : b;
    return from_code<Scalar>(largest ? code_of(a) & code_of(b) : code_of(a) | code_of(b));
#endif
}

template <class Scalar> CU2HIP_ANYWHERE Scalar saturated16(Scalar x)
{
    return narrowed<Scalar>(saturated(widened(x)));
}

// Negative values and -0 become +0; NaN stays.
template <class Scalar> CU2HIP_ANYWHERE Scalar rectified16(Scalar x)
{
    return widened(x) <= 0 ? from_code<Scalar>(0) : x;
}

} // namespace cu2hip

#define CU2HIP_ARITHMETIC(Scalar, Pair, name, operation)                                           \
    CU2HIP_ANYWHERE Scalar cu2hip_##name##_rn(Scalar a, Scalar b)                                  \
    {                                                                                              \
        CU2HIP_NO_FUSION                                                                           \
        return cu2hip::narrowed<Scalar>(cu2hip::widened(a) operation cu2hip::widened(b));          \
    }                                                                                              \
    CU2HIP_ANYWHERE Scalar cu2hip_##name##_sat(Scalar a, Scalar b)                                 \
    {                                                                                              \
        return cu2hip::saturated16(__##name(a, b));                                                \
    }                                                                                              \
    CU2HIP_ANYWHERE CU2HIP_LANEWISE_2(Pair, cu2hip_##name##2_rn, cu2hip_##name##_rn)               \
        CU2HIP_ANYWHERE CU2HIP_LANEWISE_2(Pair, cu2hip_##name##2_sat, cu2hip_##name##_sat)

#define CU2HIP_EXTREME(Scalar, Pair, name, suffix, largest, keep_nan)                              \
    CU2HIP_ANYWHERE Scalar cu2hip_##name##suffix(Scalar a, Scalar b)                               \
    {                                                                                              \
        return cu2hip::extreme16(a, b, largest, keep_nan);                                         \
    }                                                                                              \
    CU2HIP_ANYWHERE CU2HIP_LANEWISE_2(Pair, cu2hip_##name##2##suffix, cu2hip_##name##suffix)

#define CU2HIP_MASK(Pair, relation, each)                                                          \
    CU2HIP_ANYWHERE unsigned cu2hip_h##relation##2_mask(Pair a, Pair b)                            \
    {                                                                                              \
        return (each(a.x, b.x) ? 0xffffu : 0) | (each(a.y, b.y) ? 0xffff0000u : 0);                \
    }

#define CU2HIP_RELATION(Pair, relation, ordered)                                                   \
    CU2HIP_MASK(Pair, relation, ordered)                                                           \
    CU2HIP_MASK(Pair, relation##u, __h##relation##u)                                               \
    CU2HIP_COMPARE_BOTH(Pair, cu2hip_hb##relation##u2, __h##relation##u)

#define CU2HIP_HOST_AND_DEVICE(Scalar, Pair)                                                       \
    CU2HIP_ARITHMETIC(Scalar, Pair, hadd, +)                                                       \
    CU2HIP_ARITHMETIC(Scalar, Pair, hsub, -)                                                       \
    CU2HIP_ARITHMETIC(Scalar, Pair, hmul, *)                                                       \
    CU2HIP_EXTREME(Scalar, Pair, hmax, , true, false)                                              \
    CU2HIP_EXTREME(Scalar, Pair, hmin, , false, false)                                             \
    CU2HIP_EXTREME(Scalar, Pair, hmax, _nan, true, true)                                           \
    CU2HIP_EXTREME(Scalar, Pair, hmin, _nan, false, true)                                          \
    CU2HIP_ANYWHERE bool cu2hip_hne(Scalar a, Scalar b)                                            \
    {                                                                                              \
        return !__hequ(a, b);                                                                      \
    }                                                                                              \
    CU2HIP_COMPARE_LANES(Scalar, Pair, cu2hip_hne2, cu2hip_hne)                                    \
    CU2HIP_COMPARE_BOTH(Pair, cu2hip_hbne2, cu2hip_hne)                                            \
    CU2HIP_RELATION(Pair, eq, __heq)                                                               \
    CU2HIP_RELATION(Pair, ne, cu2hip_hne)                                                          \
    CU2HIP_RELATION(Pair, lt, __hlt)                                                               \
    CU2HIP_RELATION(Pair, le, __hle)                                                               \
    CU2HIP_RELATION(Pair, gt, __hgt)                                                               \
    CU2HIP_RELATION(Pair, ge, __hge)                                                               \
    CU2HIP_ANYWHERE int cu2hip_hisinf(Scalar a)                                                    \
    {                                                                                              \
        const float x = cu2hip::widened(a);                                                        \
        return cu2hip::is_finite(x) ? 0 : cu2hip::order(x, 0.0f);                                  \
    }

#define CU2HIP_FUSED(Scalar, Pair, suffix, finish)                                                 \
    CU2HIP_ON_DEVICE Scalar cu2hip_hfma_##suffix(Scalar a, Scalar b, Scalar c)                     \
    {                                                                                              \
        return cu2hip::finish(__hfma(a, b, c));                                                    \
    }                                                                                              \
    CU2HIP_ON_DEVICE CU2HIP_LANEWISE_3(Pair, cu2hip_hfma2_##suffix, cu2hip_hfma_##suffix)

#define CU2HIP_THROUGH_FLOAT(Scalar, Pair, name, function)                                         \
    CU2HIP_ON_DEVICE Scalar cu2hip_h##name(Scalar a)                                               \
    {                                                                                              \
        return cu2hip::narrowed<Scalar>(::function(cu2hip::widened(a)));                           \
    }                                                                                              \
    CU2HIP_ON_DEVICE CU2HIP_LANEWISE_1(Pair, cu2hip_h2##name, cu2hip_h##name)

#define CU2HIP_DEVICE_ONLY(Scalar, Pair)                                                           \
    CU2HIP_FUSED(Scalar, Pair, sat, saturated16)                                                   \
    CU2HIP_FUSED(Scalar, Pair, relu, rectified16)                                                  \
    CU2HIP_THROUGH_FLOAT(Scalar, Pair, sin, sinf)                                                  \
    CU2HIP_THROUGH_FLOAT(Scalar, Pair, cos, cosf)                                                  \
    CU2HIP_THROUGH_FLOAT(Scalar, Pair, tanh, tanhf)                                                \
    CU2HIP_ON_DEVICE Pair cu2hip_hcmadd(Pair a, Pair b, Pair c)                                    \
    {                                                                                              \
        return Pair(__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)),                               \
                    __hfma(a.y, b.x, __hfma(a.x, b.y, c.y)));                                      \
    }

CU2HIP_HOST_AND_DEVICE(__half, __half2)
CU2HIP_HOST_AND_DEVICE(cu2hip_bfloat16, cu2hip_bfloat162)
#ifdef CU2HIP_GPU_COMPILER
CU2HIP_DEVICE_ONLY(__half, __half2)
CU2HIP_DEVICE_ONLY(cu2hip_bfloat16, cu2hip_bfloat162)
#endif

#undef CU2HIP_ARITHMETIC
#undef CU2HIP_EXTREME
#undef CU2HIP_MASK
#undef CU2HIP_RELATION
#undef CU2HIP_HOST_AND_DEVICE
#undef CU2HIP_FUSED
#undef CU2HIP_THROUGH_FLOAT
#undef CU2HIP_DEVICE_ONLY

#endif
