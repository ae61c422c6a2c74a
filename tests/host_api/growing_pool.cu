// Pieces of unlike sizes go behind one range, each with a cuMemSetAccess of its own.
#include <cstdio>
#include <cuda.h>

__global__ void count(int *cell, int *total)
{
    *cell = 1;
    *total += *cell;
}

int main()
{
    CUmemAllocationProp wanted = {};
    CUmemAccessDesc access = {};
    CUdeviceptr range;
    size_t piece, mapped = 0;
    int failures = 0, *total;

    wanted.type = CU_MEM_ALLOCATION_TYPE_PINNED;
    access.location.type = wanted.location.type = CU_MEM_LOCATION_TYPE_DEVICE;
    access.flags = CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
    cudaMallocManaged(&total, sizeof *total);
    *total = 0;
    cuMemGetAllocationGranularity(&piece, &wanted, CU_MEM_ALLOC_GRANULARITY_MINIMUM);
    cuMemAddressReserve(&range, 100 * piece, 0, 0, 0);
    for (const int pieces : {7, 3, 12, 2, 20, 1}) {
        CUmemGenericAllocationHandle handle;
        const size_t size = pieces * piece;
        failures += cuMemCreate(&handle, size, &wanted, 0) ||
                    cuMemMap(range + mapped, size, 0, handle, 0) ||
                    cuMemSetAccess(range + mapped, size, &access, 1);
        mapped += size;
        count<<<1, 1>>>((int *)(range + mapped) - 1, total);
        failures += cudaDeviceSynchronize() || cudaGetLastError();
    }
    printf("%d pieces, %d failures\n", *total, failures);
}
