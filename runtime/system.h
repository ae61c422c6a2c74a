/* The system around a device: NVML answers for NVIDIA, and sysfs for AMD. */
#ifndef RUNTIME_SYSTEM_H
#define RUNTIME_SYSTEM_H

#include "sysfs.h"

void add_process(ProcessList *list, int64_t pid, int64_t memory_bytes);
cu2hip_status no_such_component(cu2hip_component component);

cu2hip_status nvml_version(cu2hip_component component, char *text);
cu2hip_status nvml_number(const Device *device, cu2hip_property property, int64_t *number);
cu2hip_status nvml_cpu_affinity(const Device *device, uint64_t *mask, size_t words);
cu2hip_status nvml_processes(const Device *device, ProcessList *list);
void nvml_topology(const Device *device, const Device *other, cu2hip_peer *peer);

cu2hip_status amdgpu_number(const Device *device, cu2hip_property property, int64_t *number);
cu2hip_status amdgpu_cpu_affinity(const Device *device, uint64_t *mask, size_t words);
cu2hip_status amdgpu_processes(const Device *device, ProcessList *list);
void amdgpu_topology(const Device *device, const Device *other, cu2hip_peer *peer);

#endif
