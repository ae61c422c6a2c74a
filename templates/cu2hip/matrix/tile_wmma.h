// A tile's product on RDNA's matrix cores.
#ifndef CU2HIP_MATRIX_TILE_WMMA_H
#define CU2HIP_MATRIX_TILE_WMMA_H
#include "tile_layout.h"
#ifdef CU2HIP_WMMA_WORDS

extern "C++" {
namespace cu2hip
{
namespace matrices
{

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
#else // Lane (t1 g2 g1 g0 h) holds half a row.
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

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_either(Rows a, Columns b, Tile<Factor> sums,
                                             When<false> /* by_dots */)
{
    return sums + by_wmma<Factor, spans>(a, b, When<Factor::has_wmma>());
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_either(Rows a, Columns b, Tile<Factor> sums,
                                             When<true> /* by_dots */)
{
    return by_products<Factor, spans>(a, b, sums);
}

// gfx11 issues two dot products of halves at once, which beats moving the operands for WMMA.
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_on_target(Rows a, Columns b, Tile<Factor> sums)
{
    constexpr bool by_dots = CU2HIP_WMMA_WORDS == 8 && __is_same(Factor, Halves);
    return add_either<Factor, spans>(a, b, sums, When<by_dots>());
}

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // CU2HIP_WMMA_WORDS
#endif
