// <cuda/std/tuple>: trivially copyable where its elements are, and assignable in kernels.
#ifndef CU2HIP_LIBCU_TUPLE_H
#define CU2HIP_LIBCU_TUPLE_H

#include "utility.h"

#include <tuple>

namespace cu2hip
{
namespace libcu
{

struct from_values {
};
struct from_elements {
};

template <size_t index, typename Value> struct tuple_leaf {
    Value value;

    CU2HIP_EITHER constexpr tuple_leaf() : value() {}

    template <typename Source>
    CU2HIP_EITHER constexpr tuple_leaf(from_values, Source &&source)
        : value(std::forward<Source>(source))
    {
    }
};

// Assignment goes through a reference, as `tie` needs.
template <size_t index, typename Value> struct tuple_leaf<index, Value &> {
    Value &value;

    CU2HIP_EITHER constexpr tuple_leaf(from_values, Value &source) : value(source) {}
    tuple_leaf(const tuple_leaf &) = default;

    CU2HIP_EITHER constexpr tuple_leaf &operator=(const tuple_leaf &other)
    {
        value = other.value;
        return *this;
    }
};

template <size_t index, typename Value>
CU2HIP_EITHER constexpr Value &leaf_value(tuple_leaf<index, Value> &leaf)
{
    return leaf.value;
}

template <size_t index, typename Value>
CU2HIP_EITHER constexpr Value &&leaf_value(tuple_leaf<index, Value> &&leaf)
{
    return static_cast<Value &&>(leaf.value);
}

template <size_t index, typename Value>
CU2HIP_EITHER constexpr const Value &leaf_value(const tuple_leaf<index, Value> &leaf)
{
    return leaf.value;
}

template <typename Indices, typename... Types> struct tuple_leaves;

template <size_t... indices, typename... Types>
struct tuple_leaves<std::index_sequence<indices...>, Types...> : tuple_leaf<indices, Types>... {
    tuple_leaves() = default;

    template <typename... Sources>
    CU2HIP_EITHER constexpr tuple_leaves(from_values, Sources &&...sources)
        : tuple_leaf<indices, Types>(from_values{}, std::forward<Sources>(sources))...
    {
    }

    template <typename Other>
    CU2HIP_EITHER constexpr tuple_leaves(from_elements, Other &&other)
        : tuple_leaves(from_values{}, cuda::std::get<indices>(std::forward<Other>(other))...)
    {
    }

    template <typename Other> CU2HIP_EITHER constexpr void assign(const Other &other)
    {
        in_order({(void(leaf_value<indices>(*this) = cuda::std::get<indices>(other)), 0)...});
    }

    template <typename Other> CU2HIP_EITHER constexpr bool equals(const Other &other) const
    {
        bool same = true;
        in_order(
            {(same = same && leaf_value<indices>(*this) == cuda::std::get<indices>(other), 0)...});
        return same;
    }

    template <typename Other> CU2HIP_EITHER constexpr bool precedes(const Other &other) const
    {
        int order = 0;
        in_order({(order = order ? order
                                 : compare(leaf_value<indices>(*this),
                                           cuda::std::get<indices>(other)))...});
        return order < 0;
    }

    template <typename Left, typename Right>
    CU2HIP_EITHER static constexpr int compare(const Left &left, const Right &right)
    {
        return left < right ? -1 : right < left;
    }
};

template <bool same_length, typename Targets, typename... Sources>
struct makes_each : std::false_type {
};

template <template <typename...> class Tuple, typename... Targets, typename... Sources>
struct makes_each<true, Tuple<Targets...>, Sources...>
    : all_true<std::is_constructible<Targets, Sources>::value...> {
};

struct ignored {
    template <typename Value> CU2HIP_EITHER constexpr const ignored &operator=(const Value &) const
    {
        return *this;
    }
};

template <typename Function, typename Tuple, size_t... indices>
CU2HIP_EITHER constexpr decltype(auto) spread(Function &&function, Tuple &&tuple,
                                              std::index_sequence<indices...>)
{
    return std::forward<Function>(function)(cuda::std::get<indices>(std::forward<Tuple>(tuple))...);
}

template <typename Tuple>
using indices_of = std::make_index_sequence<cuda::std::tuple_size<std::decay_t<Tuple>>::value>;

template <typename Wanted, typename... Types> CU2HIP_EITHER constexpr size_t position_of()
{
    const bool matches[] = {std::is_same<Wanted, Types>::value..., true};
    size_t position = 0;
    while (!matches[position])
        position++;
    return position;
}

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename... Types> class tuple
{
    template <typename... Sources>
    using when_made_from =
        cu2hip::libcu::when<cu2hip::libcu::makes_each<sizeof...(Sources) == sizeof...(Types), tuple,
                                                      Sources...>::value>;

    template <typename... Sources>
    using unless_copying =
        cu2hip::libcu::when<!is_same<tuple<remove_cvref_t<Sources>...>, tuple<tuple>>::value>;

    cu2hip::libcu::tuple_leaves<::std::index_sequence_for<Types...>, Types...> leaves;

  public:
    tuple() = default;

    template <size_t count = sizeof...(Types), cu2hip::libcu::when<(count > 0)> = 0>
    CU2HIP_EITHER constexpr tuple(const Types &...values)
        : leaves(cu2hip::libcu::from_values{}, values...)
    {
    }

    template <typename First, typename... Rest, unless_copying<First, Rest...> = 0,
              when_made_from<First, Rest...> = 0>
    CU2HIP_EITHER constexpr tuple(First &&first, Rest &&...rest)
        : leaves(cu2hip::libcu::from_values{}, ::std::forward<First>(first),
                 ::std::forward<Rest>(rest)...)
    {
    }

    template <typename... Others, when_made_from<const Others &...> = 0>
    CU2HIP_EITHER constexpr tuple(const tuple<Others...> &other)
        : leaves(cu2hip::libcu::from_elements{}, other)
    {
    }

    template <typename First, typename Second, when_made_from<const First &, const Second &> = 0>
    CU2HIP_EITHER constexpr tuple(const pair<First, Second> &other)
        : leaves(cu2hip::libcu::from_elements{}, other)
    {
    }

    // From rocThrust's tuple.
    template <typename Other, typename = typename Other::head_type,
              cu2hip::libcu::when<(sizeof...(Types) > 1) && (sizeof(Other) > 0)> = 0>
    CU2HIP_EITHER constexpr tuple(const Other &other)
        : leaves(cu2hip::libcu::from_elements{}, other)
    {
    }

    template <typename... Others>
    CU2HIP_EITHER constexpr tuple &operator=(const tuple<Others...> &other)
    {
        leaves.assign(other);
        return *this;
    }

    template <typename First, typename Second>
    CU2HIP_EITHER constexpr tuple &operator=(const pair<First, Second> &other)
    {
        leaves.assign(other);
        return *this;
    }

    template <typename... Others>
    CU2HIP_EITHER constexpr bool operator==(const tuple<Others...> &other) const
    {
        return leaves.equals(other);
    }

    template <typename... Others>
    CU2HIP_EITHER constexpr bool operator<(const tuple<Others...> &other) const
    {
        return leaves.precedes(other);
    }

    // Goes through a copy of the values, so that tuples of references swap what they refer to.
    CU2HIP_EITHER constexpr void swap(tuple &other)
    {
        const tuple<decay_t<Types>...> kept(*this);
        leaves.assign(other);
        other.leaves.assign(kept);
    }

    template <size_t index, typename Self>
    CU2HIP_EITHER static constexpr auto &&cu2hip_element(Self &&self)
    {
        return cu2hip::libcu::leaf_value<index>(::std::forward<Self>(self).leaves);
    }
};

#if __cplusplus >= 201703L
CU2HIP_GUIDES(begin)
template <typename... Types> tuple(Types...) -> tuple<Types...>;
CU2HIP_GUIDES(end)
#endif

constexpr cu2hip::libcu::ignored ignore{};

template <typename... Types>
CU2HIP_EITHER constexpr void swap(tuple<Types...> &left, tuple<Types...> &right)
{
    left.swap(right);
}

template <typename Wanted, typename... Types>
CU2HIP_EITHER constexpr Wanted &get(tuple<Types...> &object)
{
    return cuda::std::get<cu2hip::libcu::position_of<Wanted, Types...>()>(object);
}

template <typename Wanted, typename... Types>
CU2HIP_EITHER constexpr const Wanted &get(const tuple<Types...> &object)
{
    return cuda::std::get<cu2hip::libcu::position_of<Wanted, Types...>()>(object);
}

template <typename... Types> CU2HIP_EITHER constexpr auto make_tuple(Types &&...values)
{
    return tuple<cu2hip::libcu::stored<Types>...>(::std::forward<Types>(values)...);
}

template <typename... Types>
CU2HIP_EITHER constexpr tuple<Types &...> tie(Types &...values) noexcept
{
    return tuple<Types &...>(values...);
}

template <typename... Types>
CU2HIP_EITHER constexpr tuple<Types &&...> forward_as_tuple(Types &&...values) noexcept
{
    return tuple<Types &&...>(::std::forward<Types>(values)...);
}

template <typename Function, typename Tuple>
CU2HIP_EITHER constexpr decltype(auto) apply(Function &&function, Tuple &&values)
{
    return cu2hip::libcu::spread(::std::forward<Function>(function), ::std::forward<Tuple>(values),
                                 cu2hip::libcu::indices_of<Tuple>{});
}

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename... Types>
struct derives_comparisons<cuda::std::tuple<Types...>> : std::true_type {
};

template <typename Result> struct construct {
    template <typename... Values>
    CU2HIP_EITHER constexpr Result operator()(Values &&...values) const
    {
        return Result(std::forward<Values>(values)...);
    }
};

template <typename Left, typename Right, size_t... lefts, size_t... rights>
CU2HIP_EITHER constexpr auto join(Left &&left, std::index_sequence<lefts...>, Right &&right,
                                  std::index_sequence<rights...>)
{
    using Joined = cuda::std::tuple<std::tuple_element_t<lefts, std::decay_t<Left>>...,
                                    std::tuple_element_t<rights, std::decay_t<Right>>...>;
    return Joined(cuda::std::get<lefts>(std::forward<Left>(left))...,
                  cuda::std::get<rights>(std::forward<Right>(right))...);
}

template <typename Done> CU2HIP_EITHER constexpr Done join_all(Done done)
{
    return done;
}

template <typename Done, typename Next, typename... Rest>
CU2HIP_EITHER constexpr auto join_all(Done done, Next &&next, Rest &&...rest)
{
    return join_all(libcu::join(std::move(done), indices_of<Done>{}, std::forward<Next>(next),
                                indices_of<Next>{}),
                    std::forward<Rest>(rest)...);
}

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

template <typename Result, typename Tuple>
CU2HIP_EITHER constexpr Result make_from_tuple(Tuple &&values)
{
    return cuda::std::apply(cu2hip::libcu::construct<Result>{}, ::std::forward<Tuple>(values));
}

template <typename... Tuples> CU2HIP_EITHER constexpr auto tuple_cat(Tuples &&...tuples)
{
    return cu2hip::libcu::join_all(tuple<>(), ::std::forward<Tuples>(tuples)...);
}

} // namespace std
} // namespace cuda

namespace std
{

template <typename... Types>
struct tuple_size<cuda::std::tuple<Types...>> : integral_constant<size_t, sizeof...(Types)> {
};

template <size_t index, typename... Types>
struct tuple_element<index, cuda::std::tuple<Types...>> : tuple_element<index, tuple<Types...>> {
};

} // namespace std

#endif
