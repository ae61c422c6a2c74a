// Address ranges that a program maps itself, values that streams wait for, and a device's reset.
#pragma once

#include "memory.cuh"

static void probe_stream_values()
{
    int *a = on_device<int>(4);
    const CUdeviceptr address = (CUdeviceptr)a;
    CALL(cuStreamWriteValue64(0, address, 7ull << 32 | 6, 0));
    CALL(cuStreamWaitValue32(0, address, 5, CU_STREAM_WAIT_VALUE_GEQ));
    CALL(cuStreamWaitValue32(0, address + 4, 7, CU_STREAM_WAIT_VALUE_EQ));
    CALL(cuStreamWaitValue32(0, address, 3, CU_STREAM_WAIT_VALUE_AND));
    SHOW(word_at(a) * 10 + word_at(a + 1));
}

// Two pieces behind one range, as a growing pool has.
static void probe_mappings()
{
    size_t piece = 0;
    CUdeviceptr range;
    CUmemAllocationProp wanted = {};
    CUmemAccessDesc access = {};
    CUmemGenericAllocationHandle handle;
    wanted.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    access.location.type = wanted.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    access.flags = CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
    CALL(cuMemGetAllocationGranularity(&piece, &wanted, CU_MEM_ALLOC_GRANULARITY_RECOMMENDED));
    CALL(cuMemAddressReserve(&range, 4 * piece, 0, 0, 0));
    for (const CUdeviceptr start : {range, range + piece}) {
        CALL(cuMemCreate(&handle, piece, &wanted, 0));
        CALL(cuMemMap(start, piece, 0, handle, 0));
        CALL(cuMemRelease(handle));
        CALL(cuMemSetAccess(start, piece, &access, 1));
    }
    int *const seam = (int *)(range + piece), both[2] = {};
    CALL(cudaMemset(seam - 1, 1, 8));
    CALL(LAUNCHED(add_to<<<1, 1>>>(seam, 1)));
    CALL(cudaMemcpy(both, seam - 1, 8, cudaMemcpyDeviceToHost));
    SHOW(both[0] % 1000 + both[1] % 1000);
    CALL(cuMemUnmap(range, 2 * piece));
    CALL(cuMemAddressFree(range, 4 * piece));
}

__global__ void count_threads(float *count)
{
    atomicAdd(count, 1.0f);
}

static void probe_reset()
{
    int reloaded = 5;
    unsigned flags = 77;
    size_t limit = 77;
    float *count;
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CALL(cudaMemcpyToSymbol(variable, &reloaded, 4));
    CALL(LAUNCHED(count_threads<<<1, 8>>>(on_device<float>(1))));
    CALL(cudaDeviceReset());
    CALL(cudaGetDeviceFlags(&flags));
    SHOW(flags & cudaDeviceScheduleMask);
    CALL(cudaDeviceGetLimit(&limit, cudaLimitStackSize));
    SHOW(limit);
    CALL(cudaMemcpyFromSymbol(&reloaded, variable, 4));
    SHOW(reloaded);
    CALL(cudaMallocHost(&count, 4));
    *count = 0;
    CALL(LAUNCHED(count_threads<<<1, 8>>>(count)));
    CALL(cudaDeviceSynchronize());
    SHOW(*count);
    CALL(LAUNCHED(put<<<1, 1, 0, cudaStreamPerThread>>>((int *)count, 3)));
    SHOW(word_at(count));
}

static void probe_lifetimes()
{
    probe_stream_values();
    probe_mappings();
    probe_reset();
}
