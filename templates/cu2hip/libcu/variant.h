// <cuda/std/variant>. The host's variant throws, so kernels cannot read or visit it.
#ifndef CU2HIP_LIBCU_VARIANT_H
#define CU2HIP_LIBCU_VARIANT_H

#include "tuple.h"

namespace cu2hip
{
namespace libcu
{

template <size_t index> using index_constant = std::integral_constant<size_t, index>;
template <size_t index, typename... Types>
using type_at = std::tuple_element_t<index, std::tuple<Types...>>;

// Calls `function` with `index`, which is at most `last`, as a constant.
template <typename Function>
CU2HIP_EITHER decltype(auto) with_index(size_t, index_constant<0> last, Function &&function)
{
    return function(last);
}

template <size_t last, typename Function>
CU2HIP_EITHER decltype(auto) with_index(size_t index, index_constant<last>, Function &&function)
{
    if (index == last)
        return function(index_constant<last>{});
    return libcu::with_index(index, index_constant<last - 1>{}, function);
}

// Overload resolution among the alternatives, without those that would narrow, chooses one for a
// value.
template <size_t index, typename... Types> struct alternatives {
    static void choose();
};

template <size_t index, typename First, typename... Rest>
struct alternatives<index, First, Rest...> : alternatives<index + 1, Rest...> {
    using alternatives<index + 1, Rest...>::choose;
    using Braced = First[1];

    template <typename Source, typename = decltype(Braced{std::declval<Source>()})>
    CU2HIP_EITHER static index_constant<index> choose(First, cuda::std::type_identity<Source>);
};

template <typename... Types> struct variant_bytes {
    alignas(Types...) unsigned char bytes[sizeof(std::aligned_union_t<1, Types...>)];
    unsigned char which;

    template <size_t index> CU2HIP_EITHER type_at<index, Types...> &at() const
    {
        return *reinterpret_cast<type_at<index, Types...> *>(const_cast<unsigned char *>(bytes));
    }

    template <typename Function> CU2HIP_EITHER decltype(auto) with_held(Function &&function) const
    {
        return libcu::with_index(which, index_constant<sizeof...(Types) - 1>{}, function);
    }

    template <size_t index, typename... Arguments>
    CU2HIP_EITHER void construct(index_constant<index>, Arguments &&...arguments)
    {
        ::new (static_cast<void *>(bytes))
            type_at<index, Types...>(std::forward<Arguments>(arguments)...);
        which = index;
    }

    CU2HIP_EITHER void destroy()
    {
        with_held([this](auto index) {
            using Held = type_at<index, Types...>;
            this->template at<index>().~Held();
        });
    }
};

// For alternatives that cannot be copied as bytes.
template <typename... Types> struct variant_object : variant_bytes<Types...> {
    variant_object() = default;
    CU2HIP_EITHER ~variant_object()
    {
        this->destroy();
    }

    CU2HIP_EITHER variant_object(const variant_object &other)
    {
        other.with_held([&](auto index) {
            this->construct(
                index, static_cast<const type_at<index, Types...> &>(other.template at<index>()));
        });
    }

    CU2HIP_EITHER variant_object(variant_object &&other)
    {
        other.with_held(
            [&](auto index) { this->construct(index, std::move(other.template at<index>())); });
    }

    CU2HIP_EITHER variant_object &operator=(variant_object other)
    {
        this->destroy();
        return *::new (static_cast<void *>(this)) variant_object(std::move(other));
    }
};

} // namespace libcu
} // namespace cu2hip

namespace cuda
{
namespace std
{

#if __cplusplus < 201703L
template <size_t index> struct in_place_index_t {
};
template <typename Type> struct in_place_type_t {
};
template <size_t index> constexpr in_place_index_t<index> in_place_index{};
template <typename Type> constexpr in_place_type_t<Type> in_place_type{};
#endif

struct monostate {
    CU2HIP_EITHER constexpr bool operator==(monostate) const
    {
        return true;
    }
    CU2HIP_EITHER constexpr bool operator<(monostate) const
    {
        return false;
    }
};

template <typename... Types> class variant
{
    template <size_t index> using Index = cu2hip::libcu::index_constant<index>;
    template <typename Type> using IndexOf = Index<cu2hip::libcu::position_of<Type, Types...>()>;
    template <typename Source>
    using Chosen = decltype(cu2hip::libcu::alternatives<0, Types...>::choose(
        declval<Source>(), type_identity<Source>{}));

  public:
    conditional_t<conjunction<is_trivially_copyable<Types>...>::value,
                  cu2hip::libcu::variant_bytes<Types...>, cu2hip::libcu::variant_object<Types...>>
        cu2hip_held;

    CU2HIP_EITHER variant()
    {
        cu2hip_held.construct(Index<0>{});
    }

    template <typename Source, cu2hip::libcu::when<!is_same_v<decay_t<Source>, variant>> = 0,
              typename Target = Chosen<Source>>
    CU2HIP_EITHER variant(Source &&source)
    {
        cu2hip_held.construct(Target{}, ::std::forward<Source>(source));
    }

    template <size_t place, typename... Arguments>
    CU2HIP_EITHER explicit variant(in_place_index_t<place>, Arguments &&...arguments)
    {
        cu2hip_held.construct(Index<place>{}, ::std::forward<Arguments>(arguments)...);
    }

    template <typename Type, typename... Arguments>
    CU2HIP_EITHER explicit variant(in_place_type_t<Type>, Arguments &&...arguments)
    {
        cu2hip_held.construct(IndexOf<Type>{}, ::std::forward<Arguments>(arguments)...);
    }

    CU2HIP_EITHER size_t index() const noexcept
    {
        return cu2hip_held.which;
    }
    CU2HIP_EITHER bool valueless_by_exception() const noexcept
    {
        return false;
    }
    CU2HIP_EITHER void swap(variant &other)
    {
        cuda::std::swap(cu2hip_held, other.cu2hip_held);
    }

    template <size_t place, typename... Arguments>
    CU2HIP_EITHER auto &emplace(Arguments &&...arguments)
    {
        cu2hip_held.destroy();
        cu2hip_held.construct(Index<place>{}, ::std::forward<Arguments>(arguments)...);
        return cu2hip_held.template at<place>();
    }

    template <typename Type, typename... Arguments>
    CU2HIP_EITHER Type &emplace(Arguments &&...arguments)
    {
        return emplace<IndexOf<Type>::value>(::std::forward<Arguments>(arguments)...);
    }

    CU2HIP_EITHER bool operator==(const variant &other) const
    {
        return index() == other.index() && cu2hip_held.with_held([&](auto place) -> bool {
            return cu2hip_held.template at<place>() == other.cu2hip_held.template at<place>();
        });
    }

    CU2HIP_EITHER bool operator<(const variant &other) const
    {
        return index() != other.index() ? index() < other.index()
                                        : cu2hip_held.with_held([&](auto place) -> bool {
                                              return cu2hip_held.template at<place>() <
                                                     other.cu2hip_held.template at<place>();
                                          });
    }

    // The alternative is as constant and as movable as the variant.
    template <size_t place, typename Self> CU2HIP_EITHER static auto &&cu2hip_element(Self &&self)
    {
        using Held = cu2hip::libcu::type_at<place, Types...>;
        using Qualified = conditional_t<is_const_v<remove_reference_t<Self>>, const Held, Held>;
        cu2hip::libcu::require(self.index() == place);
        return static_cast<conditional_t<is_lvalue_reference_v<Self>, Qualified &, Qualified &&>>(
            self.cu2hip_held.template at<place>());
    }
};

template <typename Variant> struct variant_size : variant_size<remove_const_t<Variant>> {
};
template <typename... Types>
struct variant_size<variant<Types...>> : integral_constant<size_t, sizeof...(Types)> {
};
template <typename Variant> constexpr size_t variant_size_v = variant_size<Variant>::value;

template <size_t index, typename Variant>
struct variant_alternative
    : remove_reference<decltype(cuda::std::get<index>(declval<Variant &>()))> {
};
template <size_t index, typename Variant>
using variant_alternative_t = typename variant_alternative<index, Variant>::type;

template <typename Type, typename... Types>
CU2HIP_EITHER bool holds_alternative(const variant<Types...> &object) noexcept
{
    return object.index() == cu2hip::libcu::position_of<Type, Types...>();
}

template <typename Type, typename... Types> CU2HIP_EITHER Type &get(variant<Types...> &object)
{
    return cuda::std::get<cu2hip::libcu::position_of<Type, Types...>()>(object);
}

template <typename Type, typename... Types>
CU2HIP_EITHER const Type &get(const variant<Types...> &object)
{
    return cuda::std::get<cu2hip::libcu::position_of<Type, Types...>()>(object);
}

template <size_t index, typename Variant> CU2HIP_EITHER auto get_if(Variant *object) noexcept
{
    return object && object->index() == index ? &cuda::std::get<index>(*object) : nullptr;
}

template <typename Type, typename Variant> CU2HIP_EITHER auto get_if(Variant *object) noexcept
{
    return object && cuda::std::holds_alternative<Type>(*object) ? &cuda::std::get<Type>(*object)
                                                                 : nullptr;
}

template <typename Visitor> CU2HIP_EITHER decltype(auto) visit(Visitor &&visitor)
{
    return visitor();
}

// Binds the first variant's value, and visits the others with what remains.
template <typename Visitor, typename First, typename... Rest>
CU2HIP_EITHER decltype(auto) visit(Visitor &&visitor, First &&first, Rest &&...rest)
{
    return first.cu2hip_held.with_held([&](auto index) -> decltype(auto) {
        const auto bound = [&](auto &&...others) -> decltype(auto) {
            return visitor(cuda::std::get<decltype(index)::value>(::std::forward<First>(first)),
                           ::std::forward<decltype(others)>(others)...);
        };
        return visit(bound, ::std::forward<Rest>(rest)...);
    });
}

} // namespace std
} // namespace cuda

namespace cu2hip
{
namespace libcu
{

template <typename... Types>
struct derives_comparisons<cuda::std::variant<Types...>> : std::true_type {
};
template <> struct derives_comparisons<cuda::std::monostate> : std::true_type {
};

} // namespace libcu
} // namespace cu2hip

#endif
