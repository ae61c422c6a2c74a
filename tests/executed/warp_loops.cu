// Scans and reductions that cu2hip moves into DPP, in whole warps and in part of one.
#include <cstdio>
#include <initializer_list>

constexpr unsigned every_lane = 0xffffffff;

template <class Value> __device__ Value drawn()
{
    return Value((threadIdx.x + 1) * 0x9e3779b97f4a7c15 >> 40) / Value(3);
}

template <class Value> __global__ void scan(double *out)
{
    const int lane = threadIdx.x & 31;
    Value sum = drawn<Value>();
    for (int distance = 1; distance < warpSize; distance <<= 1) {
        const Value earlier = __shfl_up_sync(__activemask(), sum, distance);
        if (lane >= distance)
            sum += earlier;
    }
    out[threadIdx.x] = sum;
}

__global__ void rolled_scan(double *out)
{
    unsigned sum = drawn<unsigned>() << 9;
#pragma unroll 1
    for (int distance = 1; distance < 32; distance *= 2) {
        const auto earlier = __shfl_up_sync(every_lane, sum, distance);
        if (threadIdx.x % 32 >= distance)
            sum += earlier;
    }
    out[threadIdx.x] = sum;
}

template <class Value> __global__ void total(double *out)
{
    Value sum = drawn<Value>();
    for (int distance = 16; distance > 0; distance /= 2)
        sum += __shfl_down_sync(every_lane, sum, distance);
    if (threadIdx.x % 32 == 0)
        out[threadIdx.x] = sum;
}

__global__ void greatest(double *out)
{
    float most = drawn<float>();
#pragma unroll 1
    for (int distance = warpSize / 2; distance > 0; distance >>= 1)
        most = fmaxf(most, __shfl_down_sync(every_lane, most, distance));
    if (threadIdx.x % 32 == 0)
        out[threadIdx.x] = most;
}

void show(const char *name, void (*kernel)(double *), int threads)
{
    double *out, values[128] = {};
    cudaMalloc(&out, sizeof values);
    cudaMemset(out, 0, sizeof values);
    kernel<<<1, threads>>>(out);
    cudaMemcpy(values, out, sizeof values, cudaMemcpyDeviceToHost);
    unsigned long long digest = 0;
    for (const double value : values)
        digest = digest * 1000003 + static_cast<long long>(value * 1024);
    printf("%s, %d threads: %016llx\n", name, threads, digest);
}

int main()
{
    for (const int threads : {96, 77, 53}) {
        show("scan of int", scan<int>, threads);
        show("scan of long long", scan<long long>, threads);
        show("scan of short", scan<short>, threads);
        show("scan of float", scan<float>, threads);
        show("rolled scan", rolled_scan, threads);
    }
    show("total of float", total<float>, 96);
    show("total of double", total<double>, 96);
    show("total of short", total<short>, 96);
    show("greatest", greatest, 96);
}
