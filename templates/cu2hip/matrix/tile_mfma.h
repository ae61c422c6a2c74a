// A tile's product on CDNA's matrix cores.
#ifndef CU2HIP_MATRIX_TILE_MFMA_H
#define CU2HIP_MATRIX_TILE_MFMA_H
#include "tile_layout.h"
#ifdef CU2HIP_HAS_MFMA

extern "C++" {
namespace cu2hip
{
namespace matrices
{

// The way round for a lone warp or a denormal. It is kept small, since the registers that it uses
// are lost to its caller. It adds to the sums itself: an addition after the branch would be put
// off, and each product would wait for it in registers.
template <class Factor, int spans>
__device__ __attribute__((noinline)) Tile<Factor> by_rare_call(Rows a, Columns b,
                                                               Tile<Factor> before)
{
    Tile<Factor> sums = 0;
#pragma unroll
    for (int span = 0; span < spans; span++) {
#pragma nounroll
        for (int holder = 0; holder < 4; holder++)
            sums = add_word<Factor>(a, b, span, holder, sums);
    }
    return before + sums;
}

// ---- In blocks of 4 x 4 ----

// Two quads share four rows, and each lane has a column.
template <class Factor, int spans> CU2HIP_LANE_FUNCTION Tile<Factor> by_blocks(Rows a, Columns b)
{
    const unsigned lane = lane_id(), source = (lane & 24) | (lane & 1) << 2 | (lane & 6) >> 1;
    const Rows apart = rows_apart(a);
    Tile<Factor> sums = 0;
#pragma unroll
    for (int span = 0; span < spans; span++) {
        const Columns x = {permute(apart[2 * span], source), permute(apart[2 * span + 1], source)};
        const Columns low = {column_word(b[span], 0), column_word(b[span], 1)};
        const Columns high = {column_word(b[span], 2), column_word(b[span], 3)};
        sums = Factor::template blocks<1, 0>(x, low, sums);
        sums = Factor::template blocks<1, 1>(x, high, sums);
    }
    return sums_back(sums);
}

// ---- Both warps in one square of 16 x 16, which takes the fewest permutes ----

// A lane's words of one row or column. The matrix core's lane (t1 t0 g2 g1 w g0) needs just what
// CUDA's lane holds.
template <int spans> CU2HIP_LANE_FUNCTION Columns line_for_square(Columns words)
{
    const unsigned lane = wave_lane();
    const unsigned played = (lane & 2) << 4 | (lane & 12) << 1 | (lane & 1) << 2 | lane >> 4;
    return {wave_permute(words.x, played), spans > 1 ? wave_permute(words.y, played) : 0};
}

// A sum of one warp's row and the other's column is dropped.
template <class Factor> CU2HIP_LANE_FUNCTION Columns half_by_square(Columns rows, Columns columns)
{
    const unsigned lane = wave_lane();
    const unsigned player = (lane & 3) << 4 | (lane & 24) >> 1 | (lane & 32) >> 4 | (lane & 4) >> 2;
    const auto d = seen_as<unsigned>(Factor::transposed(rows, columns, Tile<Factor>(0)));
    return {wave_permute(lane & 2 ? d.z : d.x, player), wave_permute(lane & 2 ? d.w : d.y, player)};
}

template <class Factor>
CU2HIP_LANE_FUNCTION Tile<Factor> by_square(Columns upper, Columns lower, Columns columns)
{
    Rows sums;
    sums.lo = half_by_square<Factor>(upper, columns);
    sums.hi = half_by_square<Factor>(lower, columns);
    return __builtin_bit_cast(Tile<Factor>, sums);
}

// ---- The square behind a test ----

// The words of line_for_square(), then their smallness(). That is `unfit` if a warp was missing.
typedef Pack<unsigned, 3> TestedLine;
constexpr unsigned unfit = 0x20000;

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION TestedLine tested_line(Columns words) noexcept
{
    const unsigned of_words = Factor::least_safe ? smallness(words, spans) : 0;
    const unsigned of_warps = both_warps_run() ? 0 : unfit;
    const Columns line = line_for_square<spans>(words);
    return {line.x, line.y, of_words | of_warps};
}

CU2HIP_LANE_FUNCTION TestedLine failed_line(Columns) noexcept
{
    return {0, 0, unfit};
}

// The optimiser shares no permute across a branch, lest other lanes run there. But a tested line
// says whether all ran, so it may be shared as a pure function's result is. A pointer hides the
// function until the size of an unknown object is given up, which is after that sharing and before
// the back end's inlining. Either function would give the right product.
template <class Factor, int spans> CU2HIP_LANE_FUNCTION TestedLine shared_line(Columns words)
{
#if __has_cpp_attribute(clang::noconvergent)
    const void *unknown = reinterpret_cast<void *>(static_cast<__UINTPTR_TYPE__>(wave_lane()));
    const auto pure __attribute__((const)) =
        __builtin_object_size(unknown, 0) ? tested_line<Factor, spans> : failed_line;
    [[clang::noconvergent]] return pure(words);
#else
    return tested_line<Factor, spans>(words);
#endif
}

// ---- The choice ----

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_by_mfma(Rows a, Columns b, Tile<Factor> sums,
                                              When<false> /* is_tf32 */)
{
    const TestedLine upper = shared_line<Factor, spans>(a.xz);
    const TestedLine lower = shared_line<Factor, spans>(a.yw);
    const TestedLine columns = shared_line<Factor, spans>(b);
    const unsigned worst =
        __builtin_elementwise_max(__builtin_elementwise_max(upper.z, lower.z), columns.z);
    if (__builtin_expect(both_warps_run(is_safe<Factor>(worst)), 1))
        return sums + by_square<Factor>(upper.xy, lower.xy, columns.xy);
    return by_rare_call<Factor, spans>(a, b, sums);
}

// Floats are slow to multiply, so it pays to waste no half of a square.
template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_by_mfma(Rows a, Columns b, Tile<Factor> sums,
                                              When<true> /* is_tf32 */)
{
    if (__builtin_expect(both_warps_run(), 1))
        return sums + by_blocks<Factor, spans>(a, b);
    return by_rare_call<Factor, spans>(a, b, sums);
}

template <class Factor, int spans>
CU2HIP_LANE_FUNCTION Tile<Factor> add_on_target(Rows a, Columns b, Tile<Factor> sums)
{
    return add_by_mfma<Factor, spans>(a, b, sums, When<__is_same(Factor, ShortFloats)>());
}

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // CU2HIP_HAS_MFMA
#endif
