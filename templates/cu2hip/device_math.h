/* Device functions of C's and CUDA's that keep their names, where HIP's give another result. */
#ifndef CU2HIP_DEVICE_MATH_H
#define CU2HIP_DEVICE_MATH_H
#ifdef __HIP__

#include "platform.h"
#include "preferred.h"

#include <hip/hip_runtime.h>

/* C++ computes this in double, as nvcc does. HIP has an overload that stays with float. */
__device__ inline double(pow)(float __base, int __power) CU2HIP_OVER_HIPS
{
    return (pow)(static_cast<double>(__base), __power);
}

/* The rest give a zero the wrong sign. The parentheses keep a user's macros away. */
#define CU2HIP_MENDED(Float, name, result)                                                         \
    __device__ inline Float(name)(Float __x) CU2HIP_OVER_HIPS                                      \
    {                                                                                              \
        return result;                                                                             \
    }

/* `f` is the suffix of C's names, and `bits` that of AMD's. Adding 0 makes -0 into +0. */
#define CU2HIP_MENDED_FOR(Float, f, bits)                                                          \
    CU2HIP_MENDED(Float, expm1##f, __builtin_copysign##f(__ocml_expm1_##bits(__x), __x))           \
    CU2HIP_MENDED(Float, log1p##f, __builtin_copysign##f(__ocml_log1p_##bits(__x), __x))           \
    CU2HIP_MENDED(Float, j1##f, __x == 0 ? __x : __ocml_j1_##bits(__x))                            \
    CU2HIP_MENDED(Float, normcdfinv##f, __ocml_ncdfinv_##bits(__x) + 0)                            \
    CU2HIP_MENDED(Float, cospi##f, __ocml_cospi_##bits(__x) + 0)                                   \
    CU2HIP_MENDED(Float, sinpi##f,                                                                 \
                  __builtin_trunc##f(__x) == __x ? __x * 0 : __ocml_sinpi_##bits(__x))             \
    /* This one gives NaN where it overflows downward. */                                          \
    CU2HIP_MENDED(Float, cyl_bessel_i1##f,                                                         \
                  __builtin_copysign##f(__ocml_i1_##bits(__builtin_fabs##f(__x)), __x))            \
    __device__ inline void(sincospi##f)(Float __x, Float * __sine, Float * __cosine)               \
        CU2HIP_OVER_HIPS                                                                           \
    {                                                                                              \
        *__sine = (sinpi##f)(__x);                                                                 \
        *__cosine = (cospi##f)(__x);                                                               \
    }

CU2HIP_MENDED_FOR(float, f, f32)
CU2HIP_MENDED_FOR(double, , f64)
CU2HIP_MENDED(float, expm1, (expm1f)(__x))

#undef CU2HIP_MENDED
#undef CU2HIP_MENDED_FOR

namespace std
{
using ::expm1;
using ::expm1f;
using ::log1p;
using ::pow;
} // namespace std

#endif
#endif
