#include "cu2hip/hip_runtime.h"
#include "cu2hip/warp.h"
// größe
#define SYNC() \
    hipDeviceSynchronize()
__global__ void kernel(int *out) { *out = cu2hip_ballot_sync(0xffff'ffff, 1); }
int main() { return SYNC(); }