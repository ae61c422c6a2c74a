/* A fake libamdhip64. AMD's header gives each function its signature and its exported name. Like
 * the real runtime, it keeps a thread's last error, and an interior pointer's offset on export. */
#include "gpu.h"

#include <elf.h>
#include <hip/hip_runtime_api.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static FakeDevice devices[FAKE_MAX_DEVICES];
static int device_count;
static atomic_int last_allocation_device;
static atomic_int fine_grained_allocations;
static _Thread_local int current;
static _Thread_local hipError_t last_error;

#define FAILS_STICKILY()                                                                           \
    do {                                                                                           \
        int injected = injected_failure(__func__);                                                 \
        if (injected)                                                                              \
            return last_error = injected;                                                          \
    } while (0)

static int version(void)
{
    return number_from("FAKE_HIP_VERSION", 70253211);
}

static int is_empty(const char *variable)
{
    const char *value = getenv(variable);

    return value && !*value;
}

void fake_select_device(int device)
{
    current = device;
}

int fake_selected_device(void)
{
    return last_error ? -2 : current;
}

int fake_device_of_last_allocation(void)
{
    return last_allocation_device;
}

int fake_fine_grained_allocations(void)
{
    return fine_grained_allocations;
}

const char *hipGetErrorString(hipError_t error)
{
    return "HIP's own words";
}

hipError_t hipGetLastError(void)
{
    hipError_t error = last_error;

    last_error = hipSuccess;
    return error;
}

hipError_t hipInit(unsigned flags)
{
    const char *mask =
        getenv("HIP_VISIBLE_DEVICES") ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES";

    FAILS_STICKILY();
    if (!is_empty("ROCR_VISIBLE_DEVICES") && !is_empty(mask))
        device_count = read_devices("FAKE_AMD_DEVICES", devices);
    return device_count ? hipSuccess : hipErrorNoDevice;
}

hipError_t hipDriverGetVersion(int *number)
{
    FAILS_STICKILY();
    *number = version();
    return hipSuccess;
}

hipError_t hipRuntimeGetVersion(int *number)
{
    FAILS_STICKILY();
    *number = version();
    return hipSuccess;
}

hipError_t hipGetDeviceCount(int *count)
{
    FAILS_STICKILY();
    *count = device_count;
    return hipSuccess;
}

hipError_t hipDeviceGet(hipDevice_t *device, int index)
{
    FAILS_STICKILY();
    *device = index;
    return hipSuccess;
}

hipError_t hipGetDevice(int *device)
{
    FAILS_STICKILY();
    *device = current;
    return hipSuccess;
}

hipError_t hipSetDevice(int device)
{
    current = device;
    return hipSuccess;
}

hipError_t hipDeviceGetName(char *name, int size, hipDevice_t device)
{
    FAILS_STICKILY();
    strncpy(name, devices[device].name, (size_t)size);
    return hipSuccess;
}

hipError_t hipDeviceGetUuid(hipUUID *uuid, hipDevice_t device)
{
    FAILS_STICKILY();
    memcpy(uuid->bytes, devices[device].uuid + strlen("GPU-"), sizeof uuid->bytes);
    return hipSuccess;
}

hipError_t hipDeviceGetPCIBusId(char *address, int size, int device)
{
    FAILS_STICKILY();
    strncpy(address, devices[device].address, (size_t)size);
    return hipSuccess;
}

hipError_t hipDeviceTotalMem(size_t *bytes, hipDevice_t device)
{
    FAILS_STICKILY();
    *bytes = devices[device].memory;
    return hipSuccess;
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t *properties, int device)
{
    FAILS_STICKILY();
    memset(properties, '?', sizeof *properties);
    strncpy(properties->gcnArchName, devices[device].arch, sizeof properties->gcnArchName);
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device)
{
    const int values[hipDeviceAttributeAmdSpecificEnd] = {
        [hipDeviceAttributeMultiprocessorCount] = devices[device].multiprocessors,
        [hipDeviceAttributeWarpSize] = devices[device].wavefront,
        [hipDeviceAttributeClockRate] = 2100000,
        [hipDeviceAttributeWallClockRate] = 100000,
        [hipDeviceAttributeMaxThreadsPerBlock] = 1024,
        [hipDeviceAttributeMaxSharedMemoryPerBlock] = 64 << 10,
    };

    FAILS_STICKILY();
    *value = values[attribute];
    /* The number of XCCs came next, with ROCm 7. */
    if (attribute == hipDeviceAttributeWallClockRate + 1) {
        if (version() < 70000000)
            return last_error = hipErrorInvalidValue;
        *value = devices[device].xccs;
    }
    return hipSuccess;
}

hipError_t hipDeviceCanAccessPeer(int *can_access, int device, int peer)
{
    FAILS_STICKILY();
    *can_access = !strcmp(devices[device].arch, devices[peer].arch);
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void)
{
    FAILS_STICKILY();
    return hipSuccess;
}

hipError_t hipMalloc(void **pointer, size_t bytes)
{
    FAILS_STICKILY();
    last_allocation_device = current;
    return allocate(pointer, bytes);
}

hipError_t hipExtMallocWithFlags(void **pointer, size_t bytes, unsigned flags)
{
    FAILS_STICKILY();
    fine_grained_allocations += flags == hipDeviceMallocFinegrained;
    return allocate(pointer, bytes);
}

hipError_t hipFree(void *pointer)
{
    FAILS_STICKILY();
    return release(pointer);
}

hipError_t hipMemcpyAsync(void *to, const void *from, size_t bytes, hipMemcpyKind kind,
                          hipStream_t stream)
{
    FAILS_STICKILY();
    memcpy(to, from, bytes);
    return kind == hipMemcpyDefault ? hipSuccess : hipErrorInvalidMemcpyDirection;
}

hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t bytes,
                            hipStream_t stream)
{
    FAILS_STICKILY();
    memset(to, value, bytes);
    return hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *base, size_t *bytes, hipDeviceptr_t pointer)
{
    FAILS_STICKILY();
    return find_range(pointer, base, bytes);
}

hipError_t hipMemGetInfo(size_t *free_bytes, size_t *total_bytes)
{
    FAILS_STICKILY();
    return measure_memory(devices[current].memory, free_bytes, total_bytes);
}

hipError_t hipIpcGetMemHandle(hipIpcMemHandle_t *handle, void *pointer)
{
    FAILS_STICKILY();
    return export_memory(handle, pointer, 1);
}

hipError_t hipIpcOpenMemHandle(void **pointer, hipIpcMemHandle_t handle, unsigned flags)
{
    FAILS_STICKILY();
    return import_memory(&handle, flags, pointer);
}

hipError_t hipIpcCloseMemHandle(void *pointer)
{
    FAILS_STICKILY();
    return release(pointer);
}

hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned flags)
{
    FAILS_STICKILY();
    return create_object(stream);
}

hipError_t hipStreamDestroy(hipStream_t stream)
{
    FAILS_STICKILY();
    return destroy_object(stream);
}

hipError_t hipStreamSynchronize(hipStream_t stream)
{
    FAILS_STICKILY();
    return hipSuccess;
}

hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags)
{
    FAILS_STICKILY();
    return hipSuccess;
}

hipError_t hipEventCreateWithFlags(hipEvent_t *event, unsigned flags)
{
    FAILS_STICKILY();
    return create_object(event);
}

hipError_t hipEventDestroy(hipEvent_t event)
{
    FAILS_STICKILY();
    return destroy_object(event);
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream)
{
    FAILS_STICKILY();
    return record_event(event);
}

hipError_t hipEventSynchronize(hipEvent_t event)
{
    FAILS_STICKILY();
    return hipSuccess;
}

hipError_t hipEventElapsedTime(float *milliseconds, hipEvent_t start, hipEvent_t end)
{
    FAILS_STICKILY();
    return time_events(milliseconds, start, end);
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image)
{
    FAILS_STICKILY();
    return load_module(module, image, EM_AMDGPU);
}

hipError_t hipModuleUnload(hipModule_t module)
{
    FAILS_STICKILY();
    return destroy_object(module);
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name)
{
    FAILS_STICKILY();
    return find_symbol(function, module, name);
}

hipError_t hipModuleGetGlobal(hipDeviceptr_t *pointer, size_t *bytes, hipModule_t module,
                              const char *name)
{
    FAILS_STICKILY();
    *bytes = sizeof(int);
    return find_symbol(pointer, module, name);
}

hipError_t hipFuncGetAttribute(int *value, hipFunction_attribute attribute, hipFunction_t function)
{
    const int values[HIP_FUNC_ATTRIBUTE_MAX] = {[HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK] = 1024,
                                                [HIP_FUNC_ATTRIBUTE_NUM_REGS] = 32};

    FAILS_STICKILY();
    *value = values[attribute];
    return hipSuccess;
}

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned grid_x, unsigned grid_y,
                                 unsigned grid_z, unsigned block_x, unsigned block_y,
                                 unsigned block_z, unsigned shared, hipStream_t stream,
                                 void **arguments, void **extra)
{
    const unsigned shape[] = {grid_x, grid_y, grid_z, block_x, block_y, block_z, shared};

    FAILS_STICKILY();
    return launch(function, shape, arguments);
}
