// nvcuda::wmma in every shape and element type: what each lane's fragment holds, and the products.
// The inputs are small integers, so that every product is exact.
#include "case.cuh"
#include <mma.h>

#include <climits>

using namespace nvcuda;
using wmma::col_major;
using wmma::row_major;
namespace narrow = wmma::experimental::precision;

// Room for 32 rows or columns, with a stride that is wider than any of them.
enum { stride = 48, cells = 32 * stride, most_warps = 3 };

__device__ __align__(32) double memory[most_warps][cells];

// This warp's matrix, filled with integers from `lowest` to `lowest` + 6.
template <class Element> __device__ __noinline__ Element *matrix(unsigned stream, int lowest = -3)
{
    Element *cell = (Element *)memory[thread_number() / 32];
    __syncwarp();
    for (unsigned index = thread_number() % 32; index < cells; index += 32)
        cell[index] = (Element)(float)(lowest + (int)((index + stream) *
                                                      (index + thread_number() / 32) / 5 % 7));
    __syncwarp();
    return cell;
}

template <class Fragment> __device__ void see_fragment(const char *label, const Fragment &fragment)
{
    unsigned long long digest = fragment.num_elements;
    for (int index = 0; index < fragment.num_storage_elements; index++)
        digest = 1000003 * digest + (long long)(double)(float)fragment.x[index];
    see(label, digest);
}

template <class Element> __device__ __noinline__ void see_matrix(const Element *cell)
{
    unsigned long long digest = 0;
    __syncwarp();
    for (unsigned index = thread_number() % 32; index < cells; index += 32)
        digest = 1000003 * digest + (long long)(float)cell[index];
    see("stored", digest);
}

template <int rows, int columns, int depth, class Input, class Sum, class LeftLayout,
          class RightLayout, class Result = Sum>
__global__ void multiply()
{
    wmma::fragment<wmma::matrix_a, rows, columns, depth, Input, LeftLayout> left;
    wmma::fragment<wmma::matrix_b, rows, columns, depth, Input, RightLayout> right;
    wmma::fragment<wmma::accumulator, rows, columns, depth, Sum> sum;
    wmma::fragment<wmma::accumulator, rows, columns, depth, Result> result;
    using Stored = typename decltype(left)::storage_element_type;
    const int lowest = std::is_unsigned<Stored>::value ? 200 : -3;
    wmma::load_matrix_sync(left, matrix<Stored>(1, lowest), stride);
    wmma::load_matrix_sync(right, matrix<Stored>(2, lowest), stride);
    wmma::load_matrix_sync(sum, matrix<Sum>(3), stride,
                           rows == 16 ? wmma::mem_col_major : wmma::mem_row_major);
    wmma::mma_sync(result, left, right, sum);
    see_fragment("a", left);
    see_fragment("b", right);
    see_fragment("c", sum);
    see_fragment("d", result);
    Result *cell = matrix<Result>(4);
    wmma::store_matrix_sync(cell, result, stride,
                            rows == 8 ? wmma::mem_col_major : wmma::mem_row_major);
    see_matrix(cell);
}

template <int depth, class Input> struct Packed {
    wmma::fragment<wmma::matrix_a, 8, 8, depth, Input, row_major> left;
    wmma::fragment<wmma::matrix_b, 8, 8, depth, Input, col_major> right;
    wmma::fragment<wmma::accumulator, 8, 8, depth, int> sum;

    __device__ explicit Packed(int start)
    {
        unsigned *words = (unsigned *)memory[thread_number() / 32];
        __syncwarp();
        for (unsigned index = 0; index < 4; index++)
            words[32 * index + thread_number() % 32] = noise(index);
        __syncwarp();
        wmma::load_matrix_sync(left, words, 2 * depth);
        wmma::load_matrix_sync(right, words + 64, depth);
        wmma::fill_fragment(sum, start);
    }

    __device__ void show(const char *label) const
    {
        see(label, sum.x[0]);
        see(label, sum.x[1]);
    }
};

__global__ void packed()
{
    Packed<32, narrow::s4> nibbles(5);
    wmma::mma_sync(nibbles.sum, nibbles.left, nibbles.right, nibbles.sum);
    wmma::fill_fragment(nibbles.left, -2);
    wmma::mma_sync(nibbles.sum, nibbles.left, nibbles.right, nibbles.sum);
    nibbles.show("signed nibbles");
    for (bool saturate : {false, true}) {
        Packed<32, narrow::u4> large(INT_MAX - 1800);
        wmma::mma_sync(large.sum, large.left, large.right, large.sum, saturate);
        large.show("unsigned nibbles");
    }
    Packed<128, narrow::b1> bits(1);
    wmma::bmma_sync(bits.sum, bits.left, bits.right, bits.sum);
    bits.show("xor");
    wmma::bmma_sync(bits.sum, bits.left, bits.right, bits.sum, wmma::experimental::bmmaBitOpAND);
    bits.show("and");
}

// The product reads only the 19 bits of a tf32, whether or not the program has rounded to them.
__global__ void tensor_float()
{
    wmma::fragment<wmma::matrix_a, 16, 16, 8, wmma::precision::tf32, row_major> left;
    wmma::fragment<wmma::matrix_b, 16, 16, 8, wmma::precision::tf32, col_major> right;
    wmma::fragment<wmma::accumulator, 16, 16, 8, float> sum;
    wmma::fill_fragment(left, __uint_as_float(0x3f800000 | noise() >> 9));
    wmma::fill_fragment(right, 1.0f);
    wmma::fill_fragment(sum, 0.0f);
    wmma::mma_sync(sum, left, right, sum);
    see("unrounded", sum.x[0]);
    see("rounded", wmma::__float_to_tf32(__uint_as_float(noise() & 0xbffff000)));
}

int main()
{
    const std::initializer_list<dim3> shapes = {dim3(16, 2 * most_warps)};
    observe("half 16x16", multiply<16, 16, 16, half, float, row_major, col_major>, shapes);
    observe("half 32x8", multiply<32, 8, 16, half, half, col_major, row_major>, shapes);
    observe("half 8x32", multiply<8, 32, 16, half, half, row_major, row_major, float>, shapes);
    observe("bfloat16 16x16", multiply<16, 16, 16, __nv_bfloat16, float, col_major, col_major>,
            shapes);
    observe("bfloat16 32x8", multiply<32, 8, 16, __nv_bfloat16, float, row_major, col_major>,
            shapes);
    observe("bfloat16 8x32", multiply<8, 32, 16, __nv_bfloat16, float, col_major, row_major>,
            shapes);
    observe("signed 16x16", multiply<16, 16, 16, signed char, int, row_major, row_major>, shapes);
    observe("unsigned 32x8", multiply<32, 8, 16, unsigned char, int, col_major, col_major>, shapes);
    observe("signed 8x32", multiply<8, 32, 16, signed char, int, row_major, col_major>, shapes);
    observe("tf32", multiply<16, 16, 8, wmma::precision::tf32, float, col_major, row_major>,
            shapes);
    observe("double", multiply<8, 8, 4, double, double, row_major, col_major>, shapes);
    observe("packed", packed, shapes);
    observe("tf32 bits", tensor_float, shapes);
}
