/* Plain C that uses CUDA's runtime. */
#include <cuda_runtime_api.h>

int count_devices(void)
{
    int count = 0;

    return cudaGetDeviceCount(&count) == cudaSuccess ? count : 0;
}
