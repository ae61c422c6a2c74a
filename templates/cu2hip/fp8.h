// cuda_fp8.h, with NVIDIA's encodings on every GPU. HIP's own default to others on gfx942.
#ifndef CU2HIP_FP8_H
#define CU2HIP_FP8_H

#include "bfloat16.h"
#include "round_mode.h"

typedef unsigned char cu2hip_fp8_storage_t;
typedef unsigned short cu2hip_fp8x2_storage_t;
typedef unsigned cu2hip_fp8x4_storage_t;
typedef unsigned short cu2hip_e8m0x2_storage_t;

typedef enum cu2hip_saturation_t { CU2HIP_NOSAT, CU2HIP_SATFINITE } cu2hip_saturation_t;
typedef enum cu2hip_fp8_interpretation_t { CU2HIP_E4M3, CU2HIP_E5M2 } cu2hip_fp8_interpretation_t;

#ifdef __cplusplus

#include "float16/narrow_types.h"

namespace cu2hip
{

template <class Float>
CU2HIP_ANYWHERE unsigned encode_fp8(Float x, cu2hip_saturation_t saturation,
                                    cu2hip_fp8_interpretation_t format)
{
    const bool saturate = saturation == CU2HIP_SATFINITE;
    return format == CU2HIP_E4M3 ? encode<FormatE4m3>(x, Round::rn, saturate)
                                 : encode<FormatE5m2>(x, Round::rn, saturate);
}

CU2HIP_ANYWHERE float decode_fp8(unsigned code, cu2hip_fp8_interpretation_t format)
{
    return format == CU2HIP_E4M3 ? decode<FormatE4m3>(code) : decode<FormatE5m2>(code);
}

// e8m0 is a power of two, 2^(code - 127), without sign or zero; 255 is NaN. Its magnitude rounds
// up or toward zero.
template <class Float>
CU2HIP_ANYWHERE unsigned encode_e8m0(Float x, cu2hip_saturation_t saturation, cu2hipRoundMode mode)
{
    if (x != x)
        return 255;
    const int limit = saturation == CU2HIP_SATFINITE ? 254 : 255;
    if (x == 0 || !is_finite(x))
        return x == 0 ? 0 : limit;
    int exponent;
    const bool exact = Ieee<Float>::split(Ieee<Float>::abs(x), &exponent) == Float(0.5);
    if (mode == cu2hipRoundPosInf)
        return clamped(exponent + 126 + !exact, 0, limit);
    return clamped(exponent + 126, 0, 254);
}

struct CodecE8m0 {
    static constexpr int width = 8;
    template <class Float> static CU2HIP_ANYWHERE unsigned encode(Float x)
    {
        return encode_e8m0(x, CU2HIP_SATFINITE, cu2hipRoundPosInf);
    }
    static CU2HIP_ANYWHERE float decode(unsigned code)
    {
        return from_bits<float>(code == 255 ? 0x7fffffffu : code == 0 ? 1u << 22 : code << 23);
    }
};

typedef SaturatingCodec<FormatE4m3> CodecE4m3;
typedef SaturatingCodec<FormatE5m2> CodecE5m2;

} // namespace cu2hip

CU2HIP_NARROW_CLASSES(fp8, e4m3, CodecE4m3)
CU2HIP_NARROW_CLASSES(fp8, e5m2, CodecE5m2)
CU2HIP_NARROW_CLASSES(fp8, e8m0, CodecE8m0)

CU2HIP_NARROW_CONVERSIONS(fp8, 8, cu2hip_saturation_t, cu2hip_fp8_interpretation_t, bfloat16raw2)
CU2HIP_NARROW_CONVERSIONS(e8m0, 8, cu2hip_saturation_t, cu2hipRoundMode, bfloat162raw)
CU2HIP_NARROW_TO_HALF(fp8, 8)

CU2HIP_ANYWHERE cu2hip_bfloat16_raw cu2hip_cvt_e8m0_to_bf16raw(cu2hip_fp8_storage_t x)
{
    return cu2hip_float2bfloat16(cu2hip::CodecE8m0::decode(x));
}

CU2HIP_ANYWHERE cu2hip_bfloat162_raw cu2hip_cvt_e8m0x2_to_bf162raw(cu2hip_fp8x2_storage_t x)
{
    return cu2hip_floats2bfloat162_rn(cu2hip::CodecE8m0::decode(x & 0xff),
                                      cu2hip::CodecE8m0::decode(x >> 8));
}

#endif
#endif
