// PTX's floating types, alone and packed: how a lane is read as a number and written back.
#ifndef CU2HIP_PTX_REAL_H
#define CU2HIP_PTX_REAL_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "small_float.h"

extern "C++" {
namespace cu2hip
{

// A power of two, without sign, fraction or zero.
struct FormatUe8m0;

typedef PtxPacked<FormatHalf, unsigned short, 1> ptx_f16;
typedef PtxPacked<FormatHalf, unsigned, 2> ptx_f16x2;
typedef PtxPacked<FormatBfloat16, unsigned short, 1> ptx_bf16;
typedef PtxPacked<FormatBfloat16, unsigned, 2> ptx_bf16x2;
typedef PtxPacked<float, unsigned long long, 2> ptx_f32x2;
typedef PtxPacked<FormatE4m3, unsigned short, 2> ptx_e4m3x2;
typedef PtxPacked<FormatE5m2, unsigned short, 2> ptx_e5m2x2;
typedef PtxPacked<FormatE2m3, unsigned short, 2> ptx_e2m3x2;
typedef PtxPacked<FormatE3m2, unsigned short, 2> ptx_e3m2x2;
typedef PtxPacked<FormatE2m1, unsigned char, 2> ptx_e2m1x2;
typedef PtxPacked<FormatUe8m0, unsigned short, 2> ptx_ue8m0x2;

constexpr CU2HIP_PTX_ANYWHERE Round ptx_rounding(PtxFlags flags)
{
    return flags & dot_rz   ? Round::rz
           : flags & dot_rm ? Round::rd
           : flags & dot_rp ? Round::ru
                            : Round::rn;
}

// Between an element's bits and the Number that holds it exactly. This one is for integers.
template <class Element> struct PtxCodec {
    typedef Element Number;
    static constexpr int fraction_bits = 0;

    static CU2HIP_PTX Number read(unsigned long long bits)
    {
        return Number(bits);
    }
};

template <int exponent, int fraction, Specials specials>
struct PtxCodec<SmallFormat<exponent, fraction, specials>> {
    typedef SmallFormat<exponent, fraction, specials> Format;
    typedef float Number;
    static constexpr int fraction_bits = fraction;

    static CU2HIP_PTX float read(unsigned bits)
    {
#ifdef __HIP__
        if (fraction == FormatHalf::fraction_bits)
            return float(from_bits<_Float16>(static_cast<unsigned short>(bits)));
#endif
        return decode<Format>(bits);
    }

    template <class Float> static CU2HIP_PTX unsigned write(Float x, Round mode, bool finite)
    {
        const bool is_usual = mode == Round::rn && !finite && sizeof x == sizeof(float);
#ifdef __HIP__
        if (is_usual && fraction == FormatHalf::fraction_bits)
            return from_bits<unsigned short>(_Float16(float(x)));
#endif
        if (is_usual && fraction == FormatBfloat16::fraction_bits)
            return nearest_bfloat16(float(x));
        return encode<Format>(x, mode, finite);
    }
};

template <> struct PtxCodec<float> {
    typedef float Number;
    static constexpr int fraction_bits = Ieee<float>::fraction_bits;

    static CU2HIP_PTX float read(unsigned long long bits)
    {
        return ptx_reg32(bits);
    }
    static CU2HIP_PTX unsigned write(float x, Round, bool)
    {
        return ptx_reg32(x);
    }
    static CU2HIP_PTX unsigned write(double x, Round mode, bool)
    {
        const float nearest = float(x);
        return ptx_reg32(redirect(nearest, order(x, double(nearest)), mode));
    }
};

template <> struct PtxCodec<double> {
    typedef double Number;
    static constexpr int fraction_bits = Ieee<double>::fraction_bits;

    static CU2HIP_PTX double read(unsigned long long bits)
    {
        return ptx_reg64(bits);
    }
    static CU2HIP_PTX unsigned long long write(double x, Round, bool)
    {
        return ptx_reg64(x);
    }
};

template <> struct PtxCodec<FormatUe8m0> {
    typedef float Number;
    static constexpr int fraction_bits = 0;
    static constexpr unsigned smallest = 0x00400000; // 2^-127 as a float.

    static CU2HIP_PTX float read(unsigned bits)
    {
        return ptx_reg32(bits == 0xff ? 0x7fffffff : bits == 0 ? smallest + 0 : bits << 23);
    }

    static CU2HIP_PTX unsigned write(float x, Round mode, bool finite)
    {
        const unsigned bits = ptx_reg32(x).value & 0x7fffffff;
        const unsigned carry = mode == Round::ru && bits > smallest ? 0x7fffff : 0;
        return x != x ? 0xff : lesser((bits + carry) >> 23, finite ? 0xfeu : 0xffu);
    }
};

template <class Type> using PtxCodecOf = PtxCodec<typename PtxLayout<Type>::Element>;
template <class Type> using PtxNumber = typename PtxCodecOf<Type>::Number;

// Under .ftz, a subnormal lane becomes a zero of its sign.
template <class Type, PtxFlags flags> CU2HIP_PTX PtxWord<Type> ptx_flushed(PtxWord<Type> bits)
{
    const PtxWord<Type> sign = PtxWord<Type>(1) << (PtxLayout<Type>::width - 1);
    const bool is_tiny = (bits & (sign - 1)) >> PtxCodecOf<Type>::fraction_bits == 0;
    return (flags & dot_ftz) && is_tiny ? bits & sign : bits;
}

template <PtxFlags flags = 0, class Type>
CU2HIP_PTX PtxNumber<Type> ptx_number(PtxBits<Type> packed, int lane = 0)
{
    return PtxCodecOf<Type>::read(ptx_flushed<Type, flags>(ptx_lane(packed, lane)));
}

// The bits of one lane of a Type, after everything that the modifiers do to a result.
template <class Type, PtxFlags flags, class Float> CU2HIP_PTX PtxWord<Type> ptx_result(Float x)
{
    if (flags & dot_sat)
        x = saturated(x);
    if ((flags & dot_relu) && x <= 0)
        x = 0;
    return ptx_flushed<Type, flags>(
        PtxWord<Type>(PtxCodecOf<Type>::write(x, ptx_rounding(flags), flags & dot_satfinite)));
}

// Applies `compute` to the numbers of each lane of the sources.
template <class Type, PtxFlags flags, class Compute, class... Sources>
CU2HIP_PTX PtxBits<Type> ptx_lanewise(Compute compute, Sources... sources)
{
    return ptx_each_lane<Type>([&](int lane) {
        return ptx_result<Type, flags>(compute(ptx_number<flags>(sources, lane)...));
    });
}

// The lesser number, or under .max the greater. A NaN loses unless .NaN says so, and -0 is below
// +0.
template <PtxFlags flags, class Float> CU2HIP_PTX Float ptx_real_extreme(Float a, Float b)
{
    if (a != a || b != b) {
        const Float other = a != a ? b : a;
        return (flags & dot_NaN) || other != other ? Float(from_bits<float>(0x7fffffff)) : other;
    }
    const bool a_is_less = a == b ? has_sign(a) : a < b;
    return a_is_less == !(flags & dot_max) ? a : b;
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
