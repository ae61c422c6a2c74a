#pragma once

__device__ float square(float value);

__device__ inline float warp_sum(float value)
{
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        value += __shfl_down_sync(0xffffffff, value, distance);
    return value;
}
