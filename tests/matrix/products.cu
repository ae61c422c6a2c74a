// Products on the matrix cores equal sums worked out on the host, for operands whose sums are
// exact. Three warps multiply different numbers of times, so each runs with and without its
// neighbour. Then one warp's operands are NaNs, and then all of A is denormal.
#include <cmath>
#include <cstdio>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>
#include <type_traits>

using namespace nvcuda;

enum { warps = 3, side = 16, cells = side * side };
enum Trial { plain, poisoned, denormal };

// A is by rows, and B by columns.
template <class Element, class Sum> struct alignas(32) Problem {
    Element a[cells], b[cells];
    Sum d[cells];
};

template <class Element, class Sum>
__global__ void by_wmma(Problem<Element, Sum> *problems, Sum gain)
{
    Problem<Element, Sum> &own = problems[threadIdx.x / 32];
    wmma::fragment<wmma::matrix_a, side, side, side, Element, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, side, side, side, Element, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, side, side, side, Sum> d;
    wmma::fill_fragment(d, Sum(0));
    wmma::load_matrix_sync(a, own.a, side);
    wmma::load_matrix_sync(b, own.b, side);
    for (unsigned turn = 0; turn <= threadIdx.x / 32; turn++)
        wmma::mma_sync(d, a, b, d);
    for (int i = 0; i < d.num_elements; i++)
        d.x[i] = gain * d.x[i];
    wmma::store_matrix_sync(own.d, d, side, wmma::mem_row_major);
}

// The transposed product, with operands whose lines lie apart.
template <class Element, class Sum>
__global__ void by_wmma_across(Problem<Element, Sum> *problems, Sum)
{
    Problem<Element, Sum> &own = problems[threadIdx.x / 32];
    __shared__ __align__(32) Element turned[warps][2][cells];
    for (int cell = threadIdx.x % 32; cell < cells; cell += 32) {
        turned[threadIdx.x / 32][0][cell % side * side + cell / side] = own.a[cell];
        turned[threadIdx.x / 32][1][cell % side * side + cell / side] = own.b[cell];
    }
    __syncwarp();
    wmma::fragment<wmma::matrix_a, side, side, side, Element, wmma::col_major> a;
    wmma::fragment<wmma::matrix_b, side, side, side, Element, wmma::row_major> b;
    wmma::fragment<wmma::accumulator, side, side, side, Sum> d;
    wmma::load_matrix_sync(d, own.d, side, wmma::mem_col_major);
    wmma::load_matrix_sync(a, turned[threadIdx.x / 32][1], side);
    wmma::load_matrix_sync(b, turned[threadIdx.x / 32][0], side);
    for (unsigned turn = 0; turn <= threadIdx.x / 32; turn++)
        wmma::mma_sync(d, a, b, d);
    wmma::store_matrix_sync(own.d, d, side, wmma::mem_col_major);
}

// Four tiles of 8 x 8, each in four steps.
__global__ void by_wmma_of_doubles(Problem<double, double> *problems, double)
{
    Problem<double, double> &own = problems[threadIdx.x / 32];
    wmma::fragment<wmma::matrix_a, 8, 8, 4, double, wmma::row_major> a;
    wmma::fragment<wmma::matrix_b, 8, 8, 4, double, wmma::col_major> b;
    wmma::fragment<wmma::accumulator, 8, 8, 4, double> d;
    for (int tile = 0; tile < 4; tile++) {
        const int top = tile / 2 * 8, left = tile % 2 * 8;
        wmma::fill_fragment(d, 0.0);
        for (unsigned k = 0; k < side * (threadIdx.x / 32 + 1); k += 4) {
            wmma::load_matrix_sync(a, own.a + top * side + k % side, side);
            wmma::load_matrix_sync(b, own.b + left * side + k % side, side);
            wmma::mma_sync(d, a, b, d);
        }
        wmma::store_matrix_sync(own.d + top * side + left, d, side, wmma::mem_row_major);
    }
}

#define MMA(form, sum, a_count, b_count)                                                           \
    asm("mma.sync.aligned." form " {%0, %1, %2, %3}, " a_count ", " b_count ", {%0, %1, %2, %3};"  \
        : sum(d[0]), sum(d[1]), sum(d[2]), sum(d[3])                                               \
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))

__device__ void multiply(__half *, float (&d)[4], const unsigned (&a)[4], const unsigned (&b)[2])
{
    MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f", "{%4, %5, %6, %7}", "{%8, %9}");
}

__device__ void multiply(__nv_bfloat16 *, float (&d)[4], const unsigned (&a)[4],
                         const unsigned (&b)[2])
{
    MMA("m16n8k8.row.col.f32.bf16.bf16.f32", "+f", "{%4, %5}", "{%8}");
    MMA("m16n8k8.row.col.f32.bf16.bf16.f32", "+f", "{%6, %7}", "{%9}");
}

__device__ void multiply(float *, float (&d)[4], const unsigned (&a)[4], const unsigned (&b)[2])
{
    MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f", "{%4, %5, %6, %7}", "{%8, %9}");
}

__device__ void multiply(signed char *, int (&d)[4], const unsigned (&a)[4], const unsigned (&b)[2])
{
    MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r", "{%4, %5, %6, %7}", "{%8, %9}");
}

__device__ void multiply(unsigned char *, int (&d)[4], const unsigned (&a)[4],
                         const unsigned (&b)[2])
{
    MMA("m16n8k16.row.col.s32.u8.u8.s32", "+r", "{%4, %5}", "{%8}");
}

template <class Element> __device__ unsigned word_of(const Element *lines, int line, int word)
{
    const bool is_inside = word < side * int(sizeof(Element)) / 4;
    return is_inside ? reinterpret_cast<const unsigned *>(lines + line * side)[word] : 0;
}

template <class Element, class Sum> __global__ void by_ptx(Problem<Element, Sum> *problems, Sum)
{
    Problem<Element, Sum> &own = problems[threadIdx.x / 32];
    const int line = threadIdx.x % 32 / 4, word = threadIdx.x % 4;
    for (int left = 0; left < side; left += 8) {
        Sum d[4] = {};
        for (unsigned turn = 0; turn <= threadIdx.x / 32; turn++) {
            for (int k = word; k < side * int(sizeof(Element)) / 4; k += 8)
                multiply(own.a, d,
                         {word_of(own.a, line, k), word_of(own.a, line + 8, k),
                          word_of(own.a, line, k + 4), word_of(own.a, line + 8, k + 4)},
                         {word_of(own.b, left + line, k), word_of(own.b, left + line, k + 4)});
        }
        for (int sum = 0; sum < 4; sum++)
            own.d[(line + sum / 2 * 8) * side + left + 2 * word + sum % 2] = d[sum];
    }
}

// The warps leave the loop in different turns, then use its operands again together.
__global__ void by_ptx_after_loop(Problem<__half, float> *problems, float gain)
{
    Problem<__half, float> &own = problems[threadIdx.x / 32];
    const int line = threadIdx.x % 32 / 4, word = threadIdx.x % 4;
    unsigned a[4], turn = 0;
    float d[2][4] = {};
    const auto add = [&](int tile, float (&sums)[4]) {
        multiply(
            own.a, sums, a,
            {word_of(own.b, 8 * tile + line, word), word_of(own.b, 8 * tile + line, word + 4)});
    };
    do {
        const int moving = word + turn * int(gain - 1); // The compiler cannot know that it rests.
        for (int part = 0; part < 4; part++)
            a[part] = reinterpret_cast<unsigned *>(
                own.a)[(line + part % 2 * 8) * 8 + part / 2 * 4 + moving];
        add(0, d[0]);
    } while (turn++ < threadIdx.x / 32);
    add(1, d[1]);
    for (int sum = 0; sum < 8; sum++)
        own.d[(line + sum / 2 % 2 * 8) * side + sum / 4 * 8 + 2 * word + sum % 2] =
            d[sum / 4][sum % 4] * (sum < 4 ? 1 : turn);
}

template <class Element> Element drawn(float scale)
{
    static unsigned seed;
    seed = seed * 1664525 + 1013904223;
    if (sizeof(Element) == 1)
        return Element(int(seed >> 24));
    return Element((int(seed >> 29) - 4) * scale);
}

template <class Element, class Sum>
int count_errors(void (*kernel)(Problem<Element, Sum> *, Sum), Trial trial, float least)
{
    Problem<Element, Sum> *problems;
    cudaMallocManaged(&problems, warps * sizeof *problems);
    for (int cell = 0; cell < warps * cells; cell++) {
        Problem<Element, Sum> &problem = problems[cell / cells];
        const float scale = trial == poisoned && cell / cells == 1 ? NAN : 1;
        problem.a[cell % cells] = drawn<Element>(trial == denormal ? least : scale);
        problem.b[cell % cells] = drawn<Element>(trial == denormal ? 1024 : scale);
        problem.d[cell % cells] = Sum(0);
    }
    kernel<<<1, 32 * warps>>>(problems, Sum(1));
    int errors = cudaDeviceSynchronize() != cudaSuccess;
    for (int cell = 0; cell < warps * cells; cell++) {
        const Problem<Element, Sum> &problem = problems[cell / cells];
        double wanted = 0;
        for (int k = 0; k < side; k++)
            wanted += (cell / cells + 1.0) * float(problem.a[cell % cells / side * side + k]) *
                      float(problem.b[cell % side * side + k]);
        const double found = float(problem.d[cell % cells]);
        errors += std::isnan(wanted) ? !std::isnan(found) : found != wanted;
    }
    return errors;
}

template <class Element, class Sum>
void check(const char *name, void (*kernel)(Problem<Element, Sum> *, Sum), float least = 0)
{
    printf("%s: %d", name, count_errors(kernel, plain, 0));
    if (least)
        printf(" %d %d", count_errors(kernel, poisoned, 0), count_errors(kernel, denormal, least));
    printf("\n");
}

int main()
{
    const float least_half = 0x1p-24f, least_bfloat = 0x1p-130f;
    check("wmma, half", by_wmma<__half, float>, least_half);
    check("wmma, half sums", by_wmma<__half, __half>, least_half);
    check("wmma, bfloat16", by_wmma<__nv_bfloat16, float>, least_bfloat);
    check("wmma, signed bytes", by_wmma<signed char, int>);
    check("wmma, unsigned bytes", by_wmma<unsigned char, int>);
    check("wmma across, half", by_wmma_across<__half, float>, least_half);
    check("wmma across, signed bytes", by_wmma_across<signed char, int>);
    check("wmma, double", by_wmma_of_doubles, least_bfloat);
    check("mma after a loop", by_ptx_after_loop, least_half);
    check("mma, half", by_ptx<__half, float>, least_half);
    check("mma, bfloat16", by_ptx<__nv_bfloat16, float>, least_bfloat);
    check("mma, tf32", by_ptx<float, float>, least_bfloat);
    check("mma, signed bytes", by_ptx<signed char, int>);
    check("mma, unsigned bytes", by_ptx<unsigned char, int>);
}
