// The inputs of a comparison, and when two results agree. Values travel as 64-bit words.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

namespace evidence
{

using Word = uint64_t;

// A word holds `lanes` numbers of `bits` bits. Integers have no fraction bits.
struct Shape {
    int bits, fraction_bits, lanes, is_signed;

    constexpr Word packed() const
    {
        return bits | fraction_bits << 8 | lanes << 16 | is_signed << 24;
    }
    static Shape unpacked(Word word)
    {
        return {int(word & 255), int(word >> 8 & 255), int(word >> 16 & 255), int(word >> 24)};
    }

    Word mask() const
    {
        return ~Word(0) >> (64 - bits);
    }
    Word sign() const
    {
        return Word(1) << (bits - 1);
    }
    Word one_up() const
    {
        return Word(1) << fraction_bits;
    }
    Word infinity() const
    {
        return sign() - one_up();
    }
    int bias() const
    {
        return int(infinity() >> (fraction_bits + 1));
    }
    Word lane(Word word, int index) const
    {
        return word >> index * bits & mask();
    }
    bool is_nan(Word code) const
    {
        return fraction_bits && (code & ~sign()) > infinity();
    }

    // 2^exponent, or the nearest finite power of two.
    Word power(int exponent) const
    {
        return Word(std::clamp(exponent + bias(), 0, 2 * bias())) << fraction_bits;
    }

    double value(Word code) const
    {
        const int exponent = std::max(int((code & ~sign()) >> fraction_bits), 1);
        const double significand = double((code & ~sign()) - (exponent - 1) * one_up());
        return std::ldexp(code & sign() ? -significand : significand,
                          exponent - bias() - fraction_bits);
    }
};

constexpr unsigned edge_count = 32;
// The first inputs hold every combination of edge values of up to three arguments.
constexpr unsigned edge_inputs = edge_count * edge_count * edge_count;

inline Word edge_value(Shape shape, unsigned which)
{
    static const Word integers[edge_count] = {0,
                                              1,
                                              2,
                                              3,
                                              7,
                                              8,
                                              15,
                                              16,
                                              24,
                                              31,
                                              32,
                                              33,
                                              63,
                                              64,
                                              0x7f,
                                              0x80,
                                              0xff,
                                              0x7fff,
                                              0x8000,
                                              0xffff,
                                              0x1000001,
                                              0x7fffffff,
                                              0x80000000,
                                              0x80007fff,
                                              0xffffffff,
                                              (1ull << 53) + 1,
                                              ~0ull >> 1,
                                              1ull << 63,
                                              0x7f7f7f7f7f7f7f7f,
                                              0x8080808080808080,
                                              ~1ull,
                                              ~0ull};
    if (!shape.fraction_bits)
        return integers[which] & shape.mask();
    const Word one = shape.power(0), step = shape.one_up();
    const Word magnitudes[edge_count / 2] = {0,
                                             1,
                                             step - 1,
                                             step,
                                             shape.power(-1),
                                             one - 1,
                                             one,
                                             one + 1,
                                             one + step / 2,
                                             shape.power(1) + step / 4,
                                             shape.power(31),
                                             shape.power(32),
                                             shape.power(63),
                                             shape.infinity() - 1,
                                             shape.infinity(),
                                             shape.infinity() + step / 2};
    return magnitudes[which / 2] | (which % 2 ? shape.sign() : 0);
}

// SplitMix64's finaliser.
inline Word mixed(Word seed)
{
    seed += 0x9e3779b97f4a7c15;
    seed = (seed ^ seed >> 30) * 0xbf58476d1ce4e5b9;
    seed = (seed ^ seed >> 27) * 0x94d049bb133111eb;
    return seed ^ seed >> 31;
}

// Any bits, or a value of moderate size; half of those end in zeros, which makes ties.
inline Word seeded_value(Shape shape, Word seed)
{
    const Word bits = mixed(seed), choice = mixed(bits);
    const int precision = shape.fraction_bits ? shape.fraction_bits : shape.bits;
    const Word kept = choice & 4 ? ~Word(0) << (choice >> 8) % precision : ~Word(0);
    if (choice % 4 == 0)
        return bits & shape.mask();
    if (!shape.fraction_bits)
        return Word(int64_t(bits) >> (63 - (choice >> 24) % shape.bits)) & kept & shape.mask();
    const int reach = choice % 4 == 1 ? 3 : choice % 4 == 2 ? 12 : 40;
    const int exponent = int((choice >> 24) % (2 * reach + 1)) - reach;
    return shape.power(exponent) | (bits & kept & (shape.one_up() - 1)) | (bits & shape.sign());
}

// One input in eight has arguments that nearly agree, so that they cancel or tie.
inline Word input_value(Shape shape, unsigned index, unsigned argument, unsigned lane)
{
    const Word row = Word(index) << 8 | lane << 4, noise = mixed(~(row | argument));
    if (index < edge_inputs && argument < 3 && lane == 0)
        return edge_value(shape, (index >> 5 * argument) % edge_count);
    if (index < edge_inputs)
        return edge_value(shape, noise % edge_count);
    if (index % 8 || argument == 0)
        return seeded_value(shape, row | argument);
    const Word sign = shape.fraction_bits ? noise & shape.sign() : 0;
    return ((seeded_value(shape, row) + noise % 3 - 1) ^ sign) & shape.mask();
}

// Argument by argument. A lone argument of 16 bits or fewer takes every value.
inline std::vector<Word> make_inputs(const std::vector<Shape> &shapes, unsigned count)
{
    std::vector<Word> words(shapes.size() * count);
    for (unsigned argument = 0; argument < shapes.size(); ++argument) {
        const Shape shape = shapes[argument];
        const bool every = shapes.size() == 1 && shape.bits <= 16;
        for (unsigned index = 0; index < count; ++index)
            for (int lane = 0; lane < shape.lanes; ++lane) {
                const Word value = every && lane == 0 ? index & shape.mask()
                                                      : input_value(shape, index, argument, lane);
                words[size_t(argument) * count + index] |= value << lane * shape.bits;
            }
    }
    return words;
}

// Results agree if they are within `ulps` steps or within `absolute` of each other.
struct Tolerance {
    Word ulps;
    double absolute;

    bool is_exact() const
    {
        return ulps == 0 && absolute == 0;
    }
};

constexpr Tolerance exact = {0, 0};

constexpr Tolerance within(Word ulps, double absolute = 0)
{
    return {ulps, absolute};
}

// Every NaN becomes the same one: AMD and NVIDIA give different payloads.
inline Word canonical(Shape shape, Word word)
{
    for (int lane = 0; shape.fraction_bits && lane < shape.lanes; ++lane)
        if (shape.is_nan(shape.lane(word, lane)))
            word |= shape.mask() << lane * shape.bits;
    return word;
}

inline bool numbers_agree(Shape shape, Tolerance tolerance, Word a, Word b)
{
    if (a == b || tolerance.is_exact() || shape.is_nan(a) || shape.is_nan(b))
        return a == b;
    if (!shape.fraction_bits)
        return std::min((a - b) & shape.mask(), (b - a) & shape.mask()) <= tolerance.ulps;
    const Word steps = (a ^ b) & shape.sign() ? (a + b - shape.sign()) & shape.mask()
                                              : std::max(a, b) - std::min(a, b);
    return steps <= tolerance.ulps ||
           std::fabs(shape.value(a) - shape.value(b)) <= tolerance.absolute;
}

inline bool agree(Shape shape, Tolerance tolerance, Word a, Word b)
{
    if (a == b)
        return true;
    a = canonical(shape, a);
    b = canonical(shape, b);
    for (int lane = 0; lane < shape.lanes; ++lane)
        if (!numbers_agree(shape, tolerance, shape.lane(a, lane), shape.lane(b, lane)))
            return false;
    return true;
}

} // namespace evidence
