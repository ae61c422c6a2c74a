// The types of 4 and 8 bits that most of AMD's matrix cores lack. They are widened, which is exact.
// widened() makes two words of one: of its even elements, and of its odd ones.
#ifndef CU2HIP_MATRIX_NARROW_FACTORS_H
#define CU2HIP_MATRIX_NARROW_FACTORS_H
#include "factors.h"
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{
namespace matrices
{

template <class Wide, class OfA, class OfB> struct Widened {
    typedef typename Wide::Sum Sum;
};

template <bool is_signed> struct Nibble {
    CU2HIP_LANE_FUNCTION static Pack<unsigned, 2> widened(unsigned word)
    {
        const auto bytes = Pack<unsigned, 2>{word, word >> 4} & 0x0f0f0f0f;
        // The sign is extended with no carry from one byte to the next.
        return is_signed ? ((bytes ^ 0x08080808) + 0x78787878) ^ 0x80808080 : bytes;
    }
};

template <bool is_a_signed, bool is_b_signed>
using Nibbles = Widened<Bytes<is_a_signed, is_b_signed>, Nibble<is_a_signed>, Nibble<is_b_signed>>;

// It is the upper byte of a half.
struct E5m2 {
    CU2HIP_LANE_FUNCTION static Pack<unsigned, 2> widened(unsigned word)
    {
        return Pack<unsigned, 2>{word << 8, word} & 0xff00ff00;
    }
};

struct E4m3 {
    CU2HIP_LANE_FUNCTION static Pack<unsigned, 2> widened(unsigned word)
    {
        const auto upper = E5m2::widened(word), magnitude = (upper & 0x7f007f00) >> 1;
        // Only NaN, which is all ones, carries into the highest bit of the half's exponent.
        const auto nan = (magnitude + 0x00800080) & 0x40004000;
        const auto scaled = seen_as<_Float16>((upper & 0x80008000) | magnitude | nan);
        return seen_as<unsigned>(scaled * static_cast<_Float16>(256));
    }
};

// RDNA 4 has NVIDIA's 8-bit floats. gfx942 has others, without infinities or a negative zero.
#if CU2HIP_WMMA_WORDS == 4
template <class OfA, class OfB> struct ByteFloats {
    typedef float Sum;
    static constexpr int per_word = 4;
    static constexpr bool has_wmma = true;

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums square(Words x, Words y, Sums sums)
    {
        const auto a = seen_as<int>(x), b = seen_as<int>(y);
        if (__is_same(OfA, E4m3) && __is_same(OfB, E4m3))
            return __builtin_amdgcn_wmma_f32_16x16x16_fp8_fp8_w32_gfx12(a, b, sums);
        if (__is_same(OfA, E4m3))
            return __builtin_amdgcn_wmma_f32_16x16x16_fp8_bf8_w32_gfx12(a, b, sums);
        if (__is_same(OfB, E4m3))
            return __builtin_amdgcn_wmma_f32_16x16x16_bf8_fp8_w32_gfx12(a, b, sums);
        return __builtin_amdgcn_wmma_f32_16x16x16_bf8_bf8_w32_gfx12(a, b, sums);
    }
};
#else
template <class OfA, class OfB> using ByteFloats = Widened<Halves, OfA, OfB>;
#endif

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
