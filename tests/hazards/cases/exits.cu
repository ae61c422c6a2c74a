// Threads that leave a loop, a helper or the kernel while their neighbours still need them.
#include "helpers.cuh"

__global__ void leave_a_loop(const int *counts, int *out)
{
    for (int round = 0; round < counts[threadIdx.x]; round++)
        *out += __any_sync(every_lane, round); // expect: split-shuffle
    *out += __any_sync(every_lane, 0);
}

__global__ void break_out(const int *data, int *out)
{
    for (int round = 0;; round++) {
        *out += __ballot_sync(every_lane, 1); // expect: split-shuffle
        if (data[threadIdx.x] < round)
            break;
    }
    *out += __ballot_sync(every_lane, 0);
}

__device__ int count_if_set(int value)
{
    if (!value)
        return 0;
    return __ballot_sync(every_lane, 1);
}

__global__ void leave_a_helper(int *data)
{
    data[0] = count_if_set(data[threadIdx.x]); // expect: split-shuffle
    data[1] = __ballot_sync(every_lane, 0);
}

__global__ void stay_together(const float *data, float *out, int count, const int *starts)
{
    for (int index = threadIdx.x; index < count; index += blockDim.x)
        *out += warp_sum(data[index]);
    for (int index = starts[threadIdx.x / 32]; index < count; index++)
        *out += warp_sum(data[index]);
    while (__any_sync(every_lane, data[threadIdx.x] > *out))
        *out += warp_sum(1.0f);
    if (data[threadIdx.x] < 0)
        return;
    *out += warp_sum(2.0f);
}

__global__ void staggered_warps(int warps)
{
    const int warp = threadIdx.x / 32;
    for (int step = 0; step < warp; step++)
        __syncthreads(); // expect: split-barrier
    for (int step = warp; step < warps; step++)
        __syncthreads();
}

__global__ void skips_a_barrier(float *out)
{
    __shared__ float staged[32];
    if (threadIdx.x < 32) {
        __syncthreads(); // expect: split-barrier
        out[threadIdx.x] = staged[31 - threadIdx.x];
    } else {
        staged[threadIdx.x % 32] = 1;
    }
}

__global__ void skips_harmlessly(float *out, int count)
{
    __shared__ float staged[256];
    if (threadIdx.x < count) {
        staged[threadIdx.x] = 1;
        __syncthreads();
        out[threadIdx.x] += staged[0];
    } else {
        out[threadIdx.x] = 0;
    }
}

__global__ void idle_arm_beside_helper(float *room)
{
    if (threadIdx.x < 32) {
        block_sum(1, room); // expect: split-barrier
        __syncthreads();
    } else {
        __syncthreads();
    }
}

__global__ void reads_an_ended_lane(int *data, int count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count)
        return;
    data[index] = __shfl_sync(every_lane, data[index], 0);
    data[index] += __shfl_sync(every_lane, data[index], 31); // expect: absent-lane
}

__global__ void reads_a_running_lane(int *data, int count)
{
    if (threadIdx.x >= count)
        return;
    data[threadIdx.x] = __shfl_sync(every_lane, data[threadIdx.x], 31);
}

void launch(int *data)
{
    const int count = 1000;
    reads_an_ended_lane<<<(count + 255) / 256, 256>>>(data, count);
    reads_a_running_lane<<<1, 256>>>(data, 96);
}
