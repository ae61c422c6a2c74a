// A host file whose GPU part is optional: the other build must do without ROCm.
#include <cstdio>
#ifdef GPU
#include "cu2hip/hip_runtime.h"
#endif
#include "cu2hip/config.h"
#ifdef GPU
#include "cu2hip/api/properties.h"
#endif

int lanes()
{
    int size = 1;
#ifdef GPU
    cu2hipDeviceGetAttribute(&size, hipDeviceAttributeWarpSize, 0);
#endif
    return size;
}

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
int release() { return CU2HIP_CUDA_VERSION; }
#endif

#ifdef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#include "cu2hip/api/errors.h"
const char *describe(hipError_t error) { return cu2hipGetErrorName(error); }
#endif
