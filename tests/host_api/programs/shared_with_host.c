#include <cuda_runtime_api.h>
#include <stdlib.h>
#include <string.h>

void *shared_with_host(const char *kind, size_t size)
{
    void *memory = NULL;
    if (strcmp(kind, "managed") == 0) {
        cudaMallocManaged(&memory, size, cudaMemAttachGlobal);
    } else if (strcmp(kind, "pinned") == 0) {
        cudaHostAlloc(&memory, size, cudaHostAllocPortable);
    } else {
        static char pageable[4096];
        cudaHostRegister(pageable, size, cudaHostRegisterMapped);
        cudaHostGetDevicePointer(&memory, pageable, 0);
    }
    return memory;
}
