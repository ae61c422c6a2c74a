#pragma once

#include "probe.cuh"

static int attribute(cudaDeviceAttr which)
{
    int value = -77;
    cudaDeviceGetAttribute(&value, which, 0);
    return value;
}

static void probe_attributes()
{
    int value;
#define ATTRIBUTE(name) CALL(cudaDeviceGetAttribute(&value, name, 0))
#include "attributes.inc"
    CALL(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
    CALL(cudaDeviceGetAttribute(&value, cudaDevAttrTccDriver, 99));
    CALL(cudaDeviceGetAttribute(nullptr, cudaDevAttrWarpSize, 0));
    SHOW(attribute(cudaDevAttrClockRate) > 0);
    SHOW(attribute(cudaDevAttrMemoryClockRate) > 0);
    SHOW(attribute(cudaDevAttrGpuOverlap));
    SHOW(attribute(cudaDevAttrKernelExecTimeout));
    SHOW(attribute(cudaDevAttrComputeMode));
    SHOW(attribute(cudaDevAttrSingleToDoublePrecisionPerfRatio) > 0);
}

static void probe_properties()
{
    cudaDeviceProp p;
    CALL(cudaGetDeviceProperties(&p, 99));
    CALL(cudaGetDeviceProperties(&p, -1));
    CALL(cudaGetDeviceProperties(nullptr, 0));
    CALL(cudaGetDeviceProperties(&p, 0));
#define AGREE(member, name) SHOW((long long)p.member == attribute(name))
    AGREE(sharedMemPerBlock, cudaDevAttrMaxSharedMemoryPerBlock);
    AGREE(sharedMemPerBlockOptin, cudaDevAttrMaxSharedMemoryPerBlockOptin);
    AGREE(sharedMemPerMultiprocessor, cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    AGREE(reservedSharedMemPerBlock, cudaDevAttrReservedSharedMemoryPerBlock);
    AGREE(regsPerBlock, cudaDevAttrMaxRegistersPerBlock);
    AGREE(regsPerMultiprocessor, cudaDevAttrMaxRegistersPerMultiprocessor);
    SHOW(p.warpSize == attribute(cudaDevAttrWarpSize));
    AGREE(memPitch, cudaDevAttrMaxPitch);
    AGREE(maxThreadsPerBlock, cudaDevAttrMaxThreadsPerBlock);
    AGREE(maxThreadsDim[0], cudaDevAttrMaxBlockDimX);
    AGREE(maxThreadsDim[2], cudaDevAttrMaxBlockDimZ);
    AGREE(maxGridSize[0], cudaDevAttrMaxGridDimX);
    AGREE(maxGridSize[1], cudaDevAttrMaxGridDimY);
    AGREE(maxGridSize[2], cudaDevAttrMaxGridDimZ);
    AGREE(totalConstMem, cudaDevAttrTotalConstantMemory);
    AGREE(major, cudaDevAttrComputeCapabilityMajor);
    AGREE(minor, cudaDevAttrComputeCapabilityMinor);
    AGREE(textureAlignment, cudaDevAttrTextureAlignment);
    AGREE(texturePitchAlignment, cudaDevAttrTexturePitchAlignment);
    AGREE(multiProcessorCount, cudaDevAttrMultiProcessorCount);
    AGREE(integrated, cudaDevAttrIntegrated);
    AGREE(canMapHostMemory, cudaDevAttrCanMapHostMemory);
    AGREE(maxTexture1D, cudaDevAttrMaxTexture1DWidth);
    AGREE(maxTexture2D[1], cudaDevAttrMaxTexture2DHeight);
    AGREE(maxTexture3D[2], cudaDevAttrMaxTexture3DDepth);
    AGREE(concurrentKernels, cudaDevAttrConcurrentKernels);
    AGREE(ECCEnabled, cudaDevAttrEccEnabled);
    AGREE(pciBusID, cudaDevAttrPciBusId);
    AGREE(pciDeviceID, cudaDevAttrPciDeviceId);
    AGREE(pciDomainID, cudaDevAttrPciDomainId);
    AGREE(asyncEngineCount, cudaDevAttrAsyncEngineCount);
    AGREE(unifiedAddressing, cudaDevAttrUnifiedAddressing);
    AGREE(memoryBusWidth, cudaDevAttrGlobalMemoryBusWidth);
    AGREE(l2CacheSize, cudaDevAttrL2CacheSize);
    AGREE(persistingL2CacheMaxSize, cudaDevAttrMaxPersistingL2CacheSize);
    AGREE(maxThreadsPerMultiProcessor, cudaDevAttrMaxThreadsPerMultiProcessor);
    AGREE(maxBlocksPerMultiProcessor, cudaDevAttrMaxBlocksPerMultiprocessor);
    AGREE(managedMemory, cudaDevAttrManagedMemory);
    AGREE(concurrentManagedAccess, cudaDevAttrConcurrentManagedAccess);
    AGREE(pageableMemoryAccess, cudaDevAttrPageableMemoryAccess);
    AGREE(cooperativeLaunch, cudaDevAttrCooperativeLaunch);
    AGREE(hostRegisterSupported, cudaDevAttrHostRegisterSupported);
    AGREE(memoryPoolsSupported, cudaDevAttrMemoryPoolsSupported);
    AGREE(streamPrioritiesSupported, cudaDevAttrStreamPrioritiesSupported);
    AGREE(accessPolicyMaxWindowSize, cudaDevAttrMaxAccessPolicyWindowSize);
    SHOW(p.warpSize);
    SHOW(p.unifiedAddressing);
    SHOW(p.managedMemory);
    SHOW(p.canMapHostMemory);
    SHOW(p.concurrentKernels);
    SHOW(p.maxThreadsPerBlock);
    SHOW(p.maxGridSize[1]);
    SHOW(p.maxGridSize[2]);
    SHOW(p.name[0] != 0);
    SHOW(p.asyncEngineCount > 0);
    SHOW(p.textureAlignment > 0 && p.texturePitchAlignment > 0 && p.surfaceAlignment > 0);
    SHOW(p.maxTexture1D >= 16384 && p.maxTexture2D[0] >= 16384 && p.maxTexture3D[0] >= 2048);
    SHOW(p.maxTexture2DLayered[2] >= 2048 && p.maxTextureCubemap >= 16384);
    SHOW(p.maxBlocksPerMultiProcessor >= 16 && p.maxBlocksPerMultiProcessor <= 64);
    SHOW(p.sharedMemPerMultiprocessor >= p.sharedMemPerBlockOptin);
    SHOW(p.sharedMemPerMultiprocessor <= 256 * 1024);
    SHOW(p.sharedMemPerBlockOptin >= p.sharedMemPerBlock && p.sharedMemPerBlock >= 48 * 1024);
    SHOW(p.regsPerBlock >= 65536 && p.regsPerMultiprocessor >= p.regsPerBlock);
    SHOW(p.totalConstMem >= 65536);

    int chosen = -1;
    CALL(cudaChooseDevice(&chosen, &p));
    SHOW(chosen);
}

static void probe_limits()
{
    size_t size = 0;
    CALL(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    SHOW(size);
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 4096));
    CALL(cudaDeviceGetLimit(&size, cudaLimitStackSize));
    SHOW(size);
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, too_much));
    CALL(cudaDeviceSetLimit(cudaLimitStackSize, 1024));
    CALL(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
    SHOW(size);
    CALL(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 16 << 20));
    CALL(cudaDeviceGetLimit(&size, cudaLimitMallocHeapSize));
    SHOW(size);
    CALL(cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize));
    SHOW(size >= 1 << 20);
    CALL(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 32 << 20));
    CALL(cudaDeviceGetLimit(&size, cudaLimitPrintfFifoSize));
    SHOW(size);
    CALL(cudaDeviceGetLimit(&size, cudaLimitMaxL2FetchGranularity));
    SHOW(size);
    CALL(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 32));
    CALL(cudaDeviceGetLimit(&size, cudaLimitMaxL2FetchGranularity));
    SHOW(size);
    CALL(cudaDeviceGetLimit(&size, cudaLimitDevRuntimePendingLaunchCount));
    SHOW(size);
    CALL(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, 0));
    CALL(cudaDeviceGetLimit(&size, cudaLimitPersistingL2CacheSize));
    CALL(cudaDeviceGetLimit(nullptr, cudaLimitPrintfFifoSize));
}

static void probe_settings()
{
    unsigned flags = 77;
    cudaFuncCache cache;
    CALL(cudaGetDeviceFlags(&flags));
    SHOW(flags);
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleBlockingSync));
    CALL(cudaGetDeviceFlags(&flags));
    SHOW(flags);
    CALL(cudaSetDeviceFlags(cudaDeviceMapHost));
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleYield | cudaDeviceLmemResizeToMax));
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleSpin | cudaDeviceScheduleYield));
    CALL(cudaSetDeviceFlags(cudaDeviceScheduleAuto));
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferL1));
    CALL(cudaDeviceGetCacheConfig(&cache));
    CALL(cudaDeviceSetCacheConfig(cudaFuncCachePreferNone));
    CALL(cudaInitDevice(0, 0, 0));
    CALL(cudaInitDevice(99, 0, 0));
    CALL(cudaCtxResetPersistingL2Cache());
}

static void probe_errors()
{
    void *memory;
    int device;
    BARE(cudaMalloc(&memory, too_much));
    BARE(cudaGetDevice(&device));
    BARE(cudaDeviceSynchronize());
    BARE(cudaPeekAtLastError());
    BARE(cudaPeekAtLastError());
    std::thread([] { BARE(cudaGetLastError()); }).join();
    BARE(cudaGetLastError());
    BARE(cudaGetLastError());
    BARE(cudaSetDevice(99));
    BARE(cudaMalloc(&memory, too_much));
    BARE(cudaGetLastError());
#define DESCRIBE(error) TEXT(cudaGetErrorName(error)), TEXT(cudaGetErrorString(error))
#include "errors.inc"
    DESCRIBE(cudaError_t(444));
}

static void probe_devices()
{
    int number = -1, other = -1;
    char bus[32];
    size_t available, total;
    CALL(cudaGetDeviceCount(&number));
    CALL(cudaGetDeviceCount(nullptr));
    CALL(cudaGetDevice(&number));
    SHOW(number);
    CALL(cudaGetDevice(nullptr));
    CALL(cudaSetDevice(0));
    CALL(cudaSetDevice(-1));
    CALL(cudaSetDevice(99));
    CALL(cudaSetValidDevices(nullptr, 0));
    CALL(cudaSetValidDevices(&number, 1));
    CALL(cudaRuntimeGetVersion(&number));
    CALL(cudaDriverGetVersion(&other));
    SHOW(other >= number);
    CALL(cudaRuntimeGetVersion(nullptr));
    CALL(cudaDeviceGetPCIBusId(bus, sizeof bus, 0));
    SHOW(strlen(bus));
    CALL(cudaDeviceGetByPCIBusId(&number, bus));
    SHOW(number);
    CALL(cudaDeviceGetByPCIBusId(&number, "00ff:ee:1f.0"));
    CALL(cudaDeviceGetPCIBusId(bus, 13, 0));
    CALL(cudaDeviceCanAccessPeer(&number, 0, 0));
    SHOW(number);
    CALL(cudaDeviceCanAccessPeer(&number, 0, 99));
    CALL(cudaDeviceEnablePeerAccess(0, 0));
    CALL(cudaDeviceEnablePeerAccess(99, 0));
    CALL(cudaDeviceDisablePeerAccess(0));
    CALL(cudaDeviceGetP2PAttribute(&number, cudaDevP2PAttrAccessSupported, 0, 0));
    CALL(cudaMemGetInfo(&available, &total));
    SHOW(available > 0 && available <= total);
    CALL(cudaMemGetInfo(&available, nullptr));
    CALL(cudaMemGetInfo(nullptr, nullptr));
    probe_attributes();
    probe_properties();
    probe_settings();
    probe_limits();
    probe_errors();
}
