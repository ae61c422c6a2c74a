/* A fake libcuda.so.1. NVIDIA's header gives each function its signature and its exported name.
 * Like the real driver, it wants a current context, and drops an interior pointer's offset on
 * export. */
#include "gpu.h"

#include <cuda.h>
#include <elf.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { STATIC_SHARED_LIMIT = 48 << 10, SHARED_LIMIT = 227 << 10 };

static FakeDevice devices[FAKE_MAX_DEVICES];
static int device_count;
static atomic_int last_allocation_device;
static atomic_int dynamic_shared_limit = STATIC_SHARED_LIMIT;

/* A primary context is its device's record. */
static _Thread_local FakeDevice *contexts[8];
static _Thread_local int depth;

#define IN_CONTEXT()                                                                               \
    do {                                                                                           \
        MAY_FAIL();                                                                                \
        if (depth == 0)                                                                            \
            return CUDA_ERROR_INVALID_CONTEXT;                                                     \
    } while (0)

static int current(void)
{
    return (int)(contexts[depth - 1] - devices);
}

void fake_select_device(int device)
{
    contexts[0] = &devices[device];
    depth = 1;
}

int fake_selected_device(void)
{
    if (depth == 0)
        return -1;
    return depth == 1 ? current() : -2;
}

int fake_device_of_last_allocation(void)
{
    return last_allocation_device;
}

int fake_fine_grained_allocations(void)
{
    return 0;
}

CUresult cuGetErrorString(CUresult error, const char **text)
{
    if (error == CUDA_ERROR_STUB_LIBRARY)
        return error;
    *text = "CUDA's own words";
    return CUDA_SUCCESS;
}

CUresult cuInit(unsigned flags)
{
    const char *visible = getenv("CUDA_VISIBLE_DEVICES");

    MAY_FAIL();
    if (flags)
        return CUDA_ERROR_INVALID_VALUE;
    device_count = visible && !*visible ? 0 : read_devices("FAKE_NVIDIA_DEVICES", devices);
    return device_count ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

CUresult cuDriverGetVersion(int *version)
{
    MAY_FAIL();
    *version = number_from("FAKE_CUDA_VERSION", 13000);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetCount(int *count)
{
    MAY_FAIL();
    *count = device_count;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int index)
{
    MAY_FAIL();
    *device = index;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetName(char *name, int size, CUdevice device)
{
    MAY_FAIL();
    strncpy(name, devices[device].name, (size_t)size);
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice device)
{
    const char *digits = devices[device].uuid + strlen("GPU");

    MAY_FAIL();
    for (size_t i = 0; i < sizeof uuid->bytes; i++, digits += 2) {
        digits += *digits == '-';
        uuid->bytes[i] = (char)strtol((char[]){digits[0], digits[1], 0}, NULL, 16);
    }
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetPCIBusId(char *address, int size, CUdevice device)
{
    MAY_FAIL();
    strncpy(address, devices[device].address, (size_t)size);
    return CUDA_SUCCESS;
}

CUresult cuDeviceTotalMem(size_t *bytes, CUdevice device)
{
    MAY_FAIL();
    *bytes = devices[device].memory;
    return CUDA_SUCCESS;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    int level = (int)strtol(devices[device].arch + strlen("sm_"), NULL, 10);
    const int values[CU_DEVICE_ATTRIBUTE_MAX] = {
        [CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT] = devices[device].multiprocessors,
        [CU_DEVICE_ATTRIBUTE_WARP_SIZE] = devices[device].wavefront,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR] = level / 10,
        [CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR] = level % 10,
        [CU_DEVICE_ATTRIBUTE_CLOCK_RATE] = 1980000,
        [CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = 1024,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK] = STATIC_SHARED_LIMIT,
        [CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN] = SHARED_LIMIT,
    };

    MAY_FAIL();
    *value = values[attribute];
    return CUDA_SUCCESS;
}

CUresult cuDeviceCanAccessPeer(int *can_access, CUdevice device, CUdevice peer)
{
    MAY_FAIL();
    *can_access = !strcmp(devices[device].arch, devices[peer].arch);
    return CUDA_SUCCESS;
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice device)
{
    MAY_FAIL();
    *context = (CUcontext)&devices[device];
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context)
{
    MAY_FAIL();
    *context = depth ? (CUcontext)contexts[depth - 1] : NULL;
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *device)
{
    IN_CONTEXT();
    *device = current();
    return CUDA_SUCCESS;
}

CUresult cuCtxPushCurrent(CUcontext context)
{
    MAY_FAIL();
    contexts[depth++] = (FakeDevice *)context;
    return CUDA_SUCCESS;
}

CUresult cuCtxPopCurrent(CUcontext *context)
{
    *context = (CUcontext)contexts[--depth];
    return CUDA_SUCCESS;
}

CUresult cuCtxSynchronize(void)
{
    IN_CONTEXT();
    return CUDA_SUCCESS;
}

CUresult cuMemAlloc(CUdeviceptr *pointer, size_t bytes)
{
    IN_CONTEXT();
    last_allocation_device = current();
    return allocate((void **)pointer, bytes);
}

CUresult cuMemFree(CUdeviceptr pointer)
{
    IN_CONTEXT();
    return release((void *)pointer);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, CUstream stream)
{
    IN_CONTEXT();
    memcpy((void *)to, (void *)from, bytes);
    return CUDA_SUCCESS;
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t bytes, CUstream stream)
{
    IN_CONTEXT();
    memset((void *)to, value, bytes);
    return CUDA_SUCCESS;
}

CUresult cuMemGetAddressRange(CUdeviceptr *base, size_t *bytes, CUdeviceptr pointer)
{
    IN_CONTEXT();
    return find_range((void *)pointer, (void **)base, bytes);
}

CUresult cuMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    IN_CONTEXT();
    return measure_memory(devices[current()].memory, free_bytes, total_bytes);
}

CUresult cuIpcGetMemHandle(CUipcMemHandle *handle, CUdeviceptr pointer)
{
    IN_CONTEXT();
    return export_memory(handle, (void *)pointer, 0);
}

CUresult cuIpcOpenMemHandle(CUdeviceptr *pointer, CUipcMemHandle handle, unsigned flags)
{
    IN_CONTEXT();
    return import_memory(&handle, flags, (void **)pointer);
}

CUresult cuIpcCloseMemHandle(CUdeviceptr pointer)
{
    IN_CONTEXT();
    return release((void *)pointer);
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags)
{
    IN_CONTEXT();
    return create_object(stream);
}

CUresult cuStreamDestroy(CUstream stream)
{
    IN_CONTEXT();
    return destroy_object(stream);
}

CUresult cuStreamSynchronize(CUstream stream)
{
    IN_CONTEXT();
    return CUDA_SUCCESS;
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags)
{
    IN_CONTEXT();
    return CUDA_SUCCESS;
}

CUresult cuEventCreate(CUevent *event, unsigned flags)
{
    IN_CONTEXT();
    return create_object(event);
}

CUresult cuEventDestroy(CUevent event)
{
    IN_CONTEXT();
    return destroy_object(event);
}

CUresult cuEventRecord(CUevent event, CUstream stream)
{
    IN_CONTEXT();
    return record_event(event);
}

CUresult cuEventSynchronize(CUevent event)
{
    IN_CONTEXT();
    return CUDA_SUCCESS;
}

/* Drivers before CUDA 12.8 have only the plain name, which later ones keep. */
#undef cuEventElapsedTime
CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end);

CUresult cuEventElapsedTime(float *milliseconds, CUevent start, CUevent end)
{
    IN_CONTEXT();
    return time_events(milliseconds, start, end);
}

CUresult cuModuleLoadData(CUmodule *module, const void *image)
{
    IN_CONTEXT();
    return load_module(module, image, EM_CUDA);
}

CUresult cuModuleUnload(CUmodule module)
{
    IN_CONTEXT();
    return destroy_object(module);
}

CUresult cuModuleGetFunction(CUfunction *function, CUmodule module, const char *name)
{
    IN_CONTEXT();
    return find_symbol(function, module, name);
}

CUresult cuModuleGetGlobal(CUdeviceptr *pointer, size_t *bytes, CUmodule module, const char *name)
{
    IN_CONTEXT();
    *bytes = sizeof(int);
    return find_symbol(pointer, module, name);
}

CUresult cuFuncGetAttribute(int *value, CUfunction_attribute attribute, CUfunction function)
{
    const int values[CU_FUNC_ATTRIBUTE_MAX] = {[CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = 1024,
                                               [CU_FUNC_ATTRIBUTE_NUM_REGS] = 32};

    IN_CONTEXT();
    *value = values[attribute];
    return CUDA_SUCCESS;
}

CUresult cuFuncSetAttribute(CUfunction function, CUfunction_attribute attribute, int value)
{
    IN_CONTEXT();
    if (attribute != CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES || value > SHARED_LIMIT)
        return CUDA_ERROR_INVALID_VALUE;
    dynamic_shared_limit = value;
    return CUDA_SUCCESS;
}

CUresult cuLaunchKernel(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared,
                        CUstream stream, void **arguments, void **extra)
{
    const unsigned shape[] = {grid_x, grid_y, grid_z, block_x, block_y, block_z, shared};

    IN_CONTEXT();
    if (shared > (unsigned)dynamic_shared_limit)
        return CUDA_ERROR_INVALID_VALUE;
    return launch(function, shape, arguments);
}
