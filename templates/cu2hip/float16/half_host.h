// half under a host compiler, for which HIP has no more than the conversions to and from float.
// The types have HIP's names and layout, so functions that take them link across compilers.
#ifndef CU2HIP_FLOAT16_HALF_HOST_H
#define CU2HIP_FLOAT16_HALF_HOST_H

#include "../platform.h"
#include "twins.h"

#ifndef CU2HIP_GPU_COMPILER
#include <hip/hip_vector_types.h>

// Stand in for HIP's header, unless it has come first.
#ifndef HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
#define HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H
#define CU2HIP_OWN_HALF_TYPES 1

struct __half_raw {
    unsigned short x;
};

struct alignas(4) __half2_raw {
    unsigned short x, y;
};

namespace cu2hip
{
#ifdef __CUDA_NO_HALF_CONVERSIONS__
typedef Float16Storage<__half_raw> HalfBase;
#else
typedef Float16<FormatHalf, __half_raw> HalfBase;
#endif
} // namespace cu2hip

struct __half : cu2hip::HalfBase {
    using Base = cu2hip::HalfBase;
    using Base::Base;
    __half() = default;
    CU2HIP_FLOAT16_ASSIGNMENT(__half, __half_raw)
};

struct alignas(4) __half2 {
    CU2HIP_FLOAT16_PAIR(__half2, __half2_raw, __half, __half_raw)
};

#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif
#endif

namespace cu2hip
{

template <> struct Float16Traits<__half> {
    typedef FormatHalf Format;
    static float widen(__half x)
    {
        return decode<Format>(code_of(x));
    }
    static __half narrow(float x)
    {
        return from_code<__half>(encode<Format>(x));
    }
};

} // namespace cu2hip

#ifdef CU2HIP_OWN_HALF_TYPES
CU2HIP_FLOAT16_FLOATS(__half, __half2, __, half)
#endif
CU2HIP_FLOAT16_MOVES(__half, __half2, __, half)
CU2HIP_FLOAT16_TWINS(__half, __half2)

inline __half2 make_half2(__half low, __half high)
{
    return __half2(low, high);
}

#define CU2HIP_OWN_HALF_OPERATORS 1

#endif
#endif
