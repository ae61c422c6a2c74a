// Waits for a flag: hazards where a thread of the same wavefront has yet to set it.
#include "helpers.cuh"
#include <cuda/atomic>
#include <cuda/barrier>

__global__ void for_neighbouring_warp()
{
    __shared__ volatile int ready;
    if (threadIdx.x < 32)
        while (!ready) { // expect: spin-wait
        }
    if (threadIdx.x == 32)
        ready = 1;
}

__global__ void in_the_other_arm(int *flag)
{
    const int warp = threadIdx.x / warpSize;
    if (warp == 0)
        atomicExch(flag, 1);
    else
        while (atomicAdd(flag, 0) == 0) // expect: spin-wait
            __nanosleep(10);
}

__global__ void through_helpers()
{
    __shared__ int stage;
    if (threadIdx.y == 0)
        await(&stage, 1); // expect: spin-wait
    else
        post(&stage, 1);
}

__global__ void in_turn(volatile int *turn)
{
    const int me = threadIdx.x;
    await(turn, me); // expect: spin-wait
    *turn = me + 1;
}

__global__ void along_a_chain(volatile int *done, const int *needs)
{
    const int row = blockIdx.x * blockDim.x + threadIdx.x;
    while (!done[needs[row]]) { // expect: spin-wait
    }
    done[row] = 1;
}

struct Ring {
    volatile unsigned head, tail;
};

__global__ void through_a_ring(int rounds)
{
    __shared__ Ring ring;
    for (int round = 0; round < rounds; round++) {
        if (threadIdx.x == 0) {
            while (ring.head - ring.tail == 4) { // expect: spin-wait
            }
            ring.head++;
        } else if (threadIdx.x == 32) {
            for (;;) { // expect: spin-wait
                const unsigned taken = ring.tail, put = ring.head;
                if (taken != put)
                    break;
            }
            ring.tail++;
        }
    }
}

__global__ void from_warp_to_warp()
{
    __shared__ volatile int totals[8];
    const int warp = threadIdx.x / 32;
    while (warp > 0 && totals[warp - 1] < 0) // expect: spin-wait
        __syncwarp();
    totals[warp] = 1;
}

__global__ void in_assembly(int *flag)
{
    int seen = 0;
    if (threadIdx.x == 0)
        while (!seen) // expect: spin-wait
            asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(flag));
    if (threadIdx.x == 1)
        atomicAdd(flag, 1);
}

__global__ void with_libcu(cuda::atomic<int> *flag, cuda::barrier<cuda::thread_scope_block> *full)
{
    if (threadIdx.x < 32) {
        while (flag->load() == 0) { // expect: spin-wait
        }
        full->wait(full->arrive()); // expect: spin-wait
    } else {
        flag->store(1);
        (void)full->arrive();
    }
}

__global__ void leaves_a_barrier(cuda::barrier<cuda::thread_scope_block> *phase)
{
    if (threadIdx.x >= 40) {
        phase->arrive_and_drop();
        return;
    }
    phase->arrive_and_wait(); // expect: spin-wait
}

__global__ void arrives_together(cuda::barrier<cuda::thread_scope_block> *phase)
{
    auto token = phase->arrive();
    phase->wait(static_cast<decltype(token) &&>(token));
    phase->arrive_and_wait();
    (void)phase->arrive();
}

__global__ void for_another_wavefront()
{
    __shared__ volatile int ready;
    if (threadIdx.x < 64)
        await(&ready, 1);
    else if (threadIdx.x == 64)
        ready = 1;
}

__global__ void set_beforehand()
{
    __shared__ volatile int ready;
    if (threadIdx.x == 0)
        ready = 1;
    if (threadIdx.x >= 32)
        await(&ready, 1);
}

__global__ void for_other_blocks(volatile int *flags, unsigned *arrived, volatile int *turn)
{
    if (threadIdx.x == 0) {
        atomicAdd(arrived, 1);
        while (atomicAdd(arrived, 0) < gridDim.x) {
        }
        await(&flags[blockIdx.x - 1], 1);
    }
    if (threadIdx.x == 5)
        flags[blockIdx.x] = 1;
    await(turn, blockIdx.x);
    if (threadIdx.x == 0)
        *turn = blockIdx.x + 1;
}

__global__ void looks_back(volatile int *status)
{
    while (__any_sync(every_lane, status[blockIdx.x - threadIdx.x - 1] == 0)) {
    }
    if (threadIdx.x == 0)
        status[blockIdx.x] = 1;
}

__global__ void by_block(volatile int *flag)
{
    if (blockIdx.x == 0)
        *flag = 1;
    else if (threadIdx.x == 1)
        await(flag, 1);
}

__global__ void for_the_host(volatile int *go)
{
    await(go, 1);
}

__global__ void own_data(int *parent, int *counts)
{
    __shared__ volatile bool changed;
    int node = threadIdx.x;
    while (parent[node] != node)
        node = parent[node];
    while (counts[threadIdx.x] > 0)
        counts[threadIdx.x] -= 2;
    while (changed) {
        __syncthreads();
        if (threadIdx.x == 3)
            changed = false;
    }
    parent[threadIdx.x] = counts[threadIdx.x] = node;
}

struct Channel {
    volatile int *flag;
    __device__ void receive()
    {
        while (!*flag) {
        }
    }
};

__global__ void through_a_held_pointer()
{
    __shared__ volatile int ready;
    Channel channel{&ready};
    if (threadIdx.x == 0)
        channel.receive(); // expect: spin-wait
    if (threadIdx.x == 32)
        ready = 1;
}

__global__ void given_one_buffer(volatile int *awaited, volatile int *posted)
{
    if (threadIdx.x == 0)
        await(awaited, 1); // expect: spin-wait
    else
        post(posted, 1);
}

__global__ void given_two_buffers(volatile int *awaited, volatile int *posted)
{
    if (threadIdx.x == 0)
        await(awaited, 1);
    else
        post(posted, 1);
}

void launch()
{
    int *first, *second;
    cudaMalloc(&first, 4);
    cudaMalloc(&second, 4);
    given_one_buffer<<<1, 2>>>(first, first);
    given_two_buffers<<<1, 2>>>(first, second);
}
