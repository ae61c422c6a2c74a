// Keeps more values alive than blocks of 1,024 threads leave registers for.
#include <cstdio>
#include <cstdlib>
#include <vector>

template <int Count> __host__ __device__ unsigned churn(const unsigned *start, int rounds)
{
    unsigned values[Count], sum = 0;
#pragma unroll
    for (int i = 0; i < Count; i++)
        values[i] = start[i];
    for (int round = 0; round < rounds; round++) {
#pragma unroll
        for (int i = 0; i < Count; i++)
            values[i] += values[(i + 1) % Count];
    }
#pragma unroll
    for (int i = 0; i < Count; i++)
        sum ^= values[i];
    return sum;
}

enum { count = 136, rounds = 3 };

// What another kernel has left. Both builds of this one must see the same.
#ifdef BY_ADDRESS
__device__ __noinline__ unsigned key_function()
{
    return 7;
}
__device__ unsigned (*key)();
#define KEY key_function
#else
LINKAGE __device__ unsigned key;
#define KEY (blockDim.z + 6)
#endif

__global__ void leave_key()
{
    key = KEY;
}

template <int Count> __global__ void hungry(const unsigned *in, unsigned *out, int rounds)
{
    __shared__ unsigned results[1024];
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    results[thread] = churn<Count>(in + thread, rounds);
    __syncthreads();
    out[thread] = key == KEY ? results[thread ^ 1] : 0;
}

__global__ void __launch_bounds__(1024, 1) bounded(const unsigned *in, unsigned *out, int rounds)
{
    out[threadIdx.x] = churn<count>(in + threadIdx.x, rounds);
}

int main(int, char **arguments)
{
    const dim3 block(32, atoi(arguments[1]) / 32);
    unsigned *in, *out, wrong = 0;

    cudaMallocManaged(&in, (1024 + count) * sizeof *in);
    cudaMallocManaged(&out, 1024 * sizeof *out);
    for (unsigned i = 0; i < 1024 + count; i++)
        in[i] = i * 2654435761u;
    leave_key<<<1, 1>>>();
    hungry<count><<<1, block>>>(in, out, rounds);
    if (cudaGetLastError() != cudaSuccess || cudaDeviceSynchronize() != cudaSuccess)
        return 1;
    for (unsigned thread = 0; thread < block.x * block.y; thread++)
        wrong += out[thread] != churn<count>(in + (thread ^ 1), rounds);
    printf("%u wrong\n", wrong);
}
