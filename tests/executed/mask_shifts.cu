// Masks that are shifted by as much as their width, and functions with names that HIP has taken.
#include "case.cuh"

#include <climits>

#define EVERY_LANE 0xffffffffu
#define LANES_BEFORE(lane) (EVERY_LANE >> (32 - (lane)))
#define ON_GPU __device__ __forceinline__
#define LOW_BITS(count) (0xffffffff >> (32 - (count)))

#if LOW_BITS(4) != 15
#error a macro that conditions use stays as it is
#endif

namespace masks
{
constexpr unsigned full = ~0u;
}

ON_GPU unsigned lanes_after(int lane)
{
    return 0xffffffffu << (lane + 1);
}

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
    const unsigned everyone = 0xffffffff;
    see("in a macro", LANES_BEFORE(lane));
    see("in a marked function", lanes_after(lane));
    see("a local constant", everyone >> (32 - lane));
    see("a constant of a namespace", masks::full << (lane + 1));
    see("votes before", __popc(__ballot_sync(EVERY_LANE, noise() & 1) & 0xffffffff >> (32 - lane)));
}

int main()
{
    observe("shifts", shifts, {dim3(96)});
}
