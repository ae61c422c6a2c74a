// A block's sum in the manner of CUB's own raking algorithms: one warp adds up all segments.
#include <cub/block/block_raking_layout.cuh>

#include <cstdio>

template <int Threads> __global__ void rake()
{
    using Layout = cub::BlockRakingLayout<int, Threads>;
    __shared__ typename Layout::TempStorage storage;
    const int thread = threadIdx.x;
    int *const place = Layout::PlacementPtr(storage, thread);
    int sum = 0;

    *place = thread * thread;
    __syncthreads();
    for (int i = 0; i < Layout::SEGMENT_LENGTH; i++)
        if (thread < Layout::RAKING_THREADS && thread * Layout::SEGMENT_LENGTH + i < Threads)
            sum += Layout::RakingPtr(storage, thread)[i];
    for (int step = 16; step; step /= 2)
        sum += __shfl_down_sync(~0u, sum, step);
    if (thread == 0)
        printf("%d threads: %d rake %d each, unguarded %d, sum %d, %d bytes, last at %d\n", Threads,
               Layout::RAKING_THREADS, Layout::SEGMENT_LENGTH, Layout::UNGUARDED, sum,
               int(sizeof storage), int(Layout::PlacementPtr(storage, Threads - 1) - place));
}

int main()
{
    rake<32><<<1, 32>>>();
    rake<64><<<1, 64>>>();
    rake<96><<<1, 96>>>();
    rake<128><<<1, 128>>>();
    rake<1024><<<1, 1024>>>();
    return cudaDeviceSynchronize();
}
