// The element types of nvcuda::wmma: how each is stored, and how its products are summed.
#ifndef CU2HIP_WMMA_ELEMENTS_H
#define CU2HIP_WMMA_ELEMENTS_H
#include "../bfloat16.h"
#include "../half.h"
#ifdef __HIP__

#include "../matrix/tile.h"

#include <type_traits>

namespace nvcuda
{
namespace wmma
{

namespace precision
{
struct tf32;
} // namespace precision

namespace experimental
{

namespace precision
{
struct u4;
struct s4;
struct b1;
} // namespace precision

enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };

} // namespace experimental
} // namespace wmma
} // namespace nvcuda

namespace cu2hip
{
namespace matrices
{

// An element that a fragment holds as it is. A `word` is what one shuffle moves.
template <typename Stored, typename Word = unsigned> struct whole_element {
    using stored = Stored;
    using in_memory = Stored;
    using word = Word;
    static constexpr int per_stored = 1;
    static constexpr int per_word = sizeof(Word) / sizeof(Stored);

    CU2HIP_LANE_FUNCTION static Stored repeated(const Stored &value)
    {
        return value;
    }
};

// Elements of fewer bits than a byte, packed into the words of a fragment.
template <typename Stored, int bits> struct packed_element {
    using stored = Stored;
    using in_memory = void;
    using word = unsigned;
    static constexpr int per_stored = 32 / bits;
    static constexpr int per_word = per_stored;

    CU2HIP_LANE_FUNCTION static Stored repeated(Stored value)
    {
        constexpr unsigned highest = (1u << bits) - 1;
        return static_cast<Stored>((static_cast<unsigned>(value) & highest) * (~0u / highest));
    }
};

template <typename Wide, int bits> struct integer_products {
    CU2HIP_LANE_FUNCTION static int field(unsigned word, int start)
    {
        return static_cast<int>(static_cast<Wide>(word << (32 - bits - start)) >> (32 - bits));
    }

    CU2HIP_LANE_FUNCTION int operator()(int sum, unsigned left, unsigned right) const
    {
#pragma unroll
        for (int start = 0; start < 32; start += bits)
            sum += field(left, start) * field(right, start);
        return sum;
    }
};

template <typename Stored, typename Kind> struct core_element : whole_element<Stored> {
    using Factor = Kind;
};

// An operand's type has a Factor if matrix cores multiply it. Otherwise, calling an object adds the
// products of two words' elements to a sum.
template <typename Element> struct element : whole_element<Element> {
};
template <> struct element<__half> : core_element<__half, Halves> {
};
template <> struct element<cu2hip_bfloat16> : core_element<cu2hip_bfloat16, Bfloats> {
};
template <> struct element<nvcuda::wmma::precision::tf32> : core_element<float, ShortFloats> {
};
template <> struct element<signed char> : core_element<signed char, Bytes<true>> {
};
template <> struct element<unsigned char> : core_element<unsigned char, Bytes<false>> {
};
template <>
struct element<nvcuda::wmma::experimental::precision::s4> : packed_element<int, 4>,
                                                            integer_products<int, 4> {
};
template <>
struct element<nvcuda::wmma::experimental::precision::u4> : packed_element<unsigned, 4>,
                                                            integer_products<unsigned, 4> {
};
template <>
struct element<nvcuda::wmma::experimental::precision::b1> : packed_element<unsigned, 1> {
};

template <> struct element<double> : whole_element<double, double> {
};

// For an accumulator's type: how the sum of products joins the value from before.
template <typename Element> struct sums;

// Tensor cores round once for several products. Adding the accumulator last comes closest to that.
template <> struct sums<float> {
    CU2HIP_LANE_FUNCTION static float widen(float value)
    {
        return value;
    }

    CU2HIP_LANE_FUNCTION static float finish(float before, float products, bool saturate,
                                             float highest = __FLT_MAX__)
    {
        const float sum = before + products;
        if (!saturate)
            return sum;
        return __builtin_isnan(sum) ? 0 : __builtin_fminf(__builtin_fmaxf(sum, -highest), highest);
    }
};

template <> struct sums<__half> {
    CU2HIP_LANE_FUNCTION static float widen(__half value)
    {
        return __half2float(value);
    }

    CU2HIP_LANE_FUNCTION static __half finish(float before, float products, bool saturate)
    {
        return __float2half(sums<float>::finish(before, products, saturate, 65504));
    }
};

template <> struct sums<int> {
    CU2HIP_LANE_FUNCTION static int widen(int value)
    {
        return value;
    }

    CU2HIP_LANE_FUNCTION static int finish(int before, int products, bool saturate)
    {
        int wrapped;
        const bool overflowed = __builtin_add_overflow(before, products, &wrapped);
        return saturate && overflowed ? (products > 0 ? __INT_MAX__ : -__INT_MAX__ - 1) : wrapped;
    }
};

} // namespace matrices
} // namespace cu2hip

#endif // __HIP__
#endif
