#pragma once

#include "probe.cuh"

__global__ void __launch_bounds__(192) bounded(int *place)
{
    __shared__ int cells[256];
    cells[threadIdx.x] = threadIdx.x;
    __syncthreads();
    *place = cells[0] + blockDim.x;
}

__global__ void use_dynamic(int *place, int last)
{
    extern __shared__ int dynamic[];
    dynamic[last] = last;
    __syncthreads();
    *place = dynamic[last];
}

// Each has a frame of 8 KiB, which only a call through a pointer reaches.
struct Walk {
    __device__ virtual int from(int start) const = 0;
};

template <int stride> struct Strided : Walk {
    __device__ __noinline__ int from(int start) const override
    {
        int next[2048];
        for (int i = 0; i < 2048; i++)
            next[i] = (i * stride + start) % 2048;
        for (int hop = 0; hop < 20; hop++)
            start = next[start];
        return start;
    }
};

__global__ void walk(int *place, int which)
{
    const Strided<5> five;
    const Strided<7> seven;
    const Walk *volatile walks[] = {&five, &seven};
    atomicAdd(place, walks[which]->from(threadIdx.x));
}

__device__ __noinline__ int fibonacci(int n)
{
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recurse(int *place, int n)
{
    *place = fibonacci(n);
}

__global__ void give_up()
{
    __trap();
}

static void probe_launches()
{
    int *a = on_device<int>(4), value = 8, none = 0, many = 2048;
    void *arguments[] = {&a, &value};
    CALL(LAUNCHED(idle<<<none, 1>>>()));
    CALL(LAUNCHED(idle<<<1, none>>>()));
    CALL(LAUNCHED(idle<<<dim3(1, none), 1>>>()));
    CALL(LAUNCHED(idle<<<1, many>>>()));
    CALL(LAUNCHED(idle<<<1, dim3(32, many / 32)>>>()));
    CALL(LAUNCHED(idle<<<1, 1024>>>()));
    CALL(LAUNCHED(idle<<<1, dim3(1, 1, 64)>>>()));
    CALL(LAUNCHED(idle<<<1, 1, many * 1024>>>()));
    CALL(LAUNCHED(bounded<<<1, many / 8>>>(a)));
    CALL(LAUNCHED(use_dynamic<<<1, 1, 48 * 1024>>>(a, 12 * 1024 - 1)));
    SHOW(word_at(a));
    CALL(cudaFuncSetAttribute(use_dynamic, cudaFuncAttributeMaxDynamicSharedMemorySize, 64 * 1024));
    CALL(LAUNCHED(use_dynamic<<<1, 1, 64 * 1024>>>(a, 16 * 1024 - 1)));
    SHOW(word_at(a));
    CALL(cudaLaunchKernel(put, 1, 1, arguments));
    SHOW(word_at(a));
    CALL(cudaLaunchKernel(idle, 1, 1, nullptr));
    CALL(cudaLaunchKernel((const void *)nullptr, 1, 1, nullptr));
    CALL(cudaLaunchKernel(idle, none, 1, nullptr));
    for (cudaStream_t each : {(cudaStream_t)0, cudaStreamLegacy, cudaStreamPerThread}) {
        cudaLaunchConfig_t config = {};
        config.gridDim = config.blockDim = 1;
        config.stream = each;
        CALL(cudaLaunchKernelEx(&config, add_to, a, 1));
        CALL(cudaLaunchCooperativeKernel(add_to, 1, 1, arguments, 0, each));
        SHOW(word_at(a));
    }
    CALL(cudaLaunchCooperativeKernel(idle, many * 32, 1024, nullptr));
    CALL(LAUNCHED(walk<<<1, 4>>>(a + 1, 1)));
    SHOW(word_at(a + 1));
    CALL(LAUNCHED(recurse<<<1, 1>>>(a, 12)));
    SHOW(word_at(a));
}

static void probe_kernel_attributes()
{
    cudaFuncAttributes about;
    const char *name = "";
    CALL(cudaFuncGetAttributes(&about, bounded));
    SHOW(about.maxThreadsPerBlock);
    SHOW(about.sharedSizeBytes);
    SHOW(about.localSizeBytes);
    SHOW(about.numRegs > 0);
    SHOW(about.ptxVersion);
    SHOW(about.maxDynamicSharedSizeBytes >= 47 * 1024);
    CALL(cudaFuncGetAttributes(&about, idle));
    SHOW(about.maxThreadsPerBlock);
    SHOW(about.numRegs > 0);
    CALL(cudaFuncGetAttributes(&about, (const void *)nullptr));
    CALL(cudaFuncGetAttributes(nullptr, idle));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributeMaxDynamicSharedMemorySize, 0));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout,
                              cudaSharedmemCarveoutMaxShared));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout,
                              cudaSharedmemCarveoutDefault));
    CALL(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 101));
    CALL(cudaFuncSetCacheConfig(idle, cudaFuncCachePreferShared));
    CALL(cudaFuncGetName(&name, idle));
    TEXT(name);
}

static void probe_occupancy()
{
    int *a = on_device<int>(4), grid = 77, block = 77, blocks = 77;
    cudaDeviceProp device;
    cudaGetDeviceProperties(&device, 0);
    const auto bytes_for = [](int threads) { return size_t(threads) * 16; };
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put));
    SHOW(block);
    SHOW(grid >= device.multiProcessorCount);
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, bounded));
    SHOW(block > 0 && block <= 192);
    CALL(LAUNCHED(bounded<<<1, block>>>(a)));
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put, 0, 100));
    SHOW(block > 0 && block <= 100);
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put, 0, 10));
    SHOW(block);
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put, 0, 1 << 20));
    SHOW(block);
    CALL(cudaOccupancyMaxPotentialBlockSize(&grid, &block, put, 1 << 20));
    SHOW(grid + block);
    CALL(cudaOccupancyMaxPotentialBlockSizeWithFlags(&grid, &block, bounded, 0, 0,
                                                     cudaOccupancyDefault));
    SHOW(block > 0 && block <= 192);
    CALL(cudaOccupancyMaxPotentialBlockSizeVariableSMem(&grid, &block, bounded, bytes_for));
    SHOW(block > 0 && block <= 192);
    CALL(cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(&grid, &block, put, bytes_for,
                                                                 100));
    SHOW(block > 0 && block <= 100);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, put, 256, 0));
    SHOW(blocks * 256 == device.maxThreadsPerMultiProcessor);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, put, 32, 0));
    SHOW(blocks > 0 && blocks <= device.maxBlocksPerMultiProcessor);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, put, 2048, 0));
    SHOW(blocks);
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, put, 0, 0));
    CALL(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, put, 64, 1 << 20, 0));
    SHOW(blocks);
}

static void probe_kernels()
{
    probe_launches();
    probe_kernel_attributes();
    probe_occupancy();
    CALL(cudaDeviceReset());
    int *a = on_device<int>(1);
    CALL(LAUNCHED(put<<<1, 1>>>(a, 2)));
    SHOW(word_at(a));
}

static void probe_trap()
{
    give_up<<<1, 1>>>();
    const cudaError_t status = cudaDeviceSynchronize();
    BARE(status);
    BARE(cudaGetLastError());
    BARE(cudaDeviceSynchronize());
}
