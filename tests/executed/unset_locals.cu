// One lane sets a local, and all pass it on. Each kernel must take its ticket once.
#include <cstdio>

#define FIRST_LANE (threadIdx.x % 32 == 0)

__device__ int next(int value)
{
    return value + 1;
}

__device__ int reserve(int *tickets)
{
    int base;
    if (FIRST_LANE)
        base = atomicAdd(tickets, 1);
    return base;
}

__device__ int returned(int *tickets)
{
    return reserve(tickets);
}

__device__ int clamped(int *tickets)
{
    int base;
    if (FIRST_LANE)
        base = atomicAdd(tickets, 1);
    base = min(base, 1000);
    return __shfl_sync(~0u, base, 0);
}

__device__ int copied(int *tickets)
{
    int lane = threadIdx.x % 32, base, copy;
    if (lane == 0) {
        base = atomicAdd(tickets, 1);
    }
    copy = base;
    return next(copy);
}

__device__ int set_otherwise(int *tickets)
{
    int base;
    if (!FIRST_LANE)
        __threadfence_block();
    else
        base = atomicAdd(tickets, 1);
    return next(base + 1);
}

template <class Real> __device__ int rooted(int *tickets)
{
    Real base;
    if (FIRST_LANE)
        base = atomicAdd(tickets, 1) + 16;
    return sqrtf(base);
}

__device__ int in_a_vector(int *tickets)
{
    int2 place;
    if (FIRST_LANE)
        place.x = atomicAdd(tickets, 1);
    return next(place.x);
}

template <int (*take)(int *)> __global__ void share(int *tickets, int *seen)
{
    seen[threadIdx.x] = __shfl_sync(~0u, take(tickets), 0);
}

#define RUN(take)                                                                                  \
    *tickets = 0;                                                                                  \
    share<take><<<1, 32>>>(tickets, tickets + 1);                                                  \
    cudaDeviceSynchronize();                                                                       \
    printf(#take " %d %d\n", tickets[0], tickets[32])

int main()
{
    int *tickets;
    cudaMallocManaged(&tickets, 33 * sizeof *tickets);
    RUN(returned);
    RUN(clamped);
    RUN(copied);
    RUN(set_otherwise);
    RUN(rooted<float>);
    RUN(in_a_vector);
}
