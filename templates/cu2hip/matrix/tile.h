// A warp's product of 16 rows and 8 columns, in NVIDIA's layout, on AMD's matrix cores.
//
// A lane's number has the bits (g2 g1 g0 t1 t0), below the warp's w in a wave of 64. Word 2s + h of
// `a` is word 4s + t of row g + 8h, word s of `b` is that word of column g, and sum 2h + e is row
// g + 8h, column 2t + e. AMD's instructions want others, so the operands are permuted, multiplied
// from zero, and the sums moved back. The optimiser shares the permutes among the products of one
// basic block.
#ifndef CU2HIP_MATRIX_TILE_H
#define CU2HIP_MATRIX_TILE_H
#ifdef __HIP__

#include "factors.h"

extern "C++" {
namespace cu2hip
{
namespace matrices
{

// A product has one or two spans of four words of k. Operands of one span end in zeros.
typedef Pack<unsigned, 4> Rows;
typedef Pack<unsigned, 2> Columns;
template <class Factor> using Tile = Pack<typename Factor::Sum, 4>;

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_products(Rows a, Columns b, Tile<Factor> sums)
{
#pragma unroll
    for (int word = 0; word < 4 * spans; word++) {
#pragma unroll
        for (int sum = 0; sum < 4; sum++)
            sums[sum] = Factor::products(
                sums[sum], shuffle(a[word / 4 * 2 + sum / 2], word % 4, 4),
                permute(b[word / 4], 8 * (lane_id() % 4) + sum % 2 * 4 + word % 4));
    }
    return sums;
}

// A real call: kernels unroll hundreds of products, and inlining them all takes minutes.
template <class Factor, int spans>
__device__ __attribute__((noinline)) Tile<Factor> by_call(Rows a, Columns b)
{
    return by_products<Factor, spans>(a, b, 0);
}

// Swaps the lane's bit t0 with h: word 2s + u is then word (s t1 u) of row (t0 g).
CU2HIP_LANE_FUNCTION Rows rows_apart(Rows a)
{
    const bool is_odd = lane_id() & 1;
    Rows apart;
#pragma unroll
    for (int word = 0; word < 4; word += 2) {
        const unsigned other = shuffle_xor(is_odd ? a[word] : a[word + 1], 1);
        apart[word] = is_odd ? other : a[word];
        apart[word + 1] = is_odd ? a[word + 1] : other;
    }
    return apart;
}

// That word of a span of column (t1 t0 g0).
CU2HIP_LANE_FUNCTION unsigned column_word(unsigned span, unsigned word)
{
    return permute(span, 4 * (lane_id() % 4 * 2 + lane_id() / 4 % 2) + word);
}

// From sums 2h + r of row (h g2 g1 r) and column (t1 t0 g0): swaps r with the lane's bit g0.
template <class Sums> CU2HIP_LANE_FUNCTION Sums sums_back(Sums sums)
{
    const auto d = seen_as<unsigned>(sums);
    const Rows moved = {
        dpp<dpps::from_below(4), 0xa>(d.y, d.x), dpp<dpps::from_above(4), 0x5>(d.x, d.y),
        dpp<dpps::from_below(4), 0xa>(d.w, d.z), dpp<dpps::from_above(4), 0x5>(d.z, d.w)};
    return __builtin_bit_cast(Sums, moved);
}

template <bool holds> struct When {
};

#ifdef CU2HIP_HAS_MFMA

// The back end's whole-wave mode keeps registers apart for an instruction that writes all lanes,
// and so spares a branch. It has no builtin.
#if __clang_major__ >= 20
constexpr bool has_whole_wave_mode = true;
#else
constexpr bool has_whole_wave_mode = false;
#endif
__device__ unsigned with_idle_lanes(unsigned, unsigned) __asm("llvm.amdgcn.set.inactive.i32");
__device__ Rows in_whole_wave(Rows) __asm("llvm.amdgcn.strict.wwm.v4i32");

// An idle warp's operands reach only its own sums, so they may be anything.
CU2HIP_LANE_FUNCTION Columns entered(unsigned first, unsigned second)
{
    if (!has_whole_wave_mode)
        return {first, second};
    const unsigned anything = __builtin_nondeterministic_value(first);
    return {with_idle_lanes(first, anything), with_idle_lanes(second, anything)};
}

// Two quads share four rows, and each lane has a column.
template <class Factor, int spans> CU2HIP_LANE_FUNCTION Tile<Factor> by_blocks(Rows a, Columns b)
{
    const unsigned lane = lane_id(), source = (lane & 24) | (lane & 1) << 2 | (lane & 6) >> 1;
    const Rows apart = rows_apart(a);
    Tile<Factor> sums = 0;
#pragma unroll
    for (int span = 0; span < spans; span++) {
        const Columns x =
            entered(permute(apart[2 * span], source), permute(apart[2 * span + 1], source));
        const Columns low = entered(column_word(b[span], 0), column_word(b[span], 1));
        const Columns high = entered(column_word(b[span], 2), column_word(b[span], 3));
        sums = Factor::template blocks<1, 0>(x, low, sums);
        sums = Factor::template blocks<1, 1>(x, high, sums);
    }
    if (has_whole_wave_mode)
        sums = __builtin_bit_cast(Tile<Factor>, in_whole_wave(seen_as<unsigned>(sums)));
    return sums_back(sums);
}

// Both warps at once, with the fewest permutes: the matrix core's lane (t1 t0 g2 g1 w g0) needs
// just what CUDA's lane holds. A sum of one warp's row and the other's column is dropped.
template <class Factor, int spans> CU2HIP_LANE_FUNCTION Tile<Factor> by_square(Rows a, Columns b)
{
    const unsigned lane = wave_lane();
    const unsigned played = (lane & 2) << 4 | (lane & 12) << 1 | (lane & 1) << 2 | lane >> 4;
    const unsigned player = (lane & 3) << 4 | (lane & 24) >> 1 | (lane & 32) >> 4 | (lane & 4) >> 2;
    const auto moved = [&](unsigned first, unsigned second) {
        return Columns{wave_permute(first, played), spans > 1 ? wave_permute(second, played) : 0};
    };
    const Columns x = moved(b.x, b.y);
    Rows sums;
#pragma unroll
    for (int half = 0; half < 2; half++) {
        const auto d =
            seen_as<unsigned>(Factor::square(x, moved(a[half], a[half + 2]), Tile<Factor>(0)));
        sums[2 * half] = wave_permute(lane & 2 ? d.z : d.x, player);
        sums[2 * half + 1] = wave_permute(lane & 2 ? d.w : d.y, player);
    }
    return __builtin_bit_cast(Tile<Factor>, sums);
}

// A test of the operands needs a branch, across which no permute is shared.
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_mfma(Rows a, Columns b, When<true> /* is_tested */)
{
    if (__builtin_expect(suits_mfma<Factor>(a, 2 * spans, b, spans), 1))
        return by_square<Factor, spans>(a, b);
    return by_call<Factor, spans>(a, b);
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_mfma(Rows a, Columns b, When<false> /* is_tested */)
{
    if (Factor::has_blocks &&
        (has_whole_wave_mode || __builtin_expect(suits_mfma<Factor>(a, 0, b, 0), 1)))
        return by_blocks<Factor, spans>(a, b);
    return by_call<Factor, spans>(a, b);
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_tile(Rows a, Columns b, Tile<Factor> sums)
{
    return sums + by_mfma<Factor, spans>(a, b, When<Factor::least_safe != 0>());
}

#elif defined(CU2HIP_WMMA_WORDS)

// One WMMA, of which half the columns are wasted, for each 16 of k.
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_wmma(Rows a, Columns b, When<true> /* has_wmma */)
{
    constexpr int steps = Factor::per_word == 4 ? spans : 1;
    constexpr int words = CU2HIP_WMMA_WORDS * 2 / Factor::per_word;
    const unsigned lane = lane_id();
    const Rows apart = rows_apart(a);
    Pack<typename Factor::Sum, 8> sums = 0;
#pragma unroll
    for (int step = 0; step < steps; step++) {
        Pack<unsigned, words> x = 0, y = 0;
#pragma unroll
        for (int word = 0; word < words && word < spans * CU2HIP_WMMA_WORDS / 2; word++) {
#if CU2HIP_WMMA_WORDS == 8 // Lane (any g1 g0 h g2) holds a whole row.
            const int span = step + word / 4;
            const unsigned row = (lane & 1) << 4 | (lane & 12) | (lane >> 1 & 1), pair = word & 2;
#else                      // Lane (t1 g2 g1 g0 h) holds half a row.
            const int span = step + word / 2;
            const unsigned row = (lane & 14) << 1 | (lane & 1), pair = lane / 16 * 2;
#endif
            x[word] = permute(apart[2 * span + word % 2], row | pair);
            y[word] = column_word(b[span], pair + word % 2);
        }
        sums = Factor::square(x, y, sums);
    }
    return sums_back<Tile<Factor>>((lane & 8 ? sums.hi : sums.lo).xzyw);
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_wmma(Rows a, Columns b, When<false> /* has_wmma */)
{
    return by_call<Factor, spans>(a, b);
}

// gfx11 issues two dot products of halves at once, which beats moving the operands for WMMA.
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_tile(Rows a, Columns b, Tile<Factor> sums)
{
    if (CU2HIP_WMMA_WORDS == 8 && __is_same(Factor, Halves))
        return by_products<Factor, spans>(a, b, sums);
    return sums + by_wmma<Factor, spans>(a, b, When<Factor::has_wmma>());
}

#else

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_tile(Rows a, Columns b, Tile<Factor> sums)
{
    return sums + by_call<Factor, spans>(a, b);
}

#endif

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
