/* Calls that take any pointer, also a null one. */
#ifndef CU2HIP_API_POINTERS_H
#define CU2HIP_API_POINTERS_H

#include "common.h"

#include <string.h>

static inline hipError_t cu2hipPointerGetAttributes(hipPointerAttribute_t *about,
                                                    const void *memory)
{
    if (memory || !about) {
        const hipError_t status = hipPointerGetAttributes(about, memory);
        if (status != hipSuccess || about->type != hipMemoryTypeUnregistered)
            return status;
    }
    memset(about, 0, sizeof *about);
    about->type = hipMemoryTypeUnregistered;
    about->device = hipInvalidDeviceId;
    about->hostPointer = (void *)memory;
    return hipSuccess;
}

static inline hipMemoryType cu2hip_type_of_memory(const void *memory)
{
    hipPointerAttribute_t about;
    return cu2hipPointerGetAttributes(&about, memory) == hipSuccess ? about.type
                                                                    : hipMemoryTypeUnregistered;
}

#endif
