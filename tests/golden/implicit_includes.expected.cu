/* nvcc includes its runtime, and with it parts of the C library. */
#include "cu2hip/hip_runtime.h"
#include <math.h>
#include <string.h>
__global__ void kernel(float *out) { *out = sqrt(*out); }

bool is_odd(const char *name, float value)
{
    char copy[8];
    memset(copy, 0, sizeof copy);
    return strlen(name) > INT_MAX / 2 || isnan(value) || clock() == 0 || malloc(1) == nullptr;
}

// In device code, HIP has these only outside namespace std.
__global__ void report(int size)
{
    void *room = ::malloc(size);

    ::printf("%p\n", room);
    ::free(room);
}
