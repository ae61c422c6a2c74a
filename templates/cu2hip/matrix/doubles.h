// A warp's product of doubles, 8 x 8 x 4, in NVIDIA's layout: lane (g2 g1 g0 t1 t0) has k = t of
// row g and of column g, and sum e is row g, column 2t + e. As on NVIDIA's GPUs, one product after
// the other is fused into the sum.
#ifndef CU2HIP_MATRIX_DOUBLES_H
#define CU2HIP_MATRIX_DOUBLES_H
#include "factors.h"
#ifdef __HIP__

extern "C++" {
namespace cu2hip
{
namespace matrices
{

typedef Pack<double, 2> DoubleSums;

CU2HIP_LANE_FUNCTION DoubleSums doubles_by_fma(double a, double b, DoubleSums sums)
{
#pragma unroll
    for (int k = 0; k < 4; k++) {
#pragma unroll
        for (int sum = 0; sum < 2; sum++)
            sums[sum] = __builtin_fma(shuffle(a, k, 4),
                                      shuffle(b, 8 * (lane_id() % 4) + 4 * sum + k), sums[sum]);
    }
    return sums;
}

#ifdef CU2HIP_HAS_MFMA
__device__ inline
    __attribute__((noinline)) DoubleSums doubles_by_call(double a, double b, DoubleSums sums)
{
    return doubles_by_fma(a, b, sums);
}

CU2HIP_LANE_FUNCTION double double_of_wave_lane(double value, unsigned source)
{
    return move_words(value, [source](unsigned word) { return wave_permute(word, source); });
}

// The instruction takes operands from lane (k, block, line), and has sums in lane (row, block,
// column). With (w g2) for the row and (g1 g0) for the block, the sums stay where they are. Both
// warps' rows meet each warp's columns, and a lane keeps the sum that is its own.
CU2HIP_LANE_FUNCTION DoubleSums doubles_by_mfma(double a, double b, DoubleSums sums)
{
    const unsigned lane = wave_lane(), k = lane / 16, line = lane % 4;
    const double rows = double_of_wave_lane(a, 16 * line + (lane & 12) + k);
    DoubleSums after;
#pragma unroll
    for (int sum = 0; sum < 2; sum++) {
        const auto with_columns_of = [&](unsigned warp) __attribute__((always_inline)) {
            const unsigned holder = 32 * warp + 4 * (2 * line + sum) + k;
            return __builtin_amdgcn_mfma_f64_4x4x4f64(rows, double_of_wave_lane(b, holder),
                                                      sums[sum], 0, 0, 0);
        };
        const double first = with_columns_of(0), second = with_columns_of(1);
        after[sum] = lane < 32 ? first : second;
    }
    return after;
}
#endif

CU2HIP_LANE_FUNCTION DoubleSums add_doubles(double a, double b, DoubleSums sums)
{
#ifdef CU2HIP_HAS_MFMA
    if (__builtin_expect(both_warps_run(), 1))
        return doubles_by_mfma(a, b, sums);
    return doubles_by_call(a, b, sums);
#else
    return doubles_by_fma(a, b, sums);
#endif
}

} // namespace matrices
} // namespace cu2hip
} // extern "C++"

#endif // __HIP__
#endif
