// The algorithms of <cuda/std/algorithm> that only read.
#ifndef CU2HIP_LIBCU_ALGORITHM_FIND_H
#define CU2HIP_LIBCU_ALGORITHM_FIND_H

#include "functional.h"

#include <algorithm>
#include <iterator>

namespace cuda
{
namespace std
{

template <typename Input, typename Test>
CU2HIP_EITHER constexpr Input find_if(Input first, Input last, Test test)
{
    while (first != last && !test(*first))
        ++first;
    return first;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr Input find_if_not(Input first, Input last, Test test)
{
    while (first != last && test(*first))
        ++first;
    return first;
}

template <typename Input, typename Value>
CU2HIP_EITHER constexpr Input find(Input first, Input last, const Value &value)
{
    while (first != last && !(*first == value))
        ++first;
    return first;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr bool all_of(Input first, Input last, Test test)
{
    return cuda::std::find_if_not(first, last, test) == last;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr bool any_of(Input first, Input last, Test test)
{
    return cuda::std::find_if(first, last, test) != last;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr bool none_of(Input first, Input last, Test test)
{
    return !cuda::std::any_of(first, last, test);
}

template <typename Input, typename Function>
CU2HIP_EITHER constexpr Function for_each(Input first, Input last, Function function)
{
    for (; first != last; ++first)
        function(*first);
    return function;
}

template <typename Input, typename Count, typename Function>
CU2HIP_EITHER constexpr Input for_each_n(Input first, Count count, Function function)
{
    for (; count > 0; --count, ++first)
        function(*first);
    return first;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr auto count_if(Input first, Input last, Test test)
{
    typename ::std::iterator_traits<Input>::difference_type total = 0;
    for (; first != last; ++first)
        total += test(*first) ? 1 : 0;
    return total;
}

template <typename Input, typename Value>
CU2HIP_EITHER constexpr auto count(Input first, Input last, const Value &value)
{
    typename ::std::iterator_traits<Input>::difference_type total = 0;
    for (; first != last; ++first)
        total += *first == value ? 1 : 0;
    return total;
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr pair<Left, Right> mismatch(Left first, Left last, Right other,
                                                   Same same = {})
{
    for (; first != last && same(*first, *other); ++first)
        ++other;
    return {first, other};
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr pair<Left, Right> mismatch(Left first, Left last, Right other,
                                                   Right other_last, Same same = {})
{
    for (; first != last && other != other_last && same(*first, *other); ++first)
        ++other;
    return {first, other};
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr bool equal(Left first, Left last, Right other, Same same = {})
{
    for (; first != last && same(*first, *other); ++first)
        ++other;
    return first == last;
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr bool equal(Left first, Left last, Right other, Right other_last,
                                   Same same = {})
{
    const auto ends = cuda::std::mismatch(first, last, other, other_last, same);
    return ends.first == last && ends.second == other_last;
}

template <typename Left, typename Right, typename Less = less<>>
CU2HIP_EITHER constexpr bool lexicographical_compare(Left first, Left last, Right other,
                                                     Right other_last, Less is_less = {})
{
    for (; other != other_last; ++first, ++other) {
        if (first == last || is_less(*first, *other))
            return true;
        if (is_less(*other, *first))
            return false;
    }
    return false;
}

template <typename Input, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Input adjacent_find(Input first, Input last, Same same = {})
{
    for (Input next = first; first != last && ++next != last; ++first)
        if (same(*first, *next))
            return first;
    return last;
}

template <typename Input, typename Wanted, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Input find_first_of(Input first, Input last, Wanted wanted,
                                            Wanted wanted_last, Same same = {})
{
    for (; first != last; ++first)
        for (Wanted each = wanted; each != wanted_last; ++each)
            if (same(*first, *each))
                return first;
    return last;
}

template <typename Input, typename Wanted, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Input search(Input first, Input last, Wanted wanted, Wanted wanted_last,
                                     Same same = {})
{
    while (first != last &&
           cuda::std::mismatch(first, last, wanted, wanted_last, same).second != wanted_last)
        ++first;
    return first;
}

template <typename Input, typename Wanted, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Input find_end(Input first, Input last, Wanted wanted, Wanted wanted_last,
                                       Same same = {})
{
    Input latest = last;
    while (wanted != wanted_last &&
           (first = cuda::std::search(first, last, wanted, wanted_last, same)) != last)
        latest = first++;
    return latest;
}

template <typename Input, typename Count, typename Value, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Input search_n(Input first, Input last, Count count, const Value &value,
                                       Same same = {})
{
    Input start = first;
    for (Count run = 0; run < count;) {
        if (first == last)
            return last;
        run = same(*first++, value) ? run + 1 : 0;
        if (run == 0)
            start = first;
    }
    return start;
}

template <typename Input, typename Test>
CU2HIP_EITHER constexpr bool is_partitioned(Input first, Input last, Test test)
{
    return cuda::std::none_of(cuda::std::find_if_not(first, last, test), last, test);
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr bool is_permutation(Left first, Left last, Right other, Same same = {})
{
    for (Left each = first; each != last; ++each) {
        ptrdiff_t surplus = 0;
        Right right = other;
        for (Left left = first; left != last; ++left, ++right)
            surplus += bool(same(*each, *left)) - bool(same(*each, *right));
        if (surplus != 0)
            return false;
    }
    return true;
}

template <typename Left, typename Right, typename Same = equal_to<>>
CU2HIP_EITHER constexpr bool is_permutation(Left first, Left last, Right other, Right other_last,
                                            Same same = {})
{
    Left left = first;
    Right right = other;
    for (; left != last && right != other_last; ++left)
        ++right;
    return left == last && right == other_last &&
           cuda::std::is_permutation(first, last, other, same);
}

} // namespace std
} // namespace cuda

#endif
