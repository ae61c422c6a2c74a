// C = A * transpose(B): 128 x 128 to a block, 32 of k to a turn. The includer defines Tiles, which
// holds the sums of `lanes` threads for 64 rows and `lanes` columns.
#include <cstdio>

__global__ void __launch_bounds__(256)
    weighed(const __half *a, const __half *b, float *c, int depth)
{
    __shared__ __align__(32) __half rows[128][stride], columns[128][stride];
    const int top = threadIdx.x / 128 * 64, left = threadIdx.x % 128 / Tiles::lanes * Tiles::lanes;
    const int line = threadIdx.x / 4, part = threadIdx.x % 4 * 8;
    Tiles::run(&rows[top][0], &columns[left][0], depth, c + top * 128 + left, [&](int k) {
        __syncthreads();
#pragma unroll
        for (int half = line; half < line + 128; half += 64) {
            *(uint4 *)&rows[half][part] = *(const uint4 *)(a + half * depth + k + part);
            *(uint4 *)&columns[half][part] = *(const uint4 *)(b + half * depth + k + part);
        }
        __syncthreads();
    });
}

int main()
{
    constexpr int depth = 512;
    __half *a;
    float *c;
    cudaMallocManaged(&a, 256 * depth * sizeof *a);
    cudaMallocManaged(&c, 128 * 128 * sizeof *c);
    for (int cell = 0; cell < 256 * depth; cell++)
        a[cell] = __float2half(cell * 7919 % 13 - 6);
    const __half *b = a + 128 * depth;
    weighed<<<1, 256>>>(a, b, c, depth);
    int errors = cudaDeviceSynchronize() != cudaSuccess;
    for (int cell = 0; cell < 128 * 128; cell += 37) {
        float sum = 0;
        for (int k = 0; k < depth; k++)
            sum +=
                __half2float(a[cell / 128 * depth + k]) * __half2float(b[cell % 128 * depth + k]);
        errors += c[cell] != sum;
    }
    printf("%d errors\n", errors);
    return errors != 0;
}
