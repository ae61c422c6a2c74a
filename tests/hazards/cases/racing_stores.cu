// Stores after a reduction that leaves the total in the first lane.

__device__ float total_in_first(float value)
{
    for (int step = 16; step > 0; step /= 2)
        value += __shfl_down_sync(0xffffffff, value, step);
    return value;
}

__device__ float total_in_all(float value)
{
    value = total_in_first(value);
    return __shfl_sync(0xffffffff, value, 0);
}

__global__ void row_for_each_warp(const float *in, float *out, int rows)
{
    const int row = blockIdx.x * blockDim.y + threadIdx.y;
    if (row >= rows)
        return;
    float most = in[row * 32 + threadIdx.x];
    for (int step = 16; step > 0; step /= 2)
        most = fmaxf(most, __shfl_down_sync(0xffffffff, most, step));
    out[row] = most; // expect: racing-store
}

__global__ void through_a_helper(const float *in, float *out)
{
    __shared__ float totals[32];
    const float sum = total_in_first(in[threadIdx.x]);
    totals[threadIdx.x / 32] = sum;              // expect: racing-store
    *out = total_in_first(in[threadIdx.x]) / 32; // expect: racing-store
}

struct Position {
    int lane;
    __device__ Position();
};

__global__ void harmless(const float *in, float *out, int width)
{
    float sum = total_in_first(in[threadIdx.x]), own[2];
    const Position position;

    out[threadIdx.x] = sum;
    own[0] = sum;
    if (threadIdx.x % 32 == 0)
        out[0] = own[0] + sum;
    if (threadIdx.x % width < 1)
        out[1] = sum;
    if (position.lane == 0)
        out[2] = sum;
    out[3] = total_in_all(in[threadIdx.x]);

    float shared = total_in_first(in[threadIdx.x]);
    shared = __shfl_sync(0xffffffff, shared, 0);
    out[4] = shared;
}
