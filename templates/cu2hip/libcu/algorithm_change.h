// The algorithms of <cuda/std/algorithm> that copy, replace, remove or rearrange.
#ifndef CU2HIP_LIBCU_ALGORITHM_CHANGE_H
#define CU2HIP_LIBCU_ALGORITHM_CHANGE_H

#include "algorithm_find.h"

namespace cu2hip
{
namespace libcu
{

template <typename Value> struct equals {
    const Value &value;

    template <typename Other> CU2HIP_EITHER constexpr bool operator()(const Other &other) const
    {
        return other == value;
    }
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename Input, typename Output>
CU2HIP_EITHER constexpr Output copy(Input first, Input last, Output output)
{
    for (; first != last; ++first, ++output)
        *output = *first;
    return output;
}

template <typename Input, typename Count, typename Output>
CU2HIP_EITHER constexpr Output copy_n(Input first, Count count, Output output)
{
    for (; count > 0; --count, ++first, ++output)
        *output = *first;
    return output;
}

template <typename Input, typename Output, typename Test>
CU2HIP_EITHER constexpr Output copy_if(Input first, Input last, Output output, Test test)
{
    for (; first != last; ++first)
        if (test(*first))
            *output++ = *first;
    return output;
}

template <typename Input, typename Output>
CU2HIP_EITHER constexpr Output copy_backward(Input first, Input last, Output output_last)
{
    while (first != last)
        *--output_last = *--last;
    return output_last;
}

// The cast of that name comes with the host's algorithm. Where both can be called, the empty pack
// makes this one lose.
using ::std::move;
template <typename Input, typename Output, typename... None,
          cu2hip::libcu::when<sizeof...(None) == 0> = 0>
CU2HIP_EITHER constexpr Output move(Input first, Input last, Output output, None...)
{
    for (; first != last; ++first, ++output)
        *output = ::std::move(*first);
    return output;
}

template <typename Input, typename Output>
CU2HIP_EITHER constexpr Output move_backward(Input first, Input last, Output output_last)
{
    while (first != last)
        *--output_last = ::std::move(*--last);
    return output_last;
}

template <typename Output, typename Value>
CU2HIP_EITHER constexpr void fill(Output first, Output last, const Value &value)
{
    for (; first != last; ++first)
        *first = value;
}

template <typename Output, typename Count, typename Value>
CU2HIP_EITHER constexpr Output fill_n(Output first, Count count, const Value &value)
{
    for (; count > 0; --count, ++first)
        *first = value;
    return first;
}

template <typename Output, typename Generator>
CU2HIP_EITHER constexpr void generate(Output first, Output last, Generator generator)
{
    for (; first != last; ++first)
        *first = generator();
}

template <typename Output, typename Count, typename Generator>
CU2HIP_EITHER constexpr Output generate_n(Output first, Count count, Generator generator)
{
    for (; count > 0; --count, ++first)
        *first = generator();
    return first;
}

template <typename Input, typename Output, typename Function>
CU2HIP_EITHER constexpr Output transform(Input first, Input last, Output output, Function function)
{
    for (; first != last; ++first, ++output)
        *output = function(*first);
    return output;
}

template <typename Left, typename Right, typename Output, typename Function>
CU2HIP_EITHER constexpr Output transform(Left first, Left last, Right other, Output output,
                                         Function function)
{
    for (; first != last; ++first, ++other, ++output)
        *output = function(*first, *other);
    return output;
}

template <typename Input, typename Output, typename Test, typename Value>
CU2HIP_EITHER constexpr Output replace_copy_if(Input first, Input last, Output output, Test test,
                                               const Value &replacement)
{
    for (; first != last; ++first, ++output)
        if (test(*first))
            *output = replacement;
        else
            *output = *first;
    return output;
}

template <typename Input, typename Output, typename Value>
CU2HIP_EITHER constexpr Output replace_copy(Input first, Input last, Output output,
                                            const Value &old, const Value &replacement)
{
    return cuda::std::replace_copy_if(first, last, output, cu2hip::libcu::equals<Value>{old},
                                      replacement);
}

template <typename Iterator, typename Test, typename Value>
CU2HIP_EITHER constexpr void replace_if(Iterator first, Iterator last, Test test,
                                        const Value &replacement)
{
    for (; first != last; ++first)
        if (test(*first))
            *first = replacement;
}

template <typename Iterator, typename Value>
CU2HIP_EITHER constexpr void replace(Iterator first, Iterator last, const Value &old,
                                     const Value &replacement)
{
    cuda::std::replace_if(first, last, cu2hip::libcu::equals<Value>{old}, replacement);
}

template <typename Input, typename Output, typename Test>
CU2HIP_EITHER constexpr Output remove_copy_if(Input first, Input last, Output output, Test test)
{
    for (; first != last; ++first)
        if (!test(*first))
            *output++ = *first;
    return output;
}

template <typename Input, typename Output, typename Value>
CU2HIP_EITHER constexpr Output remove_copy(Input first, Input last, Output output,
                                           const Value &value)
{
    return cuda::std::remove_copy_if(first, last, output, cu2hip::libcu::equals<Value>{value});
}

template <typename Iterator, typename Test>
CU2HIP_EITHER constexpr Iterator remove_if(Iterator first, Iterator last, Test test)
{
    first = cuda::std::find_if(first, last, test);
    for (Iterator next = first; first != last && ++next != last;)
        if (!test(*next))
            *first++ = ::std::move(*next);
    return first;
}

template <typename Iterator, typename Value>
CU2HIP_EITHER constexpr Iterator remove(Iterator first, Iterator last, const Value &value)
{
    return cuda::std::remove_if(first, last, cu2hip::libcu::equals<Value>{value});
}

template <typename Iterator, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Iterator unique(Iterator first, Iterator last, Same same = {})
{
    if (first == last)
        return last;
    for (Iterator next = first; ++next != last;)
        if (!same(*first, *next) && ++first != next)
            *first = ::std::move(*next);
    return ++first;
}

template <typename Input, typename Output, typename Same = equal_to<>>
CU2HIP_EITHER constexpr Output unique_copy(Input first, Input last, Output output, Same same = {})
{
    while (first != last) {
        const typename ::std::iterator_traits<Input>::value_type kept = *first;
        *output++ = kept;
        while (++first != last && same(kept, *first))
            continue;
    }
    return output;
}

template <typename Left, typename Right>
CU2HIP_EITHER constexpr void iter_swap(Left left, Right right)
{
    swap(*left, *right);
}

template <typename Left, typename Right>
CU2HIP_EITHER constexpr Right swap_ranges(Left first, Left last, Right other)
{
    for (; first != last; ++first, ++other)
        cuda::std::iter_swap(first, other);
    return other;
}

template <typename Iterator> CU2HIP_EITHER constexpr void reverse(Iterator first, Iterator last)
{
    for (; first != last && first != --last; ++first)
        cuda::std::iter_swap(first, last);
}

template <typename Input, typename Output>
CU2HIP_EITHER constexpr Output reverse_copy(Input first, Input last, Output output)
{
    while (first != last)
        *output++ = *--last;
    return output;
}

template <typename Iterator>
CU2HIP_EITHER constexpr Iterator rotate(Iterator first, Iterator middle, Iterator last)
{
    if (middle == last)
        return first;
    Iterator old_first = first;
    for (Iterator each = middle; each != last; ++each)
        ++old_first;
    for (Iterator next = middle; first != next;) {
        cuda::std::iter_swap(first++, next++);
        if (next == last)
            next = middle;
        else if (first == middle)
            middle = next;
    }
    return old_first;
}

template <typename Input, typename Output>
CU2HIP_EITHER constexpr Output rotate_copy(Input first, Input middle, Input last, Output output)
{
    return cuda::std::copy(first, middle, cuda::std::copy(middle, last, output));
}

template <typename Iterator>
CU2HIP_EITHER constexpr Iterator shift_left(Iterator first, Iterator last, ptrdiff_t count)
{
    Iterator kept = first;
    for (; count > 0 && kept != last; --count)
        ++kept;
    return kept == first ? last : cuda::std::move(kept, last, first);
}

template <typename Iterator>
CU2HIP_EITHER constexpr Iterator shift_right(Iterator first, Iterator last, ptrdiff_t count)
{
    Iterator kept_last = last;
    for (; count > 0 && kept_last != first; --count)
        --kept_last;
    return kept_last == last ? first : cuda::std::move_backward(first, kept_last, last);
}

template <typename Iterator, typename Test>
CU2HIP_EITHER constexpr Iterator partition(Iterator first, Iterator last, Test test)
{
    // From both ends, which leaves the elements in the order that NVIDIA's library does.
    while ((first = cuda::std::find_if_not(first, last, test)) != last) {
        do
            if (--last == first)
                return first;
        while (!test(*last));
        cuda::std::iter_swap(first++, last);
    }
    return first;
}

template <typename Input, typename Passed, typename Failed, typename Test>
CU2HIP_EITHER constexpr pair<Passed, Failed> partition_copy(Input first, Input last, Passed passed,
                                                            Failed failed, Test test)
{
    for (; first != last; ++first)
        if (test(*first))
            *passed++ = *first;
        else
            *failed++ = *first;
    return {passed, failed};
}

} // namespace std
} // namespace cuda

#endif
