// The algorithms of <cuda/std/algorithm> for sorted ranges, heaps and permutations.
#ifndef CU2HIP_LIBCU_ALGORITHM_ORDER_H
#define CU2HIP_LIBCU_ALGORITHM_ORDER_H

#include "algorithm_change.h"

namespace cuda
{
namespace std
{

template <typename Input, typename Less = less<>>
CU2HIP_EITHER constexpr Input is_sorted_until(Input first, Input last, Less is_less = {})
{
    for (Input next = first; first != last && ++next != last; ++first)
        if (is_less(*next, *first))
            return next;
    return last;
}

template <typename Input, typename Less = less<>>
CU2HIP_EITHER constexpr bool is_sorted(Input first, Input last, Less is_less = {})
{
    return cuda::std::is_sorted_until(first, last, is_less) == last;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr Input partition_point(Input first, Input last, Test test)
{
    for (auto count = ::std::distance(first, last); count > 0;) {
        const auto half = count / 2;
        Input middle = ::std::next(first, half);
        const bool is_before = test(*middle);
        count = is_before ? count - half - 1 : half;
        if (is_before)
            first = ++middle;
    }
    return first;
}

template <typename Input, typename Value, typename Less = less<>>
CU2HIP_EITHER constexpr Input lower_bound(Input first, Input last, const Value &value,
                                          Less is_less = {})
{
    return cuda::std::partition_point(first, last,
                                      [&](auto &&each) { return is_less(each, value); });
}

template <typename Input, typename Value, typename Less = less<>>
CU2HIP_EITHER constexpr Input upper_bound(Input first, Input last, const Value &value,
                                          Less is_less = {})
{
    return cuda::std::partition_point(first, last,
                                      [&](auto &&each) { return !is_less(value, each); });
}

template <typename Input, typename Value, typename Less = less<>>
CU2HIP_EITHER constexpr pair<Input, Input> equal_range(Input first, Input last, const Value &value,
                                                       Less is_less = {})
{
    first = cuda::std::lower_bound(first, last, value, is_less);
    return {first, cuda::std::upper_bound(first, last, value, is_less)};
}

template <typename Input, typename Value, typename Less = less<>>
CU2HIP_EITHER constexpr bool binary_search(Input first, Input last, const Value &value,
                                           Less is_less = {})
{
    first = cuda::std::lower_bound(first, last, value, is_less);
    return first != last && !is_less(value, *first);
}

template <typename Left, typename Right, typename Output, typename Less = less<>>
CU2HIP_EITHER constexpr Output merge(Left first, Left last, Right other, Right other_last,
                                     Output output, Less is_less = {})
{
    while (first != last && other != other_last)
        if (is_less(*other, *first))
            *output++ = *other++;
        else
            *output++ = *first++;
    return cuda::std::copy(other, other_last, cuda::std::copy(first, last, output));
}

template <typename Left, typename Right, typename Less = less<>>
CU2HIP_EITHER constexpr bool includes(Left first, Left last, Right other, Right other_last,
                                      Less is_less = {})
{
    for (; first != last && other != other_last && !is_less(*other, *first); ++first)
        if (!is_less(*first, *other))
            ++other;
    return other == other_last;
}

// Walks two sorted ranges, and keeps what is only in the left, in both, or only in the right.
template <bool lefts, bool shared, bool rights, typename Left, typename Right, typename Output,
          typename Less>
CU2HIP_EITHER constexpr Output cu2hip_combine_sets(Left first, Left last, Right other,
                                                   Right other_last, Output output, Less is_less)
{
    while (first != last || other != other_last) {
        const bool only_left = other == other_last || (first != last && is_less(*first, *other));
        const bool only_right = !only_left && (first == last || is_less(*other, *first));
        if (only_right && rights)
            *output++ = *other;
        else if (!only_right && (only_left ? lefts : shared))
            *output++ = *first;
        if (!only_right)
            ++first;
        if (!only_left)
            ++other;
    }
    return output;
}

#define CU2HIP_SET_OPERATION(name, lefts, shared, rights)                                          \
    template <typename Left, typename Right, typename Output, typename Less = less<>>              \
    CU2HIP_EITHER constexpr Output name(Left first, Left last, Right other, Right other_last,      \
                                        Output output, Less is_less = {})                          \
    {                                                                                              \
        return cu2hip_combine_sets<lefts, shared, rights>(first, last, other, other_last, output,  \
                                                          is_less);                                \
    }
CU2HIP_SET_OPERATION(set_union, true, true, true)
CU2HIP_SET_OPERATION(set_intersection, false, true, false)
CU2HIP_SET_OPERATION(set_difference, true, false, false)
CU2HIP_SET_OPERATION(set_symmetric_difference, true, false, true)
#undef CU2HIP_SET_OPERATION

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr Iterator is_heap_until(Iterator first, Iterator last, Less is_less = {})
{
    for (ptrdiff_t child = 1; child < last - first; child++)
        if (is_less(first[(child - 1) / 2], first[child]))
            return first + child;
    return last;
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr bool is_heap(Iterator first, Iterator last, Less is_less = {})
{
    return cuda::std::is_heap_until(first, last, is_less) == last;
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr void push_heap(Iterator first, Iterator last, Less is_less = {})
{
    for (ptrdiff_t child = last - first - 1;
         child > 0 && is_less(first[(child - 1) / 2], first[child]); child = (child - 1) / 2)
        cuda::std::iter_swap(first + (child - 1) / 2, first + child);
}

template <typename Iterator, typename Less>
CU2HIP_EITHER constexpr void cu2hip_sift_down(Iterator first, ptrdiff_t count, ptrdiff_t parent,
                                              Less &is_less)
{
    for (ptrdiff_t child = 2 * parent + 1; child < count; child = 2 * parent + 1) {
        if (child + 1 < count && is_less(first[child], first[child + 1]))
            child++;
        if (is_less(first[child], first[parent]))
            return;
        cuda::std::iter_swap(first + parent, first + child);
        parent = child;
    }
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr void make_heap(Iterator first, Iterator last, Less is_less = {})
{
    for (ptrdiff_t parent = (last - first) / 2 - 1; parent >= 0; parent--)
        cuda::std::cu2hip_sift_down(first, last - first, parent, is_less);
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr void pop_heap(Iterator first, Iterator last, Less is_less = {})
{
    if (last - first < 2)
        return;
    cuda::std::iter_swap(first, --last);
    cuda::std::cu2hip_sift_down(first, last - first, 0, is_less);
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr void sort_heap(Iterator first, Iterator last, Less is_less = {})
{
    for (; first != last; --last)
        cuda::std::pop_heap(first, last, is_less);
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr void partial_sort(Iterator first, Iterator middle, Iterator last,
                                          Less is_less = {})
{
    cuda::std::make_heap(first, middle, is_less);
    for (Iterator each = middle; first != middle && each != last; ++each)
        if (is_less(*each, *first)) {
            cuda::std::iter_swap(each, first);
            cuda::std::cu2hip_sift_down(first, middle - first, 0, is_less);
        }
    cuda::std::sort_heap(first, middle, is_less);
}

template <typename Input, typename Output, typename Less = less<>>
CU2HIP_EITHER constexpr Output partial_sort_copy(Input first, Input last, Output output,
                                                 Output output_last, Less is_less = {})
{
    Output filled = output;
    for (; first != last && filled != output_last; ++first, ++filled)
        *filled = *first;
    cuda::std::make_heap(output, filled, is_less);
    for (; first != last && output != filled; ++first)
        if (is_less(*first, *output)) {
            *output = *first;
            cuda::std::cu2hip_sift_down(output, filled - output, 0, is_less);
        }
    cuda::std::sort_heap(output, filled, is_less);
    return filled;
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr bool next_permutation(Iterator first, Iterator last, Less is_less = {})
{
    Iterator pivot = last;
    if (first != last)
        for (Iterator tail = --pivot; pivot != first; tail = pivot) {
            if (!is_less(*--pivot, *tail))
                continue;
            Iterator larger = last;
            while (!is_less(*pivot, *--larger))
                continue;
            cuda::std::iter_swap(pivot, larger);
            cuda::std::reverse(tail, last);
            return true;
        }
    cuda::std::reverse(first, last);
    return false;
}

template <typename Iterator, typename Less = less<>>
CU2HIP_EITHER constexpr bool prev_permutation(Iterator first, Iterator last, Less is_less = {})
{
    return cuda::std::next_permutation(
        first, last, [&](auto &&left, auto &&right) { return is_less(right, left); });
}

} // namespace std
} // namespace cuda

#endif
