/* Vector conversions, and dot products of small floats. */
#include "rows.h"

/* Truncates and saturates. A NaN becomes 0. */
INLINE int64_t to_integer(double x, double low, double high)
{
    return x != x ? 0 : (int64_t)LEAST(MOST(x, low), high);
}

INLINE int32_t to_i32(double x)
{
    double fitted = x > INT32_MIN ? x : INT32_MIN;
    fitted = fitted < INT32_MAX ? fitted : INT32_MAX;
    return (int32_t)(x != x ? 0 : fitted);
}

INLINE uint32_t to_u32(double x)
{
    return (uint32_t)to_i32(trunc(x > 0 ? x : 0) - 0x1p31) ^ 0x80000000;
}

static uint32_t signed_norm(float x)
{
    return (uint16_t)to_integer(roundeven(x * 32767.0), -32767, 32767);
}

static uint32_t unsigned_norm(float x)
{
    return to_integer(roundeven(x * 65535.0), 0, 65535);
}

static uint32_t insert_byte(float x, unsigned place, uint32_t word)
{
    uint32_t byte = to_integer(roundevenf(x), 0, 255);
    return (word & ~(0xffU << 8 * place)) | byte << 8 * place;
}

#define TO_I16(x) (uint32_t)(uint16_t)to_integer(x, INT16_MIN, INT16_MAX)
#define TO_U16(x) (uint32_t)to_integer(x, 0, UINT16_MAX)

/* clang-format off */
FAST(v_cvt_f32_i32, (F32, I32), (float)a);
FAST(v_cvt_f32_u32, (F32, U32), (float)a);
FAST(v_cvt_f64_i32, (F64, I32), a);
FAST(v_cvt_f64_u32, (F64, U32), a);
SLOW(v_cvt_f16_i16, (F16, I16), (float)a);
SLOW(v_cvt_f16_u16, (F16, U16), (float)a);
FAST(v_cvt_f32_ubyte0, (F32, U32), (float)(a & 0xff));
FAST(v_cvt_f32_ubyte1, (F32, U32), (float)(a >> 8 & 0xff));
FAST(v_cvt_f32_ubyte2, (F32, U32), (float)(a >> 16 & 0xff));
FAST(v_cvt_f32_ubyte3, (F32, U32), (float)(a >> 24));
SLOW(v_cvt_off_f32_i4, (F32, U32), (float)sign_extend(a, 4) / 16);

FAST(v_cvt_i32_f32, (I32, F32), to_i32(a));
FAST(v_cvt_u32_f32, (U32, F32), to_u32(a));
FAST(v_cvt_i32_f64, (I32, F64), to_i32(a));
FAST(v_cvt_u32_f64, (U32, F64), to_u32(a));
SLOW(v_cvt_i16_f16, (I16, F16), TO_I16(a));
SLOW(v_cvt_u16_f16, (U16, F16), TO_U16(a));
SLOW(v_cvt_flr_i32_f32, (I32, F32), to_i32(floorf(a)));
SLOW(v_cvt_rpi_i32_f32, (I32, F32), to_i32(floor(a + 0.5)));
SLOW(v_cvt_pk_i16_f32, (U32, F32, F32), TO_I16(a) | TO_I16(b) << 16);
SLOW(v_cvt_pk_u16_f32, (U32, F32, F32), TO_U16(a) | TO_U16(b) << 16);
SLOW(v_cvt_pk_u8_f32, (U32, F32, U32, U32), insert_byte(a, b & 3, c));
SLOW(v_cvt_norm_i16_f16, (I16, F16), signed_norm(a));
SLOW(v_cvt_norm_u16_f16, (U16, F16), unsigned_norm(a));
SLOW(v_cvt_pknorm_i16_f16, (U32, F16, F16), signed_norm(a) | signed_norm(b) << 16);
SLOW(v_cvt_pknorm_u16_f16, (U32, F16, F16), unsigned_norm(a) | unsigned_norm(b) << 16);
SLOW(v_cvt_pknorm_i16_f32, (U32, F32, F32), signed_norm(a) | signed_norm(b) << 16);
SLOW(v_cvt_pknorm_u16_f32, (U32, F32, F32), unsigned_norm(a) | unsigned_norm(b) << 16);

FAST(v_cvt_f32_f64, (F32, F64), (float)a);
FAST(v_cvt_f64_f32, (F64, F32), a);
FAST(v_cvt_f16_f32, (F16, F32), a);
FAST(v_cvt_f32_f16, (F32, F16), a != a ? a + a : a);
SLOW(v_cvt_pkrtz_f16_f32, (U32, F32, F32), to_half_towards_zero(a) | to_half_towards_zero(b) << 16);
FAST(v_pack_b32_f16, (U32, F16, F16), READ_U16(at.in[0]) | READ_U16(at.in[1]) << 16);
/* clang-format on */

static ByteFormat byte_format(const Wave *wave, ByteFormat open)
{
    return wave->launch->target->generation == CDNA3 ? open + E4M3_FNUZ : open;
}

static uint32_t to_byte(const Wave *wave, float x, ByteFormat open)
{
    return to_byte_float(x, byte_format(wave, open), wave->s[MODE] & MODE_HALF_SATURATES);
}

/* Adds random bits below the last place that the format has, and truncates. */
static uint32_t to_byte_randomly(const Wave *wave, float x, uint32_t random, ByteFormat open)
{
    ByteFormat format = byte_format(wave, open);
    int fraction_bits = open == E4M3 ? 3 : 2;
    if (!isfinite(x) || x == 0)
        return to_byte(wave, x, open);
    double step = MOST(ldexp(1, ilogbf(x) - fraction_bits), from_byte_float(1, format));
    double noise = ldexp(random >> (9 + fraction_bits), fraction_bits - 23);
    double size = floor(fabsf(x) / step + noise) * step;
    return to_byte(wave, copysignf((float)size, x), open);
}

static float byte_dot(uint32_t a, ByteFormat left, uint32_t b, ByteFormat right, double sum)
{
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += from_byte_float(a >> shift, left) * from_byte_float(b >> shift, right);
    return (float)sum;
}

INLINE double half_dot(uint32_t a, uint32_t b)
{
    return (double)(from_half(a) * from_half(b)) + from_half(a >> 16) * from_half(b >> 16);
}

INLINE uint32_t flush_halves(uint32_t pair)
{
    return flush_half(pair & 0xffff) | flush_half(pair >> 16) << 16;
}

INLINE double bfloat_dot(uint32_t a, uint32_t b)
{
    return (double)from_bfloat(a) * from_bfloat(b) +
           (double)from_bfloat(a >> 16) * from_bfloat(b >> 16);
}

/* clang-format off */
#define BYTE_FLOAT(type, format)                                                                   \
    SLOW(v_cvt_f32_##type, (F32, U8), from_byte_float(a, byte_format(at.wave, format)));           \
    SLOW(v_cvt_pk_f32_##type, (U64, U16),                                                          \
         float_bits(from_byte_float(a, byte_format(at.wave, format))) |                            \
         (uint64_t)float_bits(from_byte_float(a >> 8, byte_format(at.wave, format))) << 32);       \
    SLOW(v_cvt_pk_##type##_f32, (U16, F32, F32),                                                   \
         to_byte(at.wave, a, format) | to_byte(at.wave, b, format) << 8);                          \
    SLOW(v_cvt_sr_##type##_f32, (U8, F32, U32), to_byte_randomly(at.wave, a, b, format));          \
    SLOW(v_dot4_f32_##type##_fp8, (F32, U32, U32, F32), byte_dot(a, format, b, E4M3, c));          \
    SLOW(v_dot4_f32_##type##_bf8, (F32, U32, U32, F32), byte_dot(a, format, b, E5M2, c))
BYTE_FLOAT(fp8, E4M3);
BYTE_FLOAT(bf8, E5M2);

FAST(v_dot2_f32_f16, (F32, F16X2, F16X2, F32), (float)(half_dot(a, b) + c));
/* CDNA 2's has no denormals. */
FAST(v_dot2_f32_f16_flush, (F32Z, F16X2, F16X2, F32Z),
     (float)(half_dot(flush_halves(a), flush_halves(b)) + c));
SLOW(v_dot2_f32_bf16, (F32, BF16X2, BF16X2, F32), (float)(bfloat_dot(a, b) + c));
SLOW(v_dot2_f16_f16, (F16, F16X2, F16X2, F16), round_to_odd(half_dot(a, b) + c));
SLOW(v_dot2_bf16_bf16, (BF16, BF16X2, BF16X2, BF16), round_to_odd(bfloat_dot(a, b) + c));
/* clang-format on */
