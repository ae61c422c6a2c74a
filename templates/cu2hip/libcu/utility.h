// <cuda/std/utility>. The host's pair, swap and exchange cannot assign in a kernel before C++20.
#ifndef CU2HIP_LIBCU_UTILITY_H
#define CU2HIP_LIBCU_UTILITY_H

#include "type_traits.h"

namespace cuda
{
namespace std
{
template <typename Value> class reference_wrapper;
} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename Value> struct unwrapped : cuda::std::type_identity<Value> {
};
template <typename Value>
struct unwrapped<cuda::std::reference_wrapper<Value>> : cuda::std::type_identity<Value &> {
};

template <typename Type, typename = void> struct hosts_tuple_size {
};
template <typename Type>
struct hosts_tuple_size<Type, decltype(void(std::tuple_size<Type>::value))>
    : cuda::std::integral_constant<size_t, std::tuple_size<Type>::value> {
};

// What make_pair and make_tuple keep of an argument.
template <typename Argument> using stored = typename unwrapped<std::decay_t<Argument>>::type;

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

// These fall back on the host's, which structured bindings read.
template <typename Type> struct tuple_size : cu2hip::libcu::hosts_tuple_size<Type> {
};
template <typename Type> struct tuple_size<const Type> : tuple_size<Type> {
};
template <typename Type> constexpr size_t tuple_size_v = tuple_size<Type>::value;

template <size_t index, typename Type> struct tuple_element : ::std::tuple_element<index, Type> {
};
template <size_t index, typename Type>
struct tuple_element<index, const Type> : add_const<typename tuple_element<index, Type>::type> {
};
template <size_t index, typename Type>
using tuple_element_t = typename tuple_element<index, Type>::type;

template <typename Integer, Integer... values>
struct integer_sequence : ::std::integer_sequence<Integer, values...> {
};

#ifdef __clang__
template <typename Integer, Integer count>
using make_integer_sequence = __make_integer_seq<integer_sequence, Integer, count>;
#else
template <typename Integer, Integer count>
using make_integer_sequence = integer_sequence<Integer, __integer_pack(count)...>;
#endif
template <size_t... values> using index_sequence = integer_sequence<size_t, values...>;
template <size_t count> using make_index_sequence = make_integer_sequence<size_t, count>;
template <typename... Types> using index_sequence_for = make_index_sequence<sizeof...(Types)>;

// Where a call finds several, the empty pack makes this lose to the host's swap. It still wins over
// rocThrust's, which takes two types.
template <typename Value, typename... None, cu2hip::libcu::when<sizeof...(None) == 0> = 0>
CU2HIP_EITHER constexpr void swap(Value &left, Value &right, None...)
{
    Value kept = ::std::move(left);
    left = ::std::move(right);
    right = ::std::move(kept);
}

template <typename Value, size_t count>
CU2HIP_EITHER constexpr void swap(Value (&left)[count], Value (&right)[count])
{
    for (size_t index = 0; index < count; index++)
        cuda::std::swap(left[index], right[index]);
}

template <typename Value, typename Other = Value>
CU2HIP_EITHER constexpr Value exchange(Value &object, Other &&replacement)
{
    Value old = ::std::move(object);
    object = ::std::forward<Other>(replacement);
    return old;
}

template <typename Enum>
CU2HIP_EITHER constexpr underlying_type_t<Enum> to_underlying(Enum value) noexcept
{
    return static_cast<underlying_type_t<Enum>>(value);
}

[[noreturn]] CU2HIP_EITHER inline void unreachable()
{
    __builtin_unreachable();
}

// Integer comparisons by value, whatever the signedness: every 64-bit integer fits into 128 bits.
CU2HIP_EITHER constexpr bool cmp_equal(__int128_t left, __int128_t right) noexcept
{
    return left == right;
}
CU2HIP_EITHER constexpr bool cmp_not_equal(__int128_t left, __int128_t right) noexcept
{
    return left != right;
}
CU2HIP_EITHER constexpr bool cmp_less(__int128_t left, __int128_t right) noexcept
{
    return left < right;
}
CU2HIP_EITHER constexpr bool cmp_greater(__int128_t left, __int128_t right) noexcept
{
    return left > right;
}
CU2HIP_EITHER constexpr bool cmp_less_equal(__int128_t left, __int128_t right) noexcept
{
    return left <= right;
}
CU2HIP_EITHER constexpr bool cmp_greater_equal(__int128_t left, __int128_t right) noexcept
{
    return left >= right;
}

template <typename Target> CU2HIP_EITHER constexpr bool in_range(__int128_t value) noexcept
{
    return static_cast<Target>(value) == value;
}

template <typename First, typename Second> struct pair {
    using first_type = First;
    using second_type = Second;

    template <typename Left, typename Right>
    using when_made_from =
        cu2hip::libcu::when<is_constructible_v<First, Left> && is_constructible_v<Second, Right>>;

    First first;
    Second second;

    CU2HIP_EITHER constexpr pair() : first(), second() {}
    CU2HIP_EITHER constexpr pair(const First &left, const Second &right)
        : first(left), second(right)
    {
    }

    template <typename Left, typename Right, when_made_from<Left, Right> = 0>
    CU2HIP_EITHER constexpr pair(Left &&left, Right &&right)
        : first(::std::forward<Left>(left)), second(::std::forward<Right>(right))
    {
    }

    template <typename Left, typename Right, when_made_from<const Left &, const Right &> = 0>
    CU2HIP_EITHER constexpr pair(const pair<Left, Right> &other)
        : first(other.first), second(other.second)
    {
    }

    template <typename Left, typename Right, when_made_from<const Left &, const Right &> = 0>
    constexpr pair(const ::std::pair<Left, Right> &other) : first(other.first), second(other.second)
    {
    }

    template <typename Left, typename Right>
    CU2HIP_EITHER constexpr pair &operator=(const pair<Left, Right> &other)
    {
        first = other.first;
        second = other.second;
        return *this;
    }

    constexpr operator ::std::pair<First, Second>() const
    {
        return {first, second};
    }

    CU2HIP_EITHER constexpr void swap(pair &other)
    {
        cuda::std::swap(first, other.first);
        cuda::std::swap(second, other.second);
    }

    template <size_t index, typename Self, cu2hip::libcu::when<index == 0> = 0>
    CU2HIP_EITHER static constexpr auto &&cu2hip_element(Self &&self)
    {
        return ::std::forward<Self>(self).first;
    }

    template <size_t index, typename Self, cu2hip::libcu::when<index == 1> = 0>
    CU2HIP_EITHER static constexpr auto &&cu2hip_element(Self &&self)
    {
        return ::std::forward<Self>(self).second;
    }
};

// Serves pairs, tuples and arrays, which each say in `cu2hip_element` where their elements are.
template <size_t index, typename Object>
CU2HIP_EITHER constexpr auto get(Object &&object) noexcept
    -> decltype(remove_cvref_t<Object>::template cu2hip_element<index>(declval<Object>()))
{
    return remove_cvref_t<Object>::template cu2hip_element<index>(::std::forward<Object>(object));
}

// rocThrust's tuple, which in CUDA is that of libcu++.
template <size_t index, typename Object, typename = typename remove_cvref_t<Object>::head_type>
CU2HIP_EITHER constexpr auto get(Object &&object) -> decltype(object.template get<index>())
{
    return object.template get<index>();
}

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename First, typename Second> pair(First, Second) -> pair<First, Second>;
CU2HIP_GUIDES(end)
#endif

template <typename First, typename Second>
CU2HIP_EITHER constexpr pair<cu2hip::libcu::stored<First>, cu2hip::libcu::stored<Second>>
make_pair(First &&first, Second &&second)
{
    return {::std::forward<First>(first), ::std::forward<Second>(second)};
}

template <typename... Lefts, typename... Rights>
CU2HIP_EITHER constexpr bool operator==(const pair<Lefts...> &left, const pair<Rights...> &right)
{
    return left.first == right.first && left.second == right.second;
}

template <typename... Lefts, typename... Rights>
CU2HIP_EITHER constexpr bool operator<(const pair<Lefts...> &left, const pair<Rights...> &right)
{
    return left.first < right.first || (!(right.first < left.first) && left.second < right.second);
}

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename First, typename Second>
struct derives_comparisons<cuda::std::pair<First, Second>> : std::true_type {
};

} // namespace libcu
} // namespace cu2hip

namespace std
{

template <typename First, typename Second>
struct tuple_size<cuda::std::pair<First, Second>> : integral_constant<size_t, 2> {
};

template <size_t index, typename First, typename Second>
struct tuple_element<index, cuda::std::pair<First, Second>>
    : tuple_element<index, pair<First, Second>> {
};

} // namespace std

#endif
