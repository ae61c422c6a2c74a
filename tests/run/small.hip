// Prints the target of the code that runs.
#include <hip/hip_runtime.h>

__global__ void name_target()
{
#ifdef __HIP_DEVICE_COMPILE__
    printf("%s\n", __amdgcn_processor__);
#endif
}

int main()
{
    name_target<<<1, 1>>>();
    return hipDeviceSynchronize();
}
