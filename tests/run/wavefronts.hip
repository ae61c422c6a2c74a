// Kernels whose results follow from AMD's manuals. The argument picks one.
#include <hip/hip_runtime.h>

#include <hip/hip_cooperative_groups.h>

#include <cstring>

__device__ unsigned long long running() { return __ballot(1); }

__device__ __noinline__ unsigned long long running_in_call() { return running(); }

__device__ void report(const char *what, unsigned long long lanes)
{
    if (threadIdx.x == 1)
        printf("%s %llx\n", what, lanes);
}

__global__ void reconvergence()
{
    const unsigned lane = threadIdx.x;
    if (lane % 2)
        report("branch", running_in_call());
    report("after", running_in_call());
    for (volatile unsigned round = 0; round < lane % 4 + 1; round = round + 1) {
        if (round == 0 && lane % 8 == 2)
            continue;
        report("round", running());
    }
    report("end", running());
}

// Right only in lockstep: each lane reads before any lane writes.
__global__ void lockstep()
{
    __shared__ volatile unsigned cells[32];
    cells[threadIdx.x] = threadIdx.x;
    cells[threadIdx.x] = cells[(threadIdx.x + 31) % 32];
    report("cell", cells[5]);
}

__device__ unsigned flag, published[4];

__global__ void wait_for_thread_32()
{
    if (threadIdx.x < 32)
        while (atomicAdd(&flag, 0) == 0) {
        }
    __builtin_amdgcn_wave_barrier();
    if (threadIdx.x == 32)
        atomicExch(&flag, 1);
    report("flag", 1);
}

__global__ void grid_barrier()
{
    __shared__ volatile unsigned own;
    if (threadIdx.x == 0)
        own = published[blockIdx.x] = blockIdx.x + 1;
    cooperative_groups::this_grid().sync();
    if (blockIdx.x == 0)
        report("own and last", own << 4 | published[3]);
}

int main(int, char **arguments)
{
    const auto asked = [=](const char *name) { return std::strcmp(arguments[1], name) == 0; };
    if (asked("reconvergence"))
        reconvergence<<<1, 40>>>();
    if (asked("lockstep"))
        lockstep<<<1, 32>>>();
    if (asked("spin"))
        wait_for_thread_32<<<1, 33>>>();
    if (asked("grid"))
        (void)hipLaunchCooperativeKernel(grid_barrier, 4, 96, nullptr, 0, nullptr);
    return hipDeviceSynchronize();
}
