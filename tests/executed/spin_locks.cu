// Locks that the lanes of a wavefront contend for, in the spellings that programs have.
#include <cstdio>
#include <cuda/atomic>
#include <cuda/semaphore>

#include "spin_locks.cuh"

#define LOCK(word) while (atomicCAS(&(word), 0, 1))
#define UNLOCK(word) (__threadfence(), atomicExch(&(word), 0))
#define CRITICAL(word, statements)                                                                 \
    do {                                                                                           \
        LOCK(word);                                                                                \
        statements;                                                                                \
        UNLOCK(word);                                                                              \
    } while (0)

struct Table {
    int words[8];
    Mutex mutexes[4];
    unsigned next_ticket, serving;
    volatile int sums[4];
};

__device__ int own_number()
{
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__global__ void per_bucket(Table *table)
{
    const int bucket = threadIdx.x % 4;
    while (atomicCAS(&table->words[bucket], 0, 1) != 0) {
    } // The comment stays.
    table->sums[bucket] += own_number();
    __threadfence();
    atomicExch(&table->words[bucket], 0);
}

__global__ void released_in_loop(Table *table)
{
#pragma unroll 1
    for (bool done = false; !done;)
        if (atomicExch(table->words, 1) == 0) {
            table->sums[0] += own_number();
            UNLOCK(table->words[0]);
            done = true;
        }
}

__global__ void by_macros(Table *table)
{
    LOCK(table->words[0]);
    table->sums[0] += 1;
    UNLOCK(table->words[0]);
    __syncthreads();
    CRITICAL(table->words[1], table->sums[1] += threadIdx.x);
}

__global__ void by_goto(Table *table)
{
again:
    if (atomicOr(table->words, 4) & 4)
        goto again;
    table->sums[0] += 3;
    __threadfence();
    atomicAnd(table->words, ~4);
}

// Every way out of the turn is taken by some lanes, and all meet again afterwards.
__global__ void with_jumps(Table *table)
{
    int rounds = 0;
    for (int round = 0; round < 4; round++) {
        table->mutexes[0].lock();
        table->sums[0] += 1;
        if (threadIdx.x % 4 == round) {
            table->mutexes[0].unlock();
            continue;
        }
        if (threadIdx.x % 7 == round) {
            table->mutexes[0].unlock();
            break;
        }
        if (threadIdx.x / 32 == 2 && round == 3) {
            table->mutexes[0].unlock();
            return;
        }
        table->sums[1] += round;
        table->mutexes[0].unlock();
        rounds++;
    }
    atomicAdd((int *)&table->sums[2], rounds);
}

// The lanes of a warp are together again after each turn, also within a loop.
__global__ void then_votes(Table *table)
{
    for (int round = 0; round < 3; round++) {
        table->mutexes[1].lock();
        const int before = table->sums[0];
        table->sums[0] = before + 1;
        table->mutexes[1].unlock();
        if (__ballot_sync(~0u, before >= 0) != ~0u)
            printf("a warp has come apart\n");
        __syncthreads();
    }
}

__global__ void with_later_use(Table *table)
{
    table->mutexes[0].lock();
    auto before = table->sums[0];
    table->sums[0] = before + 2;
    table->mutexes[0].unlock();
    atomicAdd((int *)&table->sums[1], before);
}

__global__ void nested(Table *table)
{
    const int from = threadIdx.x % 4, to = threadIdx.x / 4 % 4;
    table->mutexes[min(from, to)].lock();
    if (from != to)
        table->mutexes[max(from, to)].lock();
    table->sums[from] -= own_number();
    table->sums[to] += 2 * own_number();
    table->mutexes[min(from, to)].unlock();
    if (from != to)
        table->mutexes[max(from, to)].unlock();
}

__global__ void returns_under_guard(Table *table)
{
    atomicAdd((int *)&table->sums[1], take_next(table->mutexes[0], table->sums));
}

struct WordGuard {
    int *word;
    __device__ WordGuard(int *given) : word(given)
    {
        LOCK(*given);
    }
    __device__ ~WordGuard()
    {
        UNLOCK(*word);
    }
};

__global__ void by_word_guards(Table *table)
{
    {
        WordGuard guard(&table->words[threadIdx.x & 1]);
        table->sums[threadIdx.x & 1] += 5;
    }
    WordGuard(table->words + 2), table->sums[2] += 1;
}

struct Counter {
    Table *table;
    __device__ void operator+=(int amount)
    {
        CRITICAL(table->words[0], table->sums[0] += amount);
    }
};

struct Rule {
    __device__ virtual void apply(Table *table)
    {
        atomicAdd((int *)&table->sums[1], 1);
    }
};
struct LockedRule : Rule {
    __device__ void apply(Table *table) override
    {
        CRITICAL(table->words[2], table->sums[2] += 7);
    }
};

__device__ void take(Table *table)
{
    LOCK(table->words[3]);
}
__device__ void give(Table *table)
{
    UNLOCK(table->words[3]);
}
template <void (&begin)(Table *), void (&end)(Table *)> __device__ void count(Table *table)
{
    begin(table);
    table->sums[3] += 1;
    end(table);
}

__global__ void through_hidden_calls(Table *table)
{
    Counter counter{table};
    counter += threadIdx.x;

    Rule plain;
    LockedRule locked;
    Rule *rule = threadIdx.x % 3 ? &locked : &plain;
    rule->apply(table);
    count<take, give>(table);
}

// Two warps of one wavefront contend, and each works as a whole while its first lane has the lock.
__global__ void one_for_each_warp(Table *table)
{
    const int lane = threadIdx.x % 32;
    if (lane == 0)
        table->mutexes[0].lock();
    __syncwarp();
    const int votes = __popc(__ballot_sync(~0u, lane % 3));
    if (lane < 4)
        table->sums[lane] += votes + lane;
    __threadfence();
    __syncwarp();
    if (lane == 0)
        table->mutexes[0].unlock();
}

__global__ void by_ticket(Table *table)
{
    const unsigned ticket = atomicAdd(&table->next_ticket, 1);
    while (*(volatile unsigned *)&table->serving != ticket) {
    }
    table->sums[0] += own_number();
    __threadfence();
    atomicAdd(&table->serving, 1);
}

__device__ cuda::binary_semaphore<cuda::thread_scope_device> gate(1);

__global__ void with_libcu(Table *table)
{
    cuda::atomic_ref<int, cuda::thread_scope_device> word(table->words[0]);
    int expected = 0;
    while (!word.compare_exchange_strong(expected, 1))
        expected = 0;
    table->sums[0] += 1;
    word.store(0);
    __syncthreads();

    gate.acquire();
    table->sums[1] += 2;
    gate.release();
}

__global__ void in_shared_memory(Table *table)
{
    __shared__ int word;
    __shared__ volatile int sum;
    if (threadIdx.x == 0)
        word = sum = 0;
    __syncthreads();
    while (atomicCAS(&word, 0, 1))
        while (*(volatile int *)&word)
            __nanosleep(8);
    sum += threadIdx.x;
    __threadfence_block();
    *(volatile int *)&word = 0;
    __syncthreads();
    if (threadIdx.x == 0)
        table->sums[blockIdx.x] = sum;
}

__device__ int draw(int *word, volatile int *counter)
{
    for (;;) {
        if (atomicCAS(word, 0, 1) != 0)
            continue;
        const int drawn = *counter;
        *counter = drawn + 1;
        UNLOCK(*word);
        return drawn;
    }
}

__global__ void returns_from_loop(Table *table)
{
    atomicAdd((int *)&table->sums[1], draw(table->words, table->sums));
}

// Who gets only the first of two locks gives it back.
__global__ void backs_off(Table *table)
{
    int *first = table->words + threadIdx.x % 2, *second = table->words + 2;
    while (true) {
        if (atomicCAS(first, 0, 1) == 0) {
            if (atomicCAS(second, 0, 1) == 0)
                break;
            atomicExch(first, 0);
            __nanosleep(100 + threadIdx.x * 16);
        }
    }
    table->sums[0] += 1;
    UNLOCK(*second);
    UNLOCK(*first);
}

__global__ void spin_as_a_warp(Table *table)
{
    bool has_it = false;
    do {
        if (threadIdx.x % 32 == 0)
            has_it = atomicCAS(table->words, 0, 1) == 0;
        has_it = __shfl_sync(~0u, has_it, 0);
    } while (!has_it);
    if (threadIdx.x % 32 < 4)
        table->sums[threadIdx.x % 32] += own_number();
    __threadfence();
    __syncwarp();
    if (threadIdx.x % 32 == 0)
        atomicExch(table->words, 0);
}

__global__ void in_assembly(Table *table)
{
    switch (threadIdx.x % 3) {
    case 0:
        int held;
        do
            asm volatile("atom.acquire.gpu.cas.b32 %0, [%1], 0, 1;"
                         : "=r"(held)
                         : "l"(table->words)
                         : "memory");
        while (held);
        table->sums[0] += threadIdx.x;
        asm volatile("st.release.gpu.b32 [%0], 0;" ::"l"(table->words) : "memory");
        break;
    default:
        atomicAdd((int *)&table->sums[1], 1);
    }
}

void run(const char *name, void (*kernel)(Table *))
{
    Table *on_device;
    static Table table;
    cudaMalloc(&on_device, sizeof table);
    cudaMemset(on_device, 0, sizeof table);
    kernel<<<2, 96>>>(on_device);
    cudaMemcpy((void *)&table, on_device, sizeof table, cudaMemcpyDeviceToHost);
    if (name)
        printf("%s: %d %d %d %d\n", name, table.sums[0], table.sums[1], table.sums[2],
               table.sums[3]);
    cudaFree(on_device);
}
#define RUN(kernel) run(#kernel, kernel)

int main()
{
    RUN(per_bucket);
    RUN(released_in_loop);
    RUN(by_macros);
    RUN(by_goto);
    RUN(with_jumps);
    run(nullptr, then_votes);
    RUN(with_later_use);
    RUN(nested);
    RUN(returns_under_guard);
    RUN(by_word_guards);
    RUN(through_hidden_calls);
    RUN(one_for_each_warp);
    RUN(by_ticket);
    RUN(with_libcu);
    RUN(in_shared_memory);
    RUN(returns_from_loop);
    RUN(backs_off);
    RUN(spin_as_a_warp);
    RUN(in_assembly);
}
