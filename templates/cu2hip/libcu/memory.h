// <cuda/std/memory>: objects in storage that someone else has allocated.
#ifndef CU2HIP_LIBCU_MEMORY_H
#define CU2HIP_LIBCU_MEMORY_H

#include "utility.h"

#include <iterator>
#include <memory>

namespace cuda
{
namespace std
{

CU2HIP_EITHER inline void *align(size_t alignment, size_t size, void *&pointer,
                                 size_t &space) noexcept
{
    const size_t skipped = -reinterpret_cast<uintptr_t>(pointer) & (alignment - 1);
    if (skipped > space || size > space - skipped)
        return nullptr;
    space -= skipped;
    return pointer = static_cast<char *>(pointer) + skipped;
}

template <size_t alignment, typename Value> CU2HIP_EITHER Value *assume_aligned(Value *pointer)
{
    return static_cast<Value *>(__builtin_assume_aligned(pointer, alignment));
}

#if __cplusplus < 202002L
template <typename Value> CU2HIP_EITHER constexpr Value *to_address(Value *pointer) noexcept
{
    return pointer;
}

template <typename Pointer> CU2HIP_EITHER constexpr auto to_address(const Pointer &pointer) noexcept
{
    return cuda::std::to_address(pointer.operator->());
}

template <typename Value, typename... Arguments>
CU2HIP_EITHER Value *construct_at(Value *place, Arguments &&...arguments)
{
    return ::new (const_cast<remove_cv_t<Value> *>(place))
        Value(::std::forward<Arguments>(arguments)...);
}

template <typename Value> CU2HIP_EITHER void destroy_at(Value *object)
{
    object->~Value();
}
#endif

template <typename Iterator, typename Count>
CU2HIP_EITHER Iterator destroy_n(Iterator first, Count count)
{
    for (; count > 0; --count, ++first)
        cuda::std::destroy_at(__builtin_addressof(*first));
    return first;
}

template <typename Iterator> CU2HIP_EITHER void destroy(Iterator first, Iterator last)
{
    cuda::std::destroy_n(first, ::std::distance(first, last));
}

template <typename Input, typename Count, typename Output>
CU2HIP_EITHER Output uninitialized_copy_n(Input first, Count count, Output output)
{
    for (; count > 0; --count, ++first, ++output)
        cuda::std::construct_at(__builtin_addressof(*output), *first);
    return output;
}

template <typename Input, typename Output>
CU2HIP_EITHER Output uninitialized_copy(Input first, Input last, Output output)
{
    for (; first != last; ++first, ++output)
        cuda::std::construct_at(__builtin_addressof(*output), *first);
    return output;
}

template <typename Input, typename Output>
CU2HIP_EITHER Output uninitialized_move(Input first, Input last, Output output)
{
    for (; first != last; ++first, ++output)
        cuda::std::construct_at(__builtin_addressof(*output), ::std::move(*first));
    return output;
}

template <typename Output, typename Count, typename Value>
CU2HIP_EITHER Output uninitialized_fill_n(Output first, Count count, const Value &value)
{
    for (; count > 0; --count, ++first)
        cuda::std::construct_at(__builtin_addressof(*first), value);
    return first;
}

template <typename Output, typename Value>
CU2HIP_EITHER void uninitialized_fill(Output first, Output last, const Value &value)
{
    cuda::std::uninitialized_fill_n(first, ::std::distance(first, last), value);
}

template <typename Output, typename Count>
CU2HIP_EITHER Output uninitialized_value_construct_n(Output first, Count count)
{
    for (; count > 0; --count, ++first)
        cuda::std::construct_at(__builtin_addressof(*first));
    return first;
}

template <typename Output>
CU2HIP_EITHER void uninitialized_value_construct(Output first, Output last)
{
    cuda::std::uninitialized_value_construct_n(first, ::std::distance(first, last));
}

} // namespace std
} // namespace cuda

#endif
