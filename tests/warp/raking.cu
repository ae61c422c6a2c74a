// A block's sum in the manner of CUB's own raking algorithms: one warp adds up all segments.
#include <cub/block/block_raking_layout.cuh>

#include <cstdio>

template <int Threads, int Segment, int Cells> __global__ void rake()
{
    using Layout = cub::BlockRakingLayout<int, Threads>;
    static_assert(Layout::RAKING_THREADS == 32 && Layout::SEGMENT_LENGTH == Segment);
    static_assert(Layout::UNGUARDED && sizeof(typename Layout::TempStorage) == Cells * sizeof(int));
    __shared__ typename Layout::TempStorage storage;
    const int thread = threadIdx.x;
    int sum = 0;

    *Layout::PlacementPtr(storage, thread) = thread * thread;
    __syncthreads();
    for (int i = 0; i < Layout::SEGMENT_LENGTH; i++)
        if (thread < Layout::RAKING_THREADS)
            sum += Layout::RakingPtr(storage, thread)[i];
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(~0u, sum, step);
    if (thread == 0)
        printf("%d\n", sum);
}

int main()
{
    rake<32, 1, 32><<<1, 32>>>();
    rake<64, 2, 64><<<1, 64>>>();
    rake<96, 3, 96><<<1, 96>>>();
    rake<128, 4, 160><<<1, 128>>>();
    rake<1024, 32, 1056><<<1, 1024>>>();
    return cudaDeviceSynchronize();
}
