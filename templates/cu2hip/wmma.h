// <mma.h>: nvcuda::wmma, with a tile for each 32-lane warp.
//
// Each lane's fragment holds the elements that it holds on NVIDIA GPUs from sm_80 on, so code that
// knows that layout works too. wmma/hardware_layout.h has faster fragments for code that does not.
#ifndef CU2HIP_WMMA_H
#define CU2HIP_WMMA_H
#include "bfloat16.h"
#include "half.h"
#ifdef __HIP__

#include "matrix/doubles.h"
#include "wmma/elements.h"

namespace nvcuda
{
namespace wmma
{

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

} // namespace wmma
} // namespace nvcuda

namespace cu2hip
{
namespace matrices
{

// The 32 lanes are eight quads. A quad holds every eighth line of a matrix, and its lanes share
// each such line. A line of an operand runs along k: it is a row of A or a column of B.
CU2HIP_LANE_FUNCTION unsigned quad()
{
    return lane_id() / 4;
}
CU2HIP_LANE_FUNCTION unsigned in_quad()
{
    return lane_id() % 4;
}

// NVIDIA computes an 8 x 32 product as the transpose of a 32 x 8 one. So the accumulator's lines
// are its rows, or there its columns, and the operand that has the same lines "leads".
template <int rows, int columns> struct accumulator_layout {
    static constexpr bool transposed = columns > rows;
    static constexpr int line_blocks = (transposed ? columns : rows) / 8;
    static constexpr int elements = rows * columns / 32;

    static constexpr int line_block(int element)
    {
        return element / 2 % line_blocks;
    }
    static constexpr int cross_block(int element)
    {
        return element / 2 / line_blocks;
    }

    CU2HIP_LANE_FUNCTION static unsigned offset(int element, unsigned stride, bool by_rows)
    {
        const unsigned line = 8 * line_block(element) + quad();
        const unsigned cross = 8 * cross_block(element) + 2 * in_quad() + element % 2;
        return by_rows != transposed ? line * stride + cross : cross * stride + line;
    }
};

// A lane's part of an operand is words of adjacent elements. A quad's four words make a stretch of
// a line.
template <typename Element, int lines, int depth, bool leads> struct operand_layout {
    static constexpr int per_word = element<Element>::per_word;
    static constexpr int line_blocks = lines / 8;
    static constexpr int stretches = depth / (4 * per_word);
    static constexpr int words = line_blocks * stretches;

    // The leading operand takes its line blocks two at a time.
    static constexpr int word(int block, int stretch)
    {
        return leads && line_blocks > 1 ? (block / 2 * stretches + stretch) * 2 + block % 2
                                        : block * stretches + stretch;
    }
};

template <typename Use, int rows, int columns, int depth, typename Element>
struct layout : accumulator_layout<rows, columns> {
};

template <int rows, int columns, int depth, typename Element>
struct layout<nvcuda::wmma::matrix_a, rows, columns, depth, Element>
    : operand_layout<Element, rows, depth, (rows >= columns)> {
    using along_lines = nvcuda::wmma::row_major;
    static constexpr int elements = std::is_same<Element, __half>::value ? 16 : rows * depth / 32;
};

template <int rows, int columns, int depth, typename Element>
struct layout<nvcuda::wmma::matrix_b, rows, columns, depth, Element>
    : operand_layout<Element, columns, depth, (columns > rows)> {
    using along_lines = nvcuda::wmma::col_major;
    static constexpr int elements =
        std::is_same<Element, __half>::value ? 16 : columns * depth / 32;
};

} // namespace matrices
} // namespace cu2hip

namespace nvcuda
{
namespace wmma
{

// An operand in half precision always has 16 elements: where fewer would do, they repeat.
template <typename Use, int rows, int columns, int depth, typename Element, typename Order = void>
class alignas(8) fragment
{
  public:
    using cu2hip_layout = cu2hip::matrices::layout<Use, rows, columns, depth, Element>;
    using element_type = Element;
    using storage_element_type = typename cu2hip::matrices::element<Element>::stored;

    enum { num_elements = cu2hip_layout::elements };
    enum { num_storage_elements = num_elements / cu2hip::matrices::element<Element>::per_stored };

    storage_element_type x[num_storage_elements];
};

} // namespace wmma
} // namespace nvcuda

namespace cu2hip
{
namespace matrices
{

template <typename Fragment>
CU2HIP_LANE_FUNCTION auto word_of(const Fragment &operand, int block, int stretch)
{
    typename element<typename Fragment::element_type>::word word;
    const char *bytes = reinterpret_cast<const char *>(operand.x);
    __builtin_memcpy(&word, bytes + Fragment::cu2hip_layout::word(block, stretch) * sizeof word,
                     sizeof word);
    return word;
}

// A product of 8 x 8, for integers of 4 bits and of 1. The optimiser merges the shuffles that
// the two sums have in common.
template <typename Result, typename Left, typename Right, typename Start, typename Add>
CU2HIP_LANE_FUNCTION void multiply_by_words(Result &result, const Left &left, const Right &right,
                                            const Start &start, bool saturate, Add add)
{
#pragma unroll
    for (int index = 0; index < 2; index++) {
        const int column = static_cast<int>(2 * in_quad()) + index;
        int sum = 0;
#pragma unroll
        for (int lane = 0; lane < 4; lane++)
            sum = add(sum, shuffle(word_of(left, 0, 0), lane, 4),
                      shuffle(word_of(right, 0, 0), 4 * column + lane));
        result.x[index] = sums<int>::finish(start.x[index], sum, saturate);
    }
}

// The accumulator is two tiles of 16 lines, each with eight of the other operand's.
template <typename Result, typename Leading, typename Other, typename Start>
CU2HIP_LANE_FUNCTION void multiply_by_tiles(Result &result, const Leading &leading,
                                            const Other &other, const Start &start, bool saturate)
{
    using Layout = typename Result::cu2hip_layout;
    using Factor = typename element<typename Leading::element_type>::Factor;
    constexpr int spans = Leading::cu2hip_layout::stretches;
#pragma unroll
    for (int first = 0; first < Layout::elements; first += 4) {
        Rows a = 0;
        Columns b = 0;
#pragma unroll
        for (int span = 0; span < spans; span++) {
            a[2 * span] = word_of(leading, Layout::line_block(first), span);
            a[2 * span + 1] = word_of(leading, Layout::line_block(first) + 1, span);
            b[span] = word_of(other, Layout::cross_block(first), span);
        }
        const Tile<Factor> products = Tiles<Factor>::template add<spans>(a, b, -Tile<Factor>(0));
#pragma unroll
        for (int sum = 0; sum < 4; sum++)
            result.x[first + sum] = sums<typename Result::element_type>::finish(
                sums<typename Start::element_type>::widen(start.x[first + sum]), products[sum],
                saturate);
    }
}

template <typename Result, typename Left, typename Right, typename Start>
CU2HIP_LANE_FUNCTION void multiply(Result &result, const Left &left, const Right &right,
                                   const Start &start, bool saturate, When<true> /* is_small */)
{
    multiply_by_words(result, left, right, start, saturate, element<typename Left::element_type>());
}

template <typename Result, typename Left, typename Right, typename Start>
CU2HIP_LANE_FUNCTION void multiply(Result &result, const Left &left, const Right &right,
                                   const Start &start, bool saturate, When<false> /* is_small */)
{
    if (Result::cu2hip_layout::transposed)
        multiply_by_tiles(result, right, left, start, saturate);
    else
        multiply_by_tiles(result, left, right, start, saturate);
}

} // namespace matrices
} // namespace cu2hip

namespace nvcuda
{
namespace wmma
{

template <typename Fragment>
CU2HIP_LANE_FUNCTION void fill_fragment(Fragment &target,
                                        const typename Fragment::storage_element_type &value)
{
#pragma unroll
    for (int index = 0; index < Fragment::num_storage_elements; index++)
        target.x[index] =
            cu2hip::matrices::element<typename Fragment::element_type>::repeated(value);
}

// The barriers stand for the "sync": a lane reads what others wrote before, and they may overwrite
// it after.
template <typename Use, int rows, int columns, int depth, typename Element, typename Order>
CU2HIP_LANE_FUNCTION void
load_matrix_sync(fragment<Use, rows, columns, depth, Element, Order> &target,
                 const typename cu2hip::matrices::element<Element>::in_memory *start,
                 unsigned stride)
{
    using namespace cu2hip::matrices;
    using Layout = layout<Use, rows, columns, depth, Element>;
    using Traits = element<Element>;
    constexpr int run = Traits::per_word / Traits::per_stored, distinct = Layout::words * run;
    constexpr bool along_lines = std::is_same<Order, typename Layout::along_lines>::value;
    const auto *cells = static_cast<const typename Traits::stored *>(start);
    stride /= Traits::per_stored;
    cu2hip::warp_barrier();
#pragma unroll
    for (int index = 0; index < Layout::elements / Traits::per_stored; index++) {
        const int block = index % distinct / run / Layout::stretches,
                  stretch = index / run % Layout::stretches;
        const unsigned line = 8 * block + quad(),
                       along = (4 * stretch + in_quad()) * run + index % run;
        const int place =
            index / distinct * distinct + Layout::word(block, stretch) * run + index % run;
        target.x[place] = cells[along_lines ? line * stride + along : along * stride + line];
    }
    cu2hip::warp_barrier();
}

template <int rows, int columns, int depth, typename Element>
CU2HIP_LANE_FUNCTION void
load_matrix_sync(fragment<accumulator, rows, columns, depth, Element> &target, const Element *start,
                 unsigned stride, layout_t order)
{
    using Layout = cu2hip::matrices::accumulator_layout<rows, columns>;
    cu2hip::warp_barrier();
#pragma unroll
    for (int index = 0; index < Layout::elements; index++)
        target.x[index] = start[Layout::offset(index, stride, order == mem_row_major)];
    cu2hip::warp_barrier();
}

template <int rows, int columns, int depth, typename Element>
CU2HIP_LANE_FUNCTION void
store_matrix_sync(Element *start,
                  const fragment<accumulator, rows, columns, depth, Element> &source,
                  unsigned stride, layout_t order)
{
    using Layout = cu2hip::matrices::accumulator_layout<rows, columns>;
    cu2hip::warp_barrier();
#pragma unroll
    for (int index = 0; index < Layout::elements; index++)
        start[Layout::offset(index, stride, order == mem_row_major)] = source.x[index];
    cu2hip::warp_barrier();
}

template <int rows, int columns, int depth, typename Result, typename Element, typename LeftOrder,
          typename RightOrder, typename Start>
CU2HIP_LANE_FUNCTION void
mma_sync(fragment<accumulator, rows, columns, depth, Result> &result,
         const fragment<matrix_a, rows, columns, depth, Element, LeftOrder> &left,
         const fragment<matrix_b, rows, columns, depth, Element, RightOrder> &right,
         const fragment<accumulator, rows, columns, depth, Start> &start, bool saturate = false)
{
    cu2hip::matrices::multiply(result, left, right, start, saturate,
                               cu2hip::matrices::When<rows * columns == 64>());
}

template <typename LeftOrder, typename RightOrder>
CU2HIP_LANE_FUNCTION void mma_sync(fragment<accumulator, 8, 8, 4, double> &result,
                                   const fragment<matrix_a, 8, 8, 4, double, LeftOrder> &left,
                                   const fragment<matrix_b, 8, 8, 4, double, RightOrder> &right,
                                   const fragment<accumulator, 8, 8, 4, double> &start,
                                   bool /* saturate */ = false)
{
    const auto sums =
        cu2hip::matrices::add_doubles(left.x[0], right.x[0], {start.x[0], start.x[1]});
    result.x[0] = sums.x;
    result.x[1] = sums.y;
}

CU2HIP_LANE_FUNCTION void
bmma_sync(fragment<accumulator, 8, 8, 128, int> &result,
          const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major> &left,
          const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major> &right,
          const fragment<accumulator, 8, 8, 128, int> &start,
          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC)
{
    cu2hip::matrices::multiply_by_words(
        result, left, right, start, false, [operation](int sum, unsigned ours, unsigned theirs) {
            return sum + __builtin_popcount(operation == experimental::bmmaBitOpAND
                                                ? ours & theirs
                                                : ours ^ theirs);
        });
}

// To nearest, ties away from zero.
CU2HIP_LANE_FUNCTION float __float_to_tf32(float value)
{
    const unsigned half_step = __builtin_isfinite(value) ? 0x1000 : 0;
    return __builtin_bit_cast(float, (__builtin_bit_cast(unsigned, value) + half_step) &
                                         cu2hip::matrices::ShortFloats::bits);
}

} // namespace wmma
} // namespace nvcuda

#endif // __HIP__
#endif
