// The device's limit is read in another file, and each size is tested against it here.
#define ALLOW(bytes) cudaFuncSetAttribute(plain, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes)

extern size_t room;
size_t bytes_for(int rows);
__global__ void plain() {}

int most_rows()
{
    int rows = 512;
    while (bytes_for(rows) > room)
        rows /= 2;
    return rows;
}

void prepare(int rows, size_t wanted, size_t wished)
{
    const size_t bytes = bytes_for(rows), all = room;
    ALLOW(bytes);
    if (wanted <= all)
        ALLOW(all);
    if (wished > 49152)
        ALLOW(wished); // expect: shared-memory-size
}
