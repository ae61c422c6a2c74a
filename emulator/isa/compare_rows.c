/* Vector comparisons. The v_cmpx forms use the same rows. */
#include "rows.h"

/* The bit of v_cmp_class's mask that a number answers to. */
INLINE unsigned class_of(uint64_t bits, unsigned width, unsigned fraction_bits)
{
    uint64_t magnitude = bits & low_bits(width - 1), smallest_normal = UINT64_C(1) << fraction_bits;
    uint64_t infinity = low_bits(width - 1) & ~low_bits(fraction_bits);
    unsigned size = (magnitude != 0) + (magnitude >= smallest_normal) + (magnitude == infinity);
    if (magnitude > infinity)
        return bits >> (fraction_bits - 1) & 1;
    return bits >> (width - 1) & 1 ? 5 - size : 6 + size;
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
INTEGER_COMPARISONS(u64, U64, FAST);
INTEGER_COMPARISONS(i64, I64, FAST);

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
FLOAT_COMPARISONS(f64, F64, SLOW);

/* These read the bits again, as a conversion would lose what they ask about. */
SLOW(v_cmp_class_f16, (MASK, F16, U16), b >> class_of(READ_U16(at.in[0]), 16, 10) & 1);
SLOW(v_cmp_class_f32, (MASK, F32, U32), b >> class_of(float_bits(a), 32, 23) & 1);
SLOW(v_cmp_class_f64, (MASK, F64, U32), b >> class_of(double_bits(a), 64, 52) & 1);
/* clang-format on */
