// NVIDIA's floating formats of 16 bits and fewer, as bit patterns: encoding and decoding.
// It is all integer arithmetic, since gfx942's fp8 instructions use other encodings.
#ifndef CU2HIP_SMALL_FLOAT_H
#define CU2HIP_SMALL_FLOAT_H

#include "rounding.h"

namespace cu2hip
{

// What a format keeps its highest codes for.
enum class Specials { infinity_and_nan, nan, none };

template <int exponent, int fraction, Specials specials> struct SmallFormat {
    static constexpr int fraction_bits = fraction;
    static constexpr int bias = (1 << (exponent - 1)) - 1;
    static constexpr bool has_infinity = specials == Specials::infinity_and_nan;
    static constexpr unsigned sign = 1u << (exponent + fraction);
    // NaN is written as all ones without a sign; in a format with no NaN, that is its largest.
    static constexpr unsigned not_a_number = sign - 1;
    static constexpr unsigned largest =
        has_infinity ? sign - (1u << fraction) - 1 : sign - (specials == Specials::nan ? 2 : 1);
};

typedef SmallFormat<5, 10, Specials::infinity_and_nan> FormatHalf;
typedef SmallFormat<8, 7, Specials::infinity_and_nan> FormatBfloat16;
typedef SmallFormat<5, 2, Specials::infinity_and_nan> FormatE5m2;
typedef SmallFormat<4, 3, Specials::nan> FormatE4m3;
typedef SmallFormat<3, 2, Specials::none> FormatE3m2;
typedef SmallFormat<2, 3, Specials::none> FormatE2m3;
typedef SmallFormat<2, 1, Specials::none> FormatE2m1;

// The code of |x|, as if the format's exponent had no upper end.
template <class Format, class Float> CU2HIP_ANYWHERE unsigned encode_magnitude(Float x, Round mode)
{
    typedef Ieee<Float> Wide;
    typedef typename Wide::Bits Bits;
    const Bits bits = from_bits<Bits>(Wide::abs(x));
    const int wide_exponent = greater(int(bits >> Wide::fraction_bits), 1);
    const Bits significand = bits - (Bits(wide_exponent - 1) << Wide::fraction_bits);
    const int exponent = wide_exponent - Wide::bias + Format::bias;
    const int dropped = Wide::fraction_bits - Format::fraction_bits + greater(1 - exponent, 0);
    const int shift = lesser(dropped, Wide::fraction_bits + 2);
    const Bits step = Bits(1) << shift;
    const Bits carry = mode == Round::rn ? step / 2 - 1 + (significand >> shift & 1)
                       : rounds_outward(mode, has_sign(x)) ? step - 1
                                                           : 0;
    const unsigned below = unsigned(greater(exponent, 1) - 1) << Format::fraction_bits;
    return below + unsigned((significand + carry) >> shift);
}

template <class Format> CU2HIP_ANYWHERE unsigned encode_nan(float)
{
    return Format::not_a_number;
}

// From a double, NaN keeps its sign and what fits of its payload.
template <class Format> CU2HIP_ANYWHERE unsigned encode_nan(double x)
{
    if (Format::largest == Format::not_a_number)
        return Format::not_a_number;
    const unsigned quiet = 1u << (Format::fraction_bits - 1);
    const unsigned payload =
        from_bits<unsigned long long>(x) >> (52 - Format::fraction_bits) & (quiet - 1);
    return (has_sign(x) ? Format::sign : 0) | (Format::largest + 1) | quiet | payload;
}

// With `saturate`, as with PTX's satfinite, whatever is too large becomes the largest finite value.
template <class Format, class Float>
CU2HIP_ANYWHERE unsigned encode(Float x, Round mode = Round::rn, bool saturate = false)
{
    if (x != x)
        return encode_nan<Format>(x);
    const bool inward = mode != Round::rn && !rounds_outward(mode, has_sign(x)) && is_finite(x);
    const bool finite = saturate || inward || Format::largest == Format::not_a_number;
    const unsigned limit = Format::largest + (finite ? 0 : 1);
    return (has_sign(x) ? Format::sign : 0) | lesser(encode_magnitude<Format>(x, mode), limit);
}

// Exact. For bfloat16, whose subnormals are float's, shift the bits instead.
template <class Format> CU2HIP_ANYWHERE float decode(unsigned code)
{
    const unsigned magnitude = code & (Format::sign - 1);
#ifdef __HIP_DEVICE_COMPILE__
    // The fields fit into a half's, whose conversion deals with subnormals and infinity.
    const unsigned short fields =
        (code & Format::sign ? 0x8000 : 0) | magnitude << (10 - Format::fraction_bits);
    const float value = float(from_bits<_Float16>(fields)) * (1 << (15 - Format::bias));
    return Format::has_infinity || magnitude <= Format::largest ? value : __builtin_nanf("");
#else
    const unsigned sign = code & Format::sign ? 0x80000000u : 0;
    if (magnitude > Format::largest) {
        const bool infinite = Format::has_infinity && magnitude == Format::largest + 1;
        return from_bits<float>(infinite ? sign | 0x7f800000u : 0x7fffffffu);
    }
    const unsigned normal =
        (magnitude << (23 - Format::fraction_bits)) + ((127 - Format::bias) << 23);
    const float subnormal = ::ldexpf(float(magnitude), 1 - Format::bias - Format::fraction_bits);
    const bool is_normal = magnitude >> Format::fraction_bits;
    return from_bits<float>(sign | (is_normal ? normal : from_bits<unsigned>(subnormal)));
#endif
}

template <> CU2HIP_ANYWHERE float decode<FormatBfloat16>(unsigned code)
{
    return from_bits<float>(code << 16);
}

// encode<FormatBfloat16>(x) in a few instructions.
CU2HIP_ANYWHERE unsigned short nearest_bfloat16(float x)
{
#ifdef __gfx950__
    return from_bits<unsigned short>(static_cast<__bf16>(x));
#else
    const unsigned bits = from_bits<unsigned>(x);
    return static_cast<unsigned short>(x != x ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
#endif
}

} // namespace cu2hip

#endif
