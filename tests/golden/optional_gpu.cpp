// A host file whose GPU part is optional: the other build must do without ROCm.
#include <cstdio>
#ifdef GPU
#include <cuda_runtime.h>
#endif

int lanes()
{
    int size = 1;
#ifdef GPU
    cudaDeviceGetAttribute(&size, cudaDevAttrWarpSize, 0);
#endif
    return size;
}

#ifdef CUDART_VERSION
int release() { return CUDART_VERSION; }
#endif

#ifdef __DRIVER_TYPES_H__
const char *describe(cudaError_t error) { return cudaGetErrorName(error); }
#endif
