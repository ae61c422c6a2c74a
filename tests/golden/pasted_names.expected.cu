// One prefix serves every use of EVENT. API needs aliases, since not all its names are twins.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/api/properties.h"
#define cudaDeviceProp hipDeviceProp_t
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaGetDeviceProperties cu2hipGetDeviceProperties
#define EVENT(name) hipEvent##name
#define API(name) cuda##name
#define JOIN(a, b) a##b
#define CHECKED(call) call##_checked

static int cudaFree_checked(void *memory) { return hipFree(memory) == hipSuccess; }

int main()
{
    EVENT(_t) done;
    API(DeviceProp) properties;
    EVENT(Create)(&done);
    API(GetDeviceProperties)(&properties, 0);
    JOIN(cudaDevice, Synchronize)();
    return CHECKED(cudaFree)(nullptr);
}
