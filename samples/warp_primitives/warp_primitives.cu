// What fast CUDA is made of, and a port by hand gets wrong on 64-lane wavefronts: a reduction and a
// scan on shuffles, a compaction on ballots, inline PTX, and a tensor-core tile. Each is checked
// against the CPU.
//
// usage: warp_primitives [COUNT]
#include <cuda_runtime.h>
#include <mma.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <numeric>
#include <random>
#include <vector>

constexpr unsigned all_lanes = 0xffffffff;
constexpr int warps_per_block = 8;
constexpr int block_threads = 32 * warps_per_block;
constexpr int tile_cells = 16 * 16;

// ---- Kernels ----

__device__ unsigned warp_sum(unsigned value)
{
    for (int distance = 16; distance > 0; distance /= 2)
        value += __shfl_xor_sync(all_lanes, value, distance);
    return value;
}

__global__ void reduce(const unsigned *values, int count, unsigned *total)
{
    unsigned sum = 0;
    for (int index = blockIdx.x * blockDim.x + threadIdx.x; index < count;
         index += gridDim.x * blockDim.x)
        sum += values[index];
    sum = warp_sum(sum);
    if (threadIdx.x % 32 == 0)
        atomicAdd(total, sum);
}

__device__ unsigned warp_scan(unsigned value)
{
    for (unsigned distance = 1; distance < 32; distance *= 2) {
        const unsigned earlier = __shfl_up_sync(all_lanes, value, distance);
        if (threadIdx.x % 32 >= distance)
            value += earlier;
    }
    return value;
}

// The running sums of each block's values.
__global__ void scan(const unsigned *values, int count, unsigned *sums)
{
    __shared__ unsigned warp_totals[warps_per_block];
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
    unsigned sum = warp_scan(index < count ? values[index] : 0);
    if (lane == 31)
        warp_totals[warp] = sum;
    __syncthreads();
    sum += warp_sum(lane < warp ? warp_totals[lane] : 0);
    if (index < count)
        sums[index] = sum;
}

__device__ unsigned lanes_before()
{
    unsigned mask;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(mask));
    return mask;
}

// Keeps the multiples of three. Each warp claims room for its own with one atomic.
__global__ void compact(const unsigned *values, int count, unsigned *kept, unsigned *kept_count)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    const bool keep = index < count && values[index] % 3 == 0;
    const unsigned keepers = __ballot_sync(all_lanes, keep);
    unsigned start = 0;
    if (threadIdx.x % 32 == 0)
        start = atomicAdd(kept_count, __popc(keepers));
    start = __shfl_sync(all_lanes, start, 0);
    if (keep)
        kept[start + __popc(keepers & lanes_before())] = values[index];
}

// Swaps the bytes of each value, and adds its bits 4 to 11.
__global__ void scramble(const unsigned *values, int count, unsigned *scrambled)
{
    const int index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= count)
        return;
    unsigned swapped, field;
    asm("prmt.b32 %0, %1, 0, 0x0123;" : "=r"(swapped) : "r"(values[index]));
    asm("bfe.u32 %0, %1, 4, 8;" : "=r"(field) : "r"(values[index]));
    scrambled[index] = swapped + field;
}

// Each warp multiplies a 16 x 16 tile by its own transpose.
__global__ void multiply_tiles(const half *tiles, int count, float *products)
{
    using namespace nvcuda::wmma;
    const int tile = blockIdx.x * warps_per_block + threadIdx.x / 32;
    if (tile >= count)
        return;
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    fragment<accumulator, 16, 16, 16, float> product;
    fill_fragment(product, 0.0f);
    load_matrix_sync(left, tiles + tile * tile_cells, 16);
    load_matrix_sync(right, tiles + tile * tile_cells, 16);
    mma_sync(product, left, right, product);
    store_matrix_sync(products + tile * tile_cells, product, 16, mem_row_major);
}

// ---- Running them ----

void check(cudaError_t status)
{
    if (status != cudaSuccess) {
        fprintf(stderr, "warp_primitives: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}

template <class Element> struct DeviceArray {
    Element *start = nullptr;

    explicit DeviceArray(size_t count)
    {
        check(cudaMalloc(&start, count * sizeof(Element)));
    }
    explicit DeviceArray(const std::vector<Element> &values) : DeviceArray(values.size())
    {
        check(cudaMemcpy(start, values.data(), values.size() * sizeof(Element),
                         cudaMemcpyHostToDevice));
    }
    DeviceArray(const DeviceArray &) = delete;
    ~DeviceArray()
    {
        check(cudaFree(start));
    }

    std::vector<Element> read(size_t count) const
    {
        std::vector<Element> values(count);
        check(cudaMemcpy(values.data(), start, count * sizeof(Element), cudaMemcpyDeviceToHost));
        return values;
    }
};

// The milliseconds of a second run, as the first also loads the kernel.
template <class Launch> float timed(Launch launch)
{
    cudaEvent_t start, end;
    float milliseconds;
    check(cudaEventCreate(&start));
    check(cudaEventCreate(&end));
    launch();
    check(cudaEventRecord(start));
    launch();
    check(cudaGetLastError());
    check(cudaEventRecord(end));
    check(cudaEventSynchronize(end));
    check(cudaEventElapsedTime(&milliseconds, start, end));
    check(cudaEventDestroy(start));
    check(cudaEventDestroy(end));
    return milliseconds;
}

bool report(const char *name, float milliseconds, bool right)
{
    printf("%-8s %8.3f ms  %s\n", name, milliseconds, right ? "right" : "WRONG");
    return right;
}

// ---- Checking them ----

struct Input {
    std::vector<unsigned> values;
    DeviceArray<unsigned> device{values};
    int count = values.size();
    int blocks = (count + block_threads - 1) / block_threads;
};

bool check_reduce(const Input &input)
{
    DeviceArray<unsigned> total(1);
    const float time = timed([&] {
        check(cudaMemsetAsync(total.start, 0, sizeof(unsigned)));
        reduce<<<std::min(input.blocks, 1024), block_threads>>>(input.device.start, input.count,
                                                                total.start);
    });
    return report("reduce", time,
                  total.read(1)[0] ==
                      std::accumulate(input.values.begin(), input.values.end(), 0u));
}

bool check_scan(const Input &input)
{
    DeviceArray<unsigned> sums(input.count);
    const float time = timed([&] {
        scan<<<input.blocks, block_threads>>>(input.device.start, input.count, sums.start);
    });
    std::vector<unsigned> expected = input.values;
    for (int index = 0; index < input.count; index++)
        if (index % block_threads != 0)
            expected[index] += expected[index - 1];
    return report("scan", time, sums.read(input.count) == expected);
}

bool check_compact(const Input &input)
{
    DeviceArray<unsigned> kept(input.count), kept_count(1);
    const float time = timed([&] {
        check(cudaMemsetAsync(kept_count.start, 0, sizeof(unsigned)));
        compact<<<input.blocks, block_threads>>>(input.device.start, input.count, kept.start,
                                                 kept_count.start);
    });
    std::vector<unsigned> found = kept.read(kept_count.read(1)[0]), expected;
    for (unsigned value : input.values)
        if (value % 3 == 0)
            expected.push_back(value);
    std::sort(found.begin(), found.end());
    std::sort(expected.begin(), expected.end());
    return report("compact", time, found == expected);
}

bool check_scramble(const Input &input)
{
    DeviceArray<unsigned> scrambled(input.count);
    const float time = timed([&] {
        scramble<<<input.blocks, block_threads>>>(input.device.start, input.count, scrambled.start);
    });
    std::vector<unsigned> expected;
    for (unsigned value : input.values)
        expected.push_back(__builtin_bswap32(value) + (value >> 4 & 0xff));
    return report("ptx", time, scrambled.read(input.count) == expected);
}

std::vector<float> multiply_on_cpu(const std::vector<float> &tiles)
{
    std::vector<float> products(tiles.size());
    for (size_t cell = 0; cell < tiles.size(); cell++) {
        const float *row = &tiles[cell - cell % 16];
        const float *column = &tiles[cell - cell % tile_cells + cell % 16 * 16];
        products[cell] = std::inner_product(row, row + 16, column, 0.0f);
    }
    return products;
}

// Small integers make every product exact.
bool check_tiles(const Input &input)
{
    const int count = input.count / tile_cells,
              blocks = (count + warps_per_block - 1) / warps_per_block;
    std::vector<float> cells;
    std::vector<half> halves;
    for (int index = 0; index < count * tile_cells; index++) {
        cells.push_back(input.values[index] % 15 - 7.0f);
        halves.push_back(__float2half(cells.back()));
    }
    DeviceArray<half> tiles(halves);
    DeviceArray<float> products(cells.size());
    const float time = timed(
        [&] { multiply_tiles<<<blocks, block_threads>>>(tiles.start, count, products.start); });
    return report("wmma", time, products.read(cells.size()) == multiply_on_cpu(cells));
}

int main(int argc, char **argv)
{
    char *rest = nullptr;
    const long count = argc > 1 ? strtol(argv[1], &rest, 10) : 1 << 24;
    if (argc > 2 || (rest && *rest) || count < tile_cells || count > 1 << 30) {
        fprintf(stderr, "usage: warp_primitives [COUNT from 256 to 1073741824]\n");
        return 2;
    }
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        fprintf(stderr, "warp_primitives: there is no GPU\n");
        return 77;
    }
    std::vector<unsigned> values(count);
    std::generate(values.begin(), values.end(), std::mt19937());
    const Input input{values};
    bool right = true;
    for (auto check_one : {check_reduce, check_scan, check_compact, check_scramble, check_tiles})
        right &= check_one(input);
    return right ? 0 : 1;
}
