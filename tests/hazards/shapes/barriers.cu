// Shapes of barriers, each a file of its own. See test_shapes.py.

// ---- A barrier in PTX: split-barrier
__device__ void bar()
{
    asm volatile("barrier.cta.sync.aligned  0 ;" ::: "memory");
}
__global__ void kernel(int *words, int *data, int count)
{
    if (threadIdx.x < 32) {
        words[0] = 1;
        bar();
    } else {
        bar();
        data[0] = words[0];
    }
}

// ---- A thread's number from PTX: split-barrier
__device__ unsigned tid()
{
    unsigned r;
    asm("mov.u32 %0, %%tid.x;" : "=r"(r));
    return r;
}
__global__ void kernel(int *words, int *data, int count)
{
    if (tid() < 32) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A role from a helper with several returns: split-barrier
enum Role { P, C };
__device__ Role role()
{
    if (threadIdx.x < 32)
        return P;
    return C;
}
__global__ void kernel(int *words, int *data, int count)
{
    if (role() == P) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- The same by whole wavefronts: nothing, with 128 threads
enum Role { P, C };
__device__ Role role()
{
    if (threadIdx.x < 64)
        return P;
    return C;
}
__global__ void kernel(int *words, int *data, int count)
{
    if (role() == P) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A warp's number through a reference: split-barrier
__device__ void where(int &w, int &l)
{
    w = threadIdx.x / 32;
    l = threadIdx.x % 32;
}
__global__ void kernel(int *words, int *data, int count)
{
    int w, l;
    where(w, l);
    if (w == 0) {
        words[l] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[l] = words[l];
    }
}

// ---- A warp's number that a method stores: split-barrier
struct Ctx {
    int w;
    __device__ void init()
    {
        w = threadIdx.x / 32;
    }
};
__global__ void kernel(int *words, int *data, int count)
{
    Ctx c;
    c.init();
    if (c.w == 0) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A warp's number in a structured binding: split-barrier
struct P {
    int w, l;
};
__device__ P pos()
{
    return {int(threadIdx.x / 32), int(threadIdx.x % 32)};
}
__global__ void kernel(int *words, int *data, int count)
{
    auto [w, l] = pos();
    if (w == 0) {
        words[l] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[l] = words[l];
    }
}

// ---- A member that all share, beside one that differs: nothing
struct Ctx {
    int w, mode;
};
__global__ void kernel(int *words, int *data, int count)
{
    Ctx c;
    c.w = threadIdx.x / 32;
    c.mode = count;
    if (c.mode == 0) {
        words[c.w] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A copy of threadIdx: nothing, with 128 threads
__global__ void kernel(int *words, int *data, int count)
{
    const uint3 t = threadIdx;
    if (t.x < 64) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A broadcast of what the warp agrees on: nothing, with 256 threads
__global__ void kernel(int *words, int *data, int count)
{
    int w = __shfl_sync(~0u, threadIdx.x / 128, 0);
    if (w == 0) {
        words[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[0] = words[0];
    }
}

// ---- A variable that is used again: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int i = threadIdx.x;
    words[i] = 0;
    i = blockIdx.x;
    if (i == 0) {
        data[0] = 1;
        __syncthreads();
    } else {
        __syncthreads();
        data[1] = 1;
    }
}

// ---- A table of roles: split-barrier
__device__ void p(int *words)
{
    words[0] = 1;
    __syncthreads();
}
__device__ void c(int *words)
{
    __syncthreads();
    words[1] = words[0];
}
__device__ void (*tab[])(int *) = {p, c};
__global__ void kernel(int *words, int *data, int count)
{
    tab[threadIdx.x / 32](words);
}

// ---- A goto to the other role: split-barrier
__global__ void kernel(int *words, int *data, int count)
{
    if (threadIdx.x >= 32)
        goto other;
    words[0] = 1;
    __syncthreads();
    return;
other:
    __syncthreads();
    data[0] = words[0];
}

// ---- A barrier that one warp skips on its way to the next: split-barrier
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[64];
    if (threadIdx.x < 32)
        __syncthreads();
    s[threadIdx.x] = 1;
    __syncthreads();
    words[threadIdx.x] = s[63 - threadIdx.x];
}

// ---- A read that the others' store overtakes: split-barrier
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[64];
    s[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x >= 32) {
        words[threadIdx.x] = s[threadIdx.x - 32];
    } else {
        __syncthreads();
        s[threadIdx.x] = 7;
        data[threadIdx.x] = s[threadIdx.x];
    }
}

// ---- An early return from a helper: arms
__device__ void stage(int *s)
{
    if (threadIdx.x >= 32) {
        s[threadIdx.x] = 5;
        return;
    }
    __syncthreads();
}
__global__ void kernel(int *words, int *data, int count)
{
    __shared__ int s[64];
    stage(s);
    if (threadIdx.x < 32)
        words[threadIdx.x] = s[threadIdx.x + 32];
}

// ---- An idle arm beside a bare call: arms
__device__ void work(int *words)
{
    words[threadIdx.x] = 1;
    __syncthreads();
    words[64] = words[1];
}
__global__ void kernel(int *words, int *data, int count)
{
    if (threadIdx.x < 32)
        work(words);
    else
        __syncthreads();
}

// ---- The groups' barriers in helpers: split-barrier
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__device__ void prod(cg::thread_block g, int *words)
{
    words[0] = 1;
    g.sync();
}
__device__ void cons(const cg::thread_block &g, int *words)
{
    cg::sync(g);
    words[1] = words[0];
}
__global__ void kernel(int *words, int *data, int count)
{
    auto g = cg::this_thread_block();
    if (g.thread_rank() < 32)
        prod(g, words);
    else
        cons(g, words);
}

// ---- CUB under an alias: split-barrier
#include <cub/cub.cuh>
__global__ void kernel(int *words, int *data, int count)
{
    using L = cub::BlockRadixSort<int, 64, 1>;
    __shared__ typename L::TempStorage t;
    int v[1] = {words[threadIdx.x]};
    if (threadIdx.x < 32) {
        v[0]++;
        L(t).Sort(v);
    } else
        L(t).Sort(v);
    data[threadIdx.x] = v[0];
}
