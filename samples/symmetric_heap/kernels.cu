// Every rank's heap has a slot of `slot_size` words for each rank. heaps[r] is rank r's heap.
#include <cstdint>

// Fills this rank's slot in every heap.
extern "C" __global__ void scatter(uint32_t *const *heaps, int ranks, int rank, int slot_size)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= slot_size)
        return;
    for (int owner = 0; owner < ranks; owner++)
        heaps[owner][rank * slot_size + index] = (uint32_t)index * (rank + 2) + owner;
}

// Adds up the slots that `writer` filled, in every heap.
extern "C" __global__ void reduce(uint32_t *const *heaps, int ranks, int writer, int slot_size,
                                  unsigned long long *total)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned long long sum = 0;
    for (int owner = 0; owner < ranks && index < slot_size; owner++)
        sum += heaps[owner][writer * slot_size + index];
    for (int distance = warpSize / 2; distance > 0; distance /= 2)
        sum += __shfl_down_sync(0xffffffff, sum, distance);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(total, sum);
}
