// cuda_fp16.h: HIP's __half and __half2, with what CUDA gives them beyond HIP.
#ifndef CU2HIP_HALF_H
#define CU2HIP_HALF_H

#include "platform.h"

#ifndef __cplusplus

typedef struct {
    unsigned short x;
} cu2hip_half_raw;

typedef struct __attribute__((aligned(4))) {
    unsigned short x, y;
} cu2hip_half2_raw;

#else

#include "float16/twins.h"

#if defined(__NVCC__)
#include <cuda_fp16.h>
#elif defined(__HIP__)
#include "float16/half_hip.h"
#else
#include "float16/half_host.h"
#endif

#define CU2HIP_ZERO_FP16 __ushort_as_half(0x0000)
#define CU2HIP_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define CU2HIP_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define CU2HIP_ONE_FP16 __ushort_as_half(0x3c00)
#define CU2HIP_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define CU2HIP_INF_FP16 __ushort_as_half(0x7c00)
#define CU2HIP_NAN_FP16 __ushort_as_half(0x7fff)

// HIP's __half_raw{0x3c00} is the number 15360; CUDA's is the bit pattern of 1.
struct cu2hip_half_raw : __half_raw {
    cu2hip_half_raw() = default;
#ifdef __HIP__
    CU2HIP_ANYWHERE constexpr cu2hip_half_raw(unsigned short code)
        : __half_raw{
              { __builtin_bit_cast(_Float16, code) }}
    {
    }
#else
    CU2HIP_ANYWHERE constexpr cu2hip_half_raw(unsigned short code) : __half_raw{code} {}
#endif
    CU2HIP_ANYWHERE cu2hip_half_raw(const __half &value) : cu2hip_half_raw(cu2hip::code_of(value))
    {
    }
    CU2HIP_ANYWHERE cu2hip_half_raw(const volatile __half &value)
        : cu2hip_half_raw(reinterpret_cast<const volatile __half_raw &>(value).x)
    {
    }
};

// The members of HIP's __half2_raw are not integers.
struct alignas(4) cu2hip_half2_raw {
    unsigned short x, y;
    cu2hip_half2_raw() = default;
    CU2HIP_ANYWHERE constexpr cu2hip_half2_raw(unsigned short low, unsigned short high)
        : x(low), y(high)
    {
    }
    CU2HIP_ANYWHERE cu2hip_half2_raw(const __half2 &value)
        : x(cu2hip::code_of(value.x)), y(cu2hip::code_of(value.y))
    {
    }
    CU2HIP_ANYWHERE operator __half2() const
    {
        return cu2hip::from_bits<__half2>(*this);
    }
};

#ifdef CU2HIP_GPU_COMPILER
namespace cu2hip
{

template <> struct Float16Traits<__half> {
    typedef FormatHalf Format;
    static CU2HIP_ANYWHERE float widen(__half x)
    {
        return __half2float(x);
    }
    static CU2HIP_ANYWHERE __half narrow(float x)
    {
        return __float2half(x);
    }
};

} // namespace cu2hip
#endif

#ifdef CU2HIP_OWN_HALF_OPERATORS
#ifndef __CUDA_NO_HALF_OPERATORS__
CU2HIP_SCALAR_OPERATORS(__half)
#endif
#ifndef __CUDA_NO_HALF2_OPERATORS__
CU2HIP_PAIR_OPERATORS(__half, __half2)
#endif
#endif

#endif
#endif
