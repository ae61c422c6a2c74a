/* Vector comparisons. The v_cmpx forms use the same rows. */
#include "rows.h"

/* The bit of v_cmp_class's mask that a number answers to. It takes the top 32 bits, of which
 * `fraction_bits` are below the exponent, with the lowest one set if any further one is. */
INLINE uint32_t class_of(uint32_t top, unsigned fraction_bits)
{
    int32_t magnitude = top & INT32_MAX, smallest_normal = 1 << fraction_bits;
    int32_t infinity = INT32_MAX & -smallest_normal;
    uint32_t size = (magnitude != 0) + (magnitude >= smallest_normal) + (magnitude == infinity);
    uint32_t number = top >> 31 ? 5 - size : 6 + size;
    return magnitude > infinity ? top >> (fraction_bits - 1) & 1 : number;
}

/* clang-format off */
SLOW(v_cmp_f, (MASK, U32, U32), false);
SLOW(v_cmp_t, (MASK, U32, U32), true);

#define INTEGER_COMPARISONS(type, T, SPEED)                                                        \
    SPEED(v_cmp_lt_##type, (MASK, T, T), a < b);                                                   \
    SPEED(v_cmp_eq_##type, (MASK, T, T), a == b);                                                  \
    SPEED(v_cmp_le_##type, (MASK, T, T), a <= b);                                                  \
    SPEED(v_cmp_gt_##type, (MASK, T, T), a > b);                                                   \
    SPEED(v_cmp_ne_##type, (MASK, T, T), a != b);                                                  \
    SPEED(v_cmp_ge_##type, (MASK, T, T), a >= b)
INTEGER_COMPARISONS(u16, U16, SLOW);
INTEGER_COMPARISONS(i16, I16, SLOW);
INTEGER_COMPARISONS(u32, U32, FAST);
INTEGER_COMPARISONS(i32, I32, FAST);
INTEGER_COMPARISONS(u64, U64, WIDE);
INTEGER_COMPARISONS(i64, I64, WIDE);

#define FLOAT_COMPARISONS(type, T, SPEED)                                                          \
    SPEED(v_cmp_lt_##type, (MASK, T, T), a < b);                                                   \
    SPEED(v_cmp_eq_##type, (MASK, T, T), a == b);                                                  \
    SPEED(v_cmp_le_##type, (MASK, T, T), a <= b);                                                  \
    SPEED(v_cmp_gt_##type, (MASK, T, T), a > b);                                                   \
    SPEED(v_cmp_lg_##type, (MASK, T, T), (a < b) | (a > b));                                       \
    SPEED(v_cmp_ge_##type, (MASK, T, T), a >= b);                                                  \
    SPEED(v_cmp_o_##type, (MASK, T, T), !isunordered(a, b));                                       \
    SPEED(v_cmp_u_##type, (MASK, T, T), isunordered(a, b));                                        \
    SPEED(v_cmp_nge_##type, (MASK, T, T), !(a >= b));                                              \
    SPEED(v_cmp_nlg_##type, (MASK, T, T), !((a < b) | (a > b)));                                   \
    SPEED(v_cmp_ngt_##type, (MASK, T, T), !(a > b));                                               \
    SPEED(v_cmp_nle_##type, (MASK, T, T), !(a <= b));                                              \
    SPEED(v_cmp_neq_##type, (MASK, T, T), a != b);                                                 \
    SPEED(v_cmp_nlt_##type, (MASK, T, T), !(a < b))
FLOAT_COMPARISONS(f16, F16, SLOW);
FLOAT_COMPARISONS(f32, F32, FAST);
FLOAT_COMPARISONS(f64, F64, WIDE);

/* These read the bits again, as a conversion would lose what they ask about. */
#define TOP_OF_DOUBLE(row) ((row)[lane + MAX_LANES] | ((row)[lane] != 0))
SLOW(v_cmp_class_f16, (MASK, F16, U16), b >> class_of(at.in[0][lane] << 16, 26) & 1);
FAST(v_cmp_class_f32, (MASK, F32, U32), b >> class_of(at.in[0][lane], 23) & 1);
FAST(v_cmp_class_f64, (MASK, F64, U32), b >> class_of(TOP_OF_DOUBLE(at.in[0]), 20) & 1);
/* clang-format on */
