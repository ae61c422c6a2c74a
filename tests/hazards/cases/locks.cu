// Locks at which the lanes of a wavefront cannot take turns, and loops that only look like locks.
#include "helpers.cuh"
#include <cuda/atomic>
#include <cuda/semaphore>

#define LOCK(word) while (atomicCAS(&(word), 0, 1))

__global__ void every_thread(int *mutex)
{
    while (atomicCAS(mutex, 0, 1) != 0) { // expect: spin-wait
    }
}

__global__ void by_exchange(int *mutex)
{
    int held;
    do { // expect: spin-wait
        held = atomicExch(mutex, 1);
    } while (held);
}

__global__ void by_goto(int *mutex)
{
again: // expect: spin-wait
    if (atomicCAS(mutex, 0, 1))
        goto again;
}

__global__ void tests_before_setting(volatile int *word)
{
    while (*word || atomicExch((int *)word, 1)) { // expect: spin-wait
    }
}

__global__ void by_bit(unsigned *bits)
{
    for (;;) // expect: spin-wait
        if (!(atomicOr(bits, 4) & 4))
            break;
}

__global__ void by_count(int *free_slots)
{
    while (atomicSub(free_slots, 1) <= 0) // expect: spin-wait
        atomicAdd(free_slots, 1);
}

__global__ void released_beyond_a_barrier(int *mutexes, const int *keys)
{
    take(mutexes + keys[threadIdx.x]); // expect: spin-wait
    __syncthreads();
    give(mutexes + keys[threadIdx.x]);
}

__global__ void released_beyond_a_shuffle(int *mutexes, int *keys)
{
    take(mutexes + keys[threadIdx.x]); // expect: spin-wait
    *keys = warp_sum(1);
    give(mutexes + keys[threadIdx.x]);
}

__global__ void released_by_another(int *mutex)
{
    if (threadIdx.x < 2)
        take(mutex); // expect: spin-wait
    else
        give(mutex);
}

__global__ void one_lane_of_each_warp(int *mutex)
{
    if (lane_of_thread() == 0)
        take(mutex); // expect: spin-wait
}

__global__ void through_methods(Mutex *mutexes, const int *keys)
{
    mutexes[keys[threadIdx.x]].lock(); // expect: spin-wait
}

__global__ void through_macro(int *words)
{
    LOCK(words[blockIdx.x]); // expect: spin-wait
}

__global__ void with_libcu(int *word, cuda::binary_semaphore<cuda::thread_scope_device> *gate)
{
    cuda::atomic_ref<int, cuda::thread_scope_device> mutex(*word);
    int expected = 0;
    while (!mutex.compare_exchange_strong(expected, 1)) // expect: spin-wait
        expected = 0;
    gate->acquire(); // expect: spin-wait
}

__global__ void elected(int *mutex, Mutex *other)
{
    if (threadIdx.x == 0 && threadIdx.y == 0)
        take(mutex);
    if (threadIdx.x == blockDim.x - 1)
        other->lock();
    const int thread = blockIdx.x * blockDim.x + threadIdx.x;
    if (thread)
        return;
    take(mutex);
}

__global__ void one_lock_each(int *mutexes)
{
    if (threadIdx.x % 32 == 0)
        take(mutexes + threadIdx.x / 32);
}

__global__ void launched_alone(int *mutex)
{
    take(mutex);
}

__global__ void launched_as_one_warp(int *mutex)
{
    if (lane_of_thread() == 0)
        take(mutex);
}

__global__ void retries(int *word, unsigned long long *wide, cuda::atomic<int> *counter)
{
    int old = *word, assumed;
    do {
        assumed = old;
        old = atomicCAS(word, assumed, assumed * 3);
    } while (assumed != old);

    unsigned long long seen;
    do {
        seen = *(volatile unsigned long long *)wide;
    } while (atomicCAS(wide, seen, seen + 1) != seen);

    int last = counter->load();
    while (!counter->compare_exchange_weak(last, last + 1)) {
    }

    float carry = 1;
    while ((carry = atomicExch((float *)word, atomicExch((float *)word, 0.0f) + carry)) != 0.0f) {
    }
}

__global__ void probes_and_queues(int *table, int *next, int key, int count)
{
    int slot = key % count;
    while (true) {
        const int before = atomicCAS(&table[slot], -1, key);
        if (before == -1 || before == key)
            break;
        slot = (slot + 1) % count;
    }
    for (int task; (task = atomicAdd(next, 1)) < count;)
        table[task] = 0;
    for (int tries = 0; tries < 8 && atomicCAS(table, 0, 1); tries++) {
    }
}

__device__ int next_random(unsigned *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 20;
}

__global__ void claims_a_free_slot(int *taken, unsigned seed)
{
    int slot = next_random(&seed);
    while (atomicExch(&taken[slot], 1))
        slot = next_random(&seed);
}

void launch(int *mutex)
{
    const dim3 one_warp(32);
    launched_alone<<<100, 1>>>(mutex);
    launched_as_one_warp<<<100, one_warp>>>(mutex);
}
