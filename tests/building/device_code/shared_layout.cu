// Shared memory of every origin: a kernel's, a callee's, dynamic, and a private array that AMD's
// back end would move there after it has laid out the rest.
#include <cstdio>

enum { threads = 64 };

struct Item {
    int key;
    float weight;
};

__device__ __noinline__ int from_neighbour(int value)
{
    __shared__ int slots[threads];
    slots[threadIdx.x] = value;
    __syncthreads();
    return slots[threadIdx.x ^ 1];
}

__global__ void called(int *out)
{
    out[threadIdx.x] = from_neighbour(threadIdx.x);
}

__global__ void dynamic(int *out)
{
    extern __shared__ int given[];
    given[threadIdx.x] = out[threadIdx.x];
    const int other = from_neighbour(1);
    out[threadIdx.x] = given[threadIdx.x ^ 2] + other;
}

__global__ void __launch_bounds__(threads) moved(int *out, int count)
{
    __shared__ int own[threads];
    Item items[2];
    for (int i = 0; i < count; i++)
        items[i] = {out[threadIdx.x] + i, 2.f * i};
    own[threadIdx.x] = 100 * threadIdx.x;
    __syncthreads();
    const Item &item = items[threadIdx.x % count];
    out[threadIdx.x] = item.key + (int)item.weight + own[threadIdx.x ^ 4];
}

int main()
{
    int *out, wrong = 0;

    cudaMallocManaged(&out, threads * sizeof *out);
    called<<<1, threads>>>(out);
    dynamic<<<1, threads, threads * sizeof(int)>>>(out);
    moved<<<1, threads>>>(out, 2);
    cudaDeviceSynchronize();
    for (int i = 0; i < threads; i++)
        wrong += out[i] != (i ^ 3) + 1 + 3 * (i % 2) + 100 * (i ^ 4);
    printf("%d wrong\n", wrong);
}
