// <cuda/std/numeric>. The host's algorithms are not constexpr before C++20, so kernels cannot call
// them.
#ifndef CU2HIP_LIBCU_NUMERIC_H
#define CU2HIP_LIBCU_NUMERIC_H

#include "functional.h"

#include <iterator>
#include <numeric>

namespace cuda
{
namespace std
{

template <typename Input, typename Value, typename Fold = plus<>>
CU2HIP_EITHER constexpr Value accumulate(Input first, Input last, Value total, Fold fold = {})
{
    for (; first != last; ++first)
        total = fold(::std::move(total), *first);
    return total;
}

template <typename Input, typename Value = typename iterator_traits<Input>::value_type,
          typename Fold = plus<>>
CU2HIP_EITHER constexpr Value reduce(Input first, Input last, Value total = {}, Fold fold = {})
{
    return cuda::std::accumulate(first, last, total, fold);
}

template <typename Left, typename Right, typename Value, typename Fold = plus<>,
          typename Combine = multiplies<>>
CU2HIP_EITHER constexpr Value inner_product(Left first, Left last, Right other, Value total,
                                            Fold fold = {}, Combine combine = {})
{
    for (; first != last; ++first, ++other)
        total = fold(::std::move(total), combine(*first, *other));
    return total;
}

template <typename Left, typename Right, typename Value>
CU2HIP_EITHER constexpr Value transform_reduce(Left first, Left last, Right other, Value total)
{
    return cuda::std::inner_product(first, last, other, total);
}

template <typename Left, typename Right, typename Value, typename Fold, typename Combine>
CU2HIP_EITHER constexpr Value transform_reduce(Left first, Left last, Right other, Value total,
                                               Fold fold, Combine combine)
{
    return cuda::std::inner_product(first, last, other, total, fold, combine);
}

template <typename Input, typename Value, typename Fold, typename Transform>
CU2HIP_EITHER constexpr Value transform_reduce(Input first, Input last, Value total, Fold fold,
                                               Transform transform)
{
    for (; first != last; ++first)
        total = fold(::std::move(total), transform(*first));
    return total;
}

template <typename Output, typename Value>
CU2HIP_EITHER constexpr void iota(Output first, Output last, Value value)
{
    for (; first != last; ++first, ++value)
        *first = value;
}

template <typename Input, typename Output, typename Fold, typename Value>
CU2HIP_EITHER constexpr Output inclusive_scan(Input first, Input last, Output output, Fold fold,
                                              Value total)
{
    for (; first != last; ++first, ++output)
        *output = total = fold(total, *first);
    return output;
}

template <typename Input, typename Output, typename Fold = plus<>>
CU2HIP_EITHER constexpr Output inclusive_scan(Input first, Input last, Output output,
                                              Fold fold = {})
{
    if (first == last)
        return output;
    const auto head = *first;
    *output = head;
    return cuda::std::inclusive_scan(++first, last, ++output, fold, head);
}

template <typename Input, typename Output, typename Fold = plus<>>
CU2HIP_EITHER constexpr Output partial_sum(Input first, Input last, Output output, Fold fold = {})
{
    return cuda::std::inclusive_scan(first, last, output, fold);
}

template <typename Input, typename Output, typename Value, typename Fold = plus<>>
CU2HIP_EITHER constexpr Output exclusive_scan(Input first, Input last, Output output, Value total,
                                              Fold fold = {})
{
    for (; first != last; ++first, ++output)
        *output = cuda::std::exchange(total, fold(total, *first));
    return output;
}

template <typename Input, typename Output, typename Subtract = minus<>>
CU2HIP_EITHER constexpr Output adjacent_difference(Input first, Input last, Output output,
                                                   Subtract subtract = {})
{
    if (first == last)
        return output;
    auto previous = *first;
    *output = previous;
    while (++first != last) {
        const auto current = *first;
        *++output = subtract(current, cuda::std::exchange(previous, current));
    }
    return ++output;
}

template <typename Left, typename Right>
CU2HIP_EITHER constexpr common_type_t<Left, Right> gcd(Left left, Right right)
{
    common_type_t<Left, Right> divisor = cmp_less(left, 0) ? -left : left;
    common_type_t<Left, Right> rest = cmp_less(right, 0) ? -right : right;
    while (rest != 0)
        divisor = cuda::std::exchange(rest, divisor % rest);
    return divisor;
}

template <typename Left, typename Right>
CU2HIP_EITHER constexpr common_type_t<Left, Right> lcm(Left left, Right right)
{
    if (left == 0 || right == 0)
        return 0;
    // gcd(x, 0) is the magnitude of x.
    return cuda::std::gcd(left, Right{0}) / cuda::std::gcd(left, right) *
           cuda::std::gcd(Left{0}, right);
}

template <typename Integer, cu2hip::libcu::when<is_integral_v<Integer>> = 0>
CU2HIP_EITHER constexpr Integer midpoint(Integer from, Integer to) noexcept
{
    return static_cast<Integer>(from + (static_cast<__int128_t>(to) - from) / 2);
}

template <typename Real, cu2hip::libcu::when<is_floating_point_v<Real>> = 0>
CU2HIP_EITHER constexpr Real midpoint(Real from, Real to) noexcept
{
    return __builtin_isinf(from + to) ? from / 2 + to / 2 : (from + to) / 2;
}

} // namespace std
} // namespace cuda

#endif
