// Float and double arithmetic in IEEE's four rounding modes, never fused with its neighbours.
//
// AMD's instructions round by a mode register that compilers do not model. So each operation is
// done to nearest, the sign of its error is found exactly, and the result moves one step if needed.
#ifndef CU2HIP_ROUNDING_H
#define CU2HIP_ROUNDING_H

#include "portable.h"

namespace cu2hip
{

// PTX's names: to nearest even, toward zero, up, down. The values are those of cudaRoundMode.
enum class Round { rn, rz, ru, rd };

template <class Float> struct Ieee;

#define CU2HIP_IEEE(Float, Unsigned, fraction, suffix)                                             \
    template <> struct Ieee<Float> {                                                               \
        typedef Unsigned Bits;                                                                     \
        static constexpr int fraction_bits = fraction;                                             \
        static constexpr int bias = (1 << (8 * sizeof(Float) - fraction - 2)) - 1;                 \
        static CU2HIP_ANYWHERE Float abs(Float x)                                                  \
        {                                                                                          \
            return ::fabs##suffix(x);                                                              \
        }                                                                                          \
        static CU2HIP_ANYWHERE Float sqrt(Float x)                                                 \
        {                                                                                          \
            return ::sqrt##suffix(x);                                                              \
        }                                                                                          \
        static CU2HIP_ANYWHERE Float fma(Float a, Float b, Float c)                                \
        {                                                                                          \
            return ::fma##suffix(a, b, c);                                                         \
        }                                                                                          \
        static CU2HIP_ANYWHERE Float split(Float x, int *exponent)                                 \
        {                                                                                          \
            return ::frexp##suffix(x, exponent);                                                   \
        }                                                                                          \
        static CU2HIP_ANYWHERE Float scale(Float x, int by)                                        \
        {                                                                                          \
            return ::ldexp##suffix(x, by);                                                         \
        }                                                                                          \
        static CU2HIP_ANYWHERE Float whole(Float x, Round mode)                                    \
        {                                                                                          \
            return mode == Round::rn   ? ::rint##suffix(x)                                         \
                   : mode == Round::rz ? ::trunc##suffix(x)                                        \
                   : mode == Round::ru ? ::ceil##suffix(x)                                         \
                                       : ::floor##suffix(x);                                       \
        }                                                                                          \
    };
CU2HIP_IEEE(float, unsigned, 23, f)
CU2HIP_IEEE(double, unsigned long long, 52, )
#undef CU2HIP_IEEE

template <class Float> CU2HIP_ANYWHERE bool has_sign(Float x)
{
    return from_bits<typename Ieee<Float>::Bits>(x) >> (8 * sizeof x - 1);
}

template <class Float> CU2HIP_ANYWHERE bool is_finite(Float x)
{
    typedef typename Ieee<Float>::Bits Bits;
    return Bits(from_bits<Bits>(x) << 1) >> (Ieee<Float>::fraction_bits + 1) <=
           2 * Ieee<Float>::bias;
}

template <class Number> CU2HIP_ANYWHERE int order(Number a, Number b)
{
    return (a > b) - (a < b);
}

// Whether an inexact result of this sign rounds away from zero in a directed mode.
CU2HIP_ANYWHERE bool rounds_outward(Round mode, bool negative)
{
    return mode == (negative ? Round::rd : Round::ru);
}

// Turns a result rounded to nearest into one rounded by `mode`. `error` is the sign of the exact
// result minus `nearest`.
template <class Float> CU2HIP_ANYWHERE Float redirect(Float nearest, int error, Round mode)
{
    if (mode == Round::rn || error == 0)
        return nearest;
    const bool negative = has_sign(nearest);
    const bool fell_short = (error < 0) == negative;
    const int step = rounds_outward(mode, negative) ? fell_short : -int(!fell_short);
    return from_bits<Float>(from_bits<typename Ieee<Float>::Bits>(nearest) + step);
}

// What `sum`, which is a + b to nearest, lacks of the exact sum.
template <class Float> CU2HIP_ANYWHERE Float sum_error(Float a, Float b, Float sum)
{
    CU2HIP_NO_FUSION
    return Ieee<Float>::abs(a) < Ieee<Float>::abs(b) ? a - (sum - b) : b - (sum - a);
}

template <class Float> CU2HIP_ANYWHERE Float rounded_add(Float a, Float b, Round mode)
{
    CU2HIP_NO_FUSION
    const Float sum = a + b;
    if (mode == Round::rd && sum == 0 && has_sign(a) != has_sign(b))
        return -Float(0);
    return redirect(sum, order(sum_error(a, b, sum), Float(0)), mode);
}

template <class Float> CU2HIP_ANYWHERE Float rounded_sub(Float a, Float b, Round mode)
{
    return rounded_add(a, -b, mode);
}

// From here on, errors are taken of operands scaled to about 1, where they cannot underflow.
// An operand that is not finite makes the error NaN, which counts as none.

template <class Float> CU2HIP_ANYWHERE Float rounded_mul(Float a, Float b, Round mode)
{
    CU2HIP_NO_FUSION
    typedef Ieee<Float> Math;
    const Float product = a * b;
    int a_scale, b_scale;
    a = Math::split(a, &a_scale);
    b = Math::split(b, &b_scale);
    const Float error = Math::fma(a, b, -Math::scale(product, -a_scale - b_scale));
    return redirect(product, order(error, Float(0)), mode);
}

template <class Float> CU2HIP_ANYWHERE Float rounded_div(Float a, Float b, Round mode)
{
    CU2HIP_NO_FUSION
    typedef Ieee<Float> Math;
    const Float quotient = a / b;
    int a_scale, b_scale;
    a = Math::split(a, &a_scale);
    b = Math::split(b, &b_scale);
    const Float rest = Math::fma(-Math::scale(quotient, b_scale - a_scale), b, a);
    return redirect(quotient, order(b < 0 ? -rest : rest, Float(0)), mode);
}

template <class Float> CU2HIP_ANYWHERE Float rounded_sqrt(Float a, Round mode)
{
    typedef Ieee<Float> Math;
    const Float root = Math::sqrt(a);
    int scale;
    const Float scaled = Math::split(root, &scale);
    const Float rest = Math::fma(-scaled, scaled, Math::scale(a, -2 * scale));
    return redirect(root, order(rest, Float(0)), mode);
}

// The sign of a * b + c - nearest, by Boldo and Muller's exact error of a fused multiply-add.
template <class Float> CU2HIP_ANYWHERE int fma_error(Float a, Float b, Float c, Float nearest)
{
    CU2HIP_NO_FUSION
    const Float high = a * b;
    const Float low = Ieee<Float>::fma(a, b, -high);
    const Float tail = c + low;
    const Float head = high + tail;
    const Float error = (head - nearest) + sum_error(high, tail, head);
    return order(error + sum_error(c, low, tail), Float(0));
}

template <class Float> CU2HIP_ANYWHERE Float rounded_fma(Float a, Float b, Float c, Round mode)
{
    typedef Ieee<Float> Math;
    const Float nearest = Math::fma(a, b, c);
    if (mode == Round::rn || !is_finite(a) || !is_finite(b) || !is_finite(c))
        return nearest;
    if (a == 0 || b == 0)
        return rounded_add(a * b, c, mode);
    if (c == 0)
        return rounded_mul(a, b, mode);
    int a_scale, b_scale, c_scale;
    a = Math::split(a, &a_scale);
    b = Math::split(b, &b_scale);
    c = Math::split(c, &c_scale);
    // A term far below the other counts only by its sign, so it is raised to stay normal.
    const int top = greater(a_scale + b_scale, c_scale), lowest = -2 * Math::fraction_bits - 16;
    a = Math::scale(a, greater(a_scale + b_scale - top, lowest));
    c = Math::scale(c, greater(c_scale - top, lowest));
    const int error = fma_error(a, b, c, Math::scale(nearest, -top));
    if (mode == Round::rd && nearest == 0 && error == 0)
        return -Float(0);
    return redirect(nearest, error, mode);
}

// Clamps to [0, 1]; NaN and -0 become +0.
template <class Float> CU2HIP_ANYWHERE Float saturated(Float x)
{
    return x > 0 ? lesser(x, Float(1)) : Float(0);
}

} // namespace cu2hip

// Calls DEFINE(mode) for each of the four rounding suffixes of CUDA's names.
#define CU2HIP_EACH_ROUNDING(CU2HIP_DEFINE)                                                        \
    CU2HIP_DEFINE(rn) CU2HIP_DEFINE(rz) CU2HIP_DEFINE(ru) CU2HIP_DEFINE(rd)

#endif
