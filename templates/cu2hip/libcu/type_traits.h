// <cuda/std/type_traits>, <cuda/std/concepts> and <cuda/type_traits>. libcu++ offers the traits of
// later standards in every dialect, so those that the host's library holds back are added.
#ifndef CU2HIP_LIBCU_TYPE_TRAITS_H
#define CU2HIP_LIBCU_TYPE_TRAITS_H

#include "base.h"

#if __cplusplus >= 202002L
#include <concepts>
#endif

struct __half;
struct cu2hip_bfloat16;

namespace cuda
{
namespace std
{

#if __cplusplus < 201703L
template <bool value> using bool_constant = integral_constant<bool, value>;
template <typename...> using void_t = void;

template <typename Trait> struct negation : bool_constant<!Trait::value> {
};

template <typename...> struct conjunction : true_type {
};
template <typename First, typename... Rest>
struct conjunction<First, Rest...>
    : conditional_t<bool(First::value), conjunction<Rest...>, First> {
};

template <typename...> struct disjunction : false_type {
};
template <typename First, typename... Rest>
struct disjunction<First, Rest...>
    : conditional_t<bool(First::value), First, disjunction<Rest...>> {
};

template <typename Function, typename... Arguments>
struct invoke_result : result_of<Function && (Arguments && ...)> {
};
template <typename... Types> using invoke_result_t = typename invoke_result<Types...>::type;

#define CU2HIP_TRAIT_VALUE(trait)                                                                  \
    template <typename... Types> constexpr auto trait##_v = trait<Types...>::value
CU2HIP_TRAIT_VALUE(negation);
CU2HIP_TRAIT_VALUE(conjunction);
CU2HIP_TRAIT_VALUE(disjunction);
CU2HIP_TRAIT_VALUE(is_void);
CU2HIP_TRAIT_VALUE(is_null_pointer);
CU2HIP_TRAIT_VALUE(is_integral);
CU2HIP_TRAIT_VALUE(is_floating_point);
CU2HIP_TRAIT_VALUE(is_array);
CU2HIP_TRAIT_VALUE(is_enum);
CU2HIP_TRAIT_VALUE(is_union);
CU2HIP_TRAIT_VALUE(is_class);
CU2HIP_TRAIT_VALUE(is_function);
CU2HIP_TRAIT_VALUE(is_pointer);
CU2HIP_TRAIT_VALUE(is_lvalue_reference);
CU2HIP_TRAIT_VALUE(is_rvalue_reference);
CU2HIP_TRAIT_VALUE(is_member_object_pointer);
CU2HIP_TRAIT_VALUE(is_member_function_pointer);
CU2HIP_TRAIT_VALUE(is_fundamental);
CU2HIP_TRAIT_VALUE(is_arithmetic);
CU2HIP_TRAIT_VALUE(is_scalar);
CU2HIP_TRAIT_VALUE(is_object);
CU2HIP_TRAIT_VALUE(is_compound);
CU2HIP_TRAIT_VALUE(is_reference);
CU2HIP_TRAIT_VALUE(is_member_pointer);
CU2HIP_TRAIT_VALUE(is_const);
CU2HIP_TRAIT_VALUE(is_volatile);
CU2HIP_TRAIT_VALUE(is_trivial);
CU2HIP_TRAIT_VALUE(is_trivially_copyable);
CU2HIP_TRAIT_VALUE(is_standard_layout);
CU2HIP_TRAIT_VALUE(is_empty);
CU2HIP_TRAIT_VALUE(is_polymorphic);
CU2HIP_TRAIT_VALUE(is_abstract);
CU2HIP_TRAIT_VALUE(is_final);
CU2HIP_TRAIT_VALUE(is_signed);
CU2HIP_TRAIT_VALUE(is_unsigned);
CU2HIP_TRAIT_VALUE(is_constructible);
CU2HIP_TRAIT_VALUE(is_trivially_constructible);
CU2HIP_TRAIT_VALUE(is_nothrow_constructible);
CU2HIP_TRAIT_VALUE(is_default_constructible);
CU2HIP_TRAIT_VALUE(is_trivially_default_constructible);
CU2HIP_TRAIT_VALUE(is_nothrow_default_constructible);
CU2HIP_TRAIT_VALUE(is_copy_constructible);
CU2HIP_TRAIT_VALUE(is_trivially_copy_constructible);
CU2HIP_TRAIT_VALUE(is_nothrow_copy_constructible);
CU2HIP_TRAIT_VALUE(is_move_constructible);
CU2HIP_TRAIT_VALUE(is_trivially_move_constructible);
CU2HIP_TRAIT_VALUE(is_nothrow_move_constructible);
CU2HIP_TRAIT_VALUE(is_assignable);
CU2HIP_TRAIT_VALUE(is_copy_assignable);
CU2HIP_TRAIT_VALUE(is_move_assignable);
CU2HIP_TRAIT_VALUE(is_nothrow_move_assignable);
CU2HIP_TRAIT_VALUE(is_destructible);
CU2HIP_TRAIT_VALUE(is_trivially_destructible);
CU2HIP_TRAIT_VALUE(is_same);
CU2HIP_TRAIT_VALUE(is_base_of);
CU2HIP_TRAIT_VALUE(is_convertible);
CU2HIP_TRAIT_VALUE(alignment_of);
CU2HIP_TRAIT_VALUE(rank);
CU2HIP_TRAIT_VALUE(tuple_size);
#undef CU2HIP_TRAIT_VALUE
#endif

#if __cplusplus < 202002L
template <typename Type> struct type_identity {
    using type = Type;
};
template <typename Type> using type_identity_t = typename type_identity<Type>::type;

template <typename Type> using remove_cvref_t = remove_cv_t<remove_reference_t<Type>>;
template <typename Type> struct remove_cvref : type_identity<remove_cvref_t<Type>> {
};

template <typename Type> struct is_bounded_array : bool_constant<(extent<Type>::value > 0)> {
};
template <typename Type> constexpr bool is_bounded_array_v = is_bounded_array<Type>::value;

CU2HIP_EITHER constexpr bool is_constant_evaluated() noexcept
{
    return __builtin_is_constant_evaluated();
}

// Before C++20, a concept is a variable template.
template <typename Left, typename Right> constexpr bool same_as = is_same_v<Left, Right>;
template <typename From, typename To> constexpr bool convertible_to = is_convertible_v<From, To>;
template <typename Derived, typename Base>
constexpr bool derived_from = is_base_of_v<Base, Derived>;
template <typename... Types> constexpr bool constructible_from = is_constructible_v<Types...>;
template <typename Type> constexpr bool integral = is_integral_v<Type>;
template <typename Type> constexpr bool signed_integral = integral<Type> && is_signed_v<Type>;
template <typename Type> constexpr bool unsigned_integral = integral<Type> && !is_signed_v<Type>;
template <typename Type> constexpr bool floating_point = is_floating_point_v<Type>;
#endif

} // namespace std

// Unlike the standard's trait, this one counts the 16-bit types.
template <typename Type>
struct is_floating_point
    : std::disjunction<std::is_floating_point<Type>,
                       std::is_same<const volatile Type, const volatile ::__half>,
                       std::is_same<const volatile Type, const volatile ::cu2hip_bfloat16>> {
};
template <typename Type> constexpr bool is_floating_point_v = is_floating_point<Type>::value;

} // namespace cuda

#endif
