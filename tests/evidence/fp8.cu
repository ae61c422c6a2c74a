// fp8, fp6 and fp4.
#include "evidence.h"

#include <cu2hip/fp6_fp4.h>
#ifdef __NVCC__
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#include <cuda_fp8.h>
#endif

// `expression` is a macro of the prefixes that a side gives to types and to constants.
#define BOTH_SIDES(name, parameters, expression, ...)                                              \
    COMPARE(name, exact, parameters, (expression(__nv_, __NV_, cuda, __VA_ARGS__)),                \
            (expression(cu2hip_, CU2HIP_, cu2hip, __VA_ARGS__)))

#define TO_FP8(nv, NV, api, function, saturation, format)                                          \
    nv##cvt_##function(a, NV##saturation, NV##format)
#define TO_E8M0(nv, NV, api, function, saturation, mode)                                           \
    nv##cvt_##function(a, NV##saturation, api##Round##mode)
#define TO_TINY(nv, NV, api, function, format, mode)                                               \
    nv##cvt_##function(a, NV##format, api##Round##mode)
#define CONVERT(how, Value, function, first, second)                                               \
    BOTH_SIDES(#function " " #first " " #second, (Value a), how, function, first, second)
#define FROM_EACH(how, family, bfloat_pair, first, second)                                         \
    CONVERT(how, double, double_to_##family, first, second)                                        \
    CONVERT(how, float2, float2_to_##family##x2, first, second)                                    \
    CONVERT(how, bf162, bfloat_pair##_to_##family##x2, first, second)

#define FP8(format)                                                                                \
    FROM_EACH(TO_FP8, fp8, bfloat16raw2, NOSAT, format)                                            \
    FROM_EACH(TO_FP8, fp8, bfloat16raw2, SATFINITE, format)                                        \
    CONVERT(TO_FP8, half2, halfraw2_to_fp8x2, SATFINITE, format)
FP8(E4M3)
FP8(E5M2)

FROM_EACH(TO_E8M0, e8m0, bfloat162raw, NOSAT, Zero)
FROM_EACH(TO_E8M0, e8m0, bfloat162raw, NOSAT, PosInf)
FROM_EACH(TO_E8M0, e8m0, bfloat162raw, SATFINITE, PosInf)
FROM_EACH(TO_TINY, fp6, bfloat16raw2, E2M3, Nearest)
FROM_EACH(TO_TINY, fp6, bfloat16raw2, E3M2, Zero)
FROM_EACH(TO_TINY, fp4, bfloat16raw2, E2M1, Nearest)
CONVERT(TO_TINY, float, float_to_fp4, E2M1, Zero)

#define TO_HALVES(nv, NV, api, family, format)                                                     \
    half2(nv##cvt_##family##x2_to_halfraw2(a, NV##format))
BOTH_SIDES("e4m3 to half", (u16 a), TO_HALVES, fp8, E4M3)
BOTH_SIDES("e5m2 to half", (u16 a), TO_HALVES, fp8, E5M2)
BOTH_SIDES("e2m3 to half", (u16 a), TO_HALVES, fp6, E2M3)
BOTH_SIDES("e3m2 to half", (u16 a), TO_HALVES, fp6, E3M2)
BOTH_SIDES("e2m1 to half", (u8 a), TO_HALVES, fp4, E2M1)

#define TO_BFLOATS(nv, NV, api, function) bf162(nv##cvt_##function(a))
BOTH_SIDES("e8m0 to bfloat16", (u16 a), TO_BFLOATS, e8m0x2_to_bf162raw)

template <class Narrow> __device__ Narrow with_code(u16 code)
{
    Narrow narrow;
    narrow.__x = code;
    return narrow;
}

#define CONSTRUCT(nv, NV, api, type, ...) nv##type(__VA_ARGS__).__x
#define CAST(nv, NV, api, type, To) static_cast<To>(with_code<nv##type>(a))
#define FROM(type, Value) BOTH_SIDES(#type " from " #Value, (Value a), CONSTRUCT, type, a)
#define TO(type, To) BOTH_SIDES(#type " to " #To, (u16 a), CAST, type, To)
#define CLASSES(family, format)                                                                    \
    FROM(family##_##format, half)                                                                  \
    FROM(family##_##format, s64)                                                                   \
    FROM(family##x2_##format, float2)                                                              \
    BOTH_SIDES(#family "x4_" #format, (half2 a, half2 b), CONSTRUCT, family##x4_##format, a, b)    \
    TO(family##_##format, bf16)                                                                    \
    TO(family##_##format, s8)                                                                      \
    TO(family##_##format, u64)                                                                     \
    TO(family##_##format, bool)                                                                    \
    TO(family##x2_##format, float2)
CLASSES(fp8, e4m3)
CLASSES(fp8, e5m2)
CLASSES(fp8, e8m0)
CLASSES(fp6, e3m2)
CLASSES(fp4, e2m1)
