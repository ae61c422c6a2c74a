#include <hip/hip_runtime.h>
#include "../cu2hip/config.h"
int version() { return CU2HIP_CUDA_VERSION; }

void release(void *memory) { hipFree(memory); }
