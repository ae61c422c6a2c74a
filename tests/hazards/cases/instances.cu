// What takes a compiler to follow: overloads, constructors, operators, pointers and instances.
#include "instances.cuh"

__device__ void stage(float)
{
    __syncthreads();
}
__device__ void stage(int) {}
__device__ void other_stage(int)
{
    __syncthreads();
}
__device__ void other_stage(float) {}

__global__ void by_overload()
{
    if (threadIdx.x < 32)
        stage(1);
    else
        stage(2);
    if (threadIdx.x < 32)
        other_stage(1); // expect: split-barrier
    else
        other_stage(2);
}

struct Phase {
    __device__ ~Phase()
    {
        __syncthreads();
    }
};
struct Work {
    Phase phase;
};

__global__ void by_destructor()
{
    if (threadIdx.x & 1) {
        Work work; // expect: split-barrier
    } else {
        Phase phase;
    }
}

struct Votes {
    __device__ operator unsigned() const
    {
        return __ballot_sync(~0u, 1);
    }
};

__global__ void by_conversion(unsigned *out)
{
    Votes votes;
    if (threadIdx.x & 1)
        out[0] = votes; // expect: split-shuffle
    else
        out[1] = votes;
}

struct Role {
    int warp;
    __device__ Role() : warp(threadIdx.x / 32) {}
    __device__ void by_warps() const
    {
        if (warp == 0)
            __syncthreads();
        else
            wait_for_block();
    }
    __device__ void by_pairs() const
    {
        if (warp < 2)
            __syncthreads();
        else
            wait_for_block();
    }
};

__global__ void by_member()
{
    const Role role;
    role.by_warps(); // expect: split-barrier
    role.by_pairs();
}

__device__ void produce(int *)
{
    __syncthreads();
}
__device__ void consume(int *)
{
    __syncthreads();
}
__device__ void (*const roles[])(int *) = {produce, consume};

__global__ void by_pointer(int *data, int role)
{
    roles[role](data);
    roles[threadIdx.x / 32 % 2](data); // expect: split-barrier
}

struct Taker {
    __device__ virtual void take(int *) {}
};
struct RealTaker : Taker {
    __device__ void take(int *word) override
    {
        while (atomicCAS(word, 0, 1)) {
        }
    }
};

__global__ void by_virtual_method(Taker *taker, int *word)
{
    taker->take(word); // expect: spin-wait
}

template <bool splits> __global__ void by_constant_arm()
{
    if constexpr (splits) {
        if (threadIdx.x < 32)
            __syncthreads();
        else
            wait_for_block();
    } else {
        __syncthreads();
    }
}

// The statements that need a missing header are read from their tokens, among the others.
template <int loaders> __global__ void with_a_library(Unknown *library)
{
    Unknown::Handle handle = library->open();
    if (threadIdx.x < loaders)
        __syncthreads(); // expect: split-barrier
    else
        wait_for_block();
}

__global__ void beside_a_library(int *data)
{
    unknown::Handle<int> handle(data);
    if (threadIdx.x - 64 < 64u)
        other_stage(1);
    else
        other_stage(2);
}

void launch()
{
    by_constant_arm<false><<<1, 64>>>();
    wide_roles<128><<<1, 256>>>();
    narrow_roles<96><<<1, 256>>>();
}
