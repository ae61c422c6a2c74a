// Kinds of work for the emulator, each beside the same work as a plain loop on the host. The
// argument picks one. Prints the CPU seconds of both, and fails if their results differ.
#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <vector>

constexpr int side = 512, tile = 16, items = 1 << 22, block = 256;

struct Stream {
    __host__ __device__ float operator()(const float *in, int i) const
    {
        return 2 * in[i] + in[items - 1 - i];
    }
};

template <class T> struct Functions {
    __host__ __device__ float operator()(const float *in, int i) const
    {
        const T x = in[i] + 7;
        return std::exp(-x / 9) * std::log(x) + std::sin(x) / std::sqrt(x);
    }
};

struct Halves {
    __host__ __device__ float operator()(const float *in, int i) const
    {
        _Float16 sum = 0;
        for (int k = 0; k < 8; k++)
            sum += _Float16(in[(i + k) % items]) * _Float16(k);
        return sum;
    }
};

// Lanes leave the loop at different times.
struct Divergent {
    __host__ __device__ float operator()(const float *, int i) const
    {
        int steps = 0;
        for (unsigned long long n = i % 61 + 1; n > 1 && steps < 24; steps++)
            n = n % 2 ? 3 * n + 1 : n / 2;
        return steps;
    }
};

template <class F> __global__ void each_item(const float *in, float *out)
{
    const int i = blockIdx.x * block + threadIdx.x;
    out[i] = F()(in, i);
}

template <class F> static void each_item_on_host(const float *in, float *out)
{
    for (int i = 0; i < items; i++)
        out[i] = F()(in, i);
}

__global__ void multiply(const float *in, float *out)
{
    __shared__ float left[tile][tile], right[tile][tile];
    const int x = threadIdx.x % tile, y = threadIdx.x / tile;
    const int row = blockIdx.x / (side / tile) * tile + y;
    const int column = blockIdx.x % (side / tile) * tile + x;
    float sum = 0;
    for (int k = 0; k < side; k += tile) {
        left[y][x] = in[row * side + k + x];
        right[y][x] = in[(k + y) * side + column];
        __syncthreads();
        for (int i = 0; i < tile; i++)
            sum += left[y][i] * right[i][x];
        __syncthreads();
    }
    out[row * side + column] = sum;
}

static void multiply_on_host(const float *in, float *out)
{
    for (int row = 0; row < side; row++)
        for (int k = 0; k < side; k++)
            for (int column = 0; column < side; column++)
                out[row * side + column] += in[row * side + k] * in[k * side + column];
}

__global__ void reduce(const float *in, float *out)
{
    float sum = in[blockIdx.x * block + threadIdx.x];
    for (int step = 16; step; step /= 2)
        sum += __shfl_xor(sum, step);
    if (threadIdx.x % 32 == 0)
        atomicAdd(&out[blockIdx.x], sum);
}

static void reduce_on_host(const float *in, float *out)
{
    for (int i = 0; i < items; i++)
        out[i / block] += in[i];
}

static const struct {
    const char *name;
    void (*kernel)(const float *, float *), (*on_host)(const float *, float *);
    int threads;
} kinds[] = {
#define EACH_ITEM(name, F) {name, each_item<F>, each_item_on_host<F>, items}
    EACH_ITEM("stream", Stream),
    EACH_ITEM("floats", Functions<float>),
    EACH_ITEM("doubles", Functions<double>),
    EACH_ITEM("halves", Halves),
    EACH_ITEM("divergent", Divergent),
    {"tiles", multiply, multiply_on_host, side * side},
    {"shuffles", reduce, reduce_on_host, items},
};

template <class F> static double cpu_seconds(F work)
{
    const std::clock_t start = std::clock();
    work();
    return double(std::clock() - start) / CLOCKS_PER_SEC;
}

int main(int count, char **arguments)
{
    std::vector<float> expected(items);
    float *in, *out;
    if (hipMallocManaged(&in, items * sizeof *in) || hipMalloc(&out, items * sizeof *out))
        return 2;
    for (int i = 0; i < items; i++)
        in[i] = i * 7 % 13 - 6;
    for (const auto &kind : kinds) {
        if (count == 1)
            std::puts(kind.name);
        if (count == 1 || std::strcmp(kind.name, arguments[1]) != 0)
            continue;
        (void)hipMemcpy(out, expected.data(), items * sizeof *out, hipMemcpyHostToDevice);
        const double native = cpu_seconds([&] { kind.on_host(in, expected.data()); });
        const double emulated = cpu_seconds([&] {
            kind.kernel<<<kind.threads / block, block>>>(in, out);
            (void)hipDeviceSynchronize();
        });
        (void)hipMemcpy(in, out, items * sizeof *out, hipMemcpyDeviceToHost);
        for (int i = 0; i < items; i++)
            if (!(std::abs(in[i] - expected[i]) < 1e-4f))
                return 1;
        std::printf("%f %f\n", emulated, native);
    }
}
