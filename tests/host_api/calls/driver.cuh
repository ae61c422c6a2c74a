#pragma once

#include "streams.cuh"

static const char *module_path;

static CUcontext current_context()
{
    CUcontext context = (CUcontext)1;
    cuCtxGetCurrent(&context);
    return context;
}

static void probe_driver_device()
{
    CUdevice device = 77;
    CUuuid uuid;
    char name[256];
    const char *text = "";
    int number = 77;
    size_t total;
    BARE(cuDeviceGetCount(&number));
    BARE(cuDeviceGet(&device, 99));
    BARE(cuDeviceGet(&device, 0));
    SHOW(device);
    BARE(cuDeviceGetName(name, 4, 0));
    SHOW(strnlen(name, 4));
    BARE(cuDeviceGetName(name, sizeof name, 0));
    BARE(cuDeviceGetUuid(&uuid, 0));
    BARE(cuDeviceTotalMem(&total, 0));
    BARE(cuDeviceGetPCIBusId(name, sizeof name, 0));
    BARE(cuDeviceGetByPCIBusId(&device, name));
    BARE(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, 0));
    SHOW(number);
    BARE(cuDeviceGetAttribute(&number, CU_DEVICE_ATTRIBUTE_VIRTUAL_MEMORY_MANAGEMENT_SUPPORTED, 0));
    BARE(cuDeviceCanAccessPeer(&number, 0, 0));
    BARE(cuDriverGetVersion(&number));
    BARE(cuGetErrorName(CUDA_ERROR_NOT_FOUND, &text));
    TEXT(text);
    BARE(cuGetErrorString(CUDA_ERROR_OUT_OF_MEMORY, &text));
    TEXT(text);
    BARE(cuGetErrorString(CUDA_SUCCESS, &text));
    TEXT(text);
}

static void probe_contexts()
{
    CUcontext first, second, primary, popped;
    CUdevice device = 77;
    unsigned flags = 77;
    int active = 77;
    size_t size;
    BARE(cuInit(1));
    BARE(cuInit(0));
    probe_driver_device();
    BARE(cuDevicePrimaryCtxGetState(0, &flags, &active));
    SHOW(active);
    BARE(cuCtxPopCurrent(&popped));
    BARE(cuCtxCreate(&first, nullptr, 0, 99));
    BARE(cuCtxCreate(&first, nullptr, CU_CTX_SCHED_BLOCKING_SYNC | CU_CTX_MAP_HOST, 0));
    SHOW(current_context() == first);
    BARE(cuCtxGetDevice(&device));
    SHOW(device);
    BARE(cuCtxGetFlags(&flags));
    SHOW(flags & CU_CTX_SCHED_MASK);
    BARE(cuCtxGetApiVersion(first, &flags));
    SHOW(flags);
    BARE(cuCtxSynchronize());
    BARE(cuCtxSetLimit(CU_LIMIT_STACK_SIZE, 2048));
    BARE(cuCtxGetLimit(&size, CU_LIMIT_STACK_SIZE));
    SHOW(size);
    BARE(cuCtxSetCacheConfig(CU_FUNC_CACHE_PREFER_L1));
    BARE(cuCtxCreate(&second, nullptr, 0, 0));
    SHOW(current_context() == second);
    BARE(cuCtxPopCurrent(&popped));
    SHOW(popped == second && current_context() == first);
    BARE(cuCtxPushCurrent(second));
    BARE(cuCtxDestroy(second));
    SHOW(current_context() == first);
    BARE(cuCtxPopCurrent(nullptr));
    BARE(cuCtxPushCurrent(nullptr));
    std::thread([&] {
        BARE(cuCtxPushCurrent(first));
        BARE(cuCtxPopCurrent(&popped));
        BARE(cuCtxPopCurrent(&popped));
    }).join();
    BARE(cuCtxSetCurrent(first));
    BARE(cuCtxSetCurrent(nullptr));
    BARE(cuCtxDestroy(first));
    BARE(cuCtxDestroy(nullptr));
    BARE(cuDevicePrimaryCtxSetFlags(0, CU_CTX_SCHED_YIELD));
    BARE(cuDevicePrimaryCtxRetain(&primary, 0));
    BARE(cuDevicePrimaryCtxGetState(0, &flags, &active));
    SHOW(active);
    SHOW(flags);
    BARE(cudaSetDevice(0));
    SHOW(current_context() == primary);
    BARE(cuCtxPopCurrent(&popped));
    SHOW(popped == primary);
    BARE(cuCtxPushCurrent(primary));
    BARE(cuDevicePrimaryCtxRelease(0));
    BARE(cuDevicePrimaryCtxReset(0));
}

static void describe_pointer(const char *kind, CUdeviceptr memory)
{
    unsigned type = 77, is_managed = 0;
    int device = 77;
    CUdeviceptr start = 77;
    CUcontext context = nullptr;
    CUpointer_attribute wanted[] = {CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                                    CU_POINTER_ATTRIBUTE_IS_MANAGED};
    void *answers[] = {&type, &is_managed};
    TEXT(kind);
    CALL(cuPointerGetAttribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE, memory));
    SHOW((type == CU_MEMORYTYPE_HOST) + 2 * (type == CU_MEMORYTYPE_DEVICE));
    CALL(cuPointerGetAttribute(&device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, memory));
    CALL(cuPointerGetAttribute(&start, CU_POINTER_ATTRIBUTE_DEVICE_POINTER, memory));
    SHOW(start == memory);
    CALL(cuPointerGetAttribute(&context, CU_POINTER_ATTRIBUTE_CONTEXT, memory));
    SHOW(context == current_context());
    type = 77;
    CALL(cuPointerGetAttributes(2, wanted, answers, memory));
    SHOW(type == 0 ? -1 : (type == CU_MEMORYTYPE_HOST) + 2 * (type == CU_MEMORYTYPE_DEVICE));
    SHOW(is_managed);
}

static void probe_driver_memory()
{
    CUdeviceptr a, b, base;
    void *pinned;
    size_t size, total;
    int host[16] = {1, 2, 3, 4, 5, 6, 7, 8}, back = 0;
    const auto word = [](CUdeviceptr place) { return word_at((void *)place); };
    CALL(cuMemGetInfo(&size, &total));
    CALL(cuMemAlloc(&a, too_much));
    CALL(cuMemAlloc(&a, 0));
    CALL(cuMemAlloc(&a, 1024));
    describe_pointer("device", a + 8);
    describe_pointer("pageable", (CUdeviceptr)host);
    CALL(cuMemGetAddressRange(&base, &size, a + 8));
    SHOW(base == a && size == 1024);
    CALL(cuMemGetAddressRange(nullptr, &size, a));
    CALL(cuMemGetAddressRange(&base, nullptr, a));
    CALL(cuMemAllocPitch(&b, &size, 100, 4, 4));
    CALL(cuMemFree(b));
    CALL(cuMemFree(0));
    CALL(cuMemAllocManaged(&b, 64, CU_MEM_ATTACH_GLOBAL));
    describe_pointer("managed", b);
    CALL(cuMemAllocHost(&pinned, 64));
    describe_pointer("pinned", (CUdeviceptr)pinned);
    CALL(cuMemFreeHost(pinned));
    CALL(cuMemHostAlloc(&pinned, 64, CU_MEMHOSTALLOC_PORTABLE | CU_MEMHOSTALLOC_WRITECOMBINED));
    CALL(cuMemHostGetDevicePointer(&base, pinned, 0));
    CALL(cuMemcpyHtoD(a, host, 32));
    CALL(cuMemcpyDtoD(b, a + 4, 4));
    CALL(cuMemcpyDtoH(&back, b, 4));
    SHOW(back);
    CALL(cuMemcpy(base, a + 8, 4));
    SHOW(word(base));
    CALL(cuMemcpyHtoD(0, nullptr, 0));
    CALL(cuMemcpyDtoH(nullptr, 0, 0));
    CALL(cuMemcpyDtoD(0, 0, 0));
    CALL(cuMemsetD8(a + 1, 7, 2));
    CALL(cuMemsetD16(a + 4, 0x0102, 2));
    CALL(cuMemsetD32(a + 8, 0x01020304, 2));
    SHOW(word(a) ^ word(a + 4) ^ word(a + 12));
    CALL(cuMemsetD32(0, 0, 0));
    for (CUstream each : {(CUstream)0, CU_STREAM_LEGACY, CU_STREAM_PER_THREAD}) {
        CALL(cuMemAllocAsync(&b, 64, each));
        CALL(cuMemsetD32Async(b, 5, 4, each));
        CALL(cuMemsetD8Async(b, 6, 1, each));
        CALL(cuMemcpyHtoDAsync(b + 4, host, 4, each));
        CALL(cuMemcpyDtoDAsync(a, b, 8, each));
        CALL(cuMemcpyAsync(a + 8, b, 8, each));
        CALL(cuMemcpyDtoHAsync(pinned, a, 4, each));
        CALL(cuMemFreeAsync(b, each));
        CALL(cuStreamSynchronize(each));
        SHOW(*(int *)pinned);
    }
    CALL(cuMemFreeAsync(0, 0));

    CUDA_MEMCPY2D rows = {};
    rows.srcMemoryType = CU_MEMORYTYPE_HOST;
    rows.srcHost = host;
    rows.srcPitch = 8;
    rows.srcY = 1;
    rows.dstMemoryType = CU_MEMORYTYPE_DEVICE;
    rows.dstDevice = a;
    rows.dstPitch = 256;
    rows.dstXInBytes = 4;
    rows.WidthInBytes = 8;
    rows.Height = 2;
    CALL(cuMemcpy2D(&rows));
    SHOW(word(a + 264));
    rows.srcY = 2;
    CALL(cuMemcpy2DUnaligned(&rows));
    SHOW(word(a + 264));
    rows.srcY = 0;
    {
        Gate gate(0);
        CALL(cuMemcpy2DAsync(&rows, 0));
        host[3] = 0;
    }
    SHOW(word(a + 264));
    rows.Height = 0;
    CALL(cuMemcpy2D(&rows));
}

static void probe_driver_streams()
{
    CUstream plain;
    CUevent event;
    CUcontext context;
    unsigned flags;
    int priority, count = 0;
    float time;
    CALL(cuStreamCreate(&plain, CU_STREAM_NON_BLOCKING));
    CALL(cuEventCreate(&event, CU_EVENT_BLOCKING_SYNC));
    for (CUstream each : {plain, (CUstream)0, CU_STREAM_LEGACY, CU_STREAM_PER_THREAD}) {
        CALL(cuStreamGetFlags(each, &flags));
        CALL(cuStreamGetPriority(each, &priority));
        CALL(cuStreamGetCtx(each, &context));
        SHOW(context == current_context());
        CALL(cuEventRecord(event, each));
        CALL(cuStreamWaitEvent(each, event, 0));
        CALL(cuLaunchHostFunc(each, count_call, &count));
        CALL(cuStreamSynchronize(each));
        CALL(cuStreamQuery(each));
    }
    SHOW(count);
    CALL(cuEventSynchronize(event));
    CALL(cuEventQuery(event));
    CALL(cuEventElapsedTime(&time, event, event));
    CALL(cuEventDestroy(event));
    CALL(cuStreamDestroy(plain));
}

static void probe_modules()
{
    CUmodule module;
    CUfunction store, narrow, gather;
    CUdeviceptr global;
    size_t size = 0;
    int *a = on_device<int>(4), value = 10, number = 77, grid, block;
    void *arguments[] = {&a, &value};
    CALL(cuModuleLoad(&module, "no such file"));
    CALL(cuModuleLoad(&module, module_path));
    CALL(cuModuleGetFunction(&store, module, "missing"));
    CALL(cuModuleGetFunction(&store, module, "store"));
    CALL(cuModuleGetFunction(&narrow, module, "bounded"));
    CALL(cuModuleGetFunction(&gather, module, "gather"));
    CALL(cuModuleGetGlobal(&global, &size, module, "missing"));
    CALL(cuModuleGetGlobal(nullptr, &size, module, "table"));
    SHOW(size);
    CALL(cuModuleGetGlobal(&global, nullptr, module, "counter"));
    SHOW(word_at((void *)global));
    for (CUstream each : {(CUstream)0, CU_STREAM_LEGACY, CU_STREAM_PER_THREAD}) {
        value++;
        CALL(cuLaunchKernel(store, 1, 1, 1, 1, 1, 1, 0, each, arguments, nullptr));
        SHOW(word_at(a));
    }
    struct {
        int *place;
        int value;
    } packed = {a, 30};
    size = 12;
    void *extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size,
                     CU_LAUNCH_PARAM_END};
    CALL(cuLaunchKernel(store, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
    SHOW(word_at(a));
    CALL(cuLaunchKernel(store, 0, 1, 1, 1, 1, 1, 0, 0, arguments, nullptr));
    CALL(cuLaunchKernel(narrow, 1, 1, 1, 256, 1, 1, 0, 0, arguments, nullptr));
    CALL(cuLaunchCooperativeKernel(store, 1, 1, 1, 1, 1, 1, 0, 0, arguments));
    CALL(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, narrow));
    SHOW(number);
    CALL(cuFuncGetAttribute(&number, CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, narrow));
    SHOW(number);
    CALL(cuFuncSetAttribute(store, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60000));
    CALL(cuFuncSetCacheConfig(store, CU_FUNC_CACHE_PREFER_L1));
    CALL(cuOccupancyMaxPotentialBlockSize(&grid, &block, narrow, nullptr, 0, 0));
    SHOW(block > 0 && block <= 128);
    CALL(cuOccupancyMaxActiveBlocksPerMultiprocessor(&number, narrow, 128, 0));
    SHOW(number > 0);

    float *sum;
    CALL(cuMemAllocManaged((CUdeviceptr *)&sum, 8, CU_MEM_ATTACH_GLOBAL));
    int *highest = (int *)memset(sum, 0, 8) + 1;
    void *places[] = {&sum, &highest};
    CALL(cuLaunchKernel(gather, 1, 1, 1, 50, 1, 1, 0, 0, places, nullptr));
    CALL(cuCtxSynchronize());
    SHOW(*sum + *highest);
    CALL(cuModuleUnload(module));
}

static void probe_driver()
{
    cudaFree(nullptr);
    probe_modules();
    probe_driver_memory();
    probe_driver_streams();
}
