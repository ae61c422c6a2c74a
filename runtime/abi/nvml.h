/* What we use of NVML, declared without its header. A test holds it against the real one. */
#ifndef RUNTIME_ABI_NVML_H
#define RUNTIME_ABI_NVML_H

#include <stdint.h>

typedef struct {
    unsigned version;
    uint64_t total, reserved, free, used;
} NvmlMemory;

typedef struct {
    uint64_t total, free, used;
} NvmlBar1;

typedef struct {
    unsigned gpu, memory;
} NvmlUtilization;

typedef struct {
    char legacy_address[16];
    unsigned domain, bus, device;
    unsigned device_and_vendor, subsystem_and_vendor; /* the vendor in the low 16 bits */
    char address[32];
} NvmlPci;

typedef struct {
    unsigned pid;
    uint64_t memory_bytes; /* all ones if unknown */
    unsigned gpu_instance, compute_instance;
} NvmlProcess;

/* clang-format off */

/* Our name, NVML's, parameters. An old driver may lack any of them. */
#define NVML_CALLS(X) \
    X(init, nvmlInit_v2, (void)) \
    X(driver_version, nvmlSystemGetDriverVersion, (char *, unsigned)) \
    X(version, nvmlSystemGetNVMLVersion, (char *, unsigned)) \
    X(by_uuid, nvmlDeviceGetHandleByUUID, (const char *, void **)) \
    X(by_address, nvmlDeviceGetHandleByPciBusId_v2, (const char *, void **)) \
    X(pci, nvmlDeviceGetPciInfo_v3, (void *, NvmlPci *)) \
    X(memory, nvmlDeviceGetMemoryInfo_v2, (void *, NvmlMemory *)) \
    X(bar1, nvmlDeviceGetBAR1MemoryInfo, (void *, NvmlBar1 *)) \
    X(utilization, nvmlDeviceGetUtilizationRates, (void *, NvmlUtilization *)) \
    X(temperature, nvmlDeviceGetTemperature, (void *, int, unsigned *)) \
    X(power, nvmlDeviceGetPowerUsage, (void *, unsigned *)) \
    X(power_limit, nvmlDeviceGetEnforcedPowerLimit, (void *, unsigned *)) \
    X(clock, nvmlDeviceGetClockInfo, (void *, int, unsigned *)) \
    X(memory_affinity, nvmlDeviceGetMemoryAffinity, (void *, unsigned, uint64_t *, unsigned)) \
    X(cpu_affinity, nvmlDeviceGetCpuAffinity, (void *, unsigned, uint64_t *)) \
    X(processes, nvmlDeviceGetComputeRunningProcesses_v3, (void *, unsigned *, NvmlProcess *)) \
    X(ancestor, nvmlDeviceGetTopologyCommonAncestor, (void *, void *, int *)) \
    X(peer_status, nvmlDeviceGetP2PStatus, (void *, void *, int, int *))

typedef const char *NvmlErrorText(int);

/* Our name, the value, NVML's name. */
#define NVML_CONSTANTS(X) \
    X(ML_NOT_SUPPORTED, 3, NVML_ERROR_NOT_SUPPORTED) \
    X(ML_NO_PERMISSION, 4, NVML_ERROR_NO_PERMISSION) \
    X(ML_NOT_FOUND, 6, NVML_ERROR_NOT_FOUND) \
    X(ML_INSUFFICIENT_SIZE, 7, NVML_ERROR_INSUFFICIENT_SIZE) \
    X(ML_NO_FUNCTION, 13, NVML_ERROR_FUNCTION_NOT_FOUND) \
    X(ML_MEMORY_VERSION, 0x02000028, nvmlMemory_v2) \
    X(ML_GPU_SENSOR, 0, NVML_TEMPERATURE_GPU) \
    X(ML_SM_CLOCK, 1, NVML_CLOCK_SM) \
    X(ML_MEMORY_CLOCK, 2, NVML_CLOCK_MEM) \
    X(ML_NODE_SCOPE, 0, NVML_AFFINITY_SCOPE_NODE) \
    X(ML_SAME_BOARD, 0, NVML_TOPOLOGY_INTERNAL) \
    X(ML_ONE_SWITCH, 10, NVML_TOPOLOGY_SINGLE) \
    X(ML_SEVERAL_SWITCHES, 20, NVML_TOPOLOGY_MULTIPLE) \
    X(ML_HOST_BRIDGE, 30, NVML_TOPOLOGY_HOSTBRIDGE) \
    X(ML_NUMA_NODE, 40, NVML_TOPOLOGY_NODE) \
    X(ML_SYSTEM, 50, NVML_TOPOLOGY_SYSTEM) \
    X(ML_OVER_NVLINK, 2, NVML_P2P_CAPS_INDEX_NVLINK) \
    X(ML_PEER_OK, 0, NVML_P2P_STATUS_OK)

#define ENUMERATOR(name, value, ...) name = (value),
enum { NVML_CONSTANTS(ENUMERATOR) };
#undef ENUMERATOR

/* clang-format on */

#endif
