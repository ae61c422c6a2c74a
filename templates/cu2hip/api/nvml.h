/* NVML's common queries, over libcu2hip: memory, clocks, power, temperature, load and processes. */
#ifndef CU2HIP_API_NVML_H
#define CU2HIP_API_NVML_H

#include "nvml_devices.h"

#include <stdlib.h>
#include <sys/time.h>

static inline nvmlReturn_t cu2hip_nvml_scaled(nvmlDevice_t device, cu2hip_property property,
                                              int divisor, unsigned *value)
{
    int64_t number;
    CU2HIP_NVML_NEED(value);
    CU2HIP_NVML_TRY(cu2hip_nvml_number(device, property, &number));
    *value = (unsigned)(number / divisor);
    return NVML_SUCCESS;
}

/* For partitions and containers, of which the driver's files say too little. */
static inline cu2hip_status cu2hip_nvml_ask_runtime(int device, size_t *available, size_t *total)
{
    int previous;
    cu2hip_status status = cu2hip_device_get(&previous), restored;
    if (status == CU2HIP_OK)
        status = cu2hip_device_set(device);
    if (status != CU2HIP_OK)
        return status;
    status = cu2hip_mem_available(available, total);
    restored = cu2hip_device_set(previous);
    return status == CU2HIP_OK ? restored : status;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory)
{
    int64_t whole, unused;
    size_t total, available;
    CU2HIP_NVML_NEED(memory);
    if (cu2hip_nvml_number(device, CU2HIP_DEVICE_MEMORY_TOTAL_BYTES, &whole) == NVML_SUCCESS &&
        cu2hip_nvml_number(device, CU2HIP_DEVICE_MEMORY_FREE_BYTES, &unused) == NVML_SUCCESS) {
        total = (size_t)whole;
        available = (size_t)unused;
    } else {
        CU2HIP_NVML_TRY(cu2hip_nvml_result(
            cu2hip_nvml_ask_runtime(cu2hip_nvml_index(device), &available, &total)));
    }
    memory->total = total;
    memory->free = available;
    memory->used = total - available;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryInfo_v2(nvmlDevice_t device, nvmlMemory_v2_t *memory)
{
    nvmlMemory_t plain;
    CU2HIP_NVML_NEED(memory);
    CU2HIP_NVML_TRY(nvmlDeviceGetMemoryInfo(device, &plain));
    memory->total = plain.total;
    memory->reserved = 0;
    memory->free = plain.free;
    memory->used = plain.used;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetBAR1MemoryInfo(nvmlDevice_t device,
                                                       nvmlBAR1Memory_t *memory)
{
    int64_t total, used;
    CU2HIP_NVML_NEED(memory);
    CU2HIP_NVML_TRY(cu2hip_nvml_number(device, CU2HIP_DEVICE_BAR1_TOTAL_BYTES, &total));
    CU2HIP_NVML_TRY(cu2hip_nvml_number(device, CU2HIP_DEVICE_BAR1_USED_BYTES, &used));
    memory->bar1Total = (unsigned long long)total;
    memory->bar1Used = (unsigned long long)used;
    memory->bar1Free = memory->bar1Total - memory->bar1Used;
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetMemoryBusWidth(nvmlDevice_t device, unsigned *bits)
{
    return cu2hip_nvml_scaled(device, CU2HIP_DEVICE_MEMORY_BUS_BITS, 1, bits);
}

static inline nvmlReturn_t cu2hip_nvml_clock(nvmlDevice_t device, nvmlClockType_t type,
                                             cu2hip_property of_cores, cu2hip_property of_memory,
                                             unsigned *megahertz)
{
    CU2HIP_NVML_NEED((unsigned)type < NVML_CLOCK_COUNT);
    if (type == NVML_CLOCK_VIDEO)
        return NVML_ERROR_NOT_SUPPORTED;
    return cu2hip_nvml_scaled(device, type == NVML_CLOCK_MEM ? of_memory : of_cores, 1000,
                              megahertz);
}

static inline nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                     unsigned *megahertz)
{
    return cu2hip_nvml_clock(device, type, CU2HIP_DEVICE_MAX_CLOCK_KHZ,
                             CU2HIP_DEVICE_MAX_MEMORY_CLOCK_KHZ, megahertz);
}

/* Virtual machines and containers may hide the sensors. The clock aimed at then stands in. */
static inline nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type,
                                                  unsigned *megahertz)
{
    const nvmlReturn_t status = cu2hip_nvml_clock(device, type, CU2HIP_DEVICE_CLOCK_KHZ,
                                                  CU2HIP_DEVICE_MEMORY_CLOCK_KHZ, megahertz);
    return status == NVML_ERROR_NOT_SUPPORTED ? nvmlDeviceGetMaxClockInfo(device, type, megahertz)
                                              : status;
}

/* An AMD GPU always aims at its highest clocks. */
#define nvmlDeviceGetApplicationsClock nvmlDeviceGetMaxClockInfo
#define nvmlDeviceGetDefaultApplicationsClock nvmlDeviceGetMaxClockInfo

static inline nvmlReturn_t nvmlDeviceGetClock(nvmlDevice_t device, nvmlClockType_t type,
                                              nvmlClockId_t which, unsigned *megahertz)
{
    return which == NVML_CLOCK_ID_CURRENT ? nvmlDeviceGetClockInfo(device, type, megahertz)
                                          : nvmlDeviceGetMaxClockInfo(device, type, megahertz);
}

static inline nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *milliwatts)
{
    return cu2hip_nvml_scaled(device, CU2HIP_DEVICE_POWER_MILLIWATTS, 1, milliwatts);
}

static inline nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device,
                                                             unsigned *milliwatts)
{
    return cu2hip_nvml_scaled(device, CU2HIP_DEVICE_POWER_LIMIT_MILLIWATTS, 1, milliwatts);
}

#define nvmlDeviceGetEnforcedPowerLimit nvmlDeviceGetPowerManagementLimit

static inline nvmlReturn_t
nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned *celsius)
{
    CU2HIP_NVML_NEED(sensor == NVML_TEMPERATURE_GPU);
    return cu2hip_nvml_scaled(device, CU2HIP_DEVICE_TEMPERATURE_MILLICELSIUS, 1000, celsius);
}

/* Some GPUs do not measure their memory's load, which then reads 0. */
static inline nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device,
                                                         nvmlUtilization_t *load)
{
    CU2HIP_NVML_NEED(load);
    if (cu2hip_nvml_scaled(device, CU2HIP_DEVICE_MEMORY_UTILIZATION_PERCENT, 1, &load->memory))
        load->memory = 0;
    return cu2hip_nvml_scaled(device, CU2HIP_DEVICE_UTILIZATION_PERCENT, 1, &load->gpu);
}

/* The driver keeps no history, so there is one sample, taken now. */
static inline nvmlReturn_t nvmlDeviceGetSamples(nvmlDevice_t device, nvmlSamplingType_t type,
                                                unsigned long long since, nvmlValueType_t *kind,
                                                unsigned *count, nvmlSample_t *samples)
{
    unsigned value;
    struct timeval now;
    (void)since;
    CU2HIP_NVML_NEED(kind && count);
    if (type == NVML_TOTAL_POWER_SAMPLES)
        CU2HIP_NVML_TRY(nvmlDeviceGetPowerUsage(device, &value));
    else if (type == NVML_GPU_UTILIZATION_SAMPLES)
        CU2HIP_NVML_TRY(cu2hip_nvml_scaled(device, CU2HIP_DEVICE_UTILIZATION_PERCENT, 1, &value));
    else if (type == NVML_MEMORY_UTILIZATION_SAMPLES)
        CU2HIP_NVML_TRY(
            cu2hip_nvml_scaled(device, CU2HIP_DEVICE_MEMORY_UTILIZATION_PERCENT, 1, &value));
    else
        return NVML_ERROR_NOT_SUPPORTED;
    CU2HIP_NVML_NEED(!samples || *count);
    *kind = NVML_VALUE_TYPE_UNSIGNED_INT;
    *count = 1;
    if (samples) {
        gettimeofday(&now, NULL);
        samples->timeStamp = (unsigned long long)(now.tv_sec * 1000000LL + now.tv_usec);
        samples->sampleValue.uiVal = value;
    }
    return NVML_SUCCESS;
}

static inline nvmlReturn_t nvmlDeviceGetComputeRunningProcesses(nvmlDevice_t device,
                                                                unsigned *count,
                                                                nvmlProcessInfo_t *processes)
{
    size_t found = 0;
    CU2HIP_NVML_NEED(count && (processes || !*count));
    const size_t room = *count;
    cu2hip_process *listed = (cu2hip_process *)calloc(room + 1, sizeof *listed);
    const cu2hip_status status =
        listed ? cu2hip_device_processes(cu2hip_nvml_index(device), listed, room, &found)
               : CU2HIP_ERROR_OUT_OF_MEMORY;
    for (size_t index = 0; status == CU2HIP_OK && index < found && index < room; index++) {
        const nvmlProcessInfo_t process = {
            (unsigned)listed[index].pid, (unsigned long long)listed[index].memory_bytes, ~0u, ~0u};
        processes[index] = process;
    }
    free(listed);
    CU2HIP_NVML_TRY(cu2hip_nvml_result(status));
    *count = (unsigned)found;
    return found > room ? NVML_ERROR_INSUFFICIENT_SIZE : NVML_SUCCESS;
}

#define nvmlDeviceGetComputeRunningProcesses_v3 nvmlDeviceGetComputeRunningProcesses

/* A name that is too long is cut, as NVML does. */
static inline nvmlReturn_t nvmlSystemGetProcessName(unsigned pid, char *name, unsigned size)
{
    char path[32];
    CU2HIP_NVML_NEED(name && size);
    snprintf(path, sizeof path, "/proc/%u/cmdline", pid);
    FILE *file = fopen(path, "re");
    if (!file)
        return NVML_ERROR_NOT_FOUND;
    name[fread(name, 1, size - 1, file)] = '\0';
    fclose(file);
    return NVML_SUCCESS;
}

/* Many of NVIDIA's boards lack these too, so programs go on without them. */
#define CU2HIP_NVML_LACKS(name, ...)                                                               \
    static inline nvmlReturn_t name(__VA_ARGS__)                                                   \
    {                                                                                              \
        return NVML_ERROR_NOT_SUPPORTED;                                                           \
    }

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
CU2HIP_NVML_LACKS(nvmlDeviceGetFanSpeed, nvmlDevice_t device, unsigned *percent)
CU2HIP_NVML_LACKS(nvmlDeviceGetSerial, nvmlDevice_t device, char *serial, unsigned size)
CU2HIP_NVML_LACKS(nvmlDeviceGetPerformanceState, nvmlDevice_t device, nvmlPstates_t *state)
CU2HIP_NVML_LACKS(nvmlDeviceGetPersistenceMode, nvmlDevice_t device, nvmlEnableState_t *mode)
CU2HIP_NVML_LACKS(nvmlDeviceGetMigMode, nvmlDevice_t device, unsigned *current, unsigned *pending)
CU2HIP_NVML_LACKS(nvmlDeviceGetNvLinkState, nvmlDevice_t device, unsigned link,
                  nvmlEnableState_t *state)
CU2HIP_NVML_LACKS(nvmlDeviceGetTotalEnergyConsumption, nvmlDevice_t device,
                  unsigned long long *millijoules)
CU2HIP_NVML_LACKS(nvmlDeviceGetCurrentClocksThrottleReasons, nvmlDevice_t device,
                  unsigned long long *reasons)
CU2HIP_NVML_LACKS(nvmlDeviceGetTemperatureThreshold, nvmlDevice_t device,
                  nvmlTemperatureThresholds_t which, unsigned *celsius)
CU2HIP_NVML_LACKS(nvmlDeviceGetGraphicsRunningProcesses, nvmlDevice_t device, unsigned *count,
                  nvmlProcessInfo_t *processes)
#pragma GCC diagnostic pop
#undef CU2HIP_NVML_LACKS

#endif
