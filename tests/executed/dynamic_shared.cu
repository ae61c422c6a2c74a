// Dynamic shared memory suits any type, also behind a small static variable.
#include <cstdint>
#include <cstdio>

extern __shared__ float outside[];

__device__ void report(const void *memory, unsigned char *flag, unsigned long long *out)
{
    unsigned long long *total = (unsigned long long *)memory;
    if (threadIdx.x == 0) {
        *total = 0;
        *flag = 3;
    }
    __syncthreads();
    atomicAdd(total, *flag);
    __syncthreads();
    out[0] = *total;
    out[1] = (uintptr_t)memory % 16;
}

__global__ void as_bytes(unsigned long long *out)
{
    __shared__ unsigned char flag;
    extern __shared__ char bytes[];
    report(bytes, &flag, out);
}

__global__ void as_floats(unsigned long long *out)
{
    __shared__ unsigned char flag;
    report(outside, &flag, out);
}

typedef unsigned char Arena[];

__global__ void behind_a_typedef(unsigned long long *out)
{
    __shared__ unsigned char flag;
    extern __shared__ Arena arena;
    report(arena, &flag, out);
}

#define DYNAMIC(declaration) extern __shared__ declaration

__global__ void behind_a_macro(unsigned long long *out)
{
    __shared__ unsigned char flag;
    DYNAMIC(short halves[]);
    report(halves, &flag, out);
}

int main()
{
    unsigned long long *out;
    cudaMallocManaged(&out, 8 * sizeof *out);
    as_bytes<<<1, 64, 16>>>(out);
    as_floats<<<1, 64, 16>>>(out + 2);
    behind_a_typedef<<<1, 64, 16>>>(out + 4);
    behind_a_macro<<<1, 64, 16>>>(out + 6);
    cudaDeviceSynchronize();
    printf("%llu %llu, %llu %llu\n", out[0], out[1], out[2], out[3]);
    printf("%llu %llu, %llu %llu\n", out[4], out[5], out[6], out[7]);
}
