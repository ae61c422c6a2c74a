#include <cuda_runtime.h>
// größe
#define SYNC() \
    cudaDevice\
Synchronize()
__global__ void kernel(int *out) { *out = __ballot_sync(0xffff'ffff, 1); }
int main() { return SYNC(); }