// PTX's cvt, between every pair of its integer and floating types.
#ifndef CU2HIP_PTX_CONVERT_H
#define CU2HIP_PTX_CONVERT_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "convert.h"
#include "ptx_real.h"

extern "C++" {
namespace cu2hip
{

// The modes that round to a whole number.
constexpr PtxFlags ptx_to_whole = ptx_family_flag(0);
constexpr PtxFlags dot_rni = dot_rn | ptx_to_whole;
constexpr PtxFlags dot_rzi = dot_rz | ptx_to_whole;
constexpr PtxFlags dot_rmi = dot_rm | ptx_to_whole;
constexpr PtxFlags dot_rpi = dot_rp | ptx_to_whole;
constexpr PtxFlags dot_rna = ptx_family_flag(1);

// In a conversion, .ftz concerns floats alone.
template <class Type> constexpr CU2HIP_PTX_ANYWHERE PtxFlags ptx_flags_for(PtxFlags flags)
{
    return PtxLayout<Type>::width == 32 ? flags : flags & ~dot_ftz;
}

template <class To, class From, PtxFlags flags = 0> CU2HIP_PTX PtxBits<To> ptx_cvt(PtxBits<From> a)
{
    typedef IntegerRange<To> Range;
    if (!(flags & dot_sat))
        return To(a.value);
    if (PtxIsSigned<From>::value && ptx_n(a) < 0)
        return greater<long long>(ptx_n(a), Range::lowest);
    return lesser<unsigned long long>(a.bits(), Range::highest);
}

template <class To, class From, PtxFlags flags>
CU2HIP_PTX PtxBits<To> ptx_cvt_to_integer(PtxBits<From> a)
{
    return to_integer<To>(ptx_number<ptx_flags_for<From>(flags)>(a), ptx_rounding(flags));
}

template <class To, class From, PtxFlags flags>
CU2HIP_PTX PtxBits<To> ptx_cvt_from_integer(PtxBits<From> a)
{
    if (PtxLayout<To>::width == 16)
        return ptx_result<To, flags>(sticky_float(a.value));
    return ptx_result<To, flags>(from_integer<PtxNumber<To>>(a.value, ptx_rounding(flags)));
}

template <class To, class From, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<To> ptx_cvt_real(PtxBits<From> a)
{
    // The GPU does not flush a float on its way to a half.
    constexpr bool to_half = PtxCodecOf<To>::fraction_bits == FormatHalf::fraction_bits;
    return ptx_each_lane<To>([=](int lane) {
        PtxNumber<From> x = ptx_number<ptx_flags_for<From>(to_half ? 0 : flags)>(a, lane);
        if (flags & ptx_to_whole)
            x = Ieee<PtxNumber<From>>::whole(x, ptx_rounding(flags));
        return ptx_result<To, ptx_flags_for<To>(flags)>(x);
    });
}

template <class To, PtxFlags flags>
CU2HIP_PTX PtxBits<To> ptx_cvt_pair(PtxBits<float> high, PtxBits<float> low)
{
    return ptx_each_lane<To>(
        [=](int lane) { return ptx_result<To, flags>(lane ? high.value : low.value); });
}

// A tf32 is a float whose low 13 bits do not count.
template <PtxFlags flags> CU2HIP_PTX ptx_reg32 ptx_cvt_tf32(PtxBits<float> a)
{
    constexpr unsigned step = 0x2000, sign = 0x80000000, infinity = 0x7f800000;
    const unsigned magnitude = a.bits() & ~sign;
    // .rna only cuts a NaN short, which may leave an infinity.
    if (flags & dot_rna ? magnitude >= infinity + step : magnitude > infinity)
        return (flags & dot_rna ? a.bits() : ~sign) & ~(step - 1);
    if ((flags & dot_relu) && a.value <= 0)
        return 0;
    const unsigned carry = flags & dot_rna  ? step / 2
                           : flags & dot_rn ? step / 2 - 1 + (magnitude / step & 1)
                                            : 0;
    const unsigned limit = flags & dot_satfinite ? infinity - step : infinity;
    return (a.bits() & sign) | lesser((magnitude + carry) & ~(step - 1), limit);
}

template <class Integer>
struct PtxPackedInteger
    : PtxPackedInteger<PtxNarrow<8 * sizeof(Integer), PtxIsSigned<Integer>::value>> {
};

template <int width, bool is_signed> struct PtxPackedInteger<PtxNarrow<width, is_signed>> {
    // Shifts the word up, and puts x below it.
    static CU2HIP_PTX unsigned appended(unsigned word, int x)
    {
        return word << width | (unsigned(ptx_saturated(x, width, is_signed)) & ~(~0u << width));
    }
};

template <class To>
CU2HIP_PTX ptx_reg32 ptx_cvt_pack(PtxBits<int> high, PtxBits<int> low, ptx_reg32 rest = 0)
{
    typedef PtxPackedInteger<To> Packing;
    return Packing::appended(Packing::appended(rest.value, high.value), low.value);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
