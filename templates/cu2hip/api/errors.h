/* The names of the runtime's errors, which programs print and scripts look for. */
#ifndef CU2HIP_API_ERRORS_H
#define CU2HIP_API_ERRORS_H

#include "generated/runtime.h"

static inline const char *cu2hipGetErrorName(hipError_t error)
{
    const char *name = cu2hip_runtime_error_name(error);
    return name ? name : hipGetErrorName(error);
}

#endif
