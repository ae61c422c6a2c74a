/* Vector operations on integers and bits. A row that ends in _clamp is its instruction with the
 * clamp modifier. */
#include "rows.h"

#include <stdlib.h>

/* clang-format off */
FAST(v_mov_b32, (U32, U32), a);
WIDE(v_mov_b64, (U64, U64), a);
FAST(v_mov_b16, (U16, U16), a);
FAST(v_cndmask_b32, (U32, U32, U32, MASK), c ? b : a);
FAST(v_cndmask_b16, (U16, U16, U16, MASK), c ? b : a);

FAST(v_not_b32, (U32, U32), ~a);
FAST(v_and_b32, (U32, U32, U32), a & b);
FAST(v_or_b32, (U32, U32, U32), a | b);
FAST(v_xor_b32, (U32, U32, U32), a ^ b);
FAST(v_xnor_b32, (U32, U32, U32), ~(a ^ b));
FAST(v_not_b16, (U16, U16), ~a);
FAST(v_and_b16, (U16, U16, U16), a & b);
FAST(v_or_b16, (U16, U16, U16), a | b);
FAST(v_xor_b16, (U16, U16, U16), a ^ b);
FAST(v_or3_b32, (U32, U32, U32, U32), a | b | c);
FAST(v_xor3_b32, (U32, U32, U32, U32), a ^ b ^ c);
FAST(v_and_or_b32, (U32, U32, U32, U32), (a & b) | c);
FAST(v_bfi_b32, (U32, U32, U32, U32), (a & b) | (~a & c));

FAST(v_lshlrev_b32, (U32, U32, U32), b << (a & 31));
FAST(v_lshrrev_b32, (U32, U32, U32), b >> (a & 31));
FAST(v_ashrrev_i32, (I32, U32, I32), b >> (a & 31));
FAST(v_lshlrev_b16, (U16, U16, U16), b << (a & 15));
FAST(v_lshrrev_b16, (U16, U16, U16), b >> (a & 15));
FAST(v_ashrrev_i16, (I16, U16, I16), b >> (a & 15));
WIDE(v_lshlrev_b64, (U64, U32, U64), b << (a & 63));
WIDE(v_lshrrev_b64, (U64, U32, U64), b >> (a & 63));
WIDE(v_ashrrev_i64, (I64, U32, U64), ((b ^ -(b >> 63)) >> (a & 63)) ^ -(b >> 63));
FAST(v_lshl_or_b32, (U32, U32, U32, U32), a << (b & 31) | c);
FAST(v_lshl_add_u32, (U32, U32, U32, U32), (a << (b & 31)) + c);
WIDE(v_lshl_add_u64, (U64, U64, U32, U64), (a << (b & 7)) + c);
FAST(v_add_lshl_u32, (U32, U32, U32, U32), (a + b) << (c & 31));
FAST(v_alignbit_b32, (U32, U32, U32, U16), b >> (c & 31) | a << 1 << (~c & 31));
SLOW(v_alignbyte_b32, (U32, U32, U32, U16), ((uint64_t)a << 32 | b) >> 8 * (c & 3));
/* clang-format on */

INLINE uint32_t signed_field(int32_t value, uint32_t start, uint32_t width)
{
    uint32_t field = (uint32_t)(value >> start) & ~(UINT32_MAX << width);
    uint32_t sign = 1U << width >> 1;
    return (field ^ sign) - sign;
}

INLINE uint32_t permuted_byte(uint32_t high, uint32_t low, uint32_t selector)
{
    uint32_t byte = (selector & 4 ? high : low) >> 8 * (selector & 3) & 0xff;
    uint32_t sign = (selector & 2 ? high : low) >> (15 + 16 * (selector & 1)) & 1;
    uint32_t constant = selector == 12 ? 0 : 0xff;
    return selector < 8 ? byte : selector < 12 ? -sign & 0xff : constant;
}

INLINE uint32_t permute(uint32_t high, uint32_t low, uint32_t selectors)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= permuted_byte(high, low, selectors >> shift & 0xff) << shift;
    return result;
}

INLINE uint32_t count_ones(uint32_t bits)
{
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0f0f0f0f;
    bits += bits >> 8;
    return (bits + (bits >> 16)) & 63;
}

/* The lanes below this one, among the 32 from `first`. */
INLINE uint32_t lanes_below(int lane, int first)
{
    uint32_t below = ~(UINT32_MAX << (lane & 31));
    return lane < first ? 0 : lane >= first + 32 ? UINT32_MAX : below;
}

INLINE int32_t signed24(uint32_t value)
{
    return (int32_t)(value << 8) >> 8;
}

#define U24(value) ((value) & 0xffffff)
#define MEDIAN(x, y, z) MOST(LEAST(x, y), LEAST(MOST(x, y), z))
#define FIT_U16(value) bounded(value, 0, UINT16_MAX)
#define FIT_I16(value) bounded(value, INT16_MIN, INT16_MAX)
#define FIT_U32(value) bounded(value, 0, UINT32_MAX)
#define FIT_I32(value) bounded(value, INT32_MIN, INT32_MAX)

/* clang-format off */
FAST(v_bfe_u32, (U32, U32, U32, U32), a >> (b & 31) & ~(UINT32_MAX << (c & 31)));
FAST(v_bfe_i32, (I32, I32, U32, U32), signed_field(a, b & 31, c & 31));
SLOW(v_bfm_b32, (U32, U32, U32), low_bits(a & 31) << (b & 31));
SLOW(v_bfrev_b32, (U32, U32), reverse_bits(a, 32));
FAST(v_perm_b32, (U32, U32, U32, U32), permute(a, b, c));
FAST(v_bcnt_u32_b32, (U32, U32, U32), count_ones(a) + b);
FAST(v_mbcnt_lo_u32_b32, (U32, U32, U32), count_ones(a & lanes_below(lane, 0)) + b);
FAST(v_mbcnt_hi_u32_b32, (U32, U32, U32), count_ones(a & lanes_below(lane, 32)) + b);
SLOW(v_ffbh_u32, (I32, U32), leading_zeros(a, 32));
SLOW(v_ffbh_i32, (I32, I32), leading_zeros(a < 0 ? ~a : a, 32));
SLOW(v_ffbl_b32, (I32, U32), trailing_zeros(a));

FAST(v_add_u32, (U32, U32, U32), a + b);
FAST(v_sub_u32, (U32, U32, U32), a - b);
FAST(v_subrev_u32, (U32, U32, U32), b - a);
FAST(v_add3_u32, (U32, U32, U32, U32), a + b + c);
FAST(v_xad_u32, (U32, U32, U32, U32), (a ^ b) + c);
SLOW(v_add_i32, (I32, U32, U32), a + b);
SLOW(v_sub_i32, (I32, U32, U32), a - b);
FAST(v_add_u16, (U16, U16, U16), a + b);
FAST(v_sub_u16, (U16, U16, U16), a - b);
SLOW(v_subrev_u16, (U16, U16, U16), b - a);
SLOW(v_add_i16, (I16, I16, I16), a + b);
SLOW(v_sub_i16, (I16, I16, I16), a - b);
SLOW(v_add_u32_clamp, (U32, U32, U32), FIT_U32((int64_t)a + b));
SLOW(v_sub_u32_clamp, (U32, U32, U32), FIT_U32((int64_t)a - b));
SLOW(v_subrev_u32_clamp, (U32, U32, U32), FIT_U32((int64_t)b - a));
SLOW(v_add_i32_clamp, (I32, I32, I32), FIT_I32((int64_t)a + b));
SLOW(v_sub_i32_clamp, (I32, I32, I32), FIT_I32((int64_t)a - b));
SLOW(v_add_u16_clamp, (U16, U16, U16), FIT_U16((int64_t)a + b));
SLOW(v_sub_u16_clamp, (U16, U16, U16), FIT_U16((int64_t)a - b));
SLOW(v_subrev_u16_clamp, (U16, U16, U16), FIT_U16((int64_t)b - a));
SLOW(v_add_i16_clamp, (I16, I16, I16), FIT_I16(a + b));
SLOW(v_sub_i16_clamp, (I16, I16, I16), FIT_I16(a - b));

#define WITH_CARRY(name, types, carried, value, clamped)                                           \
    FAST_CARRY(name, types, (carry = (carried), value));                                           \
    SLOW_CARRY(name##_clamp, types, (carry = (carried), carry ? (clamped) : (value)))
WITH_CARRY(v_add_co_u32, (U32, U32, U32), a + b < a, a + b, UINT32_MAX);
WITH_CARRY(v_sub_co_u32, (U32, U32, U32), a < b, a - b, 0);
WITH_CARRY(v_subrev_co_u32, (U32, U32, U32), b < a, b - a, 0);
WITH_CARRY(v_addc_co_u32, (U32, U32, U32, MASK), (a + b < a) | (a + b + c < c), a + b + c,
           UINT32_MAX);
WITH_CARRY(v_subb_co_u32, (U32, U32, U32, MASK), (a < b) | (a - b < c), a - b - c, 0);
WITH_CARRY(v_subbrev_co_u32, (U32, U32, U32, MASK), (b < a) | (b - a < c), b - a - c, 0);

FAST(v_mul_lo_u32, (U32, U32, U32), a * b);
FAST(v_mul_hi_u32, (U32, U32, U32), (uint64_t)a * b >> 32);
FAST(v_mul_hi_i32, (I32, I32, I32), (int64_t)a * b >> 32);
FAST(v_mul_u32_u24, (U32, U32, U32), U24(a) * U24(b));
FAST(v_mul_i32_i24, (I32, U32, U32), (uint32_t)signed24(a) * signed24(b));
SLOW(v_mul_hi_u32_u24, (U32, U32, U32), (uint64_t)U24(a) * U24(b) >> 32);
SLOW(v_mul_hi_i32_i24, (I32, U32, U32), (int64_t)signed24(a) * signed24(b) >> 32);
FAST(v_mad_u32_u24, (U32, U32, U32, U32), U24(a) * U24(b) + c);
FAST(v_mad_i32_i24, (I32, U32, U32, U32), (uint32_t)signed24(a) * signed24(b) + c);
FAST(v_mul_lo_u16, (U16, U16, U16), a * b);
FAST(v_mad_u16, (U16, U16, U16, U16), a * b + c);
SLOW(v_mad_i16, (I16, I16, I16, I16), a * b + c);
SLOW(v_mad_u32_u16, (U32, U16, U16, U32), a * b + c);
SLOW(v_mad_i32_i16, (I32, I16, I16, U32), a * b + c);
SLOW(v_mul_u32_u24_clamp, (U32, U32, U32), FIT_U32((int64_t)U24(a) * U24(b)));
SLOW(v_mul_i32_i24_clamp, (I32, U32, U32), FIT_I32((int64_t)signed24(a) * signed24(b)));
SLOW(v_mad_u32_u24_clamp, (U32, U32, U32, U32), FIT_U32((int64_t)U24(a) * U24(b) + c));
SLOW(v_mad_i32_i24_clamp, (I32, U32, U32, I32), FIT_I32((int64_t)signed24(a) * signed24(b) + c));
SLOW(v_mad_u16_clamp, (U16, U16, U16, U16), FIT_U16((int64_t)a * b + c));
SLOW(v_mad_i16_clamp, (I16, I16, I16, I16), FIT_I16(a * b + c));
WIDE_CARRY(v_mad_u64_u32, (U64, U32, U32, U64), (carry = a * b + c < c, a * b + c));
/* Its carry is bit 64 of the signed sum. */
SLOW_CARRY(v_mad_i64_i32, (I64, I32, I32, I64),
           (carry = (__int128)a * b + c < 0, (__int128)a * b + c));

#define ORDERINGS(type, T, SPEED)                                                                  \
    FAST(v_min_##type, (T, T, T), LEAST(a, b));                                                    \
    FAST(v_max_##type, (T, T, T), MOST(a, b));                                                     \
    SPEED(v_min3_##type, (T, T, T, T), LEAST(LEAST(a, b), c));                                     \
    SPEED(v_max3_##type, (T, T, T, T), MOST(MOST(a, b), c));                                       \
    SPEED(v_med3_##type, (T, T, T, T), MEDIAN(a, b, c))
ORDERINGS(u32, U32, FAST);
ORDERINGS(i32, I32, FAST);
ORDERINGS(u16, U16, SLOW);
ORDERINGS(i16, I16, SLOW);
SLOW(v_minmax_u32, (U32, U32, U32, U32), MOST(LEAST(a, b), c));
SLOW(v_minmax_i32, (I32, I32, I32, I32), MOST(LEAST(a, b), c));
SLOW(v_maxmin_u32, (U32, U32, U32, U32), LEAST(MOST(a, b), c));
SLOW(v_maxmin_i32, (I32, I32, I32, I32), LEAST(MOST(a, b), c));

SLOW(v_cvt_u32_u16, (U32, U16), a);
SLOW(v_cvt_i32_i16, (I32, I16), a);
SLOW(v_cvt_pk_u16_u32, (U32, U32, U32), FIT_U16(a) | FIT_U16(b) << 16);
SLOW(v_cvt_pk_i16_i32, (U32, I32, I32), (uint16_t)FIT_I16(a) | (uint32_t)FIT_I16(b) << 16);
SLOW(v_sat_pk_u8_i16, (U16, I32), bounded((int16_t)a, 0, 255) | bounded(a >> 16, 0, 255) << 8);
/* clang-format on */

/* With `masked`, fields that are zero in `b` do not count. */
INLINE int64_t differences(uint32_t a, uint32_t b, unsigned bits, bool masked)
{
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += bits) {
        int64_t x = a >> shift & low_bits(bits), y = b >> shift & low_bits(bits);
        sum += masked && y == 0 ? 0 : llabs(x - y);
    }
    return sum;
}

static uint64_t sliding_differences(uint64_t a, uint32_t b, uint64_t sums, bool masked)
{
    uint64_t result = 0;
    for (unsigned n = 0; n < 4; n++) {
        uint16_t sum = differences(a >> 8 * n, b, 8, masked) + (uint16_t)(sums >> 16 * n);
        result |= (uint64_t)sum << 16 * n;
    }
    return result;
}

static uint32_t average_bytes(uint32_t a, uint32_t b, uint32_t rounding)
{
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= ((a >> shift & 0xff) + (b >> shift & 0xff) + (rounding >> shift & 1)) / 2
                  << shift;
    return result;
}

INLINE int64_t field_of(uint32_t word, unsigned shift, unsigned bits, bool is_signed)
{
    return is_signed ? sign_extend(word >> shift, bits) : (int64_t)(word >> shift & low_bits(bits));
}

INLINE int64_t dot(uint32_t a, uint32_t b, unsigned bits, bool a_signed, bool b_signed)
{
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += bits)
        sum += field_of(a, shift, bits, a_signed) * field_of(b, shift, bits, b_signed);
    return sum;
}

/* clang-format off */
#define WITH_CLAMP(name, T, value)                                                                 \
    SLOW(name, (T, U32, U32, T), value);                                                           \
    SLOW(name##_clamp, (T, U32, U32, T), FIT_##T(value))
WITH_CLAMP(v_sad_u8, U32, differences(a, b, 8, false) + c);
WITH_CLAMP(v_sad_u16, U32, differences(a, b, 16, false) + c);
WITH_CLAMP(v_sad_u32, U32, differences(a, b, 32, false) + c);
WITH_CLAMP(v_sad_hi_u8, U32, (differences(a, b, 8, false) << 16) + c);
WITH_CLAMP(v_msad_u8, U32, differences(a, b, 8, true) + c);
SLOW(v_qsad_pk_u16_u8, (U64, U64, U32, U64), sliding_differences(a, b, c, false));
SLOW(v_mqsad_pk_u16_u8, (U64, U64, U32, U64), sliding_differences(a, b, c, true));
SLOW(v_lerp_u8, (U32, U32, U32, U32), average_bytes(a, b, c));

WITH_CLAMP(v_dot2_u32_u16, U32, dot(a, b, 16, false, false) + c);
WITH_CLAMP(v_dot2_i32_i16, I32, dot(a, b, 16, true, true) + c);
WITH_CLAMP(v_dot4_u32_u8, U32, dot(a, b, 8, false, false) + c);
WITH_CLAMP(v_dot4_i32_i8, I32, dot(a, b, 8, true, true) + c);
WITH_CLAMP(v_dot8_u32_u4, U32, dot(a, b, 4, false, false) + c);
WITH_CLAMP(v_dot8_i32_i4, I32, dot(a, b, 4, true, true) + c);
/* Their last source is neg_lo, which says which of the others are signed. */
#define MIXED_DOT(name, bits)                                                                      \
    SLOW(name, (I32, U32, U32, I32, U32), dot(a, b, bits, d & 1, d & 2) + c);                      \
    SLOW(name##_clamp, (I32, U32, U32, I32, U32), FIT_I32(dot(a, b, bits, d & 1, d & 2) + c))
MIXED_DOT(v_dot4_i32_iu8, 8);
MIXED_DOT(v_dot8_i32_iu4, 4);
/* clang-format on */
