// <cuda/std/bit>, which libcu++ offers before C++20, and <cuda/bit>.
#ifndef CU2HIP_LIBCU_BIT_H
#define CU2HIP_LIBCU_BIT_H

#include "type_traits.h"

namespace cu2hip
{
namespace libcu
{

template <typename Word> constexpr int bits_in = 8 * sizeof(Word);

// The bits of a 128-bit word that the 64-bit builtins do not see; 0 for narrower words.
template <typename Word> CU2HIP_EITHER constexpr uint64_t upper_half(Word word)
{
    return static_cast<uint64_t>(static_cast<__uint128_t>(word) >> 64);
}

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

enum class endian {
    little = __ORDER_LITTLE_ENDIAN__,
    big = __ORDER_BIG_ENDIAN__,
    native = __BYTE_ORDER__
};

template <typename To, typename From> CU2HIP_EITHER constexpr To bit_cast(const From &from) noexcept
{
    return __builtin_bit_cast(To, from);
}

template <typename Word> CU2HIP_EITHER constexpr int popcount(Word word) noexcept
{
    return __builtin_popcountll(static_cast<uint64_t>(word)) +
           __builtin_popcountll(cu2hip::libcu::upper_half(word));
}

template <typename Word> CU2HIP_EITHER constexpr int bit_width(Word word) noexcept
{
    if (const uint64_t upper = cu2hip::libcu::upper_half(word))
        return 128 - __builtin_clzll(upper);
    return word ? 64 - __builtin_clzll(static_cast<uint64_t>(word)) : 0;
}

template <typename Word> CU2HIP_EITHER constexpr int countl_zero(Word word) noexcept
{
    return cu2hip::libcu::bits_in<Word> - cuda::std::bit_width(word);
}

template <typename Word> CU2HIP_EITHER constexpr int countr_zero(Word word) noexcept
{
    return cuda::std::popcount(static_cast<Word>(~word & (word - 1)));
}

template <typename Word> CU2HIP_EITHER constexpr int countl_one(Word word) noexcept
{
    return cuda::std::countl_zero(static_cast<Word>(~word));
}

template <typename Word> CU2HIP_EITHER constexpr int countr_one(Word word) noexcept
{
    return cuda::std::countr_zero(static_cast<Word>(~word));
}

template <typename Word> CU2HIP_EITHER constexpr bool has_single_bit(Word word) noexcept
{
    return cuda::std::popcount(word) == 1;
}

template <typename Word> CU2HIP_EITHER constexpr Word bit_floor(Word word) noexcept
{
    return word ? static_cast<Word>(Word{1} << (cuda::std::bit_width(word) - 1)) : Word{0};
}

template <typename Word> CU2HIP_EITHER constexpr Word bit_ceil(Word word) noexcept
{
    return word > 1
               ? static_cast<Word>(Word{1} << cuda::std::bit_width(static_cast<Word>(word - 1)))
               : Word{1};
}

template <typename Word> CU2HIP_EITHER constexpr Word rotl(Word word, int distance) noexcept
{
    constexpr unsigned last = cu2hip::libcu::bits_in<Word> - 1;
    const unsigned left = static_cast<unsigned>(distance) & last;
    return static_cast<Word>(word << left | word >> (-left & last));
}

template <typename Word> CU2HIP_EITHER constexpr Word rotr(Word word, int distance) noexcept
{
    return cuda::std::rotl(word, -(distance % cu2hip::libcu::bits_in<Word>));
}

template <typename Word> CU2HIP_EITHER constexpr Word byteswap(Word word) noexcept
{
    const __uint128_t swapped =
        static_cast<__uint128_t>(__builtin_bswap64(static_cast<uint64_t>(word))) << 64 |
        __builtin_bswap64(cu2hip::libcu::upper_half(word));
    return static_cast<Word>(swapped >> (128 - cu2hip::libcu::bits_in<Word>));
}

} // namespace std

template <typename Word> CU2HIP_EITHER constexpr Word bit_reverse(Word word) noexcept
{
    Word reversed = 0;
    for (int bit = 0; bit < cu2hip::libcu::bits_in<Word>; bit++)
        reversed = static_cast<Word>(reversed << 1 | (word >> bit & 1));
    return reversed;
}

template <typename Word = uint32_t>
CU2HIP_EITHER constexpr Word bitmask(int start, int width) noexcept
{
    const Word ones = static_cast<Word>(~Word{0});
    return width > 0 ? static_cast<Word>(ones >> (cu2hip::libcu::bits_in<Word> - width) << start)
                     : Word{0};
}

template <typename Word>
CU2HIP_EITHER constexpr Word bitfield_extract(Word word, int start, int width) noexcept
{
    return width > 0 ? static_cast<Word>(word >> start & bitmask<Word>(0, width)) : Word{0};
}

template <typename Word>
CU2HIP_EITHER constexpr Word bitfield_insert(Word into, Word field, int start, int width) noexcept
{
    const Word mask = bitmask<Word>(start, width);
    return width > 0 ? static_cast<Word>((into & ~mask) | (field << start & mask)) : into;
}

} // namespace cuda

#endif
