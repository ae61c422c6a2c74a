// Shared memory beyond the 64 KiB of AMD GPUs.
#include <cuda.h>

#define KIB(count) ((count) * 1024)
#define ALLOW(kernel, bytes)                                                                       \
    cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)

struct Tile {
    float cells[64][64];
};

__global__ void plain() {}

__global__ void with_static()
{
    __shared__ Tile tile;
    __shared__ float4 row[1024];
}

__global__ void too_much_static()
{
    __shared__ double rows[100][100]; // expect: shared-memory-size
}

template <int Stages> void staged()
{
    ALLOW(plain, Stages * sizeof(Tile)); // expect: shared-memory-size
}

void launch(CUfunction function, int rows)
{
    size_t bytes = KIB(20) * sizeof(float);
    ALLOW(plain, bytes);       // expect: shared-memory-size
    plain<<<1, 32, bytes>>>(); // expect: shared-memory-size
    ALLOW(plain, rows * 1024); // expect: shared-memory-size
    ALLOW(with_static, 40000); // expect: shared-memory-size
    cuFuncSetAttribute(        // expect: shared-memory-size
        function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 1 << 17);
    staged<6>();

    ALLOW(plain, KIB(64));
    ALLOW(plain, 4 * sizeof(Tile));
    ALLOW(with_static, KIB(32));
    plain<<<1, 32, rows * 4>>>();
}
