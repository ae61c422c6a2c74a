/* NVML's start, versions and devices, over libcu2hip. Its devices are the runtime's, in that order.
 */
#ifndef CU2HIP_API_NVML_DEVICES_H
#define CU2HIP_API_NVML_DEVICES_H

#include "../config.h"
#include "../libcu2hip.h"
#include "nvml_types.h"

#include <stdio.h>
#include <string.h>

#define CU2HIP_NVML_TRY(call)                                                                      \
    do {                                                                                           \
        const nvmlReturn_t cu2hip_result = (call);                                                 \
        if (cu2hip_result != NVML_SUCCESS)                                                         \
            return cu2hip_result;                                                                  \
    } while (0)
#define CU2HIP_NVML_NEED(condition)                                                                \
    CU2HIP_NVML_TRY((condition) ? NVML_SUCCESS : NVML_ERROR_INVALID_ARGUMENT)

static inline nvmlReturn_t cu2hip_nvml_result(cu2hip_status status)
{
    switch ((int)status) {
    case CU2HIP_OK:
        return NVML_SUCCESS;
    case CU2HIP_ERROR_INVALID_ARGUMENT:
        return NVML_ERROR_INVALID_ARGUMENT;
    case CU2HIP_ERROR_NO_DEVICE:
        return NVML_ERROR_DRIVER_NOT_LOADED;
    case CU2HIP_ERROR_NOT_SUPPORTED:
        return NVML_ERROR_NOT_SUPPORTED;
    case CU2HIP_ERROR_OUT_OF_MEMORY:
        return NVML_ERROR_MEMORY;
    default:
        return NVML_ERROR_UNKNOWN;
    }
}

/* A handle is the device's number plus one. */
static inline int cu2hip_nvml_index(nvmlDevice_t device)
{
    return (int)(uintptr_t)device - 1;
}

static inline nvmlReturn_t cu2hip_nvml_number(nvmlDevice_t device, cu2hip_property property,
                                              int64_t *number)
{
    return cu2hip_nvml_result(cu2hip_device_number(cu2hip_nvml_index(device), property, number));
}

static inline nvmlReturn_t cu2hip_nvml_give_text(const char *whole, char *text, unsigned size)
{
    CU2HIP_NVML_NEED(text);
    if (strlen(whole) >= size)
        return NVML_ERROR_INSUFFICIENT_SIZE;
    memcpy(text, whole, strlen(whole) + 1);
    return NVML_SUCCESS;
}

static inline nvmlReturn_t cu2hip_nvml_text(nvmlDevice_t device, cu2hip_property property,
                                            char *text, unsigned size)
{
    char whole[CU2HIP_TEXT_SIZE];
    CU2HIP_NVML_TRY(cu2hip_nvml_result(
        cu2hip_device_text(cu2hip_nvml_index(device), property, whole, sizeof whole)));
    return cu2hip_nvml_give_text(whole, text, size);
}

static inline const char *nvmlErrorString(nvmlReturn_t result)
{
    switch ((int)result) {
    case NVML_SUCCESS:
        return "Success";
    case NVML_ERROR_INVALID_ARGUMENT:
        return "Invalid Argument";
    case NVML_ERROR_NOT_SUPPORTED:
        return "Not Supported";
    case NVML_ERROR_NOT_FOUND:
        return "Not Found";
    case NVML_ERROR_INSUFFICIENT_SIZE:
        return "Insufficient Size";
    case NVML_ERROR_DRIVER_NOT_LOADED:
        return "Driver Not Loaded";
    case NVML_ERROR_MEMORY:
        return "Insufficient Memory";
    default:
        return "Unknown Error";
    }
}

static inline nvmlReturn_t nvmlDeviceGetCount(unsigned *count)
{
    int found;
    CU2HIP_NVML_NEED(count);
    CU2HIP_NVML_TRY(cu2hip_nvml_result(cu2hip_device_count(&found)));
    *count = (unsigned)found;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlInitWithFlags(unsigned flags)
{
    unsigned count;
    CU2HIP_NVML_TRY(nvmlDeviceGetCount(&count));
    return count || flags & NVML_INIT_FLAG_NO_GPUS ? NVML_SUCCESS : NVML_ERROR_DRIVER_NOT_LOADED;
}

static inline nvmlReturn_t nvmlInit(void)
{
    return nvmlInitWithFlags(0);
}

static inline nvmlReturn_t nvmlShutdown(void)
{
    return NVML_SUCCESS;
}

/* The amdgpu that comes with Linux has no version of its own, and then HIP's stands in. */
static inline nvmlReturn_t nvmlSystemGetDriverVersion(char *text, unsigned size)
{
    cu2hip_version version;
    if (cu2hip_get_version(CU2HIP_COMPONENT_KERNEL_DRIVER, &version) != CU2HIP_OK)
        CU2HIP_NVML_TRY(
            cu2hip_nvml_result(cu2hip_get_version(CU2HIP_COMPONENT_USER_DRIVER, &version)));
    return cu2hip_nvml_give_text(version.text, text, size);
}

static inline nvmlReturn_t nvmlSystemGetNVMLVersion(char *text, unsigned size)
{
    char driver[CU2HIP_TEXT_SIZE], whole[CU2HIP_TEXT_SIZE + 16];
    CU2HIP_NVML_TRY(nvmlSystemGetDriverVersion(driver, sizeof driver));
    snprintf(whole, sizeof whole, "%d.%s", NVML_API_VERSION, driver);
    return cu2hip_nvml_give_text(whole, text, size);
}

static inline nvmlReturn_t nvmlSystemGetCudaDriverVersion(int *version)
{
    CU2HIP_NVML_NEED(version);
    *version = CU2HIP_CUDA_VERSION;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device)
{
    unsigned count;
    CU2HIP_NVML_TRY(nvmlDeviceGetCount(&count));
    CU2HIP_NVML_NEED(device && index < count);
    *device = (nvmlDevice_t)(uintptr_t)(index + 1);
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetIndex(nvmlDevice_t device, unsigned *index)
{
    CU2HIP_NVML_NEED(index);
    *index = (unsigned)cu2hip_nvml_index(device);
    return nvmlDeviceGetHandleByIndex(*index, &device);
}

static inline nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned size)
{
    return cu2hip_nvml_text(device, CU2HIP_DEVICE_NAME, name, size);
}

static inline nvmlReturn_t nvmlDeviceGetUUID(nvmlDevice_t device, char *uuid, unsigned size)
{
    return cu2hip_nvml_text(device, CU2HIP_DEVICE_UUID, uuid, size);
}

/* Gives the domain, the bus, the device and the function. The first may be left out. */
static inline int cu2hip_nvml_read_address(const char *text, unsigned parts[4])
{
    parts[3] = 0;
    if (sscanf(text, "%x:%x:%x.%x", parts, parts + 1, parts + 2, parts + 3) >= 3)
        return 1;
    parts[0] = 0;
    return sscanf(text, "%x:%x.%x", parts + 1, parts + 2, parts + 3) >= 2;
}

static inline int cu2hip_nvml_is_same(cu2hip_property property, const char *one, const char *other)
{
    unsigned first[4], second[4];
    if (property != CU2HIP_DEVICE_PCI_ADDRESS)
        return strcmp(one, other) == 0;
    return cu2hip_nvml_read_address(one, first) && cu2hip_nvml_read_address(other, second) &&
           memcmp(first, second, sizeof first) == 0;
}

static inline nvmlReturn_t cu2hip_nvml_find(cu2hip_property property, const char *wanted,
                                            nvmlDevice_t *device)
{
    char text[CU2HIP_TEXT_SIZE];
    nvmlDevice_t each;
    CU2HIP_NVML_NEED(wanted && device);
    for (unsigned index = 0; nvmlDeviceGetHandleByIndex(index, &each) == NVML_SUCCESS; index++)
        if (cu2hip_nvml_text(each, property, text, sizeof text) == NVML_SUCCESS &&
            cu2hip_nvml_is_same(property, text, wanted))
            return nvmlDeviceGetHandleByIndex(index, device);
    return NVML_ERROR_NOT_FOUND;
}

static inline nvmlReturn_t nvmlDeviceGetHandleByUUID(const char *uuid, nvmlDevice_t *device)
{
    return cu2hip_nvml_find(CU2HIP_DEVICE_UUID, uuid, device);
}

static inline nvmlReturn_t nvmlDeviceGetHandleByPciBusId(const char *address, nvmlDevice_t *device)
{
    return cu2hip_nvml_find(CU2HIP_DEVICE_PCI_ADDRESS, address, device);
}

/* 0 where the system does not say. */
static inline unsigned cu2hip_nvml_id(nvmlDevice_t device, cu2hip_property high,
                                      cu2hip_property low)
{
    int64_t upper, lower;
    return cu2hip_nvml_number(device, high, &upper) || cu2hip_nvml_number(device, low, &lower)
               ? 0
               : (unsigned)(upper << 16 | lower);
}

static inline nvmlReturn_t nvmlDeviceGetPciInfo(nvmlDevice_t device, nvmlPciInfo_t *pci)
{
    char text[CU2HIP_TEXT_SIZE];
    unsigned parts[4];
    CU2HIP_NVML_TRY(cu2hip_nvml_text(device, CU2HIP_DEVICE_PCI_ADDRESS, text, sizeof text));
    CU2HIP_NVML_NEED(pci && cu2hip_nvml_read_address(text, parts));
    pci->domain = parts[0];
    pci->bus = parts[1];
    pci->device = parts[2];
    pci->pciDeviceId =
        cu2hip_nvml_id(device, CU2HIP_DEVICE_PCI_DEVICE_ID, CU2HIP_DEVICE_PCI_VENDOR_ID);
    pci->pciSubSystemId = cu2hip_nvml_id(device, CU2HIP_DEVICE_PCI_SUBSYSTEM_ID,
                                         CU2HIP_DEVICE_PCI_SUBSYSTEM_VENDOR_ID);
    snprintf(pci->busId, sizeof pci->busId, "%08X:%02X:%02X.%X", parts[0], parts[1] & 255,
             parts[2] & 255, parts[3] & 15);
    snprintf(pci->busIdLegacy, sizeof pci->busIdLegacy, "%s", pci->busId + 4);
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetCudaComputeCapability(nvmlDevice_t device,
                                                              int *major_number, int *minor_number)
{
    unsigned index;
    CU2HIP_NVML_NEED(major_number && minor_number);
    *major_number = CU2HIP_CUDA_LEVEL / 100;
    *minor_number = CU2HIP_CUDA_LEVEL % 100 / 10;
    return nvmlDeviceGetIndex(device, &index);
}

static inline nvmlReturn_t nvmlDeviceGetComputeMode(nvmlDevice_t device, nvmlComputeMode_t *mode)
{
    unsigned index;
    CU2HIP_NVML_NEED(mode);
    *mode = NVML_COMPUTEMODE_DEFAULT;
    return nvmlDeviceGetIndex(device, &index);
}

static inline nvmlReturn_t nvmlDeviceGetCpuAffinity(nvmlDevice_t device, unsigned words,
                                                    unsigned long *cpus)
{
    return cu2hip_nvml_result(
        cu2hip_device_cpu_affinity(cu2hip_nvml_index(device), (uint64_t *)cpus, words));
}

static inline nvmlReturn_t nvmlDeviceGetTopologyCommonAncestor(nvmlDevice_t one, nvmlDevice_t other,
                                                               nvmlGpuTopologyLevel_t *level)
{
    /* By cu2hip_ancestor. */
    static const nvmlGpuTopologyLevel_t levels[] = {
        NVML_TOPOLOGY_SYSTEM,     NVML_TOPOLOGY_INTERNAL, NVML_TOPOLOGY_MULTIPLE,
        NVML_TOPOLOGY_HOSTBRIDGE, NVML_TOPOLOGY_NODE,     NVML_TOPOLOGY_SYSTEM};
    cu2hip_peer peer;
    CU2HIP_NVML_NEED(level);
    CU2HIP_NVML_TRY(cu2hip_nvml_result(
        cu2hip_device_peer(cu2hip_nvml_index(one), cu2hip_nvml_index(other), &peer)));
    *level = levels[peer.ancestor];
    return peer.ancestor == CU2HIP_ANCESTOR_UNKNOWN ? NVML_ERROR_NOT_SUPPORTED : NVML_SUCCESS;
}

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex
#define nvmlDeviceGetHandleByPciBusId_v2 nvmlDeviceGetHandleByPciBusId
#define nvmlDeviceGetPciInfo_v3 nvmlDeviceGetPciInfo
#define nvmlSystemGetCudaDriverVersion_v2 nvmlSystemGetCudaDriverVersion

#endif
