// The types that matrix cores multiply, each with its instructions.
//
// A word holds adjacent elements of a row of A or a column of B. For each type:
//   products()   adds those of two words to a sum, on the vector unit;
//   blocks<>()   is CDNA's product of 4 x 4 blocks, over two words of k. It is the one MFMA whose
//                blocks stay inside a warp. 2^spread quads take x from the one numbered `source`;
//   transposed() is CDNA's 16 x 16 product of the whole wave, with a row of A to a lane of sums;
//   square()     is RDNA's WMMA.
#ifndef CU2HIP_MATRIX_FACTORS_H
#define CU2HIP_MATRIX_FACTORS_H
#ifdef __HIP__

#include "../warp.h"

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define CU2HIP_HAS_MFMA 1
#elif defined(__GFX11__)
#define CU2HIP_WMMA_WORDS 8 // Of halves, in each lane.
#elif defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)
#define CU2HIP_WMMA_WORDS 4
#endif

extern "C++" {
namespace cu2hip
{
namespace matrices
{

template <class Element, int count> using Pack = Element __attribute__((ext_vector_type(count)));

template <class Element, class Bits> CU2HIP_LANE_FUNCTION auto seen_as(Bits bits)
{
    return __builtin_bit_cast(Pack<Element, sizeof bits / sizeof(Element)>, bits);
}

CU2HIP_LANE_FUNCTION float add_product(float sum, unsigned left, unsigned right)
{
    return __builtin_fmaf(__builtin_bit_cast(float, left), __builtin_bit_cast(float, right), sum);
}

// gfx90a's matrix unit takes a denormal for zero, in its operands and in its sums. So operands
// whose magnitude is below `least_safe` go to the vector unit there.
#ifdef __gfx90a__
constexpr bool flushes_denormals = true;
#else
constexpr bool flushes_denormals = false;
#endif

struct Halves {
    typedef float Sum;
    static constexpr int per_word = 2;
    static constexpr bool has_wmma = true;
    static constexpr unsigned least_safe = flushes_denormals ? 0x0400 : 0;

    CU2HIP_LANE_FUNCTION static float products(float sum, unsigned left, unsigned right)
    {
        const auto a = seen_as<_Float16>(left), b = seen_as<_Float16>(right);
#ifdef CU2HIP_WMMA_WORDS
        return __builtin_amdgcn_fdot2(a, b, sum, false);
#else
        return __builtin_fmaf(a.y, b.y, __builtin_fmaf(a.x, b.x, sum));
#endif
    }

    template <int spread, int source, class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums blocks(Words x, Words y, Sums sums)
    {
        return __builtin_amdgcn_mfma_f32_4x4x4f16(seen_as<_Float16>(x), seen_as<_Float16>(y), sums,
                                                  spread, source, 0);
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums square(Words x, Words y, Sums sums)
    {
        const auto a = seen_as<_Float16>(x), b = seen_as<_Float16>(y);
#if CU2HIP_WMMA_WORDS == 8
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, sums);
#else
        return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12(a, b, sums);
#endif
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums transposed(Words a, Words b, Sums sums)
    {
        return __builtin_amdgcn_mfma_f32_16x16x16f16(seen_as<_Float16>(b), seen_as<_Float16>(a),
                                                     sums, 0, 0, 0);
    }
};

struct Bfloats {
    typedef float Sum;
    static constexpr int per_word = 2;
    static constexpr bool has_wmma = true;
    static constexpr unsigned least_safe = flushes_denormals ? 0x2400 : 0; // 2^-55

    CU2HIP_LANE_FUNCTION static float products(float sum, unsigned left, unsigned right)
    {
        return add_product(add_product(sum, left << 16, right << 16), left & 0xffff0000,
                           right & 0xffff0000);
    }

    template <int spread, int source, class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums blocks(Words x, Words y, Sums sums)
    {
        return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(seen_as<short>(x), seen_as<short>(y), sums,
                                                      spread, source, 0);
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums square(Words x, Words y, Sums sums)
    {
        const auto a = seen_as<short>(x), b = seen_as<short>(y);
#if CU2HIP_WMMA_WORDS == 8
        return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32(a, b, sums);
#else
        return __builtin_amdgcn_wmma_f32_16x16x16_bf16_w32_gfx12(a, b, sums);
#endif
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums transposed(Words a, Words b, Sums sums)
    {
        return __builtin_amdgcn_mfma_f32_16x16x16bf16_1k(seen_as<short>(b), seen_as<short>(a), sums,
                                                         0, 0, 0);
    }
};

// TF32: floats, of which the low 13 bits do not count.
struct ShortFloats {
    typedef float Sum;
    static constexpr int per_word = 1;
    static constexpr bool has_wmma = false;
    static constexpr unsigned least_safe = 0, bits = 0xffffe000;

    CU2HIP_LANE_FUNCTION static float products(float sum, unsigned left, unsigned right)
    {
        return add_product(sum, left & bits, right & bits);
    }

    template <int spread, int source, class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums blocks(Words x, Words y, Sums sums)
    {
        const auto a = seen_as<float>(x & bits), b = seen_as<float>(y & bits);
        sums = __builtin_amdgcn_mfma_f32_4x4x1f32(a.x, b.x, sums, spread, source, 0);
        return __builtin_amdgcn_mfma_f32_4x4x1f32(a.y, b.y, sums, spread, source, 0);
    }
};

template <bool is_a_signed, bool is_b_signed = is_a_signed> struct Bytes {
    typedef int Sum;
    static constexpr int per_word = 4;
    static constexpr bool has_wmma = true;
    static constexpr unsigned least_safe = 0;

    CU2HIP_LANE_FUNCTION static int byte_of(unsigned word, int byte, bool is_signed)
    {
        return is_signed ? seen_as<signed char>(word)[byte] : seen_as<unsigned char>(word)[byte];
    }

    CU2HIP_LANE_FUNCTION static int products(int sum, unsigned left, unsigned right)
    {
#pragma unroll
        for (int byte = 0; byte < 4; byte++)
            sum += byte_of(left, byte, is_a_signed) * byte_of(right, byte, is_b_signed);
        return sum;
    }

    // CDNA multiplies only signed bytes. An unsigned one is a signed one less -128, so the products
    // with -128 are taken off.
    template <int depth, class Words, class Sums, class Multiply>
    CU2HIP_LANE_FUNCTION static Sums by_signed(Words a, Words b, Sums sums, Multiply multiply)
    {
        const Words least = 0x80808080;
        a = is_a_signed ? a : a ^ least;
        b = is_b_signed ? b : b ^ least;
        Sums excess = is_a_signed || is_b_signed ? 0 : -depth * 128 * 128;
        if (!is_a_signed)
            excess = multiply(least, b, excess);
        if (!is_b_signed)
            excess = multiply(a, least, excess);
        return multiply(a, b, sums) - excess;
    }

    // As blocks(), over one word.
    template <int spread, int source, class Word, class Sums>
    CU2HIP_LANE_FUNCTION static Sums word_blocks(Word x, Word y, Sums sums)
    {
        return by_signed<4>(x, y, sums, [](Word a, Word b, Sums before) {
            return __builtin_amdgcn_mfma_i32_4x4x4i8(a, b, before, spread, source, 0);
        });
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums square(Words x, Words y, Sums sums)
    {
        const auto a = seen_as<int>(x), b = seen_as<int>(y);
#if CU2HIP_WMMA_WORDS == 8
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32(is_a_signed, a, is_b_signed, b, sums,
                                                          false);
#else
        return __builtin_amdgcn_wmma_i32_16x16x16_iu8_w32_gfx12(is_a_signed, a, is_b_signed, b,
                                                                sums, false);
#endif
    }

    template <class Words, class Sums>
    CU2HIP_LANE_FUNCTION static Sums transposed(Words rows, Words columns, Sums sums)
    {
        return by_signed<32>(rows, columns, sums, [](Words a, Words b, Sums before) {
#ifdef __gfx90a__
            before = __builtin_amdgcn_mfma_i32_16x16x16i8(b.x, a.x, before, 0, 0, 0);
            return __builtin_amdgcn_mfma_i32_16x16x16i8(b.y, a.y, before, 0, 0, 0);
#else
            return __builtin_amdgcn_mfma_i32_16x16x32_i8(__builtin_bit_cast(long, b), __builtin_bit_cast(long, a), before, 0, 0, 0);
#endif
        });
    }
};

// Times -2, a 16-bit real loses its sign, zero stays zero, and the least other magnitude becomes
// the greatest number. This needs no other lane, so the optimiser works it out once for all the
// products of an operand.
template <class Words> CU2HIP_LANE_FUNCTION unsigned short smallness(Words words, int count)
{
    // A constant would turn the one product into two other instructions.
    const auto minus_two = seen_as<unsigned short>(__builtin_amdgcn_mbcnt_lo(0, 0xfffefffe));
    Pack<unsigned short, 2> most = 0;
#pragma unroll
    for (int word = 0; word < count; word++)
        most = __builtin_elementwise_max(most, seen_as<unsigned short>(words[word]) * minus_two);
    return most.x > most.y ? most.x : most.y;
}

template <class Factor> CU2HIP_LANE_FUNCTION bool is_safe(unsigned smallness)
{
    return smallness <= 0x10000 - 2 * Factor::least_safe;
}

// MFMA writes all 64 lanes, whichever run, and would destroy what a waiting warp keeps in the same
// register. The back end's whole-wave mode could spare this test, but crashes when registers are
// few.
CU2HIP_LANE_FUNCTION bool both_warps_run(bool is_ready = true)
{
    return wave_ballot(is_ready) == ~0ull;
}

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
