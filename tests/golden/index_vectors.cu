// uint3, dim3 and the built-in indices convert to each other.
__device__ unsigned flatten(uint3 place, dim3 size) { return place.y * size.x + place.x; }

__global__ void number(unsigned *out)
{
    const uint3 place = threadIdx;
    dim3 copy = place;
    out[flatten(threadIdx, blockDim)] = copy.x + blockIdx.x;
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
