// What C++ leaves undefined and NVIDIA's GPUs define, and merges that clang 22 miscompiles.
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cuda_fp16.h>

enum { threads = 16, most_rows = 64 };

struct Row {
    char label[24];
    unsigned long long values[threads];
};
__device__ Row rows[most_rows];

#define SHOW(text, ...)                                                                            \
    do {                                                                                           \
        memcpy(rows[row].label, text, sizeof text);                                                \
        rows[row++].values[threadIdx.x] = (__VA_ARGS__);                                           \
    } while (false)

__device__ double reals[threads] = {-INFINITY, -1e30,  -3e9, -40000.5, -200, -1.5, -0.5,     0,
                                    127.9,     300.75, 4e4,  3e9,      5e9,  1e19, INFINITY, NAN};
__device__ int counts[threads] = {-1, 0, 1, 31, 32, 33, 63, 64, 65, 255, 256, 257, -32, 7, 8, 1024};
__device__ int dividends[threads] = {0, 1, -1, 90, -90, INT32_MAX, INT32_MIN, 7,
                                     0, 1, -1, 90, -90, INT32_MAX, INT32_MIN, 7};
__device__ int divisors[threads] = {0, 0, 0, 0, 0, 0, 0, 0, 9, 9, 9, 9, 9, -1, 2, 1};
__device__ unsigned char bytes[2][threads] = {
    {0, 255, 128, 2, 1, 0, 64, 254, 0, 1, 2, 3, 4, 5, 6, 7},
    {1, 1, 1, 1, 1, 1, 0, 1, 0, 2, 4, 8, 16, 1, 0, 255}};

template <class Real> __device__ int show_casts(int row)
{
    const Real x = (Real)reals[threadIdx.x];
    SHOW("int8", (uint8_t)(int8_t)x);
    SHOW("uint8", (uint8_t)x);
    SHOW("int16", (uint16_t)(int16_t)x);
    SHOW("uint16", (uint16_t)x);
    SHOW("int32", (uint32_t)(int32_t)x);
    SHOW("uint32", (uint32_t)x);
    SHOW("int64", (int64_t)x);
    SHOW("uint64", (uint64_t)x);
    return row;
}

template <class T> __device__ T converted(float x)
{
    return x;
}

// No rule for source sees this shift.
#define JOINED(a, b) a##b
#define DOWN JOINED(>, >)

struct Flags {
    bool first, second;
};

__device__ __noinline__ int or_default(const int &value)
{
    return &value ? value : -1;
}
__device__ int is_absent(const Flags &flags)
{
    return &flags == nullptr;
}

__global__ void undefined(const bool *mask, const bool *valid, const int *none, float scale)
{
    const int i = threadIdx.x;
    int row = show_casts<double>(show_casts<float>(0));

    SHOW("a constant", converted<int>(i % 2 ? INFINITY : reals[8]) + converted<uint8_t>(-3));
    SHOW("the same for all lanes", (uint32_t)(int)(scale * 3) + (unsigned)(1.5 / scale));
    SHOW("a product as a half", __half_as_ushort(__float2half(divisors[i] * -scale)));
    SHOW("unsigned shift", 0x80000001u DOWN counts[i]);
    SHOW("signed shift", (uint32_t)(dividends[4] DOWN counts[i]));
    SHOW("wide shift", 0x8000000000000001ull DOWN counts[i]);

    // nvcc may derive a remainder from the quotient beside it, and then one by zero differs.
    const int a = dividends[i], b = divisors[i], apart = *(volatile int *)&divisors[i];
    SHOW("unsigned quotient", (unsigned)a / (unsigned)b);
    SHOW("unsigned remainder", (unsigned)a % (unsigned)apart);
    SHOW("quotient", (uint32_t)(a / b));
    SHOW("remainder", (uint32_t)(a % apart));
    SHOW("wide quotient", (long long)a / b);
    SHOW("wide remainder", (long long)a % apart);
    SHOW("unsigned wide quotient", (unsigned long long)(long long)a / (unsigned)b);
    SHOW("unsigned wide remainder", (unsigned long long)(long long)a % (unsigned)apart);
    const int mean = a / b;
    SHOW("tested afterwards", b == 0 ? 777 : (uint32_t)mean);

    SHOW("bytes as bools", mask[i] && valid[i] ? 1 : !mask[i] ? 2 : 3);
    const Flags flags = reinterpret_cast<const Flags *>(mask)[i];
    SHOW("copied bools", (flags.first ? 10 : 20) + (flags.second ? 1 : 2));

    const int *maybe = i % 2 ? none : &counts[i];
    SHOW("references",
         (uint32_t)or_default(*maybe) + 1000 * is_absent(*reinterpret_cast<const Flags *>(maybe)));
}

struct __align__(16) Heading {
    float x, y, z, w;
};
__device__ Heading headings[3][threads];

// The first choice is the same for all lanes, and the others are not.
__global__ void merges(int axis)
{
    const int i = threadIdx.x, own = counts[i] & 3;
    Heading v = headings[0][i];
    axis == 0 ? (v.x = -v.x) : axis == 1 ? (v.y = -v.y) : (v.z = -v.z);
    headings[0][i] = v;

    v = headings[1][i];
    switch (own) {
    case 0:
        v.x = -v.x;
        break;
    case 1:
        v.y = -v.y;
        break;
    default:
        v.z = -v.z;
    }
    headings[1][i] = v;

    v = headings[2][i];
    if (own > 0 && dividends[i] > 0) {
        v.x = v.y / v.z;
    } else if (own == 3 || divisors[i] == 9) {
        v.w = sqrtf(v.w * v.w);
    } else {
        v.z = -v.z;
    }
    headings[2][i] = v;
}

int main()
{
    static Row copies[most_rows];
    static Heading moved[3][threads];
    const bool *mask;

    cudaGetSymbolAddress((void **)&mask, bytes);
    undefined<<<1, threads>>>(mask, mask + threads, nullptr, 1e9f);
    if (cudaMemcpyFromSymbol(copies, rows, sizeof copies) != cudaSuccess)
        return 1;
    for (const Row *row = copies; row->label[0]; row++) {
        printf("%s:", row->label);
        for (unsigned long long value : row->values)
            printf(" %llx", value);
        printf("\n");
    }
    for (auto &line : moved)
        for (Heading &heading : line)
            heading = {1, 8, 4, -2};
    cudaMemcpyToSymbol(headings, moved, sizeof moved);
    for (int axis = 0; axis < 3; axis++)
        merges<<<1, threads>>>(axis);
    cudaMemcpyFromSymbol(moved, headings, sizeof moved);
    for (auto &line : moved) {
        printf("merges:");
        for (Heading &heading : line)
            printf(" %g,%g,%g,%g", heading.x, heading.y, heading.z, heading.w);
        printf("\n");
    }
}
