// C++ to which nvcc gives a meaning that clang by default does not, or that only nvcc accepts.
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/std/complex>

extern "C" __device__ uint32_t __nvvm_get_smem_pointer(void *);
extern "C" __device__ float __nv_fmaxf(float, float);
extern "C" __device__ double __nv_floor(double);
extern "C" __device__ int __nv_popc(int);

struct Node {
    int value;
    __device__ int value_or(int other) const
    {
        return this ? value : other;
    }
};

__global__ void undefined_in_cpp(int least, int factor, const Node *none)
{
    int hash = factor;
    for (int round = 0; round < 9; round++)
        hash = hash * 31 + factor;
    printf("wrapped %d %d, null %d\n", hash % 1009, abs(least) < 0, none->value_or(-1));
}

__global__ void overloads(float base, int power, short small, unsigned large)
{
    printf("pow %.9f %.9f %d\n", pow(base, power), std::pow(base, power), (int)sizeof pow(base, 2));
    printf("min %d %u %d\n", min(small, power) / 2, max(large, small) / 2, max(true, power) / 2);
    printf("bessel %d %d\n", (int)sizeof j0(base), (int)sizeof yn(power, base));
}

__global__ void edges(float zero, float huge, int far)
{
    const float nan = zero / zero, sides[] = {3 * huge, 4 * huge};
    printf("sad %u, pow %g, exp %d, divide %g\n", __sad(far, -far, 1),
           fmaxf(__powf(zero - 2, 2), 0), __expf(zero - 95) > 0, __fdividef(1e38f, 2e8f * huge));
    printf("integers %lld %ld %d, yn %g, norm %.3g %.3g\n", llrintf(huge), lround(-(double)huge),
           ilogbf(nan), yn(3, zero), normf(2, sides), rnormf(2, sides));
}

static_assert(sizeof(cuda::atomic<char>) == 4, "");

__global__ void indices(bool by_block)
{
    auto mine = ::threadIdx;
    mine.x += 100;
    const dim3 chosen = by_block ? blockIdx : threadIdx;
    const uint3 shape = blockDim;
    if (threadIdx.x == 2 && blockIdx.x == 1)
        printf("indices %u %u %u %d\n", mine.x, chosen.x, shape.x, (int)sizeof(gridDim));
}

__global__ void internals(float x)
{
    __shared__ int slots[4];
    printf("internals %u %g %g %d\n",
           __nvvm_get_smem_pointer(slots + 3) - __nvvm_get_smem_pointer(slots), __nv_fmaxf(x, 1),
           __nv_floor(x), __nv_popc(255));
}

struct Entry {
    int index;
    cuda::std::complex<float> value;
};

__global__ void complex_numbers(cuda::std::complex<float> z)
{
    const cuda::std::complex<double> wide = z;
    auto mixed = (z * z + 1.f) / cuda::std::conj(z) - cuda::std::polar(2.f, 0.f);
    mixed += z;
    printf("complex %d %d %.3f %.3f %.3f %.3f %d\n", (int)sizeof(Entry),
           (int)alignof(decltype(wide)), mixed.real(), mixed.imag(), cuda::std::abs(wide),
           exp(z).real(), z == mixed);
}

template <int count> __global__ void show_count()
{
    printf("count %d\n", count);
}
template <int count> struct Model {
    static const int states = count;
};
template <int count> struct Solver : Model<count> {
    void run(const Model<2> &other)
    {
        static_assert(this->states == count, "");
        constexpr int twice = this->states * 2;
        show_count<this->states + twice><<<1, 1>>>();
        show_count<other.states><<<1, 1>>>();
    }
};

struct Stages {
    static void (*const table[2])();
    static void first()
    {
        show_count<1><<<1, 1>>>();
    }
    static void second();
};
void (*const Stages::table[2])() = {first, second};
void Stages::second()
{
    show_count<2><<<1, 1>>>();
}

typedef void (*Stage)();
extern const Stage declared_above[], in_braces[];
const Stage declared_above[] = {Stages::first};
const Stage in_braces[]{Stages::second};

#define PROPERTY(member) properties.member
#define LIMITS(X) X(warpSize) X(maxThreadsPerBlock)
#define SHOW(member) printf("%s %d\n", #member, PROPERTY(member));

void members_through_macros()
{
    cudaDeviceProp properties;
    cudaGetDeviceProperties(&properties, 0);
    const char *place = (const char *)&properties + offsetof(cudaDeviceProp, warpSize);
    printf("members %d %d\n", PROPERTY(warpSize), *(const int *)place);
    LIMITS(SHOW)
}

int main()
{
    members_through_macros();
    undefined_in_cpp<<<1, 1>>>(INT_MIN, 12345, nullptr);
    overloads<<<1, 1>>>(1.1f, 7, 5, 9);
    edges<<<1, 1>>>(0, 1e30f, 2000000000);
    indices<<<2, 4>>>(true);
    internals<<<1, 1>>>(2.5f);
    complex_numbers<<<1, 1>>>({3, 4});
    Solver<6>().run(Model<2>());
    for (auto stage : Stages::table)
        stage();
    declared_above[0]();
    in_braces[0]();
    return cudaDeviceSynchronize();
}
