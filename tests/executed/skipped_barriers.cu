// Barriers that only one warp of a wavefront comes to, which cu2hip mends.
#include <cstdio>

// The barrier counts the second warp as there once it has ended.
__global__ void stores_and_leaves(int *out)
{
    __shared__ int staged[32];
    if (threadIdx.x >= 32) {
        staged[threadIdx.x - 32] = threadIdx.x * 5;
        return;
    }
    __syncthreads();
    atomicAdd(out, staged[31 - threadIdx.x] * threadIdx.x);
}

__device__ int reversed(int *slots, int value)
{
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[31 - threadIdx.x];
}

__global__ void barrier_in_helper(int *out)
{
    __shared__ int slots[32];
    if (threadIdx.x < 32) {
        atomicAdd(out, reversed(slots, threadIdx.x) * threadIdx.x);
    } else {
        __syncthreads();
    }
}

void run(const char *name, void (*kernel)(int *))
{
    int *out, result;
    cudaMalloc(&out, sizeof *out);
    cudaMemset(out, 0, sizeof *out);
    kernel<<<1, 64>>>(out);
    cudaMemcpy(&result, out, sizeof result, cudaMemcpyDeviceToHost);
    printf("%s: %d\n", name, result);
    cudaFree(out);
}
#define RUN(kernel) run(#kernel, kernel)

int main()
{
    RUN(stores_and_leaves);
    RUN(barrier_in_helper);
}
