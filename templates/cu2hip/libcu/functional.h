// <cuda/std/functional> and <cuda/functional>.
#ifndef CU2HIP_LIBCU_FUNCTIONAL_H
#define CU2HIP_LIBCU_FUNCTIONAL_H

#include "utility.h"

#include <functional>

namespace cuda
{
namespace std
{

#define CU2HIP_FUNCTOR(name)                                                                       \
    template <typename Value = void> struct name : ::std::name<Value> {                            \
    }
CU2HIP_FUNCTOR(plus);
CU2HIP_FUNCTOR(minus);
CU2HIP_FUNCTOR(multiplies);
CU2HIP_FUNCTOR(divides);
CU2HIP_FUNCTOR(modulus);
CU2HIP_FUNCTOR(negate);
CU2HIP_FUNCTOR(equal_to);
CU2HIP_FUNCTOR(not_equal_to);
CU2HIP_FUNCTOR(less);
CU2HIP_FUNCTOR(greater);
CU2HIP_FUNCTOR(less_equal);
CU2HIP_FUNCTOR(greater_equal);
CU2HIP_FUNCTOR(logical_and);
CU2HIP_FUNCTOR(logical_or);
CU2HIP_FUNCTOR(logical_not);
CU2HIP_FUNCTOR(bit_and);
CU2HIP_FUNCTOR(bit_or);
CU2HIP_FUNCTOR(bit_xor);
CU2HIP_FUNCTOR(bit_not);
#undef CU2HIP_FUNCTOR

struct identity {
    using is_transparent = void;

    // A temporary comes back by value, which rocThrust's iterators need.
    template <typename Value> CU2HIP_EITHER constexpr Value operator()(Value &&value) const noexcept
    {
        return ::std::forward<Value>(value);
    }
};

template <typename Function, typename... Arguments>
CU2HIP_EITHER constexpr auto invoke(Function &&function, Arguments &&...arguments)
    -> decltype(declval<Function>()(declval<Arguments>()...))
{
    return ::std::forward<Function>(function)(::std::forward<Arguments>(arguments)...);
}

template <typename Member, typename Class, typename Object, typename... Arguments>
CU2HIP_EITHER constexpr auto invoke(Member Class::*method, Object &&object,
                                    Arguments &&...arguments)
    -> decltype((declval<Object>().*method)(declval<Arguments>()...))
{
    return (::std::forward<Object>(object).*method)(::std::forward<Arguments>(arguments)...);
}

template <typename Member, typename Class, typename Object, typename... Arguments>
CU2HIP_EITHER constexpr auto invoke(Member Class::*method, Object *object, Arguments &&...arguments)
    -> decltype((object->*method)(declval<Arguments>()...))
{
    return (object->*method)(::std::forward<Arguments>(arguments)...);
}

template <typename Member, typename Class, typename Object,
          cu2hip::libcu::when<!is_function_v<Member>> = 0>
CU2HIP_EITHER constexpr auto invoke(Member Class::*field, Object &&object)
    -> decltype(declval<Object>().*field)
{
    return ::std::forward<Object>(object).*field;
}

template <typename Value> class reference_wrapper
{
    Value *target;

  public:
    using type = Value;

    CU2HIP_EITHER constexpr reference_wrapper(Value &value) noexcept : target(&value) {}
    CU2HIP_EITHER constexpr operator Value &() const noexcept
    {
        return *target;
    }
    CU2HIP_EITHER constexpr Value &get() const noexcept
    {
        return *target;
    }

    template <typename... Arguments>
    CU2HIP_EITHER constexpr decltype(auto) operator()(Arguments &&...arguments) const
    {
        return (*target)(::std::forward<Arguments>(arguments)...);
    }
};

template <typename Value>
CU2HIP_EITHER constexpr reference_wrapper<Value> ref(Value &value) noexcept
{
    return value;
}

template <typename Value>
CU2HIP_EITHER constexpr reference_wrapper<const Value> cref(const Value &value) noexcept
{
    return value;
}

} // namespace std

template <typename Value = void> struct maximum {
    CU2HIP_EITHER constexpr Value operator()(const Value &left, const Value &right) const
    {
        return left < right ? right : left;
    }
};

template <> struct maximum<void> {
    template <typename Left, typename Right>
    CU2HIP_EITHER constexpr auto operator()(const Left &left, const Right &right) const
    {
        return maximum<std::common_type_t<Left, Right>>{}(left, right);
    }
};

template <typename Value = void> struct minimum {
    CU2HIP_EITHER constexpr Value operator()(const Value &left, const Value &right) const
    {
        return left < right ? left : right;
    }
};

template <> struct minimum<void> {
    template <typename Left, typename Right>
    CU2HIP_EITHER constexpr auto operator()(const Left &left, const Right &right) const
    {
        return minimum<std::common_type_t<Left, Right>>{}(left, right);
    }
};

// These two tell nvcc's host pass about a device lambda. Clang sees the lambda in both passes.
template <typename Result, typename Function>
CU2HIP_EITHER constexpr std::decay_t<Function> proclaim_return_type(Function &&function)
{
    return ::std::forward<Function>(function);
}

template <typename Function>
CU2HIP_EITHER constexpr std::decay_t<Function> proclaim_copyable_arguments(Function &&function)
{
    return ::std::forward<Function>(function);
}

} // namespace cuda

#endif
