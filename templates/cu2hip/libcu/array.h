// <cuda/std/array>. The host's array cannot fill, swap, compare or check bounds in a kernel.
#ifndef CU2HIP_LIBCU_ARRAY_H
#define CU2HIP_LIBCU_ARRAY_H

#include "utility.h"

#include <iterator>

namespace cuda
{
namespace std
{

template <typename Iterator> struct iterator_traits : ::std::iterator_traits<Iterator> {
};

template <typename Value, size_t count> struct array {
    using value_type = Value;
    using size_type = size_t;
    using difference_type = ptrdiff_t;
    using reference = Value &;
    using const_reference = const Value &;
    using pointer = Value *;
    using const_pointer = const Value *;
    using iterator = Value *;
    using const_iterator = const Value *;
    using reverse_iterator = ::std::reverse_iterator<iterator>;
    using const_reverse_iterator = ::std::reverse_iterator<const_iterator>;

    Value cu2hip_values[count ? count : 1];

    CU2HIP_EITHER constexpr size_t size() const noexcept
    {
        return count;
    }
    CU2HIP_EITHER constexpr size_t max_size() const noexcept
    {
        return count;
    }
    CU2HIP_EITHER constexpr bool empty() const noexcept
    {
        return count == 0;
    }

    CU2HIP_EITHER constexpr Value *data() noexcept
    {
        return cu2hip_values;
    }
    CU2HIP_EITHER constexpr const Value *data() const noexcept
    {
        return cu2hip_values;
    }
    CU2HIP_EITHER constexpr Value &operator[](size_t index) noexcept
    {
        return cu2hip_values[index];
    }
    CU2HIP_EITHER constexpr const Value &operator[](size_t index) const noexcept
    {
        return cu2hip_values[index];
    }
    CU2HIP_EITHER constexpr Value &front() noexcept
    {
        return cu2hip_values[0];
    }
    CU2HIP_EITHER constexpr const Value &front() const noexcept
    {
        return cu2hip_values[0];
    }
    CU2HIP_EITHER constexpr Value &back() noexcept
    {
        return cu2hip_values[count - 1];
    }
    CU2HIP_EITHER constexpr const Value &back() const noexcept
    {
        return cu2hip_values[count - 1];
    }

    CU2HIP_EITHER constexpr Value &at(size_t index)
    {
        cu2hip::libcu::require(index < count);
        return cu2hip_values[index];
    }

    CU2HIP_EITHER constexpr const Value &at(size_t index) const
    {
        cu2hip::libcu::require(index < count);
        return cu2hip_values[index];
    }

    CU2HIP_EITHER constexpr iterator begin() noexcept
    {
        return data();
    }
    CU2HIP_EITHER constexpr iterator end() noexcept
    {
        return data() + count;
    }
    CU2HIP_EITHER constexpr const_iterator begin() const noexcept
    {
        return data();
    }
    CU2HIP_EITHER constexpr const_iterator end() const noexcept
    {
        return data() + count;
    }
    CU2HIP_EITHER constexpr const_iterator cbegin() const noexcept
    {
        return begin();
    }
    CU2HIP_EITHER constexpr const_iterator cend() const noexcept
    {
        return end();
    }
    CU2HIP_EITHER constexpr reverse_iterator rbegin() noexcept
    {
        return reverse_iterator(end());
    }
    CU2HIP_EITHER constexpr reverse_iterator rend() noexcept
    {
        return reverse_iterator(begin());
    }
    CU2HIP_EITHER constexpr const_reverse_iterator rbegin() const noexcept
    {
        return const_reverse_iterator(end());
    }
    CU2HIP_EITHER constexpr const_reverse_iterator rend() const noexcept
    {
        return const_reverse_iterator(begin());
    }

    CU2HIP_EITHER constexpr void fill(const Value &value)
    {
        for (Value &element : *this)
            element = value;
    }

    CU2HIP_EITHER constexpr void swap(array &other)
    {
        cuda::std::swap(cu2hip_values, other.cu2hip_values);
    }

    CU2HIP_EITHER constexpr bool operator==(const array &other) const
    {
        for (size_t index = 0; index != count; index++)
            if (!((*this)[index] == other[index]))
                return false;
        return true;
    }

    CU2HIP_EITHER constexpr bool operator<(const array &other) const
    {
        for (size_t index = 0; index != count; index++)
            if ((*this)[index] < other[index] || other[index] < (*this)[index])
                return (*this)[index] < other[index];
        return false;
    }

    template <size_t index, typename Self>
    CU2HIP_EITHER static constexpr auto &&cu2hip_element(Self &&self)
    {
        static_assert(index < count, "the index is beyond the array");
        return ::std::forward<Self>(self).cu2hip_values[index];
    }
};

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename First, typename... Rest>
array(First, Rest...) -> array<First, 1 + sizeof...(Rest)>;
CU2HIP_GUIDES(end)
#endif

template <typename Value, size_t count>
CU2HIP_EITHER constexpr array<remove_cv_t<Value>, count> to_array(const Value (&values)[count])
{
    array<remove_cv_t<Value>, count> copy{};
    for (size_t index = 0; index < count; index++)
        copy[index] = values[index];
    return copy;
}

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename Value, size_t count>
struct derives_comparisons<cuda::std::array<Value, count>> : std::true_type {
};

} // namespace libcu
} // namespace cu2hip

namespace std
{

template <typename Value, size_t count>
struct tuple_size<cuda::std::array<Value, count>> : integral_constant<size_t, count> {
};

template <size_t index, typename Value, size_t count>
struct tuple_element<index, cuda::std::array<Value, count>> {
    using type = Value;
};

} // namespace std

#endif
