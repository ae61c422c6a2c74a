// <cuda/std/bitset>, without its conversions to and from text. Little of the host's bitset is
// constexpr.
#ifndef CU2HIP_LIBCU_BITSET_H
#define CU2HIP_LIBCU_BITSET_H

#include "functional.h"

namespace cuda
{
namespace std
{

template <size_t length> class bitset
{
    static constexpr size_t word_count = length ? (length + 31) / 32 : 1;

    // The bits beyond `length` are always 0.
    uint32_t words[word_count] = {};

    CU2HIP_EITHER constexpr uint32_t word_or_zero(size_t index) const
    {
        return index < word_count ? words[index] : 0;
    }

    template <typename Make> CU2HIP_EITHER constexpr bitset &assign(const bitset &other, Make make)
    {
        for (size_t index = 0; index < word_count; index++)
            words[index] = make(words[index], other.words[index]);
        return trim();
    }

    CU2HIP_EITHER constexpr bitset &trim()
    {
        words[word_count - 1] &= length ? ~0u >> (-length % 32) : 0;
        return *this;
    }

  public:
    class reference
    {
        bitset &owner;
        size_t position;

      public:
        CU2HIP_EITHER constexpr reference(bitset &bits, size_t place) : owner(bits), position(place)
        {
        }
        reference(const reference &) = default;
        CU2HIP_EITHER constexpr operator bool() const
        {
            return owner.test(position);
        }
        CU2HIP_EITHER constexpr bool operator~() const
        {
            return !*this;
        }
        CU2HIP_EITHER constexpr reference &flip()
        {
            return *this = !*this;
        }
        CU2HIP_EITHER constexpr reference &operator=(const reference &other)
        {
            return *this = bool(other);
        }

        CU2HIP_EITHER constexpr reference &operator=(bool value)
        {
            owner.set(position, value);
            return *this;
        }
    };

    bitset() = default;

    CU2HIP_EITHER constexpr bitset(unsigned long long value) noexcept
    {
        for (size_t index = 0; index < word_count && index < 2; index++)
            words[index] = static_cast<uint32_t>(value >> 32 * index);
        trim();
    }

    CU2HIP_EITHER constexpr size_t size() const noexcept
    {
        return length;
    }
    CU2HIP_EITHER constexpr bool any() const noexcept
    {
        return count() != 0;
    }
    CU2HIP_EITHER constexpr bool none() const noexcept
    {
        return count() == 0;
    }
    CU2HIP_EITHER constexpr bool all() const noexcept
    {
        return count() == length;
    }
    CU2HIP_EITHER constexpr bool operator[](size_t position) const
    {
        return test(position);
    }
    CU2HIP_EITHER constexpr reference operator[](size_t position)
    {
        return {*this, position};
    }
    CU2HIP_EITHER constexpr unsigned long to_ulong() const
    {
        return to_ullong();
    }
    CU2HIP_EITHER constexpr unsigned long long to_ullong() const
    {
        return uint64_t{word_or_zero(1)} << 32 | words[0];
    }

    CU2HIP_EITHER constexpr size_t count() const noexcept
    {
        size_t ones = 0;
        for (uint32_t word : words)
            ones += __builtin_popcount(word);
        return ones;
    }

    CU2HIP_EITHER constexpr bool test(size_t position) const
    {
        cu2hip::libcu::require(position < length);
        return words[position / 32] >> position % 32 & 1;
    }

    CU2HIP_EITHER constexpr bitset &set(size_t position, bool value = true)
    {
        words[position / 32] ^= uint32_t{test(position) != value} << position % 32;
        return *this;
    }

    CU2HIP_EITHER constexpr bitset &flip() noexcept
    {
        for (uint32_t &word : words)
            word = ~word;
        return trim();
    }

    CU2HIP_EITHER constexpr bitset &set() noexcept
    {
        return reset().flip();
    }
    CU2HIP_EITHER constexpr bitset &reset() noexcept
    {
        return *this = bitset();
    }
    CU2HIP_EITHER constexpr bitset &reset(size_t position)
    {
        return set(position, false);
    }
    CU2HIP_EITHER constexpr bitset &flip(size_t position)
    {
        return set(position, !test(position));
    }

    // A word's index below 0 wraps around, and so reads as 0 too.
    CU2HIP_EITHER constexpr bitset operator<<(size_t distance) const noexcept
    {
        bitset moved;
        for (size_t index = 0; index < word_count; index++) {
            const size_t source = index - distance / 32;
            const uint64_t both = uint64_t{word_or_zero(source)} << 32 | word_or_zero(source - 1);
            moved.words[index] = static_cast<uint32_t>(both >> (32 - distance % 32));
        }
        return moved.trim();
    }

    CU2HIP_EITHER constexpr bitset operator>>(size_t distance) const noexcept
    {
        bitset moved;
        for (size_t index = 0; index < word_count; index++) {
            const size_t source = index + distance / 32;
            const uint64_t both = uint64_t{word_or_zero(source + 1)} << 32 | word_or_zero(source);
            moved.words[index] = static_cast<uint32_t>(both >> distance % 32);
        }
        return moved;
    }

    CU2HIP_EITHER constexpr bitset &operator&=(const bitset &other) noexcept
    {
        return assign(other, bit_and<uint32_t>());
    }
    CU2HIP_EITHER constexpr bitset &operator|=(const bitset &other) noexcept
    {
        return assign(other, bit_or<uint32_t>());
    }
    CU2HIP_EITHER constexpr bitset &operator^=(const bitset &other) noexcept
    {
        return assign(other, bit_xor<uint32_t>());
    }
    CU2HIP_EITHER constexpr bitset &operator<<=(size_t distance) noexcept
    {
        return *this = *this << distance;
    }
    CU2HIP_EITHER constexpr bitset &operator>>=(size_t distance) noexcept
    {
        return *this = *this >> distance;
    }
    CU2HIP_EITHER constexpr bitset operator~() const noexcept
    {
        return bitset(*this).flip();
    }
    CU2HIP_EITHER constexpr bitset operator&(bitset other) const noexcept
    {
        return other &= *this;
    }
    CU2HIP_EITHER constexpr bitset operator|(bitset other) const noexcept
    {
        return other |= *this;
    }
    CU2HIP_EITHER constexpr bitset operator^(bitset other) const noexcept
    {
        return other ^= *this;
    }
    CU2HIP_EITHER constexpr bool operator==(const bitset &other) const noexcept
    {
        return (*this ^ other).none();
    }
    CU2HIP_EITHER constexpr bool operator!=(const bitset &other) const noexcept
    {
        return (*this ^ other).any();
    }
};

} // namespace std
} // namespace cuda

#endif
