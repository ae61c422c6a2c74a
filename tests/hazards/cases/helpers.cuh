// Helpers that are harmless in themselves: it is their callers that decide.
#pragma once
#define ON_DEVICE __device__ __forceinline__
#define SYNC() __syncthreads()

constexpr unsigned every_lane = 0xffffffff;

ON_DEVICE int lane_of_thread()
{
    return threadIdx.x & 31;
}

ON_DEVICE void take(int *mutex)
{
    while (atomicCAS(mutex, 0, 1) != 0) {
    }
}

ON_DEVICE void give(int *mutex)
{
    atomicExch(mutex, 0);
}

struct Mutex {
    int state;
    __device__ bool try_lock()
    {
        return atomicExch(&state, 1) == 0;
    }
    __device__ void lock()
    {
        while (!try_lock())
            __nanosleep(20);
    }
    __device__ void unlock()
    {
        atomicExch(&state, 0);
    }
};

ON_DEVICE void await(volatile int *flag, int value)
{
    while (*flag != value) {
    }
}

ON_DEVICE void post(volatile int *flag, int value)
{
    *flag = value;
}

template <class Value> ON_DEVICE Value warp_sum(Value value)
{
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_xor_sync(every_lane, value, step);
    return value;
}

ON_DEVICE float block_sum(float value, float *room)
{
    value = warp_sum(value);
    if (lane_of_thread() == 0)
        room[threadIdx.x / 32] = value;
    SYNC();
    return warp_sum(room[lane_of_thread()]);
}
