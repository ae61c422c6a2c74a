// Shapes of shuffles, each a file of its own. See test_shapes.py.

// ---- A shuffle in PTX: split-shuffle
__device__ int x(int v)
{
    int r;
    asm volatile("shfl.sync.bfly.b32 %0, %1, 1, 31, 0xffffffff;" : "=r"(r) : "r"(v));
    return r;
}
__global__ void kernel(int *words, int *data, int count)
{
    int v = threadIdx.x;
    if (v & 1)
        words[v] = x(v);
    else
        data[v] = x(-v);
}

// ---- A mask from a ballot before the branch: split-shuffle
__global__ void kernel(int *words, int *data, int count)
{
    int t = threadIdx.x;
    unsigned m = __ballot_sync(~0u, t < count);
    if (t < count) {
        if (t & 1)
            words[t] = __shfl_xor_sync(m, t, 1);
        else
            data[t] = __shfl_xor_sync(m, -t, 1);
    }
}

// ---- A mask for each half: split-shuffle
__global__ void kernel(int *words, int *data, int count)
{
    int l = threadIdx.x % 32;
    unsigned m = l < 16 ? 0xffffu : 0xffff0000u;
    if (l % 16 < 8)
        words[l] = __shfl_xor_sync(m, l, 8);
    else
        data[l] = __shfl_xor_sync(m, -l, 8);
}

// ---- Halves that keep to themselves: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int l = threadIdx.x % 32;
    unsigned m = l < 16 ? 0xffffu : 0xffff0000u;
    if (l < 16)
        words[l] = __shfl_xor_sync(m, l, 8);
    else
        data[l] = __shfl_xor_sync(m, -l, 8);
}

// ---- Lanes that take their turns in a loop: split-shuffle
__global__ void kernel(int *words, int *data, int count)
{
    int t = threadIdx.x, s = 0;
    for (int i = 0; i < 2; i++) {
        if ((t & 1) == i)
            continue;
        s += __shfl_xor_sync(~0u, t + i, 1);
    }
    words[t] = s;
}

// ---- Warps that take their turns in a loop: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int w = threadIdx.x / 32;
    for (int i = 0; i < 2; i++) {
        if (w == i)
            words[threadIdx.x] = __shfl_sync(~0u, i, 0);
        __syncthreads();
    }
}

// ---- An inner loop that lanes leave at different times: split-shuffle
__global__ void kernel(int *words, int *data, int count)
{
    int t = threadIdx.x;
    for (int r = 0; r < 2; r++)
        for (int i = 0; i < ((t + r) & 1) + 1; i++)
            words[t] += __shfl_xor_sync(~0u, r * 4 + i, 1);
}

// ---- A loop that data ends: split-shuffle
__global__ void kernel(int *words, int *data, int count)
{
    int t = threadIdx.x, v = words[t];
    while (v > 0) {
        v -= __popc(__ballot_sync(~0u, 1));
    }
    data[t] = __ballot_sync(~0u, 0);
}

// ---- A sum that a helper gives all lanes: nothing
__device__ void allsum(int &v)
{
    for (int o = 16; o; o /= 2)
        v += __shfl_xor_sync(~0u, v, o);
}
__global__ void kernel(int *words, int *data, int count)
{
    int v = words[threadIdx.x];
    allsum(v);
    if (v > 0)
        data[0] = __shfl_sync(~0u, v, 1);
    else
        data[1] = __shfl_sync(~0u, v, 2);
}

// ---- A loop over all lanes: absent-lane
__global__ void kernel(int *words, int *data, int count)
{
    int t = threadIdx.x;
    if (t >= 20)
        return;
    int s = 0;
    for (int l = 0; l < 32; l++)
        s += __shfl_sync(~0u, words[t], l);
    data[t] = s;
}

// ---- A lane that is a template's constant: absent-lane
template <int L> __device__ int from(int v)
{
    return __shfl_sync(~0u, v, L);
}
__global__ void kernel(int *words, int *data, int count)
{
    if (threadIdx.x % 32 > 29)
        return;
    words[threadIdx.x] = from<31>(data[threadIdx.x]);
}

// ---- A coalesced group from before the branch: split-shuffle
#include <cooperative_groups.h>
namespace cg = cooperative_groups;
__global__ void kernel(int *words, int *data, int count)
{
    auto g = cg::coalesced_threads();
    int t = threadIdx.x;
    if (t & 1)
        words[t] = g.shfl(t, 0);
    else
        data[t] = g.shfl(-t, 1);
}

// ---- A vote in a variable that is used again: nothing
__global__ void kernel(int *words, int *data, int count)
{
    int flag, left = words[threadIdx.x];
    do {
        flag = __ballot_sync(~0u, left == count);
        if (flag)
            break;
        flag = --left > 0;
    } while (__any_sync(~0u, flag));
    data[threadIdx.x] = __ballot_sync(~0u, left);
}
