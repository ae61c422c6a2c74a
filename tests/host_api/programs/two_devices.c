/* Contexts choose the device, and NVML describes the runtime's devices. */
#include <cuda.h>
#include <cuda_runtime_api.h>
#include <nvml.h>
#include <stdio.h>
#include <string.h>

static void show_device(const char *when)
{
    CUdeviceptr memory;
    int device = -1;
    cuMemAlloc(&memory, 4);
    cuPointerGetAttribute(&device, CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL, memory);
    printf("%s: %d\n", when, device);
}

static void contexts(void)
{
    CUcontext first, second, popped;
    cuInit(0);
    cuCtxCreate(&second, NULL, 0, 1);
    show_device("created");
    cuCtxCreate(&first, NULL, 0, 0);
    show_device("created another");
    cuCtxPopCurrent(&popped);
    show_device("popped");
    cuCtxPushCurrent(popped);
    show_device("pushed");
    cuCtxDestroy(first);
    show_device("destroyed");
}

static void management(void)
{
    struct cudaDeviceProp device;
    char name[NVML_DEVICE_NAME_BUFFER_SIZE], address[32];
    nvmlDevice_t by_index, by_address;
    nvmlMemory_t memory;
    unsigned count = 0, megahertz = 0, bits = 0;
    int kilohertz = -1;
    const nvmlReturn_t started = nvmlInit_v2();
    cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, 1);
    cudaGetDeviceProperties(&device, 1);
    cudaDeviceGetPCIBusId(address, sizeof address, 1);
    nvmlDeviceGetCount(&count);
    nvmlDeviceGetHandleByIndex(1, &by_index);
    nvmlDeviceGetHandleByPciBusId(address, &by_address);
    nvmlDeviceGetName(by_index, name, sizeof name);
    nvmlDeviceGetMemoryInfo(by_index, &memory);
    nvmlDeviceGetClockInfo(by_index, NVML_CLOCK_MEM, &megahertz); /* No sensor: the highest. */
    nvmlDeviceGetMemoryBusWidth(by_index, &bits);
    printf("%s, %u devices, same: %d %d %d %d %d\n", nvmlErrorString(started), count,
           by_index == by_address, !strcmp(name, device.name),
           memory.total == device.totalGlobalMem, megahertz * 1000 == kilohertz,
           bits == device.memoryBusWidth);
    printf("%s, %s\n", nvmlErrorString(nvmlDeviceGetHandleByIndex(2, &by_index)),
           nvmlErrorString(nvmlDeviceGetName(by_address, name, 2)));
}

int main(void)
{
    contexts();
    management();
    return nvmlShutdown();
}
