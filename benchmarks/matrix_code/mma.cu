#include <cuda_fp16.h>

constexpr int stride = 40;

struct Tiles {
    static constexpr int lanes = 32;

    __device__ static void load(unsigned (&to)[4], const __half *row)
    {
        asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                     : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
                     : "r"(unsigned(__cvta_generic_to_shared(row))));
    }

    __device__ static void add(float (&d)[4], const unsigned (&a)[4], const unsigned *b)
    {
        asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, "
            "{%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
            : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    }

    template <class Fetch>
    __device__ static void run(const __half *a, const __half *b, int depth, float *c, Fetch fetch)
    {
        const int lane = threadIdx.x % 32;
        float sums[16][4] = {};
        unsigned rows[4], columns[2][4];
        a += lane % 16 * stride + lane / 16 * 8;
        b += (lane / 16 * 8 + lane % 8) * stride + (lane & 8);
#pragma unroll 1
        for (int k = 0; k < depth; k += 32) {
            fetch(k);
#pragma unroll
            for (int step = 0; step < 32; step += 16) {
                load(columns[0], b + step);
                load(columns[1], b + 16 * stride + step);
#pragma unroll
                for (int tile = 0; tile < 16; tile++) {
                    if (tile % 4 == 0)
                        load(rows, a + 4 * tile * stride + step);
                    add(sums[tile], rows, &columns[tile / 2 % 2][tile % 2 * 2]);
                }
            }
        }
        c += lane / 4 * 128 + lane % 4 * 2;
#pragma unroll
        for (int sum = 0; sum < 64; sum++)
            c[(sum / 16 * 16 + sum / 2 % 2 * 8) * 128 + sum / 4 % 4 * 8 + sum % 2] =
                sums[sum / 4][sum % 4];
    }
};

#include "gemm.cuh"
