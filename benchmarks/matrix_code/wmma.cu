#include <mma.h>

using namespace nvcuda::wmma;

constexpr int stride = 40;

struct Tiles {
    static constexpr int lanes = 32;

    template <class Fetch>
    __device__ static void run(const __half *a, const __half *b, int depth, float *c, Fetch fetch)
    {
        fragment<accumulator, 16, 16, 16, float> sums[8];
        fragment<matrix_a, 16, 16, 16, __half, row_major> rows;
        fragment<matrix_b, 16, 16, 16, __half, col_major> columns[2];
        for (int tile = 0; tile < 8; tile++)
            fill_fragment(sums[tile], 0.0f);
#pragma unroll 1
        for (int k = 0; k < depth; k += 32) {
            fetch(k);
#pragma unroll
            for (int step = 0; step < 32; step += 16) {
                load_matrix_sync(columns[0], b + step, stride);
                load_matrix_sync(columns[1], b + 16 * stride + step, stride);
#pragma unroll
                for (int tile = 0; tile < 8; tile += 2) {
                    load_matrix_sync(rows, a + 8 * tile * stride + step, stride);
                    mma_sync(sums[tile], rows, columns[0], sums[tile]);
                    mma_sync(sums[tile + 1], rows, columns[1], sums[tile + 1]);
                }
            }
        }
#pragma unroll
        for (int tile = 0; tile < 8; tile++)
            store_matrix_sync(c + tile / 2 * 16 * 128 + tile % 2 * 16, sums[tile], 128,
                              mem_row_major);
    }
};

#include "gemm.cuh"
