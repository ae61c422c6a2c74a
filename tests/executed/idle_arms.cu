// Some warps do work around a block barrier, while the others only wait at one of their own.
#include "case.cuh"

template <int warps_a_team> __global__ void combine()
{
    __shared__ unsigned values[256], sums[256];
    const unsigned me = thread_number(), warp = me / 32, count = blockDim.x * blockDim.y;

    values[me] = noise();
    __syncthreads();
    if (warps_a_team > 1 && warp % warps_a_team == 0) {
        const unsigned sum = values[me] + values[(me + 32 * warps_a_team) % count];
        __syncthreads();
        values[me] = sum;
    } else if (warps_a_team > 1) {
        __syncthreads();
    }
    __syncthreads();
    see("read before, written after", values[count - 1 - me]);

    if (me >= count - 32) {
        sums[me % 32] = values[me % 32] * 3;
        __syncthreads();
    } else
        __syncthreads();
    see("written before, read after", sums[me % 32]);
}

int main()
{
    observe("teams of two", combine<2>, {dim3(32, 4), dim3(96)});
    observe("teams of four", combine<4>, {dim3(32, 8), dim3(160)});
}
