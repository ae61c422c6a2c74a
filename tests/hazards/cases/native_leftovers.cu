// What --warp=native cannot widen.
#include <cstdio>
#include <cub/cub.cuh>

#define WARP_SIZE 32 // expect: assumes-32-lanes
#define TILE 32
#define MOST_WARPS 32

constexpr int lanes_per_warp = 32; // expect: assumes-32-lanes

__global__ void arithmetic(int *out)
{
    const int t = threadIdx.x;
    out[0] = t % 32;           // expect: assumes-32-lanes
    out[1] = threadIdx.x >> 5; // expect: assumes-32-lanes
    out[2] = t & 0x1f;         // expect: assumes-32-lanes
    if (t < 32)                // expect: assumes-32-lanes
        out[3] = out[t] % 32 + t % TILE + t / warpSize;
}

__global__ void shuffles(int *out)
{
    __shared__ int partial[32];
    for (int step = 16; step > 0; step /= 2) // expect: assumes-32-lanes
        *out += __shfl_down_sync(~0u, *out, step);
    for (int step = 1; step < 32; step *= 2) // expect: assumes-32-lanes
        *out += __shfl_up_sync(~0u, *out, step);
    *partial = __shfl_sync(~0u, *out, 31); // expect: assumes-32-lanes
    for (int step = 16; step > 0; step /= 2)
        *out += __shfl_xor_sync(~0u, *out, step, 32);
}

__global__ void masks(unsigned *narrow, unsigned long long *wide)
{
    const unsigned ayes = __ballot_sync(0x0000ffff, 1); // expect: assumes-32-lanes
    narrow[0] = ayes;                                   // expect: assumes-32-lanes
    printf("%x", ayes);                                 // expect: assumes-32-lanes
    narrow[1] = 31 - __clz(ayes);                       // expect: assumes-32-lanes
    wide[0] = ayes;
    narrow[2] = (ayes >> threadIdx.x % warpSize) & 1;
    narrow[3] = __popc(narrow[4] & 0xffffffff);
}

__global__ void library(int *out)
{
    using Reduce = cub::WarpReduce<int>; // expect: assumes-32-lanes
    __shared__ Reduce::TempStorage room;
    *out = Reduce(room).Sum(*out);
}

void launch(int *out)
{
    arithmetic<<<1, 32>>>(out); // expect: assumes-32-lanes
    arithmetic<<<1, 64>>>(out);
}
