// Code for HIP stays as it is, so it sees the hardware's warp.
#ifdef __HIP_PLATFORM_AMD__
#define WARP_SIZE 64 // expect: hardware-warp
#define UNUSED_VOTE(vote) __ballot(vote)
#else
#define WARP_SIZE 32
#endif

__device__ int sum(int value)
{
#if defined(__HIPCC__)
    value += __shfl_xor(value, 1, 32);
    value += __shfl_xor(value, 2); // expect: hardware-warp
    return value + warpSize;       // expect: hardware-warp
#else
    return value + __shfl_xor_sync(~0u, value, 1) + warpSize;
#endif
}
