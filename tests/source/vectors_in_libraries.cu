// ROCm's libraries beside CUDA's vector types.
#include <cub/device/device_partition.cuh>
#include <cublasLt.h>
#include <curand_kernel.h>
#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

__host__ __device__ float2 operator+(float2 a, float2 b)
{
    return {a.x + b.x, a.y + b.y};
}

float2 sum(float2 *pairs)
{
    return thrust::reduce(thrust::device, pairs, pairs + 8, float2{});
}

__global__ void draw(float4 *quads, curandStatePhilox4_32_10_t *state)
{
    *quads = curand_uniform4(state);
    quads->x += curand(state) + curand4(state).y;
}

struct Odd {
    __host__ __device__ bool operator()(int value) const
    {
        return value & 1;
    }
};

void partition(void *room, size_t bytes, int *in, int *out, int *counts)
{
    cub::DevicePartition::If(room, bytes, in, out, out, out, counts, 8, Odd(), Odd());
}
