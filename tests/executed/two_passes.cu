// What the host's pass and the device's must agree on: the names of lambdas, and which constants
// the code object holds.
#include <cstdio>

#ifdef __CUDA_ARCH__
#define NOTE(count)
#else
#define NOTE(count) [](int n) { printf("noted %d\n", n); }(count)
#endif
#define ON_GPU [=] __device__
#define FOR_EACH(statement) each<<<1, 4>>>([=] __device__(int i) { statement; })

__constant__ const int primes[3] = {2, 3, 5};
static __device__ const float ratio = 1.5f;
__device__ constexpr short steps[2] = {7, 9};
template <class T> __device__ const int width = sizeof(T);
namespace tables
{
const __device__ double scale = 0.25, offset = 8;
}
__device__ int cells[4];
__device__ const int *chosen = nullptr;

template <class Body> __global__ void each(Body body)
{
    body(threadIdx.x);
}

template <class T> T fetch(const T &symbol)
{
    T value = {};
    return cudaMemcpyFromSymbol(&value, symbol, sizeof value) == cudaSuccess ? value : T{};
}

void show(const char *title)
{
    int copy[4] = {};
    cudaMemcpyFromSymbol(copy, cells, sizeof copy);
    printf("%s: %d %d %d %d\n", title, copy[0], copy[1], copy[2], copy[3]);
}

void written_out(int start)
{
#ifndef __CUDA_ARCH__
    int calls = 0;
    auto announce = [&](int count) { printf("%d cells, call %d\n", count, ++calls); };
    announce(4);
#endif
    each<<<1, 4>>>([=] __device__(int i) { cells[i] = start + i; });
    each<<<1, 4>>>([=] __device__(int i) { cells[i] *= start; });
}

template <class Number> void from_a_macro(Number factor)
{
    NOTE(1);
    each<<<1, 4>>>(ON_GPU(int i) { cells[i] += factor; });
    auto twice = [factor] __device__(int i) { cells[i] *= factor; };
    each<<<1, 4>>>(twice);
}

void before_macros(int step)
{
#if !defined(__CUDA_ARCH__)
    [](int count) { printf("%d more\n", count); }(step);
#endif
    FOR_EACH(cells[i] -= step);
    FOR_EACH(chosen = cells; cells[i] *= step);
}

int main()
{
    written_out(3);
    show("written out");
    from_a_macro(2);
    show("from a macro");
    before_macros(5);
    show("before macros");

    int last[3] = {};
    short step[2] = {};
    size_t size = 0;
    cudaMemcpyFromSymbol(last, primes, sizeof last);
    cudaMemcpyFromSymbol(step, steps, sizeof step);
    cudaGetSymbolSize(&size, tables::offset);
    printf("%d %g %d %d %g %zu %d\n", last[2], fetch(ratio), step[1], fetch(width<double>),
           fetch(tables::scale), size, fetch(chosen) != nullptr);
}
