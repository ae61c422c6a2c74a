/* Vector operations on floating-point numbers. Halves are computed as floats, which rounds a sum,
 * a product, a quotient or a root as if once. The hardware's approximations (v_rcp, v_exp and
 * their like) are not published, so they are computed to within half a unit in the last place. */
#include "rows.h"

#include <float.h>

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define ORDERING_FUNCTIONS(T, Bits, bits_of, from_bits, quiet_bit)                                 \
    INLINE T quiet_##T(T x)                                                                        \
    {                                                                                              \
        return from_bits(bits_of(x) | (quiet_bit));                                                \
    }                                                                                              \
    /* -0 is below +0. A NaN loses, unless it signals and `ieee` is set. */                        \
    INLINE T pick_##T(T x, T y, bool least, bool ieee)                                             \
    {                                                                                              \
        Bits p = bits_of(x), q = bits_of(y), signals = ieee ? (quiet_bit) : 0;                     \
        Bits result = (least ? x < y : x > y) ? p : q;                                             \
        result = x == y ? (least ? p | q : p & q) : result;                                        \
        result = y != y ? (~q & signals ? q | (quiet_bit) : p) : result;                           \
        result = (x != x) & ((y != y) | ((~p & signals) != 0)) ? p | (quiet_bit) : result;         \
        return from_bits(result);                                                                  \
    }                                                                                              \
    /* A NaN wins. */                                                                              \
    INLINE T pick_strictly_##T(T x, T y, bool least)                                               \
    {                                                                                              \
        return x != x ? quiet_##T(x) : y != y ? quiet_##T(y) : pick_##T(x, y, least, false);       \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
ORDERING_FUNCTIONS(float, uint32_t, float_bits, as_float, 1U << 22)
ORDERING_FUNCTIONS(double, uint64_t, double_bits, as_double, UINT64_C(1) << 51)

#define BY_TYPE(name, x) _Generic(x, float: name##_float, double: name##_double)
/* RDNA 4 has no IEEE bit, and its waves run with it clear: that makes these its v_min_num. */
#define MIN(x, y) BY_TYPE(pick, x)(x, y, true, mode & MODE_IEEE)
#define MAX(x, y) BY_TYPE(pick, x)(x, y, false, mode & MODE_IEEE)
#define MINIMUM(x, y) BY_TYPE(pick_strictly, x)(x, y, true)
#define MAXIMUM(x, y) BY_TYPE(pick_strictly, x)(x, y, false)

INLINE float median(float a, float b, float c, uint32_t mode)
{
    float low = MIN(a, b), high = MAX(a, b);
    if (a != a || b != b || c != c)
        return MIN(low, c);
    high = MIN(high, c);
    return MAX(low, high);
}

/* clang-format off */
#define ARITHMETIC(type, T, BASIC, SPEED)                                                           \
    BASIC(v_add_##type, (T, T, T), a + b);                                                         \
    BASIC(v_mul_##type, (T, T, T), a * b);                                                         \
    SPEED(v_min_##type, (T, T, T), MIN(a, b));                                                     \
    SPEED(v_max_##type, (T, T, T), MAX(a, b));                                                     \
    SLOW(v_minimum_##type, (T, T, T), MINIMUM(a, b));                                              \
    SLOW(v_maximum_##type, (T, T, T), MAXIMUM(a, b))
ARITHMETIC(f16, F16, FAST, SLOW);
ARITHMETIC(f32, F32, FAST, FAST);
ARITHMETIC(f64, F64, WIDE, FAST);

#define NARROW_ARITHMETIC(type, T)                                                                 \
    FAST(v_sub_##type, (T, T, T), a - b);                                                          \
    FAST(v_subrev_##type, (T, T, T), b - a);                                                       \
    SLOW(v_min3_##type, (T, T, T, T), MIN(MIN(a, b), c));                                          \
    SLOW(v_max3_##type, (T, T, T, T), MAX(MAX(a, b), c));                                          \
    SLOW(v_minmax_##type, (T, T, T, T), MAX(MIN(a, b), c));                                        \
    SLOW(v_maxmin_##type, (T, T, T, T), MIN(MAX(a, b), c));                                        \
    SLOW(v_med3_##type, (T, T, T, T), median(a, b, c, mode));                                      \
    SLOW(v_minimum3_##type, (T, T, T, T), MINIMUM(MINIMUM(a, b), c));                              \
    SLOW(v_maximum3_##type, (T, T, T, T), MAXIMUM(MAXIMUM(a, b), c));                              \
    SLOW(v_minimummaximum_##type, (T, T, T, T), MAXIMUM(MINIMUM(a, b), c));                        \
    SLOW(v_maximumminimum_##type, (T, T, T, T), MINIMUM(MAXIMUM(a, b), c))
NARROW_ARITHMETIC(f16, F16);
NARROW_ARITHMETIC(f32, F32);

FAST(v_fma_f16, (F16, F16, F16, F16), round_to_odd((double)a * b + c));
FAST(v_fma_f32, (F32, F32, F32, F32), fmaf(a, b, c));
WIDE(v_fma_f64, (F64, F64, F64, F64), fma(a, b, c));
FAST(v_fma_mixlo_f16, (F16, F32, F32, F32), fmaf(a, b, c));
/* Not fused, and without denormals. */
FAST(v_mad_f32, (F32Z, F32Z, F32Z, F32Z), as_float(flush_single(float_bits(a * b))) + c);
SLOW(v_mad_f16, (F16, F16, F16, F16), from_half(flush_half(to_half(a * b))) + c);
/* Zero times anything is zero. */
SLOW(v_mul_legacy_f32, (F32, F32, F32), a == 0 || b == 0 ? 0 : a * b);
SLOW(v_mad_legacy_f32, (F32Z, F32Z, F32Z, F32Z), (a == 0 || b == 0 ? 0 : a * b) + c);
SLOW(v_fma_dx9_zero_f32, (F32, F32, F32, F32), a == 0 || b == 0 ? c : fmaf(a, b, c));
/* clang-format on */

/* `below_one` is the largest result of the type. */
static double fraction(double x, double below_one)
{
    double rest = x - floor(x);
    return rest > below_one ? below_one : rest;
}

static double significand_of(double x)
{
    int exponent;
    return frexp(x, &exponent);
}

static int exponent_of(double x)
{
    return isfinite(x) && x != 0 ? ilogb(x) + 1 : 0;
}

/* Exact: a double has room for any float times the powers that matter. */
INLINE double scaled(float x, int32_t exponent)
{
    exponent = LEAST(MOST(exponent, -400), 400);
    return x * as_double((uint64_t)(exponent + 1023) << 52);
}

INLINE double scaled_double(double x, int32_t exponent)
{
    bool is_normal = exponent >= DBL_MIN_EXP && exponent < DBL_MAX_EXP;
    return is_normal ? x * as_double((uint64_t)(exponent + 1023) << 52) : ldexp(x, exponent);
}

/* The angle is in turns. Reducing it first makes the zeros exact. */
static double sine(double turns)
{
    double rest = turns - roundeven(turns);
    if (fabs(rest) > 0.25)
        rest = copysign(0.5, rest) - rest;
    return turns == 0 ? turns : sin(2 * M_PI * rest);
}

static double cosine(double turns)
{
    return sin(2 * M_PI * (0.25 - fabs(turns - roundeven(turns))));
}

/* AMD's NaN for an invalid operation is negative. */
static double logarithm(double x)
{
    return x < 0 ? -NAN : log2(x);
}

/* roundeven, in exact steps that become vector instructions. */
#define REST(x, f) fabs##f((x) - trunc##f(x))
#define IS_ODD(x, f) (trunc##f(trunc##f(x) / 2) * 2 != trunc##f(x))
#define NEAREST(x, f)                                                                              \
    copysign##f(fabs##f(trunc##f(x)) +                                                             \
                    ((REST(x, f) > 0.5F) | ((REST(x, f) == 0.5F) & IS_ODD(x, f)) ? 1.0F : 0.0F),   \
                x)

/* clang-format off */
#define ROUNDINGS(type, T, SPEED, f, below_one)                                                    \
    SPEED(v_floor_##type, (T, T), floor##f(a));                                                    \
    SPEED(v_ceil_##type, (T, T), ceil##f(a));                                                      \
    SPEED(v_trunc_##type, (T, T), trunc##f(a));                                                    \
    SPEED(v_rndne_##type, (T, T), NEAREST(a, f));                                                \
    SLOW(v_fract_##type, (T, T), fraction(a, below_one));                                          \
    SLOW(v_frexp_mant_##type, (T, T), significand_of(a))
ROUNDINGS(f16, F16, SLOW, f, 1 - 0x1p-11);
ROUNDINGS(f32, F32, FAST, f, 1 - 0x1p-24);
ROUNDINGS(f64, F64, WIDE, , 1 - 0x1p-53);
SLOW(v_frexp_exp_i16_f16, (I16, F16), exponent_of(a));
SLOW(v_frexp_exp_i32_f32, (I32, F32), exponent_of(a));
SLOW(v_frexp_exp_i32_f64, (I32, F64), exponent_of(a));
SLOW(v_ldexp_f16, (F16, F16, I16), scaled(a, LEAST(MOST(b, -64), 64)));
FAST(v_ldexp_f32, (F32, F32, I32), scaled(a, b));
SLOW(v_ldexp_f64, (F64, F64, I32), scaled_double(a, b));

#define ROOTS(type, T, f)                                                                          \
    FAST(v_rcp_##type, (T, T), 1 / a);                                                             \
    FAST(v_sqrt_##type, (T, T), sqrt##f(a));                                                       \
    FAST(v_rsq_##type, (T, T), 1 / sqrt(a))
ROOTS(f16, F16, f);
ROOTS(f32, F32Z, f);
ROOTS(f64, F64, );
SLOW(v_exp_f16, (F16, F16), round_to_odd(exp2(LEAST(64, a))));
SLOW(v_exp_f32, (F32Z, F32Z), exp2f(a));
SLOW(v_log_f16, (F16, F16), round_to_odd(logarithm(a)));
SLOW(v_log_f32, (F32Z, F32Z), logarithm(a));
SLOW(v_sin_f16, (F16, F16), round_to_odd(sine(a)));
SLOW(v_sin_f32, (F32, F32), sine(a));
SLOW(v_cos_f16, (F16, F16), round_to_odd(cosine(a)));
SLOW(v_cos_f32, (F32, F32), cosine(a));
/* clang-format on */

/* A division is v_div_scale on both operands, Newton's method, v_div_fmas and v_div_fixup.
 * v_div_scale multiplies by `step` what would otherwise overflow or be denormal on the way, and
 * sets the carry if it scales only one of the two, which v_div_fmas then undoes. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DIVISION_FUNCTIONS(T, f, exponent_field, least, step, too_far, tiny)                       \
    INLINE T scale_##T(T x, T below, T above, uint32_t *carry)                                     \
    {                                                                                              \
        bool huge_quotient = exponent_field(above) - exponent_field(below) >= (too_far);           \
        bool tiny_below = fabs##f(below) < (least), huge_below = fabs##f(below) > 1 / (least);     \
        bool tiny_quotient = exponent_field(below) - exponent_field(above) >= (too_far);           \
        T factor = exponent_field(above) <= (tiny) ? (step) : 1;                                   \
        factor = tiny_quotient ? (x == above ? (step) : 1) : factor;                               \
        factor = huge_below ? (tiny_quotient & (x != below) ? 1 : 1 / (step)) : factor;            \
        factor = tiny_below ? (step) : factor;                                                     \
        factor = huge_quotient ? (x == below ? (step) : 1) : factor;                               \
        bool zero = (above == 0) | (below == 0);                                                   \
        *carry = zero | huge_quotient | tiny_quotient;                                             \
        return zero ? -NAN : x * factor;                                                           \
    }                                                                                              \
    INLINE T fix_up_##T(T quotient, T below, T above)                                              \
    {                                                                                              \
        T low = fabs##f(below), high = fabs##f(above);                                             \
        T size = fabs##f(quotient) < INFINITY ? fabs##f(quotient) : INFINITY;                      \
        size = (low == INFINITY) | (high == 0) ? 0 : size;                                         \
        size = (low == 0) | (high == INFINITY) ? INFINITY : size;                                  \
        T result = copysign##f(size, above) * copysign##f(1, below);                               \
        result = (low == high) & ((low == 0) | (low == INFINITY)) ? -NAN : result;                 \
        result = below != below ? quiet_##T(below) : result;                                       \
        return above != above ? quiet_##T(above) : result;                                         \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define SINGLE_EXPONENT(x) (int)(float_bits(x) >> 23 & 0xff)
#define DOUBLE_EXPONENT(x) (int)(double_bits(x) >> 52 & 0x7ff)
DIVISION_FUNCTIONS(float, f, SINGLE_EXPONENT, FLT_MIN, 0x1p64F, 96, 23)
DIVISION_FUNCTIONS(double, , DOUBLE_EXPONENT, DBL_MIN, 0x1p128, 768, 53)

/* Rounds once: a sum that is inexact as a double is made odd, so that it is never a tie. */
INLINE float unscale_float(float a, float b, float c, bool carry)
{
    double sum = (double)a * b + c, error = (double)a * b + (c - sum);
    uint64_t bits = double_bits(sum);
    double odd = fabs(error) > 0 ? as_double((bits - ((error < 0) != (sum < 0))) | 1) : sum;
    float undone = (float)(odd * (fabsf(c) >= 2 ? 0x1p64 : 0x1p-64));
    return carry ? undone : fmaf(a, b, c);
}

/* Rounds once: a sum that lands halfway between two denormals is moved to its true side. */
static double unscale_double(double a, double b, double c)
{
    double sum = fma(a, b, c), error = fma(a, b, c - sum);
    if (fabs(c) >= 2)
        return sum * 0x1p128;
    if (error != 0 && fabs(sum * 0x1p-128 * 0x1p128 - sum) == 0x1p-947)
        sum = nextafter(sum, copysign(INFINITY, error));
    return sum * 0x1p-128;
}

/* The 53 bits of 2/pi that segment `index` of a range reduction of `x` needs. */
static double two_over_pi_segment(double x, uint32_t index)
{
    static const uint64_t digits[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
        0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
        0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
        0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
        0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
    int exponent = DOUBLE_EXPONENT(x);
    unsigned shift = 53 * (index & 31) + MOST(exponent - 1077, 0);
    unsigned __int128 window = 0;
    for (unsigned word = shift / 64; word < shift / 64 + 2; word++)
        window = window << 64 | (word < COUNT(digits) ? digits[word] : 0);
    uint64_t segment = window << shift % 64 >> (128 - 53);
    long double exact = ldexpl(segment, -53 - (int)shift + (exponent >= 1968 ? 128 : 0));
    double rounded = (double)exact;
    return rounded > exact ? nextafter(rounded, 0) : rounded;
}

/* clang-format off */
FAST_CARRY(v_div_scale_f32, (F32, F32, F32, F32), scale_float(a, b, c, &carry));
FAST_CARRY(v_div_scale_f64, (F64, F64, F64, F64), scale_double(a, b, c, &carry));
FAST(v_div_fmas_f32, (F32, F32, F32, F32, MASK), unscale_float(a, b, c, d));
SLOW(v_div_fmas_f64, (F64, F64, F64, F64, MASK), d ? unscale_double(a, b, c) : fma(a, b, c));
SLOW(v_div_fixup_f16, (F16, F16, F16, F16), fix_up_float(a, b, c));
FAST(v_div_fixup_f32, (F32, F32, F32, F32), fix_up_float(a, b, c));
WIDE(v_div_fixup_f64, (F64, F64, F64, F64), fix_up_double(a, b, c));
SLOW(v_trig_preop_f64, (F64, F64, U32), two_over_pi_segment(a, b));

/* The face of a cube that the direction (a, b, c) points at, and the place on it. */
#define BY_AXIS(x, y, z)                                                                           \
    (fabsf(c) >= fabsf(a) && fabsf(c) >= fabsf(b) ? (z) : fabsf(b) >= fabsf(a) ? (y) : (x))
SLOW(v_cubeid_f32, (F32, F32, F32, F32), BY_AXIS(a < 0, 2 + (b < 0), 4 + (c < 0)));
SLOW(v_cubesc_f32, (F32, F32, F32, F32), BY_AXIS(a < 0 ? c : -c, a, c < 0 ? -a : a));
SLOW(v_cubetc_f32, (F32, F32, F32, F32), BY_AXIS(-b, b < 0 ? -c : c, -b));
SLOW(v_cubema_f32, (F32, F32, F32, F32), 2 * BY_AXIS(a, b, c));
/* clang-format on */
