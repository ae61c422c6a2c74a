// cuda_fp6.h and cuda_fp4.h. These formats have neither infinity nor NaN, and always saturate.
#ifndef CU2HIP_FP6_FP4_H
#define CU2HIP_FP6_FP4_H

#include "fp8.h"

typedef unsigned char cu2hip_fp6_storage_t;
typedef unsigned short cu2hip_fp6x2_storage_t;
typedef unsigned cu2hip_fp6x4_storage_t;
typedef unsigned char cu2hip_fp4_storage_t;
typedef unsigned char cu2hip_fp4x2_storage_t;
typedef unsigned short cu2hip_fp4x4_storage_t;

typedef enum cu2hip_fp6_interpretation_t { CU2HIP_E2M3, CU2HIP_E3M2 } cu2hip_fp6_interpretation_t;
typedef enum cu2hip_fp4_interpretation_t { CU2HIP_E2M1 } cu2hip_fp4_interpretation_t;

#ifdef __cplusplus

namespace cu2hip
{

template <class Float>
CU2HIP_ANYWHERE unsigned encode_fp6(Float x, cu2hip_fp6_interpretation_t format,
                                    cu2hipRoundMode mode)
{
    return format == CU2HIP_E2M3 ? encode<FormatE2m3>(x, Round(mode))
                                 : encode<FormatE3m2>(x, Round(mode));
}

CU2HIP_ANYWHERE float decode_fp6(unsigned code, cu2hip_fp6_interpretation_t format)
{
    return format == CU2HIP_E2M3 ? decode<FormatE2m3>(code) : decode<FormatE3m2>(code);
}

template <class Float>
CU2HIP_ANYWHERE unsigned encode_fp4(Float x, cu2hip_fp4_interpretation_t, cu2hipRoundMode mode)
{
    return encode<FormatE2m1>(x, Round(mode));
}

CU2HIP_ANYWHERE float decode_fp4(unsigned code, cu2hip_fp4_interpretation_t)
{
    return decode<FormatE2m1>(code);
}

typedef SaturatingCodec<FormatE2m3> CodecE2m3;
typedef SaturatingCodec<FormatE3m2> CodecE3m2;
typedef SaturatingCodec<FormatE2m1, 4> CodecE2m1;

} // namespace cu2hip

CU2HIP_NARROW_CLASSES(fp6, e2m3, CodecE2m3)
CU2HIP_NARROW_CLASSES(fp6, e3m2, CodecE3m2)
CU2HIP_NARROW_CLASSES(fp4, e2m1, CodecE2m1)

CU2HIP_NARROW_CONVERSIONS(fp6, 8, cu2hip_fp6_interpretation_t, cu2hipRoundMode, bfloat16raw2)
CU2HIP_NARROW_CONVERSIONS(fp4, 4, cu2hip_fp4_interpretation_t, cu2hipRoundMode, bfloat16raw2)
CU2HIP_NARROW_TO_HALF(fp6, 8)
CU2HIP_NARROW_TO_HALF(fp4, 4)

#endif
#endif
