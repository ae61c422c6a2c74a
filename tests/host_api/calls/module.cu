__device__ int counter = 3;
__constant__ int table[4] = {1, 2, 3, 4};

extern "C" __global__ void store(int *place, int value)
{
    *place = value + counter + table[1];
}

extern "C" __global__ void __launch_bounds__(128) bounded(int *place)
{
    __shared__ int cells[128];
    cells[threadIdx.x] = threadIdx.x;
    __syncthreads();
    *place = cells[5];
}

extern "C" __global__ void gather(float *sum, int *highest)
{
    atomicAdd(sum, 1.f);
    atomicMax(highest, (int)threadIdx.x);
}
