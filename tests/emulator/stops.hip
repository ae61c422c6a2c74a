// Kernels that the interpreter must stop, and like ones that it must not. The argument picks one.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstring>

using Flag = volatile int;

__device__ inline void poke(Flag *cells, int index)
{
    cells[index] = 1; // the faulty line
}

__global__ void past_lds(int *, int one)
{
    __shared__ int cells[70];
    poke(cells, threadIdx.x + blockIdx.x * one * 7);
}

__global__ void past_stack(int *, int one)
{
    int cells[10];
    poke(cells, 1000 * one);
}

__global__ void past_allocation(int *memory, int)
{
    memory[1000] = reinterpret_cast<int4 *>(memory)[threadIdx.x + 193].w + memory[threadIdx.x];
}

__global__ void misaligned_atomic(int *memory, int one)
{
    atomicAdd(reinterpret_cast<int *>(reinterpret_cast<char *>(memory) + one), 1);
}

__global__ void wild_call(int *memory, int)
{
    reinterpret_cast<void (*)()>(memory)();
}

__global__ void unmodelled(int *, int)
{
    asm volatile("s_sethalt 1");
}

// The host gives these two pinned memory.
__global__ void pinned_maximum(int *memory, int one)
{
    [[clang::atomic(no_remote_memory, no_fine_grained_memory)]] {
        __hip_atomic_fetch_max(memory, one, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    }
}

__global__ void pinned_sum(int *memory, int one)
{
    atomicAdd_system(memory, one);
}

__global__ void endless_count(int *memory, int)
{
    __shared__ Flag flag;
    flag = 0;
    int tries = 0;
    while (!flag)
        tries += threadIdx.x;
    *memory = tries;
}

__global__ void endless_barriers(int *memory, int)
{
    while (!__syncthreads_or(static_cast<Flag *>(memory)[threadIdx.x]))
        ;
}

// As in unoptimised code, the stack changes within each turn.
__global__ void endless_stack(int *memory, int)
{
    volatile int local;
    do {
        local = 1;
        local = *static_cast<Flag *>(memory);
    } while (!local);
}

// It reads the same memory each time and changes none, but it ends.
__global__ void long_loop(int *memory, int one)
{
    __shared__ Flag flag;
    flag = 0;
    int tries = 0;
    while (!flag && tries < 200000 * one + threadIdx.x)
        tries++;
    if (threadIdx.x == 0)
        *memory = tries;
}

// The count is in memory only.
__global__ void long_loop_in_memory(int *memory, int)
{
    if (threadIdx.x + blockIdx.x == 0)
        while (atomicAdd(memory, 1) / 50000 == 0)
            ;
}

__global__ void long_loop_on_stack(int *memory, int)
{
    volatile int local = 0;
    while (local / 50000 == 0)
        local = local + 1;
    *memory = local;
}

// All blocks wait for the last.
__global__ void wait_for_last(int *memory, int)
{
    if (blockIdx.x == gridDim.x - 1)
        atomicExch(memory, gridDim.x);
    while (!*static_cast<Flag *>(memory))
        ;
}

// The result depends on the order of the wavefronts.
__global__ void race(int *memory, int)
{
    if (threadIdx.x % warpSize == 0)
        *static_cast<Flag *>(memory) = *static_cast<Flag *>(memory) * 3 % 1000003 + blockIdx.x + 1;
}

int main(int, char **arguments)
{
#define PART(kernel, blocks)                                                                       \
    {                                                                                              \
        #kernel, kernel, blocks                                                                    \
    }
    const struct {
        const char *name;
        void (*kernel)(int *, int);
        int blocks;
    } parts[] = {PART(past_lds, 2),
                 PART(past_stack, 1),
                 PART(past_allocation, 1),
                 PART(misaligned_atomic, 1),
                 PART(wild_call, 1),
                 PART(unmodelled, 1),
                 PART(pinned_maximum, 1),
                 PART(pinned_sum, 1),
                 PART(endless_count, 1),
                 PART(endless_barriers, 2),
                 PART(endless_stack, 1),
                 PART(long_loop, 1),
                 PART(long_loop_on_stack, 1),
                 PART(long_loop_in_memory, 1),
                 PART(wait_for_last, 300),
                 {"wait_for_unstarted", wait_for_last, 100000},
                 PART(race, 8)};
    int *memory, result = 0;
    if (std::strncmp(arguments[1], "pinned", 6) == 0)
        (void)hipHostMalloc(&memory, 4096);
    else
        (void)hipMalloc(&memory, 4096);
    (void)hipMemset(memory, 0, 4096);
    for (const auto &part : parts)
        if (std::strcmp(part.name, arguments[1]) == 0)
            part.kernel<<<part.blocks, 64>>>(memory, 1);
    (void)hipMemcpy(&result, memory, sizeof result, hipMemcpyDefault);
    std::printf("%d\n", result);
}
