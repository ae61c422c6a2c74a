// What most programs do besides warp operations: grids, each kind of memory, barriers, atomics,
// printf and the math library.
#include <cassert>
#include <cstdio>

struct Scale {
    char offset;
    double factor;
};

__constant__ int weights[4];
__device__ unsigned blocks_done;
__managed__ int managed_total = 5;

__global__ void weigh(float *sums, Scale scale, bool negate, short shift, int2 pair)
{
    extern __shared__ float cells[];
    __shared__ int odd_threads;
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    const unsigned block = blockIdx.y * gridDim.x + blockIdx.x;
    cells[thread] = weights[thread % 4] * scale.factor + scale.offset + block * pair.y + shift;
    if (thread == 0)
        odd_threads = 0;
    for (unsigned half = blockDim.x * blockDim.y / 2; half > 0; half /= 2) {
        __syncthreads();
        if (thread < half)
            cells[thread] += cells[thread + half];
    }
    atomicAdd(&odd_threads, thread % 2);
    const int thirds = __syncthreads_count(thread % 3 == 0);
    if (thread == 0) {
        sums[block] = (negate ? -cells[0] : cells[0]) + odd_threads + thirds;
        __threadfence();
        atomicAdd(&managed_total, atomicInc(&blocks_done, 100));
    }
}

__global__ void report(float angle, double large)
{
    assert(angle > 0);
    int *heap = (int *)malloc(sizeof(int));
    *heap = (int)large;
    printf("%s %5.3f %.3f %.4f %d %llx%%\n", "math", sinf(angle), __expf(angle), log(large), *heap,
           1ull << 40);
    free(heap);
}

int main()
{
    const int host_weights[4] = {1, 2, 3, 5};
    float *sums, host_sums[12];
    unsigned done;
    cudaMalloc(&sums, sizeof host_sums);
    cudaMemcpyToSymbol(weights, host_weights, sizeof host_weights);
    weigh<<<dim3(4, 3), dim3(16, 8), 128 * sizeof(float)>>>(sums, {3, 0.5}, true, -2, {0, 7});
    cudaMemcpy(host_sums, sums, sizeof host_sums, cudaMemcpyDeviceToHost);
    cudaMemcpyFromSymbol(&done, blocks_done, sizeof done);
    for (float sum : host_sums)
        printf("%.1f ", sum);
    printf("\n%u blocks, total %d\n", done, managed_total);
    report<<<1, 1>>>(0.75f, 1e12);
    cudaDeviceSynchronize();
    report<<<1, 2048>>>(1, 1);
    printf("a block that is too large fails: %d\n", cudaGetLastError() != cudaSuccess);
}
