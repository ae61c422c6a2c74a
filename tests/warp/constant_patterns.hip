// Warp code as people write it, whose patterns are constants only after inlining and unrolling.
#include <cu2hip/warp.h>

constexpr unsigned every_lane = 0xffffffff;

template <class Value> __device__ Value total_down(Value value, int width)
{
    for (int distance = width / 2; distance > 0; distance /= 2)
        value += cu2hip_shfl_down_sync(every_lane, value, distance, width);
    return value;
}

__global__ void reductions(float *floats, double *doubles, int *ints)
{
    floats[threadIdx.x] = total_down(floats[threadIdx.x], cu2hip_warpSize);
    doubles[threadIdx.x] = total_down(doubles[threadIdx.x], 8);
    ints[threadIdx.x] = cu2hip_reduce_max_sync(every_lane, ints[threadIdx.x]);
}

__global__ void butterfly_and_scan(int *ints)
{
    const int lane = threadIdx.x % 32;
    int value = ints[threadIdx.x];
    for (int flip = 16; flip > 0; flip >>= 1)
        value = max(value, cu2hip_shfl_xor_sync(every_lane, value, flip)) + flip;
    for (int distance = 1; distance < 32; distance <<= 1) {
        const int earlier = cu2hip_shfl_up_sync(every_lane, value, distance);
        value += lane >= distance ? earlier : 0;
    }
    ints[threadIdx.x] = value;
}

__global__ void broadcasts(long *longs)
{
    long value = longs[threadIdx.x];
#pragma unroll
    for (int width = 2; width <= 32; width *= 2)
        value += cu2hip_shfl_sync(every_lane, value, width - 1, width);
    longs[threadIdx.x] = value;
}
