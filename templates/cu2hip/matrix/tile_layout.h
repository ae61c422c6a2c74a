// A tile of 16 rows and 8 columns in NVIDIA's layout: its moves, and its product on the vector
// unit.
//
// A lane's number has the bits (g2 g1 g0 t1 t0), below the warp's w in a wave of 64. Word 2s + h of
// `a` is word 4s + t of row g + 8h, word s of `b` is that word of column g, and sum 2h + e is row
// g + 8h, column 2t + e.
#ifndef CU2HIP_MATRIX_TILE_LAYOUT_H
#define CU2HIP_MATRIX_TILE_LAYOUT_H
#include "factors.h"
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{
namespace matrices
{

// A product has one or two spans of four words of k. Operands of one span end in zeros.
typedef Pack<unsigned, 4> Rows;
typedef Pack<unsigned, 2> Columns;
template <class Factor> using Tile = Pack<typename Factor::Sum, 4>;

// The word of a span that the lanes with t = `holder` have.
template <class Factor>
CU2HIP_LANE_FUNCTION Tile<Factor> add_word(Rows a, Columns b, int span, int holder,
                                           Tile<Factor> sums)
{
#pragma unroll
    for (int sum = 0; sum < 4; sum++)
        sums[sum] = Factor::products(sums[sum], shuffle(a[2 * span + sum / 2], holder, 4),
                                     permute(b[span], 8 * (lane_id() % 4) + sum % 2 * 4 + holder));
    return sums;
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> by_products(Rows a, Columns b, Tile<Factor> sums)
{
#pragma unroll
    for (int word = 0; word < 4 * spans; word++)
        sums = add_word<Factor>(a, b, word / 4, word % 4, sums);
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

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
