// Every spelling of an atomic, first on device memory and then on memory that the host shares.
// The kernel is in this file, and that memory comes from another.
#include <cstdio>
#include <cuda/atomic>

struct Cells {
    float sum, scoped_sum, ptx_sum;
    double wide_sum;
    int low, high, left;
    unsigned any, all, parity, ring, countdown, ptx_any;
};

extern "C" void *shared_with_host(const char *kind, size_t size);

__global__ void update(Cells *cells)
{
    const int thread = threadIdx.x;
    atomicAdd(&cells->sum, 0.5f);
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
}

static void run_on(void *memory)
{
    Cells cells = {};
    cells.all = 0xfff;
    cudaMemcpy(memory, &cells, sizeof cells, cudaMemcpyDefault);
    update<<<1, 100>>>((Cells *)memory);
    cudaMemcpy(&cells, memory, sizeof cells, cudaMemcpyDefault);
    printf("%g %g %g %g %d %d %d %x %x %x %u %u %x\n", cells.sum, cells.scoped_sum, cells.ptx_sum,
           cells.wide_sum, cells.low, cells.high, cells.left, cells.any, cells.all, cells.parity,
           cells.ring, cells.countdown, cells.ptx_any);
}

int main(int count, char **kinds)
{
    void *memory;
    cudaMalloc(&memory, sizeof(Cells));
    run_on(memory);
    if (count > 1)
        run_on(shared_with_host(kinds[1], sizeof(Cells)));
    return cudaGetLastError();
}
