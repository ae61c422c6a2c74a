// Every spelling of an atomic, first on device memory and then on memory that the host shares.
// The kernel is in this file, and that memory comes from another, or from a plug-in.
#include <cstdio>
#include <cuda/atomic>
#include <dlfcn.h>

struct alignas(16) Pair {
    long long first, second;
};

struct Cells {
    Pair counted, passed_on;
    int received;
    float sum, tiny_sum, scoped_sum, ptx_sum;
    double wide_sum;
    int low, high, left;
    unsigned any, all, parity, ring, countdown, ptx_any;
};

extern "C" void *shared_with_host(const char *kind, size_t size);

__global__ void update(Cells *cells)
{
    const int thread = threadIdx.x;
    atomicAdd(&cells->sum, 0.5f);
    atomicAdd(&cells->tiny_sum, 1e-39f);
    atomicAdd_system(&cells->wide_sum, 0.25);
    cuda::atomic_ref<float, cuda::thread_scope_device>(cells->scoped_sum).fetch_add(2.f);
    asm volatile("red.global.add.f32 [%0], %1;" ::"l"(&cells->ptx_sum), "f"(1.f) : "memory");
    atomicMin(&cells->low, 7 - thread);
    atomicMax_block(&cells->high, thread);
    cuda::atomic_ref<int>(cells->left).fetch_sub(2);
    atomicOr(&cells->any, 1u << thread % 12);
    atomicAnd_system(&cells->all, ~(1u << thread % 8));
    atomicXor(&cells->parity, 1u << thread % 3);
    atomicInc(&cells->ring, 29);
    atomicDec_system(&cells->countdown, 29);
    asm volatile("red.global.or.b32 [%0], %1;" ::"l"(&cells->ptx_any), "r"(thread) : "memory");

    for (Pair guess = {}, seen;; guess = seen) {
        seen = atomicCAS(&cells->counted, guess, {guess.first + 1, guess.second + thread});
        if (seen.first == guess.first)
            break;
    }
    atomicAdd(&cells->received, int(atomicExch_block(&cells->passed_on, Pair{0, thread}).second));
}

static void run_on(void *memory)
{
    Cells cells = {};
    cells.all = 0xfff;
    cudaMemcpy(memory, &cells, sizeof cells, cudaMemcpyDefault);
    update<<<1, 100>>>((Cells *)memory);
    cudaMemcpy(&cells, memory, sizeof cells, cudaMemcpyDefault);
    printf("%g %lld %lld %lld ", cells.tiny_sum, cells.counted.first, cells.counted.second,
           cells.received + cells.passed_on.second);
    printf("%g %g %g %g %d %d %d %x %x %x %u %u %x\n", cells.sum, cells.scoped_sum, cells.ptx_sum,
           cells.wide_sum, cells.low, cells.high, cells.left, cells.any, cells.all, cells.parity,
           cells.ring, cells.countdown, cells.ptx_any);
}

// The arguments are the kind of memory, and the plug-in.
int main(int count, char **words)
{
    void *memory;
    cudaMalloc(&memory, sizeof(Cells));
    run_on(memory);
    auto *allocate = shared_with_host;
    if (count > 2)
        allocate = (decltype(allocate))dlsym(dlopen(words[2], RTLD_NOW), "shared_with_host");
    if (count > 1)
        run_on(allocate(words[1], sizeof(Cells)));
    return cudaGetLastError();
}
