// Masks that are shifted by as much as their width, and functions with names that HIP has taken.
#include "case.cuh"

#include <climits>

#define EVERY_LANE 0xffffffffu

static __device__ unsigned __lanemask_lt()
{
    return EVERY_LANE >> (32 - threadIdx.x % 32);
}

__device__ int __lane_id()
{
    return threadIdx.x % 32;
}

__global__ void shifts()
{
    // Read from memory, or nvcc would know the range and could choose any result.
    __shared__ volatile int lanes[96];
    lanes[threadIdx.x] = __lane_id();
    const int lane = lanes[threadIdx.x];

    see("lanes before", __lanemask_lt());
    see("by a macro", EVERY_LANE >> (32 - lane));
    see("lanes after", ~0u << (lane + 1));
    see("by a limit", UINT_MAX >> (lane + 1));
    see("up to this lane", (1u << (lane + 1)) - 1);
    see("from the top", (1 << (warpSize - lane)) - 1);
    see("signed", -1 >> (lane + 1));
    see("64 bits", ~0ull << 2 * (lane + 1));
    see("votes before", __popc(__ballot_sync(EVERY_LANE, noise() & 1) & 0xffffffff >> (32 - lane)));
}

int main()
{
    observe("shifts", shifts, {dim3(96)});
}
