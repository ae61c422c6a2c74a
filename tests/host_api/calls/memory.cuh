#pragma once

#include "probe.cuh"

__device__ int variable = 11;
__constant__ int constants[4] = {1, 2, 3, 4};
__device__ int *pointer_variable;
__managed__ int managed_variable = 21;

static void describe(const char *kind, const void *memory)
{
    cudaPointerAttributes about;
    memset(&about, 0x55, sizeof about);
    TEXT(kind);
    CALL(cudaPointerGetAttributes(&about, memory));
    SHOW(about.type == cudaMemoryTypeUnregistered ? 0
         : about.type == cudaMemoryTypeHost       ? 1
         : about.type == cudaMemoryTypeDevice     ? 2
         : about.type == cudaMemoryTypeManaged    ? 3
                                                  : -1);
    SHOW(about.device);
    SHOW(about.devicePointer != nullptr);
    SHOW(about.hostPointer == memory);
}

static void probe_allocations()
{
    char *memory = (char *)1, local;
    size_t pitch = 77;
    cudaPitchedPtr volume;
    CALL(cudaMalloc(&memory, 0));
    SHOW(memory == nullptr);
    CALL(cudaMalloc(&memory, too_much));
    CALL(cudaMalloc((void **)nullptr, 8));
    CALL(cudaMalloc(&memory, 100));
    SHOW((uintptr_t)memory % 256);
    describe("device", memory + 8);
    CALL(cudaFreeHost(memory));
    CALL(cudaMalloc(&memory, 100));
    CALL(cudaFree(memory));
    CALL(cudaFree(memory));
    CALL(cudaFree(nullptr));
    CALL(cudaFree(&local));
    describe("pageable", &local);
    describe("null", nullptr);
    CALL(cudaPointerGetAttributes(nullptr, &local));

    CALL(cudaMallocPitch(&memory, &pitch, 100, 3));
    SHOW(pitch >= 100 && pitch % 128 == 0);
    CALL(cudaFree(memory));
    CALL(cudaMallocPitch(&memory, &pitch, 0, 3));
    SHOW(memory == nullptr);
    CALL(cudaMallocPitch(&memory, &pitch, 100, 0));
    SHOW(memory == nullptr);
    CALL(cudaMallocPitch(&memory, &pitch, 4, 70000));
    CALL(cudaFree(memory));
    CALL(cudaMallocPitch(&memory, &pitch, 1 << 20, 2));
    CALL(cudaFree(memory));
    CALL(cudaMallocPitch(&memory, &pitch, 1 << 26, 1 << 20));
    CALL(cudaMalloc3D(&volume, make_cudaExtent(10, 3, 2)));
    SHOW(volume.pitch >= 10 && volume.xsize == 10 && volume.ysize == 3);
    CALL(cudaFree(volume.ptr));
    CALL(cudaMalloc3D(&volume, make_cudaExtent(10, 3, 0)));
    SHOW(volume.ptr == nullptr);
}

static void probe_pinned()
{
    int *memory = (int *)1, *mapped, local;
    unsigned flags;
    CALL(cudaMallocHost(&memory, 0));
    SHOW(memory == nullptr);
    CALL(cudaHostAlloc(&memory, 0, cudaHostAllocMapped));
    CALL(cudaHostAlloc(&memory, 64, 0x100));
    CALL(cudaFreeHost(nullptr));
    CALL(cudaFreeHost(&local));
    for (unsigned wanted = 0; wanted < 8; wanted++) {
        CALL(cudaHostAlloc(&memory, 64, wanted));
        CALL(cudaHostGetFlags(&flags, memory));
        SHOW(flags);
        CALL(cudaHostGetDevicePointer(&mapped, memory + 1, 0));
        SHOW(mapped == memory + 1);
        CALL(LAUNCHED(put<<<1, 1>>>(mapped, 5)));
        CALL(cudaDeviceSynchronize());
        SHOW(memory[1]);
        CALL(cudaFreeHost(memory));
    }
    CALL(cudaMallocHost(&memory, 64));
    describe("pinned", memory + 1);
    CALL(cudaHostGetDevicePointer(&mapped, memory, 1));
    CALL(cudaHostRegister(memory, 64, 0));
    CALL(cudaHostGetDevicePointer(&mapped, &local, 0));
    CALL(cudaHostGetFlags(&flags, &local));
}

static void probe_registered()
{
    int *pages = (int *)aligned_alloc(4096, 4 * 4096), *mapped;
    CALL(cudaHostRegister(pages, 0, 0));
    CALL(cudaHostRegister(nullptr, 64, 0));
    CALL(cudaHostUnregister(pages));
    CALL(cudaHostRegister(pages, 8192, cudaHostRegisterMapped | cudaHostRegisterPortable));
    describe("registered", pages + 1);
    CALL(cudaHostRegister(pages, 8192, 0));
    CALL(cudaHostRegister(pages + 16, 64, 0));
    CALL(cudaHostGetDevicePointer(&mapped, pages + 3, 0));
    CALL(LAUNCHED(put<<<1, 1>>>(mapped, 6)));
    CALL(cudaDeviceSynchronize());
    SHOW(pages[3]);
    CALL(cudaMemset(mapped, 1, 4));
    SHOW(word_at(pages + 3));
    CALL(cudaHostUnregister(pages));
    CALL(cudaHostUnregister(pages));
    CALL(cudaHostRegister(pages + 3, 100, 0));
    CALL(cudaHostUnregister(pages + 3));
}

static void probe_managed()
{
    int *memory = (int *)1, value = -1, *plain = on_device<int>(4);
    const cudaMemLocation gpu = {cudaMemLocationTypeDevice, 0};
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    CALL(cudaMallocManaged(&memory, 0));
    SHOW(memory == nullptr);
    CALL(cudaMallocManaged(&memory, 64, 0));
    CALL(cudaMallocManaged(&memory, 64, cudaMemAttachHost));
    CALL(cudaStreamAttachMemAsync(stream, memory));
    CALL(cudaStreamAttachMemAsync(stream, memory, 64, cudaMemAttachHost));
    CALL(cudaStreamAttachMemAsync(0, memory, 0, cudaMemAttachGlobal));
    CALL(cudaStreamAttachMemAsync(cudaStreamPerThread, memory));
    CALL(cudaFree(memory));
    CALL(cudaMallocManaged(&memory, 8192));
    describe("managed", memory + 1);
    CALL(cudaMemset(memory, 0, 8192));
    CALL(cudaMemPrefetchAsync(memory, 8192, gpu, 0, 0));
    CALL(cudaMemPrefetchAsync(memory + 1, 40, gpu, 0, stream));
    CALL(cudaMemPrefetchAsync(memory, 8192, gpu, 0, cudaStreamLegacy));
    CALL(cudaMemPrefetchAsync(memory, 8192, gpu, 0, cudaStreamPerThread));
    CALL(cudaMemPrefetchAsync(memory, 0, gpu, 0, stream));
    CALL(cudaMemPrefetchAsync(plain, 16, gpu, 0, stream));
    CALL(cudaMemAdvise(memory, 8192, cudaMemAdviseSetReadMostly, gpu));
    CALL(cudaMemRangeGetAttribute(&value, 4, cudaMemRangeAttributeReadMostly, memory, 8192));
    CALL(cudaMemAdvise(memory, 8192, cudaMemAdviseUnsetReadMostly, gpu));
    CALL(cudaMemAdvise(memory, 8192, cudaMemAdviseSetPreferredLocation, gpu));
    CALL(cudaMemAdvise(memory, 8192, cudaMemAdviseSetAccessedBy, gpu));
    CALL(cudaMemAdvise(memory, 0, cudaMemAdviseSetAccessedBy, gpu));
    CALL(cudaFree(memory));
    CALL(LAUNCHED(add_to<<<1, 1>>>(&managed_variable, 1)));
    CALL(cudaDeviceSynchronize());
    SHOW(managed_variable);
    describe("managed variable", &managed_variable);
}

static void probe_copies()
{
    int *a = on_device<int>(256), *b = on_device<int>(256), from = 7, to = 0;
    CALL(cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpyAsync(nullptr, nullptr, 0, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpy(a, nullptr, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(a, &from, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(a, a, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(b, a, 4, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpy(&to, b, 4, cudaMemcpyDefault));
    SHOW(to);
    CALL(cudaMemcpy(b + 1, a, 4, cudaMemcpyHostToDevice));
    SHOW(word_at(b + 1));
    CALL(cudaMemcpy(b + 2, a, 4, cudaMemcpyDeviceToHost));
    SHOW(word_at(b + 2));
    CALL(cudaMemcpy(&to, &from, 4, cudaMemcpyHostToHost));
    CALL(cudaMemcpy(&to, &from, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy(b, a, 1 << 26, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpyPeer(b + 3, 0, a, 0, 4));
    SHOW(word_at(b + 3));
    CALL(cudaMemcpyPeerAsync(b + 4, 0, a, 0, 4));
    CALL(cudaMemcpyPeer(nullptr, 0, nullptr, 0, 0));
    CALL(cudaMemcpyPeer(b, 99, a, 0, 4));
    CALL(cudaMemset(nullptr, 0, 0));
    CALL(cudaMemsetAsync(nullptr, 0, 0));
    CALL(cudaMemset(nullptr, 0, 4));
    CALL(cudaMemset(&to, 0, 4));
    CALL(cudaMemset(a, 0, 1 << 26));
    CALL(cudaMemset((char *)a + 1, 0x1234, 2));
    SHOW(word_at(a));
}

static cudaMemcpy3DParms box(void *to, const void *from, cudaExtent extent, cudaMemcpyKind kind)
{
    cudaMemcpy3DParms copy = {};
    copy.dstPtr = make_cudaPitchedPtr(to, 16, 16, 4);
    copy.srcPtr = make_cudaPitchedPtr((void *)from, 16, 16, 4);
    copy.extent = extent;
    copy.kind = kind;
    return copy;
}

static void probe_pitched()
{
    int *a = on_device<int>(256), *b = on_device<int>(256), host[64], back[64] = {};
    for (int i = 0; i < 64; i++)
        host[i] = 100 + i;
    CALL(cudaMemcpy2D(a, 32, host, 16, 12, 4, cudaMemcpyHostToDevice));
    SHOW(word_at(a + 9));
    CALL(cudaMemcpy2D(b + 1, 20, a, 32, 8, 3, cudaMemcpyDefault));
    SHOW(word_at(b + 7));
    CALL(cudaMemcpy2D(back, 4, a, 32, 4, 4, cudaMemcpyDefault));
    SHOW(back[3]);
    CALL(cudaMemcpy2D(back, 8, host, 16, 8, 4, cudaMemcpyHostToHost));
    SHOW(back[3]);
    CALL(cudaMemcpy2D(a, 32, host, 16, 0, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(a, 32, host, 16, 12, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(nullptr, 0, nullptr, 0, 0, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2DAsync(nullptr, 0, nullptr, 0, 0, 0, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(a, 8, host, 16, 12, 4, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(a, 8, host, 8, 12, 1, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(a, 0, host, 0, 12, 1, cudaMemcpyHostToDevice));
    CALL(cudaMemcpy2D(a + 127, 512, host, 4, 4, 2, cudaMemcpyHostToDevice));
    SHOW(word_at(a + 255));
    CALL(cudaMemset2D(a, 32, 1, 5, 3));
    SHOW(word_at(a + 17));
    CALL(cudaMemset2D(a + 127, 512, 2, 4, 2));
    SHOW(word_at(a + 255));
    CALL(cudaMemset2D(a, 32, 1, 0, 3));
    CALL(cudaMemset2D(nullptr, 0, 1, 0, 0));
    CALL(cudaMemset2DAsync(nullptr, 0, 1, 0, 0));
    CALL(cudaMemset2DAsync(a, 32, 1, 4, 0));
    CALL(cudaMemset2D(a, 4, 1, 8, 2));
    CALL(cudaMemset(b, 0, 1024));
    CALL(cudaMemset3D(make_cudaPitchedPtr(b, 16, 16, 4), 3, make_cudaExtent(8, 2, 2)));
    SHOW(word_at(b + 8));
    SHOW(word_at(b + 21));
    CALL(cudaMemset3DAsync(make_cudaPitchedPtr(b, 16, 16, 4), 4, make_cudaExtent(16, 2, 2)));
    SHOW(word_at(b + 8));
    SHOW(word_at(b + 21));
    CALL(cudaMemset3D(make_cudaPitchedPtr(b, 16, 16, 4), 3, make_cudaExtent(8, 2, 0)));
    CALL(cudaMemset3D(make_cudaPitchedPtr(nullptr, 0, 0, 0), 3, make_cudaExtent(0, 0, 0)));

    cudaMemcpy3DParms copy = box(a, host, make_cudaExtent(8, 2, 2), cudaMemcpyHostToDevice);
    copy.srcPos = make_cudaPos(4, 1, 1);
    copy.dstPos = make_cudaPos(8, 2, 0);
    CALL(cudaMemcpy3D(&copy));
    SHOW(word_at(a + 31));
    copy = box(back, a, make_cudaExtent(16, 4, 2), cudaMemcpyDefault);
    CALL(cudaMemcpy3D(&copy));
    SHOW(back[31]);
    copy.srcPtr.xsize = copy.dstPtr.xsize = 4;
    CALL(cudaMemcpy3D(&copy));
    copy.extent.depth = 0;
    CALL(cudaMemcpy3D(&copy));
    CALL(cudaMemcpy3DAsync(&copy));
    CALL(cudaMemcpy3D(nullptr));
}

// Whether the host may reuse a pageable buffer as soon as an asynchronous copy has returned.
static void probe_pageable()
{
    int *a = on_device<int>(64), host[64];
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    const auto sent = [&](auto copy) {
        for (int &each : host)
            each = 1;
        {
            Gate gate(stream);
            copy();
            memset(host, 0, sizeof host);
        }
        const int arrived = word_at(a + 4);
        cudaMemset(a, 0, sizeof host);
        return arrived;
    };
    const auto fetched = [&](auto copy) {
        cudaMemset(a, 1, sizeof host);
        memset(host, 0, sizeof host);
        Gate gate(stream);
        copy();
        return host[4];
    };
    const cudaMemcpy3DParms up = box(a, host, make_cudaExtent(8, 2, 2), cudaMemcpyHostToDevice);
    const cudaMemcpy3DParms down = box(host, a, make_cudaExtent(8, 2, 2), cudaMemcpyDeviceToHost);
    SHOW(sent([&] { cudaMemcpyAsync(a, host, 64, cudaMemcpyHostToDevice, stream); }));
    SHOW(sent([&] { cudaMemcpy2DAsync(a, 16, host, 16, 8, 4, cudaMemcpyDefault, stream); }));
    SHOW(sent([&] { cudaMemcpy3DAsync(&up, stream); }));
    SHOW(fetched([&] { cudaMemcpyAsync(host, a, 64, cudaMemcpyDeviceToHost, stream); }));
    SHOW(fetched([&] { cudaMemcpy2DAsync(host, 16, a, 16, 8, 4, cudaMemcpyDefault, stream); }));
    SHOW(fetched([&] { cudaMemcpy3DAsync(&down, stream); }));
}

static void probe_symbols()
{
    int value = 5, *plain = on_device<int>(4), *address = nullptr;
    size_t size = 0;
    CALL(cudaMemcpyToSymbol(variable, &value, 4));
    CALL(cudaGetSymbolAddress((void **)&address, variable));
    SHOW(word_at(address));
    describe("variable", address);
    CALL(cudaGetSymbolSize(&size, constants));
    SHOW(size);
    CALL(cudaMemcpyToSymbol(constants, &value, 4, 8, cudaMemcpyDefault));
    CALL(cudaMemcpyFromSymbol(plain, constants, 8, 4, cudaMemcpyDefault));
    SHOW(word_at(plain + 1));
    CALL(cudaMemcpyToSymbol(variable, plain, 4, 0, cudaMemcpyDeviceToDevice));
    CALL(cudaMemcpyFromSymbol(&value, variable, 4, 0, cudaMemcpyDefault));
    SHOW(value);
    CALL(cudaMemcpyToSymbolAsync(variable, plain + 1, 4, 0, cudaMemcpyDefault));
    CALL(cudaMemcpyFromSymbolAsync(&value, variable, 4, 0, cudaMemcpyDefault));
    CALL(cudaDeviceSynchronize());
    SHOW(value);
    CALL(cudaMemcpyToSymbol(pointer_variable, &plain, sizeof plain));
    CALL(cudaMemcpyFromSymbol(&address, pointer_variable, sizeof address));
    SHOW(address == plain);
    CALL(cudaGetSymbolSize(&size, pointer_variable));
    SHOW(size);
    CALL(cudaMemcpyToSymbol((const void *)&variable, &value, 4));
    CALL(cudaMemcpyToSymbol(variable, &value, 0));
    CALL(cudaMemcpyToSymbol(variable, nullptr, 0));
    CALL(cudaMemcpyFromSymbol(nullptr, variable, 0));
    CALL(cudaMemcpyToSymbolAsync(variable, nullptr, 0));
    CALL(cudaMemcpyToSymbol(variable, &value, 4, 4));
    CALL(cudaMemcpyToSymbol(variable, &value, 4, 0, cudaMemcpyDeviceToHost));
    CALL(cudaMemcpyToSymbol(size, &value, 4));
    CALL(cudaGetSymbolAddress((void **)&address, size));
    CALL(cudaMemcpyToSymbol(managed_variable, &value, 4));
    SHOW(word_at(&managed_variable));
    CALL(cudaGetSymbolAddress((void **)&address, managed_variable));
    SHOW(address == &managed_variable);
}

static void probe_pools()
{
    int *memory = (int *)1;
    uint64_t amount = 77;
    cudaMemPool_t pool, current;
    cudaMemPoolProps wanted = {};
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    CALL(cudaMallocAsync(&memory, 0, stream));
    SHOW(memory == nullptr);
    CALL(cudaFreeAsync(nullptr, stream));
    CALL(cudaMallocAsync(&memory, too_much, stream));
    for (cudaStream_t each : {stream, (cudaStream_t)0, cudaStreamLegacy, cudaStreamPerThread}) {
        CALL(cudaMallocAsync(&memory, 64, each));
        CALL(cudaMemsetAsync(memory, 1, 64, each));
        SHOW(word_at(memory));
        CALL(cudaFreeAsync(memory, each));
    }
    CALL(cudaMallocAsync(&memory, 64, stream));
    describe("pooled", memory);
    CALL(cudaFree(memory));
    CALL(cudaMalloc(&memory, 64));
    CALL(cudaFreeAsync(memory, stream));
    CALL(cudaDeviceGetDefaultMemPool(&pool, 0));
    CALL(cudaDeviceGetMemPool(&current, 0));
    SHOW(pool == current);
    CALL(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &amount));
    SHOW(amount);
    amount = UINT64_MAX;
    CALL(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &amount));
    CALL(cudaMemPoolTrimTo(pool, 0));
    CALL(cudaMemPoolDestroy(pool));
    wanted.allocType = cudaMemAllocationTypePinned;
    wanted.location.type = cudaMemLocationTypeDevice;
    CALL(cudaMemPoolCreate(&pool, &wanted));
    CALL(cudaMallocFromPoolAsync(&memory, 0, pool, stream));
    CALL(cudaMallocFromPoolAsync(&memory, 4096, pool, stream));
    CALL(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &amount));
    SHOW(amount >= 4096);
    CALL(cudaFreeAsync(memory, stream));
    CALL(cudaStreamSynchronize(stream));
    CALL(cudaMemPoolGetAttribute(pool, cudaMemPoolAttrUsedMemCurrent, &amount));
    SHOW(amount);
    CALL(cudaDeviceSetMemPool(0, pool));
    CALL(cudaMemPoolDestroy(pool));
    CALL(cudaDeviceGetMemPool(&pool, 0));
    SHOW(pool == current);
}

// Before any launch.
static void probe_managed_variable()
{
    int value = 31;
    size_t size = 77;
    describe("untouched managed variable", &managed_variable);
    CALL(cudaGetSymbolSize(&size, managed_variable));
    SHOW(size);
    CALL(cudaMemcpyToSymbol(managed_variable, &value, sizeof value));
    CALL(cudaDeviceSynchronize());
    SHOW(managed_variable);
    CALL(cudaMemset(&managed_variable, 0, 1));
    SHOW(word_at(&managed_variable));
}

static void probe_memory()
{
    probe_managed_variable();
    probe_allocations();
    probe_pinned();
    probe_registered();
    probe_managed();
    probe_copies();
    probe_pitched();
    probe_pageable();
    probe_symbols();
    probe_pools();
}
