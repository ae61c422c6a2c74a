/* What the driver API tells of an address. */
#ifndef CU2HIP_API_DRIVER_POINTERS_H
#define CU2HIP_API_DRIVER_POINTERS_H

#include "driver_result.h"
#include "pointers.h"

/* HIP writes through both pointers, even if one is null. */
static inline hipError_t cu2hipMemGetAddressRange(hipDeviceptr_t *start, size_t *size,
                                                  hipDeviceptr_t memory)
{
    hipDeviceptr_t unwanted_start;
    size_t unwanted_size;
    return hipMemGetAddressRange(start ? start : &unwanted_start, size ? size : &unwanted_size,
                                 memory);
}

CU2HIP_ALLOW_DEPRECATED

/* HIP has no context for the host's memory, calls managed memory the host's, and on ROCm 6 writes
 * only 32 bits of the wider answers. */
static inline hipError_t cu2hipPointerGetAttribute(void *answer, hipPointer_attribute attribute,
                                                   hipDeviceptr_t memory)
{
    hipPointerAttribute_t about;
    const hipError_t status = cu2hipPointerGetAttributes(&about, memory);
    if (status != hipSuccess || !answer || about.type == hipMemoryTypeUnregistered)
        return hipPointerGetAttribute(answer, attribute, memory);
    switch ((int)attribute) {
    case HIP_POINTER_ATTRIBUTE_CONTEXT:
        return hipDevicePrimaryCtxRetain((hipCtx_t *)answer, about.device);
    case HIP_POINTER_ATTRIBUTE_MEMORY_TYPE:
        *(unsigned *)answer = about.isManaged ? hipMemoryTypeDevice : about.type;
        return hipSuccess;
    case HIP_POINTER_ATTRIBUTE_RANGE_SIZE:
        return cu2hipMemGetAddressRange(NULL, (size_t *)answer, memory);
    case HIP_POINTER_ATTRIBUTE_BUFFER_ID:
        *(unsigned long long *)answer = 0;
        break;
    }
    return hipPointerGetAttribute(answer, attribute, memory);
}

CU2HIP_END_ALLOW_DEPRECATED

/* Unlike the single query, this one answers for any address. */
static inline cu2hipDrvResult cu2hipDrvPointerGetAttributes(unsigned count,
                                                            hipPointer_attribute *attributes,
                                                            void **answers,
                                                            cu2hipDrvDeviceptr address)
{
    void *const memory = (void *)address;
    hipError_t status = hipSuccess;
    if (!attributes || !answers || cu2hip_type_of_memory(memory) == hipMemoryTypeUnregistered)
        return cu2hipDrvResultFrom(hipDrvPointerGetAttributes(count, attributes, answers, memory));
    for (unsigned index = 0; index < count && status == hipSuccess; index++) {
        const int is_absent = attributes[index] == HIP_POINTER_ATTRIBUTE_HOST_POINTER &&
                              cu2hip_type_of_memory(memory) == hipMemoryTypeDevice;
        if (is_absent)
            *(void **)answers[index] = NULL;
        else
            status = cu2hipPointerGetAttribute(answers[index], attributes[index], memory);
    }
    return cu2hipDrvResultFrom(status);
}

#endif
