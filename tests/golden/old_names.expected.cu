// Names of CUDA 11, one of which the program defines for itself.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/float_arithmetic.h"
#include "cu2hip/old_names.h"
#include "cu2hip/round_mode.h"
__device__ float int_as_float(int bits) { return bits; }
__global__ void shade(float *out)
{
    *out = cu2hip_saturatef(*out) + cu2hip_int2float(__mul24(cu2hip_float2int(*out, cu2hipRoundNearest), 3)) + int_as_float(1);
}
