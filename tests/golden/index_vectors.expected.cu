// uint3, dim3 and the built-in indices convert to each other.
#include "cu2hip/hip_runtime.h"
#include "cu2hip/index3.h"
__device__ unsigned flatten(uint3 place, dim3 size) { return place.y * size.x + place.x; }

__global__ void number(unsigned *out)
{
    const uint3 place = cu2hip_index3(threadIdx);
    dim3 copy = place;
    out[flatten(cu2hip_index3(threadIdx), cu2hip_index3(blockDim))] = copy.x + blockIdx.x;
}

void launch(unsigned *out, dim3 blockDim, dim3 *shapes)
{
    uint3 grid = make_uint3(2, 1, 1), same = grid;
    dim3 shape = make_uint3(8, 4, 1), other = blockDim;
    grid = shape;
    number<<<grid, blockDim>>>(out);
    number<<<same.x, make_uint3(8, 4, 1), 0>>>(out);
    number<<<other, shapes[0]>>>(out);
}
