// Names of CUDA 11, one of which the program defines for itself.
__device__ float int_as_float(int bits) { return bits; }
__global__ void shade(float *out)
{
    *out = saturate(*out) + int2float(mul24(float2int(*out, cudaRoundNearest), 3)) + int_as_float(1);
}
