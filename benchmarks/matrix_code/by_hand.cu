// The port that an expert would write: whole wavefronts, in each family's own layout.
#include <cuda_fp16.h>

constexpr int stride = 40;

// A lane holds `held` values of k of line `lane % 16`.
#if defined(__GFX11__)
constexpr int wave = 32, held = 16;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#elif defined(__GFX12__)
constexpr int wave = 32, held = 8;
#define PRODUCT __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#else
constexpr int wave = 64, held = 4;
#define PRODUCT(x, y, sums) __builtin_amdgcn_mfma_f32_16x16x16f16(x, y, sums, 0, 0, 0)
#endif

struct Tiles {
    static constexpr int lanes = wave, across = wave / 16, per_lane = 256 / wave;
    typedef _Float16 Operand __attribute__((ext_vector_type(held), aligned(held == 4 ? 8 : 16)));
    typedef float Sums __attribute__((ext_vector_type(per_lane)));

    template <class Fetch>
    __device__ static void run(const __half *a, const __half *b, int depth, float *c, Fetch fetch)
    {
        const int lane = threadIdx.x % wave, own = lane % 16 * stride + lane / 16 * held % 16;
        Sums sums[4 * across] = {};
#pragma unroll 1
        for (int k = 0; k < depth; k += 32) {
            fetch(k);
#pragma unroll
            for (int index = 0; index < 8 * across; index++) {
                const int tile = index % (4 * across), at = own + index / (4 * across) * 16;
                sums[tile] =
                    PRODUCT(*(const Operand *)(a + tile / across * 16 * stride + at),
                            *(const Operand *)(b + tile % across * 16 * stride + at), sums[tile]);
            }
        }
#pragma unroll
        for (int index = 0; index < 4 * across * per_lane; index++) {
            const int tile = index / per_lane, sum = index % per_lane;
            const int row = held == 16 ? 2 * sum + lane / 16 : lane / 16 * per_lane + sum;
            c[(tile / across * 16 + row) * 128 + tile % across * 16 + lane % 16] = sums[tile][sum];
        }
    }
};

#include "gemm.cuh"
