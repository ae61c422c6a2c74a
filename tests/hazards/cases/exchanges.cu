// Shared memory that the lanes of a warp pass among them.
__global__ void unrolled_tail(int *out)
{
    __shared__ int sums[64];
    const int own = threadIdx.x;
    sums[own] = out[own];
    __syncthreads();
    if (own < 32)
        sums[own] += sums[own + 32];
    if (own < 16)
        sums[own] += sums[own + 16]; // expect: lane-exchange
    if (own < 8)
        sums[own] += sums[own + 8];
}

__device__ void fold(float *sums, int own)
{
    for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (own < stride)
            sums[own] = fmaxf(sums[own], sums[own + stride]);
        if (stride > 32)
            __syncthreads();
    }
}

__global__ void looped_tail()
{
    extern __shared__ float sums[];
    fold(sums, threadIdx.x); // expect: lane-exchange
}

__global__ void from_the_leader(int *out)
{
    __shared__ int base[8];
    const int warp = threadIdx.x / 32;
    if (threadIdx.x % 32 == 0)
        base[warp] = atomicAdd(out, 32);
    out[threadIdx.x] = base[warp]; // expect: lane-exchange
}

__global__ void transposes(int *out)
{
    __shared__ int tile[4][8];
    tile[threadIdx.x / 8][threadIdx.x % 8] = out[threadIdx.x];
    out[threadIdx.x] = tile[threadIdx.x % 4][threadIdx.x / 4]; // expect: lane-exchange
}

__global__ void ordered(int *out)
{
    __shared__ int sums[64];
    volatile int *seen = sums;
    const int own = threadIdx.x;
    sums[own] = out[own];
    __syncwarp();
    seen[own] += seen[own + 16];
    seen[own] += seen[own + 8];
    __syncthreads();
    for (int stride = 32; stride > 0; stride /= 2) {
        if (own < stride)
            sums[own] += sums[own + stride];
        __syncthreads();
    }
}

__device__ float spread(float *cells, float value)
{
    cells[0] = cells[1] = cells[2] = value;
    return cells[1] + cells[2];
}

__global__ void own_rows(float *out)
{
    __shared__ float rows[64][4];
    __shared__ struct {
        float cells[4];
    } records[64];
    float *row = rows[threadIdx.x];
    out[0] = spread(row, out[1]) + spread(records[threadIdx.x].cells, out[2]);
}

__global__ void neighbours_row(float *out)
{
    __shared__ float rows[64][4];
    float *own = rows[threadIdx.x], *other = rows[threadIdx.x ^ 1];
    own[2] = out[threadIdx.x];
    out[threadIdx.x] = other[2]; // expect: lane-exchange
}

__global__ void each_for_itself(float *out, int count)
{
    extern __shared__ float room[];
    __shared__ float rows[64][4], same;
    float *second = room + count;
    for (int column = 0; column < 4; column++)
        rows[threadIdx.x][column] = out[column];
    room[threadIdx.x] = rows[threadIdx.x][1];
    same = 2;
    *out = second[threadIdx.x + 1] + same;
}
