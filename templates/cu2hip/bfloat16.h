// cuda_bf16.h: the bfloat16 types, and the functions that share their names with half's.
//
// HIP's __hip_bfloat16 lacks conversions that CUDA's has, differs between ROCm's releases, and
// does not compile with g++ 12. These types are the same under every compiler.
#ifndef CU2HIP_BFLOAT16_H
#define CU2HIP_BFLOAT16_H

#include "half.h"

typedef struct cu2hip_bfloat16_raw {
    unsigned short x;
} cu2hip_bfloat16_raw;

typedef struct __attribute__((aligned(4))) cu2hip_bfloat162_raw {
    unsigned short x, y;
} cu2hip_bfloat162_raw;

#ifdef __cplusplus

namespace cu2hip
{

#ifdef __CUDA_NO_BFLOAT16_CONVERSIONS__
typedef Float16Storage<cu2hip_bfloat16_raw> Bfloat16Base;
#else
typedef Float16<FormatBfloat16, cu2hip_bfloat16_raw> Bfloat16Base;
#endif

// Has a `type` only for what the constructor of __half takes that __half(bfloat16) should reach.
template <class Value> struct HalfSource {
};
#ifdef __HIP__
template <> struct HalfSource<_Float16> {
    typedef void type;
};
#endif

} // namespace cu2hip

struct cu2hip_bfloat16 : cu2hip::Bfloat16Base {
    using Base = cu2hip::Bfloat16Base;
    using Base::Base;
    cu2hip_bfloat16() = default;
    CU2HIP_FLOAT16_ASSIGNMENT(cu2hip_bfloat16, cu2hip_bfloat16_raw)

#ifndef __CUDA_NO_BFLOAT16_CONVERSIONS__
    CU2HIP_ANYWHERE explicit cu2hip_bfloat16(__half x) : Base(cu2hip::widened(x)) {}

    template <class Value, class = typename cu2hip::HalfSource<Value>::type>
    CU2HIP_ANYWHERE operator Value() const
    {
        return static_cast<Value>(cu2hip::decode<cu2hip::FormatBfloat16>(code));
    }
#endif
};

struct alignas(4) cu2hip_bfloat162 {
    CU2HIP_FLOAT16_PAIR(cu2hip_bfloat162, cu2hip_bfloat162_raw, cu2hip_bfloat16,
                        cu2hip_bfloat16_raw)
};

namespace cu2hip
{

template <> struct Float16Traits<cu2hip_bfloat16> {
    typedef FormatBfloat16 Format;
    static CU2HIP_ANYWHERE float widen(cu2hip_bfloat16 x)
    {
        return decode<Format>(code_of(x));
    }
    static CU2HIP_ANYWHERE cu2hip_bfloat16 narrow(float x)
    {
        return cu2hip_bfloat16_raw{nearest_bfloat16(x)};
    }
};

} // namespace cu2hip

CU2HIP_FLOAT16_FLOATS(cu2hip_bfloat16, cu2hip_bfloat162, cu2hip_, bfloat16)
CU2HIP_FLOAT16_MOVES(cu2hip_bfloat16, cu2hip_bfloat162, cu2hip_, bfloat16)
CU2HIP_FLOAT16_TWINS(cu2hip_bfloat16, cu2hip_bfloat162)

#define CU2HIP_ZERO_BF16 cu2hip_ushort_as_bfloat16(0x0000)
#define CU2HIP_NEG_ZERO_BF16 cu2hip_ushort_as_bfloat16(0x8000)
#define CU2HIP_MIN_DENORM_BF16 cu2hip_ushort_as_bfloat16(0x0001)
#define CU2HIP_ONE_BF16 cu2hip_ushort_as_bfloat16(0x3f80)
#define CU2HIP_MAX_NORMAL_BF16 cu2hip_ushort_as_bfloat16(0x7f7f)
#define CU2HIP_INF_BF16 cu2hip_ushort_as_bfloat16(0x7f80)
#define CU2HIP_NAN_BF16 cu2hip_ushort_as_bfloat16(0x7fff)

#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
CU2HIP_SCALAR_OPERATORS(cu2hip_bfloat16)
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
CU2HIP_PAIR_OPERATORS(cu2hip_bfloat16, cu2hip_bfloat162)
#endif

#ifdef CU2HIP_GPU_COMPILER

// The float result is rounded to odd, so that rounding it again gives the nearest bfloat16.
CU2HIP_ON_DEVICE cu2hip_bfloat16 __hfma(cu2hip_bfloat16 a, cu2hip_bfloat16 b, cu2hip_bfloat16 c)
{
    CU2HIP_NO_FUSION
    const float x = cu2hip::widened(a), y = cu2hip::widened(b), z = cu2hip::widened(c);
    const float sum = ::fmaf(x, y, z);
    const float error =
        ::fabsf(x * y) < ::fabsf(z) ? ::fmaf(x, y, z - sum) : ::fmaf(x, y, -sum) + z;
    const unsigned bits = cu2hip::from_bits<unsigned>(sum);
    const int outward = cu2hip::order(sum < 0 ? -error : error, 0.0f);
    return cu2hip::narrowed<cu2hip_bfloat16>(
        cu2hip::from_bits<float>(bits & 1 ? bits : bits + outward));
}

// clang-format off
CU2HIP_ON_DEVICE CU2HIP_LANEWISE_3(cu2hip_bfloat162, __hfma2, __hfma)

#define CU2HIP_THROUGH_FLOAT(name, result)                                                         \
    CU2HIP_ON_DEVICE cu2hip_bfloat16 h##name(cu2hip_bfloat16 a)                                    \
    {                                                                                              \
        const float x = cu2hip::widened(a);                                                        \
        return cu2hip::narrowed<cu2hip_bfloat16>(result);                                          \
    }                                                                                              \
    CU2HIP_ON_DEVICE CU2HIP_LANEWISE_1(cu2hip_bfloat162, h2##name, h##name)

CU2HIP_THROUGH_FLOAT(trunc, ::truncf(x))
CU2HIP_THROUGH_FLOAT(ceil, ::ceilf(x))
CU2HIP_THROUGH_FLOAT(floor, ::floorf(x))
CU2HIP_THROUGH_FLOAT(rint, ::rintf(x))
CU2HIP_THROUGH_FLOAT(rcp, 1 / x)
CU2HIP_THROUGH_FLOAT(sqrt, ::sqrtf(x))
CU2HIP_THROUGH_FLOAT(rsqrt, ::rsqrtf(x))
CU2HIP_THROUGH_FLOAT(exp, ::expf(x))
CU2HIP_THROUGH_FLOAT(exp2, ::exp2f(x))
CU2HIP_THROUGH_FLOAT(exp10, ::exp10f(x))
CU2HIP_THROUGH_FLOAT(log, ::logf(x))
CU2HIP_THROUGH_FLOAT(log2, ::log2f(x))
CU2HIP_THROUGH_FLOAT(log10, ::log10f(x))
#undef CU2HIP_THROUGH_FLOAT

CU2HIP_ON_DEVICE cu2hip_bfloat16 __ldg(const cu2hip_bfloat16 *address)
{
    return *address;
}
// clang-format on
CU2HIP_ON_DEVICE cu2hip_bfloat162 __ldg(const cu2hip_bfloat162 *address)
{
    return *address;
}

#endif

#ifdef __HIP__
CU2HIP_FLOAT16_ATOMIC_ADD(cu2hip_bfloat16, unsigned short, __hadd)
CU2HIP_FLOAT16_ATOMIC_ADD(cu2hip_bfloat162, unsigned, __hadd2)
#endif

#endif
#endif
