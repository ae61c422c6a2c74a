// Fragments of 16 x 16 x 16 in the layout of AMD's matrix cores, so that a product moves nothing
// between lanes. cu2hip gives it to the fragments of a function that cannot tell the difference.
#ifndef CU2HIP_WMMA_HARDWARE_LAYOUT_H
#define CU2HIP_WMMA_HARDWARE_LAYOUT_H
#include "../wmma.h"
#ifdef __HIP__

namespace cu2hip
{
namespace matrices
{

// How many elements of A or B a lane holds, and for each its line and its k. The row of each of the
// eight sums; their column is lane % 16.
#ifdef CU2HIP_WMMA_WORDS
constexpr int held(bool)
{
    return 2 * CU2HIP_WMMA_WORDS;
}
CU2HIP_LANE_FUNCTION unsigned line_of(bool, int)
{
    return lane_id() % 16;
}
CU2HIP_LANE_FUNCTION unsigned k_of(bool is_a, int element)
{
    return lane_id() / 16 * held(is_a) % 16 + element;
}
CU2HIP_LANE_FUNCTION unsigned row_of(int sum)
{
    return CU2HIP_WMMA_WORDS == 8 ? 2 * sum + lane_id() / 16 : lane_id() / 16 * 8 + sum;
}
#else
// Sixteen lanes have all of B and eight rows of A, of which each quad has four of k. The upper
// sixteen start in the middle of k, so the first halves of the lanes' B are all of it.
constexpr int held(bool is_a)
{
    return is_a ? 8 : 16;
}
CU2HIP_LANE_FUNCTION unsigned row_of(int sum)
{
    return sum / 4 * 8 + lane_id() / 16 * 4 + sum % 4;
}
CU2HIP_LANE_FUNCTION unsigned line_of(bool is_a, int element)
{
    return is_a ? row_of(element & 4) + lane_id() % 4 : lane_id() % 16;
}
CU2HIP_LANE_FUNCTION unsigned k_of(bool is_a, int element)
{
    return ((is_a ? lane_id() & 12 : element & 12) ^ lane_id() / 16 * 8) + element % 4;
}
#endif

template <typename Use, typename Element, typename Order> struct alignas(8) hardware_fragment {
    using element_type = Element;
    using storage_element_type = Element;
    static constexpr bool is_a = std::is_same<Use, nvcuda::wmma::matrix_a>::value;

    enum { num_elements = std::is_same<Use, nvcuda::wmma::accumulator>::value ? 8 : held(is_a) };
    enum { num_storage_elements = num_elements };

    Element x[num_elements];

    CU2HIP_LANE_FUNCTION auto words() const
    {
        return __builtin_bit_cast(Pack<unsigned, sizeof x / 4>, *this);
    }
};

template <typename Element>
using hardware_sums = hardware_fragment<nvcuda::wmma::accumulator, Element, void>;

template <typename Fragment> struct relaid {
    using type = Fragment;
};
template <typename Fragment, size_t count> struct relaid<Fragment[count]> {
    using type = typename relaid<Fragment>::type[count];
};
template <typename Use, typename Element, typename Order>
struct relaid<nvcuda::wmma::fragment<Use, 16, 16, 16, Element, Order>> {
    using type = hardware_fragment<Use, Element, Order>;
};

#ifdef CU2HIP_WMMA_WORDS
template <typename Factor, typename A, typename B, typename Sums>
CU2HIP_LANE_FUNCTION Sums square_product(A a, B b, Sums sums)
{
    return Factor::square(a, b, sums);
}
#else
template <typename Factor, typename A, typename B, typename Sums>
__device__ __attribute__((noinline)) Sums square_by_call(A a, B b, Sums sums)
{
    constexpr int per_quad = 4 / Factor::per_word;
    Sums products = 0;
#pragma unroll
    for (int word = 0; word < 4 * per_quad; word++) {
#pragma unroll
        for (int sum = 0; sum < 8; sum++)
            products[sum] = Factor::products(
                products[sum],
                shuffle(a[sum / 4 * per_quad + word % per_quad], word / per_quad * 4 + sum % 4, 16),
                b[word]);
    }
    return sums + products;
}

template <typename Factor, int quad, typename Sums>
CU2HIP_LANE_FUNCTION Sums add_quad(Pack<unsigned, 4> a, Pack<unsigned, 8> b, Sums sums)
{
    const Columns column = {b[2 * quad], b[2 * quad + 1]};
    sums.lo = Factor::template blocks<2, quad>(a.lo, column, sums.lo);
    sums.hi = Factor::template blocks<2, quad>(a.hi, column, sums.hi);
    return sums;
}

template <typename Factor, int quad, typename Sums>
CU2HIP_LANE_FUNCTION Sums add_quad(Pack<unsigned, 2> a, Pack<unsigned, 4> b, Sums sums)
{
    sums.lo = Factor::template word_blocks<2, quad>(a.x, b[quad], sums.lo);
    sums.hi = Factor::template word_blocks<2, quad>(a.y, b[quad], sums.hi);
    return sums;
}

template <typename Factor, typename A, typename B, typename Sums>
CU2HIP_LANE_FUNCTION Sums square_product(A a, B b, Sums sums)
{
#ifdef CU2HIP_HAS_MFMA
    const unsigned short of_a = smallness(a, sizeof a / 4), of_b = smallness(b, sizeof a / 4);
    if (__builtin_expect(both_warps_run(is_safe<Factor>(of_a > of_b ? of_a : of_b)), 1)) {
        sums = add_quad<Factor, 1>(a, b, add_quad<Factor, 0>(a, b, sums));
        return add_quad<Factor, 3>(a, b, add_quad<Factor, 2>(a, b, sums));
    }
#endif
    return square_by_call<Factor>(a, b, sums);
}
#endif

CU2HIP_LANE_FUNCTION unsigned offset_of_sum(int sum, unsigned stride, nvcuda::wmma::layout_t order)
{
    const unsigned row = row_of(sum), column = lane_id() % 16;
    return order == nvcuda::wmma::mem_row_major ? row * stride + column : column * stride + row;
}

} // namespace matrices

template <typename Fragment> using in_amd_layout = typename matrices::relaid<Fragment>::type;

} // namespace cu2hip

namespace nvcuda
{
namespace wmma
{

// CUDA asks that each line start at a multiple of 16 bytes.
template <typename Use, typename Element, typename Order>
CU2HIP_LANE_FUNCTION void
load_matrix_sync(cu2hip::matrices::hardware_fragment<Use, Element, Order> &target,
                 const typename cu2hip::matrices::element<Element>::in_memory *start,
                 unsigned stride)
{
    using namespace cu2hip::matrices;
    constexpr bool is_a = std::is_same<Use, matrix_a>::value;
    constexpr bool along_lines = is_a == std::is_same<Order, row_major>::value;
    constexpr int run = !along_lines ? 1 : is_a && held(true) < held(false) ? 4 : 8;
    cu2hip::warp_barrier();
#pragma unroll
    for (int element = 0; element < held(is_a); element += run) {
        const unsigned line = line_of(is_a, element), k = k_of(is_a, element);
        const Element *first = start + (along_lines ? line * stride + k : k * stride + line);
        __builtin_memcpy(static_cast<void *>(target.x + element),
                         __builtin_assume_aligned(first, run * sizeof(Element)),
                         run * sizeof(Element));
    }
    cu2hip::warp_barrier();
}

template <typename Element>
CU2HIP_LANE_FUNCTION void load_matrix_sync(cu2hip::matrices::hardware_sums<Element> &target,
                                           const Element *start, unsigned stride, layout_t order)
{
    cu2hip::warp_barrier();
#pragma unroll
    for (int sum = 0; sum < 8; sum++)
        target.x[sum] = start[cu2hip::matrices::offset_of_sum(sum, stride, order)];
    cu2hip::warp_barrier();
}

template <typename Element>
CU2HIP_LANE_FUNCTION void store_matrix_sync(Element *start,
                                            const cu2hip::matrices::hardware_sums<Element> &source,
                                            unsigned stride, layout_t order)
{
    cu2hip::warp_barrier();
#pragma unroll
    for (int sum = 0; sum < 8; sum++)
        start[cu2hip::matrices::offset_of_sum(sum, stride, order)] = source.x[sum];
    cu2hip::warp_barrier();
}

// The matrix core adds to the accumulator itself, unless the sum is to saturate.
template <typename Result, typename Element, typename LeftOrder, typename RightOrder,
          typename Start>
CU2HIP_LANE_FUNCTION void
mma_sync(cu2hip::matrices::hardware_sums<Result> &result,
         const cu2hip::matrices::hardware_fragment<matrix_a, Element, LeftOrder> &left,
         const cu2hip::matrices::hardware_fragment<matrix_b, Element, RightOrder> &right,
         const cu2hip::matrices::hardware_sums<Start> &start, bool saturate = false)
{
    using namespace cu2hip::matrices;
    using Factor = typename element<Element>::Factor;
    using Sums = Pack<typename Factor::Sum, 8>;
    Sums before;
#pragma unroll
    for (int sum = 0; sum < 8; sum++)
        before[sum] = sums<Start>::widen(start.x[sum]);
    const Sums after =
        square_product<Factor>(left.words(), right.words(), saturate ? Sums(0) : before);
#pragma unroll
    for (int sum = 0; sum < 8; sum++)
        result.x[sum] =
            saturate ? sums<Result>::finish(before[sum], after[sum], true) : Result(after[sum]);
}

} // namespace wmma
} // namespace nvcuda

#endif // __HIP__
#endif
