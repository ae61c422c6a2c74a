// PTX's arithmetic on float, double, half and bfloat16.
//
// Half and bfloat16 are computed as floats, which have enough bits to spare that a sum or a product
// rounds the same. An approximate instruction is at least as accurate as NVIDIA documents it.
#ifndef CU2HIP_PTX_FLOAT_H
#define CU2HIP_PTX_FLOAT_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_real.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_approx = ptx_family_flag(0);
constexpr PtxFlags dot_full = ptx_family_flag(1);
constexpr PtxFlags dot_xorsign = ptx_family_flag(2);

// A test of testp is the set of classes for which it holds. It takes zero for normal.
constexpr PtxFlags dot_normal = ptx_family_flag(3);
constexpr PtxFlags dot_subnormal = ptx_family_flag(4);
constexpr PtxFlags dot_infinite = ptx_family_flag(5);
constexpr PtxFlags dot_notanumber = ptx_family_flag(6);
constexpr PtxFlags dot_finite = dot_normal | dot_subnormal;
constexpr PtxFlags dot_number = dot_finite | dot_infinite;

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_fadd(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_lanewise<Type, flags>(
        [](auto x, auto y) { return rounded_add(x, y, ptx_rounding(flags)); }, a, b);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_fsub(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_lanewise<Type, flags>(
        [](auto x, auto y) { return rounded_sub(x, y, ptx_rounding(flags)); }, a, b);
}

// As ptx_lanewise(), for a `compute` whose first argument scales its result. Under .ftz, a result
// that became the smallest normal only by the coarse rounding of subnormals is flushed too. Twice
// the result shows that.
template <class Type, PtxFlags flags, class Compute, class... Sources>
CU2HIP_PTX PtxBits<Type> ptx_scalable(Compute compute, Sources... sources)
{
    typedef PtxWord<Type> Word;
    return ptx_each_lane<Type>([&](int lane) -> Word {
        const Word sign = Word(1) << (PtxLayout<Type>::width - 1);
        const Word smallest = Word(1) << PtxCodecOf<Type>::fraction_bits;
        const auto scaled = [&](PtxNumber<Type> scale) {
            return ptx_result<Type, flags>(compute(scale, ptx_number<flags>(sources, lane)...));
        };
        const Word bits = scaled(1);
        if ((flags & dot_ftz) && (bits & ~sign) == smallest && (scaled(2) & ~sign) < 2 * smallest)
            return bits & sign;
        return bits;
    });
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_fmul(PtxBits<Type> a, PtxBits<Type> b)
{
    const auto product = [](auto scale, auto x, auto y) {
        return rounded_mul(scale * x, y, ptx_rounding(flags));
    };
    return ptx_scalable<Type, flags>(product, a, b);
}

// a * b + c as a float that rounds to 16 bits as the exact result does. The nearest float fails
// only where it lands on a tie, so an inexact one is made odd.
template <class Type> CU2HIP_PTX float ptx_fused_for_16_bits(float a, float b, float c)
{
    CU2HIP_NO_FUSION
#ifdef __HIP__
    if (PtxCodecOf<Type>::fraction_bits == FormatHalf::fraction_bits)
        return float(__builtin_fmaf16(_Float16(a), _Float16(b), _Float16(c)));
#endif
    const float nearest = ::fmaf(a, b, c);
    const unsigned bits = from_bits<unsigned>(nearest);
    const bool is_bfloat16 = PtxCodecOf<Type>::fraction_bits == FormatBfloat16::fraction_bits;
    if (is_bfloat16 ? (bits & 0xffff) != 0x8000 : (bits & 1))
        return nearest;
    const double product = double(a) * double(b), sum = product + double(c);
    const int error = order(sum - double(nearest) + sum_error(product, double(c), sum), 0.0);
    return redirect(nearest, error, error > 0 ? Round::ru : Round::rd);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_fma(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    typedef PtxNumber<Type> Float;
    const auto fused = [](Float scale, Float x, Float y, Float z) {
        x *= scale;
        z *= scale;
        if (PtxLayout<Type>::width == 16)
            return Float(ptx_fused_for_16_bits<Type>(float(x), float(y), float(z)));
        return rounded_fma(x, y, z, ptx_rounding(flags));
    };
    return ptx_scalable<Type, flags>(fused, a, b, c);
}

// Mixed precision: the last source and the result are floats.
template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<float> ptx_fadd_mixed(PtxBits<Type> a, PtxBits<float> c)
{
    return ptx_fadd<float, flags>(ptx_number(a), c);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<float> ptx_fsub_mixed(PtxBits<Type> a, PtxBits<float> c)
{
    return ptx_fsub<float, flags>(ptx_number(a), c);
}

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<float> ptx_fma_mixed(PtxBits<Type> a, PtxBits<Type> b, PtxBits<float> c)
{
    return ptx_fma<float, flags>(ptx_number(a), ptx_number(b), c);
}

// The usual operations on two halves are one instruction each on AMD too.
#ifdef __HIP__
typedef _Float16 PtxHalves __attribute__((ext_vector_type(2)));

#define CU2HIP_PTX_ON_HALVES(name, flags, operation)                                               \
    template <>                                                                                    \
    CU2HIP_PTX PtxBits<ptx_f16x2> name<ptx_f16x2, flags>(PtxBits<ptx_f16x2> a,                     \
                                                         PtxBits<ptx_f16x2> b)                     \
    {                                                                                              \
        CU2HIP_NO_FUSION                                                                           \
        return from_bits<unsigned>(from_bits<PtxHalves>(a) operation from_bits<PtxHalves>(b));     \
    }
CU2HIP_PTX_ON_HALVES(ptx_fadd, 0, +)
CU2HIP_PTX_ON_HALVES(ptx_fsub, 0, -)
CU2HIP_PTX_ON_HALVES(ptx_fmul, 0, *)
CU2HIP_PTX_ON_HALVES(ptx_fadd, dot_rn, +)
CU2HIP_PTX_ON_HALVES(ptx_fsub, dot_rn, -)
CU2HIP_PTX_ON_HALVES(ptx_fmul, dot_rn, *)
#undef CU2HIP_PTX_ON_HALVES

template <>
CU2HIP_PTX PtxBits<ptx_f16x2> ptx_fma<ptx_f16x2, dot_rn>(PtxBits<ptx_f16x2> a, PtxBits<ptx_f16x2> b,
                                                         PtxBits<ptx_f16x2> c)
{
    return from_bits<unsigned>(__builtin_elementwise_fma(
        from_bits<PtxHalves>(a), from_bits<PtxHalves>(b), from_bits<PtxHalves>(c)));
}
#endif

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_fdiv(PtxBits<Type> a, PtxBits<Type> b)
{
    const auto quotient = [](Type scale, Type x, Type y) {
        // .approx multiplies by the reciprocal, which is flushed to zero for the largest divisors.
        if ((flags & dot_approx) && Ieee<Type>::abs(y) > Ieee<Type>::scale(1, 126))
            return x * (has_sign(y) ? -Type(0) : Type(0));
        return rounded_div(scale * x, y, ptx_rounding(flags));
    };
    return ptx_scalable<Type, flags>(quotient, a, b);
}

// AMD's own approximations drop subnormals, so they serve only where PTX drops them too.
#ifdef __HIP__
#define CU2HIP_PTX_ROUGHLY(is_allowed, builtin, exactly)                                           \
    ((is_allowed) && sizeof x == sizeof(float) ? decltype(x)(builtin(float(x))) : (exactly))
#else
#define CU2HIP_PTX_ROUGHLY(is_allowed, builtin, exactly) (exactly)
#endif

#define CU2HIP_PTX_FUNCTION(name, expression)                                                      \
    template <class Type, PtxFlags flags = 0> CU2HIP_PTX PtxBits<Type> name(PtxBits<Type> a)       \
    {                                                                                              \
        return ptx_lanewise<Type, flags>([](PtxNumber<Type> x) { return expression; }, a);         \
    }

CU2HIP_PTX_FUNCTION(ptx_rcp,
                    CU2HIP_PTX_ROUGHLY(flags == (dot_approx | dot_ftz), __builtin_amdgcn_rcpf,
                                       rounded_div(Type(1), x, ptx_rounding(flags))))
CU2HIP_PTX_FUNCTION(ptx_sqrt,
                    CU2HIP_PTX_ROUGHLY(flags == (dot_approx | dot_ftz), __builtin_amdgcn_sqrtf,
                                       rounded_sqrt(x, ptx_rounding(flags))))
CU2HIP_PTX_FUNCTION(ptx_rsqrt,
                    CU2HIP_PTX_ROUGHLY(flags == dot_ftz, __builtin_amdgcn_rsqf,
                                       sizeof x == sizeof(float) ? Type(::rsqrtf(float(x)))
                                                                 : Type(::rsqrt(double(x)))))
CU2HIP_PTX_FUNCTION(ptx_ex2,
                    CU2HIP_PTX_ROUGHLY(flags == dot_ftz, __builtin_amdgcn_exp2f, ::exp2f(x)))
CU2HIP_PTX_FUNCTION(ptx_lg2,
                    CU2HIP_PTX_ROUGHLY(flags == dot_ftz, __builtin_amdgcn_logf, ::log2f(x)))
CU2HIP_PTX_FUNCTION(ptx_sin, __sinf(x))
CU2HIP_PTX_FUNCTION(ptx_cos, __cosf(x))
CU2HIP_PTX_FUNCTION(ptx_tanh, ::tanhf(x))
CU2HIP_PTX_FUNCTION(ptx_fabs, Ieee<PtxNumber<Type>>::abs(x))
CU2HIP_PTX_FUNCTION(ptx_fneg, -x)

#undef CU2HIP_PTX_ROUGHLY
#undef CU2HIP_PTX_FUNCTION

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_fextreme(PtxBits<Type> a, PtxBits<Type> b)
{
    typedef PtxNumber<Type> Float;
    return ptx_each_lane<Type>([=](int lane) {
        const Float x = ptx_number<flags>(a, lane), y = ptx_number<flags>(b, lane);
        const Float extreme =
            flags & dot_abs ? ptx_real_extreme<flags>(Ieee<Float>::abs(x), Ieee<Float>::abs(y))
                            : ptx_real_extreme<flags>(x, y);
        const bool signs_differ =
            (ptx_lane(a, lane) ^ ptx_lane(b, lane)) >> (PtxLayout<Type>::width - 1);
        const bool negates = (flags & dot_xorsign) && signs_differ && extreme == extreme;
        return ptx_result<Type, flags>(negates ? -extreme : extreme);
    });
}

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_fextreme(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return ptx_fextreme<Type, flags>(ptx_fextreme<Type, flags>(a, b), c);
}

template <class Type, PtxFlags flags = 0, class... Sources>
CU2HIP_PTX PtxBits<Type> ptx_fmin(Sources... sources)
{
    return ptx_fextreme<Type, flags | dot_min>(sources...);
}

template <class Type, PtxFlags flags = 0, class... Sources>
CU2HIP_PTX PtxBits<Type> ptx_fmax(Sources... sources)
{
    return ptx_fextreme<Type, flags | dot_max>(sources...);
}

// Unlike C's, it takes the sign from its first source.
template <class Type> CU2HIP_PTX PtxBits<Type> ptx_copysign(PtxBits<Type> sign, PtxBits<Type> a)
{
    const PtxWord<Type> magnitude = ~PtxWord<Type>() >> 1;
    return (sign.bits() & ~magnitude) | (a.bits() & magnitude);
}

template <class Type, PtxFlags flags> CU2HIP_PTX ptx_pred ptx_testp(PtxBits<Type> a)
{
    if (!is_finite(a.value))
        return (flags & (a.value == a.value ? dot_infinite : dot_notanumber)) != 0;
    return (flags &
            (ptx_flushed<Type, dot_ftz>(a.bits()) == a.bits() ? dot_normal : dot_subnormal)) != 0;
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
