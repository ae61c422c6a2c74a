// CUDA's warp functions, on warps of 32 lanes whatever the width of the wavefront.
//
// Masks and ballots have 32 bits and count from the warp's own first lane. A shuffle whose pattern
// is a constant, at the latest after inlining and unrolling, becomes a DPP move, a permlane or a
// swizzle. Each of those reads its source lane directly, so it holds under any mask.
//
// This file is also compiled by hipRTC, where there is no standard library.
#ifndef CU2HIP_WARP_H
#define CU2HIP_WARP_H
#include "lanes.h"
#ifdef __HIP__

extern "C++" {
struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;
struct cu2hip_bfloat16;
struct cu2hip_bfloat162;

namespace cu2hip
{

// ---- Shuffles of one word, with a constant pattern ----
//
// The instructions take their patterns as immediates, and a loop's counter is not one until the
// optimiser has unrolled the loop. So each function is a switch, of which one case survives.

#if defined(CU2HIP_LANES_GFX9) || defined(CU2HIP_LANES_RDNA)
#define CU2HIP_HAS_PATTERNS 1

// clang-format off
#define CU2HIP_CASE(move, number) case number: return move(number)(word);
#define CU2HIP_CASES_2(move, from) CU2HIP_CASE(move, from) CU2HIP_CASE(move, from + 1)
#define CU2HIP_CASES_4(move, from) CU2HIP_CASES_2(move, from) CU2HIP_CASES_2(move, from + 2)
#define CU2HIP_CASES_8(move, from) CU2HIP_CASES_4(move, from) CU2HIP_CASES_4(move, from + 4)
#define CU2HIP_CASES_16(move, from) CU2HIP_CASES_8(move, from) CU2HIP_CASES_8(move, from + 8)
#define CU2HIP_CASES_1_TO_15(move) \
    CU2HIP_CASE(move, 1) CU2HIP_CASES_2(move, 2) CU2HIP_CASES_4(move, 4) CU2HIP_CASES_8(move, 8)

#define CU2HIP_QUAD_XOR(flip) dpp<dpps::quad(flip, (flip) ^ 1, (flip) ^ 2, (flip) ^ 3)>
#define CU2HIP_ROW_XOR(flip) dpp<dpps::row_xor(flip)>
#define CU2HIP_WARP_XOR(flip) swizzle<swizzles::bits(31, 0, flip)>
#define CU2HIP_WARP_ROTATE(distance) swizzle<swizzles::rotate(distance)>
#define CU2HIP_ROW_ABOVE(distance) dpp<dpps::from_above(distance)>
#define CU2HIP_ROW_BELOW(distance) dpp<dpps::from_below(distance)>
#define CU2HIP_SPREAD_IN_2(lane) dpp<dpps::quad(lane, lane, (lane) + 2, (lane) + 2)>
#define CU2HIP_SPREAD_IN_4(lane) dpp<dpps::quad(lane, lane, lane, lane)>
#define CU2HIP_SPREAD_IN_8(lane) swizzle<swizzles::bits(24, lane, 0)>
#ifdef CU2HIP_LANES_RDNA
#define CU2HIP_SPREAD_IN_16(lane) dpp<dpps::row_broadcast(lane)>
#else
#define CU2HIP_SPREAD_IN_16(lane) swizzle<swizzles::bits(16, lane, 0)>
#endif

namespace patterns {

// The word of lane i ^ flip.
CU2HIP_LANE_FUNCTION unsigned flipped(unsigned word, unsigned flip)
{
    if (flip == 16)
        return swap_rows(word);
#ifdef CU2HIP_LANES_RDNA
    switch (flip) { CU2HIP_CASES_1_TO_15(CU2HIP_ROW_XOR) CU2HIP_CASES_16(CU2HIP_WARP_XOR, 16) }
#else
    switch (flip) {
    CU2HIP_CASE(CU2HIP_QUAD_XOR, 1) CU2HIP_CASES_2(CU2HIP_QUAD_XOR, 2)
    case 4: return dpp<dpps::from_below(4), 0xa>(word, dpp<dpps::from_above(4)>(word));
    CU2HIP_CASES_2(CU2HIP_WARP_XOR, 5)
    case 7: return dpp<dpps::half_row_mirror>(word);
    case 8: return dpp<dpps::rotate(8)>(word);
    CU2HIP_CASES_2(CU2HIP_WARP_XOR, 9) CU2HIP_CASES_4(CU2HIP_WARP_XOR, 11)
    case 15: return dpp<dpps::row_mirror>(word);
    CU2HIP_CASES_16(CU2HIP_WARP_XOR, 16)
    }
#endif
    return word;
}

// The word of lane (i + distance) % 32.
CU2HIP_LANE_FUNCTION unsigned rotated(unsigned word, unsigned distance)
{
    switch (distance) {
    CU2HIP_CASES_1_TO_15(CU2HIP_WARP_ROTATE) CU2HIP_CASES_16(CU2HIP_WARP_ROTATE, 16)
    }
    return word;
}

CU2HIP_LANE_FUNCTION unsigned above_in_row(unsigned word, unsigned distance)
{
    switch (distance) { CU2HIP_CASES_1_TO_15(CU2HIP_ROW_ABOVE) }
    return word;
}

CU2HIP_LANE_FUNCTION unsigned below_in_row(unsigned word, unsigned distance)
{
    switch (distance) { CU2HIP_CASES_1_TO_15(CU2HIP_ROW_BELOW) }
    return word;
}

// Where the lanes at a warp's end that keep their own word are whole banks, one masked move
// restores them, in place of a comparison and a selection.
enum : int { first_rows = 0x5, second_rows = 0xa };

// The word of lane i + distance if that is `inside` the segment of `width` lanes, else its own.
CU2HIP_LANE_FUNCTION unsigned above(unsigned word, unsigned distance, unsigned width, bool inside)
{
    const auto if_inside = [=](unsigned moved) { return inside ? moved : word; };
    if (width <= 16)
        return if_inside(above_in_row(word, distance));
    switch (distance) {
    case 4: return dpp<dpps::same_lane, 0x8, second_rows>(word, CU2HIP_WARP_ROTATE(4)(word));
    case 8: return dpp<dpps::same_lane, 0xc, second_rows>(word, CU2HIP_WARP_ROTATE(8)(word));
#ifdef CU2HIP_LANES_GFX9
    case 1: return if_inside(dpp<dpps::wave_from_next>(word));
    case 16: return swizzle<swizzles::bits(31, 16, 0)>(word);
#else
    case 16: return dpp<dpps::same_lane, 0xf, second_rows>(word, swap_rows(word));
#endif
    }
    return if_inside(rotated(word, distance));
}

// The word of lane i - distance if that is `inside` the segment of `width` lanes, else its own.
CU2HIP_LANE_FUNCTION unsigned below(unsigned word, unsigned distance, unsigned width, bool inside)
{
    const auto if_inside = [=](unsigned moved) { return inside ? moved : word; };
    if (width <= 16)
        return if_inside(below_in_row(word, distance));
    switch (distance) {
    case 4: return dpp<dpps::same_lane, 0x1, first_rows>(word, CU2HIP_WARP_ROTATE(28)(word));
    case 8: return dpp<dpps::same_lane, 0x3, first_rows>(word, CU2HIP_WARP_ROTATE(24)(word));
#ifdef CU2HIP_LANES_GFX9
    case 1: return if_inside(dpp<dpps::wave_from_previous>(word));
    case 16: return swizzle<swizzles::bits(15, 0, 0)>(word);
#else
    case 16: return dpp<dpps::same_lane, 0xf, first_rows>(word, swap_rows(word));
#endif
    }
    return if_inside(rotated(word, 32 - distance));
}

// The word of lane `source` of each segment of `width` lanes.
CU2HIP_LANE_FUNCTION unsigned spread(unsigned word, unsigned source, unsigned width)
{
    switch (width) {
    case 2: switch (source) { CU2HIP_CASES_2(CU2HIP_SPREAD_IN_2, 0) } break;
    case 4: switch (source) { CU2HIP_CASES_4(CU2HIP_SPREAD_IN_4, 0) } break;
    case 8: switch (source) { CU2HIP_CASES_8(CU2HIP_SPREAD_IN_8, 0) } break;
    case 16: switch (source) { CU2HIP_CASES_16(CU2HIP_SPREAD_IN_16, 0) } break;
    case 32: return read_lane(word, source);
    }
    return word;
}

// Whether the optimiser knows both, and the width is one that CUDA defines.
CU2HIP_LANE_FUNCTION bool known(unsigned operand, unsigned width)
{
    return __builtin_constant_p(operand) && __builtin_constant_p(width) &&
           width - 1 < 32 && (width & (width - 1)) == 0;
}

} // namespace patterns
// clang-format on
#endif

// ---- Shuffles of one word, as "shfl.sync" in the PTX manual defines them ----

// The bits of a lane's number that count within a segment of `width` lanes.
CU2HIP_LANE_FUNCTION unsigned within_segment(unsigned width)
{
    return (width - 1) & 31;
}

CU2HIP_LANE_FUNCTION unsigned shuffle_word(unsigned word, unsigned source, unsigned width)
{
    const unsigned within = within_segment(width);
#ifdef CU2HIP_HAS_PATTERNS
    if (patterns::known(source, width))
        return patterns::spread(word, source & within, width);
#endif
    return wave_permute(word, (wave_lane() & ~within) | (source & within));
}

CU2HIP_LANE_FUNCTION unsigned shuffle_word_up(unsigned word, unsigned distance, unsigned width)
{
    const bool inside = (wave_lane() & within_segment(width)) >= distance;
#ifdef CU2HIP_HAS_PATTERNS
    if (patterns::known(distance, width))
        return patterns::below(word, distance, width, inside);
#endif
    return wave_permute(word, wave_lane() - (inside ? distance : 0));
}

CU2HIP_LANE_FUNCTION unsigned shuffle_word_down(unsigned word, unsigned distance, unsigned width)
{
    const unsigned within = within_segment(width);
    const bool inside =
        static_cast<int>(wave_lane() & within) <= static_cast<int>(within - distance);
#ifdef CU2HIP_HAS_PATTERNS
    if (patterns::known(distance, width))
        return patterns::above(word, distance, width, inside);
#endif
    return wave_permute(word, wave_lane() + (inside ? distance : 0));
}

// A lane may read from an earlier segment, but not from a later one.
CU2HIP_LANE_FUNCTION unsigned shuffle_word_xor(unsigned word, unsigned flip, unsigned width)
{
    const unsigned within = within_segment(width);
    const bool inside = flip <= within || (wave_lane() ^ flip) <= (wave_lane() | within);
#ifdef CU2HIP_HAS_PATTERNS
    if (patterns::known(flip, width)) {
        const unsigned moved = patterns::flipped(word, flip);
        return inside ? moved : word;
    }
#endif
    return wave_permute(word, wave_lane() ^ (inside ? flip : 0));
}

// ---- Shuffles of any type that can be copied as bytes ----

template <unsigned Shuffle(unsigned, unsigned, unsigned)> struct WordShuffle {
    unsigned operand, width;

    CU2HIP_LANE_FUNCTION unsigned operator()(unsigned word) const
    {
        return Shuffle(word, operand & 31, width);
    }
};

#define CU2HIP_ANY_SHUFFLE(name, of_word, Operand)                                                 \
    template <class Value>                                                                         \
    CU2HIP_LANE_FUNCTION Value name(CU2HIP_MAYBE_UNSET Value value, Operand operand,               \
                                    int width = 32)                                                \
    {                                                                                              \
        return move_words(value, WordShuffle<of_word>{static_cast<unsigned>(operand),              \
                                                      static_cast<unsigned>(width)});              \
    }

CU2HIP_ANY_SHUFFLE(shuffle, shuffle_word, int)
CU2HIP_ANY_SHUFFLE(shuffle_up, shuffle_word_up, unsigned)
CU2HIP_ANY_SHUFFLE(shuffle_down, shuffle_word_down, unsigned)
CU2HIP_ANY_SHUFFLE(shuffle_xor, shuffle_word_xor, int)

// ---- Match ----

template <class Value> CU2HIP_LANE_FUNCTION bool same_bits(const Value &left, const Value &right)
{
    const Words<Value> left_words(left), right_words(right);
    bool same = true;
#pragma unroll
    for (unsigned index = 0; index < left_words.count; index++)
        same &= left_words.word[index] == right_words.word[index];
    return same;
}

// The value of the first lane in `lanes`, a mask of the wave that is the same in all its lanes.
template <class Value> CU2HIP_LANE_FUNCTION Value read_first(Value value, unsigned long long lanes)
{
    const unsigned first = static_cast<unsigned>(__builtin_ctzll(lanes));
    return move_words(value, [first](unsigned word) { return read_wave_lane(word, first); });
}

// The wave's lanes whose value has the bits of this lane's. Takes a round per distinct value.
template <class Value> CU2HIP_LANE_FUNCTION unsigned long long wave_match(Value value)
{
    unsigned long long peers = 0;
    for (unsigned long long unmatched = wave_ballot(true); unmatched != 0;) {
        const bool same = same_bits(value, read_first(value, unmatched));
        const unsigned long long group = wave_ballot(same);
        peers = same ? group : peers;
        unmatched &= ~group;
    }
    return peers;
}

template <class Value> CU2HIP_LANE_FUNCTION unsigned match_any(unsigned mask, Value value)
{
    return warp_bits(wave_match(value)) & mask;
}

// The running lanes of `mask` if they all have the same bits, else 0.
template <class Value> CU2HIP_LANE_FUNCTION unsigned match_all(unsigned mask, Value value)
{
    const unsigned members = mask & active_lanes();
    const Value first = shuffle(value, __builtin_ffs(static_cast<int>(members)) - 1);
    return (ballot(!same_bits(value, first)) & members) == 0 ? members : 0;
}

// ---- Reduce ----

// All 32 lanes are running. After two steps each quad agrees, so a mirror, which is one
// instruction on every target, serves as well as the butterfly's own partner.
template <class Value, class Combine>
CU2HIP_LANE_FUNCTION Value reduce_whole_warp(Value value, Combine combine)
{
    value = combine(value, shuffle_xor(value, 1));
    value = combine(value, shuffle_xor(value, 2));
    value = combine(value, shuffle_xor(value, 7));
    value = combine(value, shuffle_xor(value, 15));
    return combine(value, shuffle_xor(value, 16));
}

// A butterfly with gaps. Before each step all members in an aligned run of `size` lanes hold that
// run's total, so any member of the neighbouring run is a good partner.
template <class Value, class Combine>
CU2HIP_LANE_FUNCTION Value reduce_members(unsigned members, Value value, Combine combine)
{
#pragma unroll
    for (unsigned size = 1; size < 32; size *= 2) {
        const unsigned run = ((1u << size) - 1) << ((lane_id() ^ size) & ~(size - 1));
        const int partner = __builtin_ffs(static_cast<int>(members & run)) - 1;
        const Value theirs = shuffle(value, partner);
        if (partner >= 0)
            value = combine(value, theirs);
    }
    return value;
}

// Slow but small: for the rare warp that names all lanes after some have left the kernel.
template <class Value, class Combine>
CU2HIP_LANE_FUNCTION Value reduce_lane_by_lane(Value value, Combine combine)
{
    Value total = value;
    bool started = false;
#pragma nounroll
    for (unsigned long long rest = wave_ballot(true); rest != 0; rest &= rest - 1) {
        const Value theirs = read_first(value, rest);
        if (warp_bits(rest & -rest) != 0) {
            total = started ? combine(total, theirs) : theirs;
            started = true;
        }
    }
    return total;
}

// Gives every running lane of `mask` the total of them all. `combine` must be commutative.
template <class Value, class Combine>
CU2HIP_LANE_FUNCTION Value reduce(unsigned mask, Value value, Combine combine)
{
    const unsigned members = mask & active_lanes();
    if (!(__builtin_constant_p(mask) && mask == full_mask))
        return reduce_members(members, value, combine);
    if (__builtin_expect(members == full_mask, 1))
        return reduce_whole_warp(value, combine);
    return reduce_lane_by_lane(value, combine);
}

// Has a `type` for the half and bfloat16 types, whose headers may come later or not at all.
template <class Value> struct SmallFloat {
};
#define CU2HIP_SMALL_FLOAT(Value)                                                                  \
    template <> struct SmallFloat<Value> {                                                         \
        typedef Value type;                                                                        \
    };
CU2HIP_SMALL_FLOAT(::__half)
CU2HIP_SMALL_FLOAT(::__half2)
CU2HIP_SMALL_FLOAT(::__hip_bfloat16)
CU2HIP_SMALL_FLOAT(::__hip_bfloat162)
CU2HIP_SMALL_FLOAT(::cu2hip_bfloat16)
CU2HIP_SMALL_FLOAT(::cu2hip_bfloat162)

} // namespace cu2hip

// ---- CUDA's functions ----
//
// These are overloads for exactly CUDA's types. So a short or a bool is promoted to int as it is
// there, and a program may add overloads for its own types.

// Lanes run in lockstep, so those that a shuffle's mask names are there already.
#define CU2HIP_SHUFFLE(prefix, Result, Value, name, generic, Operand)                              \
    prefix CU2HIP_LANE_FUNCTION Result name(CU2HIP_MAYBE_UNSET Value value, Operand operand,       \
                                            int width = 32)                                        \
    {                                                                                              \
        return cu2hip::generic(value, operand, width);                                             \
    }                                                                                              \
    prefix CU2HIP_LANE_FUNCTION Result name##_sync(unsigned, CU2HIP_MAYBE_UNSET Value value,       \
                                                   Operand operand, int width = 32)                \
    {                                                                                              \
        return cu2hip::generic(value, operand, width);                                             \
    }

#define CU2HIP_SHUFFLES(prefix, Result, Value)                                                     \
    CU2HIP_SHUFFLE(prefix, Result, Value, cu2hip_shfl, shuffle, int)                               \
    CU2HIP_SHUFFLE(prefix, Result, Value, cu2hip_shfl_up, shuffle_up, unsigned)                    \
    CU2HIP_SHUFFLE(prefix, Result, Value, cu2hip_shfl_down, shuffle_down, unsigned)                \
    CU2HIP_SHUFFLE(prefix, Result, Value, cu2hip_shfl_xor, shuffle_xor, int)

#define CU2HIP_SHUFFLES_AND_MATCHES(Value)                                                         \
    CU2HIP_SHUFFLES(, Value, Value)                                                                \
    CU2HIP_LANE_FUNCTION unsigned cu2hip_match_any_sync(unsigned mask, Value value)                \
    {                                                                                              \
        return cu2hip::match_any(mask, value);                                                     \
    }                                                                                              \
    CU2HIP_LANE_FUNCTION unsigned cu2hip_match_all_sync(unsigned mask, Value value, int *all_same) \
    {                                                                                              \
        const unsigned matched = cu2hip::match_all(mask, value);                                   \
        *all_same = matched != 0;                                                                  \
        return matched;                                                                            \
    }

CU2HIP_SHUFFLES_AND_MATCHES(int)
CU2HIP_SHUFFLES_AND_MATCHES(unsigned)
CU2HIP_SHUFFLES_AND_MATCHES(long)
CU2HIP_SHUFFLES_AND_MATCHES(unsigned long)
CU2HIP_SHUFFLES_AND_MATCHES(long long)
CU2HIP_SHUFFLES_AND_MATCHES(unsigned long long)
CU2HIP_SHUFFLES_AND_MATCHES(float)
CU2HIP_SHUFFLES_AND_MATCHES(double)
CU2HIP_SHUFFLES(template <class Value>, typename cu2hip::SmallFloat<Value>::type, Value)

#define CU2HIP_REDUCE(name, Value, expression)                                                     \
    CU2HIP_LANE_FUNCTION Value name(unsigned mask, Value value)                                    \
    {                                                                                              \
        return cu2hip::reduce(mask, value, [](Value left, Value right) { return expression; });    \
    }

// clang-format off
CU2HIP_REDUCE(cu2hip_reduce_add_sync, unsigned, left + right)
CU2HIP_REDUCE(cu2hip_reduce_min_sync, unsigned, left < right ? left : right)
CU2HIP_REDUCE(cu2hip_reduce_max_sync, unsigned, left > right ? left : right)
CU2HIP_REDUCE(cu2hip_reduce_min_sync, int, left < right ? left : right)
CU2HIP_REDUCE(cu2hip_reduce_max_sync, int, left > right ? left : right)
CU2HIP_REDUCE(cu2hip_reduce_and_sync, unsigned, left & right)
CU2HIP_REDUCE(cu2hip_reduce_or_sync, unsigned, left | right)
CU2HIP_REDUCE(cu2hip_reduce_xor_sync, unsigned, left ^ right)
// clang-format on

// The sum wraps around, which C++ allows only without a sign.
CU2HIP_LANE_FUNCTION int cu2hip_reduce_add_sync(unsigned mask, int value)
{
    return static_cast<int>(cu2hip_reduce_add_sync(mask, static_cast<unsigned>(value)));
}

CU2HIP_LANE_FUNCTION unsigned cu2hip_ballot_sync(unsigned mask, int vote)
{
    return cu2hip::ballot(vote != 0) & mask;
}

CU2HIP_LANE_FUNCTION int cu2hip_any_sync(unsigned mask, int vote)
{
    return cu2hip_ballot_sync(mask, vote) != 0;
}

CU2HIP_LANE_FUNCTION int cu2hip_all_sync(unsigned mask, int vote)
{
    return cu2hip_ballot_sync(mask, !vote) == 0;
}

CU2HIP_LANE_FUNCTION int cu2hip_uni_sync(unsigned mask, int vote)
{
    const unsigned ayes = cu2hip_ballot_sync(mask, vote);
    const unsigned members = cu2hip_ballot_sync(mask, 1);
    return ayes == 0 || ayes == members;
}

CU2HIP_LANE_FUNCTION unsigned cu2hip_ballot(int vote)
{
    return cu2hip::ballot(vote != 0);
}
CU2HIP_LANE_FUNCTION int cu2hip_any(int vote)
{
    return cu2hip_any_sync(cu2hip::full_mask, vote);
}
CU2HIP_LANE_FUNCTION int cu2hip_all(int vote)
{
    return cu2hip_all_sync(cu2hip::full_mask, vote);
}
CU2HIP_LANE_FUNCTION unsigned cu2hip_activemask()
{
    return cu2hip::active_lanes();
}
CU2HIP_LANE_FUNCTION void cu2hip_syncwarp(unsigned = cu2hip::full_mask)
{
    cu2hip::warp_barrier();
}

} // extern "C++"

#endif // __HIP__
#endif
