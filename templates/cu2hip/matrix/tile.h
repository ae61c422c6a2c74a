// A warp's product of 16 rows and 8 columns, in NVIDIA's layout, on AMD's matrix cores.
//
// AMD's instructions want other layouts, so the operands are permuted, multiplied from zero, and
// the sums moved back. The optimiser shares an operand's permutes among its products.
#ifndef CU2HIP_MATRIX_TILE_H
#define CU2HIP_MATRIX_TILE_H
#include "narrow_factors.h"
#include "tile_mfma.h"
#include "tile_wmma.h"
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{
namespace matrices
{

#if !defined(CU2HIP_HAS_MFMA) && !defined(CU2HIP_WMMA_WORDS)
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_on_target(Rows a, Columns b, Tile<Factor> sums)
{
    return sums + by_call<Factor, spans>(a, b);
}
#endif

template <class Factor> struct Tiles {
    template <int spans>
    CU2HIP_LANE_FUNCTION static Tile<Factor> add(Rows a, Columns b, Tile<Factor> sums)
    {
        return add_on_target<Factor, spans>(a, b, sums);
    }
};

// Each span becomes two. That changes the order of k, but alike for A and B.
template <class Wide, class OfA, class OfB> struct Tiles<Widened<Wide, OfA, OfB>> {
    template <int spans>
    CU2HIP_LANE_FUNCTION static Tile<Wide> add(Rows a, Columns b, Tile<Wide> sums)
    {
#pragma unroll
        for (int span = 0; span < spans; span++) {
            Rows wide;
            wide.xz = OfA::widened(a[2 * span]);
            wide.yw = OfA::widened(a[2 * span + 1]);
            sums = add_on_target<Wide, 2>(wide, OfB::widened(b[span]), sums);
        }
        return sums;
    }
};

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
