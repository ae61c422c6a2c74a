// <cuda/std/type_traits>, <cuda/std/concepts> and <cuda/type_traits>. Programs specialise these and
// overload on them beside the host's, and get the traits of later standards in every dialect.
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

// A trait that is still the host's gives the host's constant, which converts to this one.
template <typename Value, Value constant>
struct integral_constant : ::std::integral_constant<Value, constant> {
    using type = integral_constant;

    constexpr integral_constant() = default;
    CU2HIP_EITHER constexpr integral_constant(::std::integral_constant<Value, constant>) {}
};

template <bool value> using bool_constant = integral_constant<bool, value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

#if __cplusplus < 201703L
template <typename...> using void_t = void;

template <typename Function, typename... Arguments>
struct invoke_result : result_of<Function && (Arguments && ...)> {
};
template <typename... Types> using invoke_result_t = typename invoke_result<Types...>::type;

template <typename Type> constexpr size_t alignment_of_v = alignment_of<Type>::value;
template <typename Type> constexpr size_t rank_v = rank<Type>::value;
#endif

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

template <typename Trait> constexpr bool negation_v = negation<Trait>::value;
template <typename... Traits> constexpr bool conjunction_v = conjunction<Traits...>::value;
template <typename... Traits> constexpr bool disjunction_v = disjunction<Traits...>::value;

#define CU2HIP_TRAIT_OF(trait, parameters, ...)                                                    \
    template <CU2HIP_TRAIT_PARAMETERS parameters>                                                  \
    struct trait : bool_constant<::std::trait<__VA_ARGS__>::value> {                               \
    };                                                                                             \
    template <CU2HIP_TRAIT_PARAMETERS parameters>                                                  \
    constexpr bool trait##_v = trait<__VA_ARGS__>::value
#define CU2HIP_TRAIT_PARAMETERS(...) __VA_ARGS__
#define CU2HIP_TRAIT(trait) CU2HIP_TRAIT_OF(trait, (typename Type), Type)
#define CU2HIP_RELATION(trait) CU2HIP_TRAIT_OF(trait, (typename Left, typename Right), Left, Right)
#define CU2HIP_CONSTRUCTION(trait)                                                                 \
    CU2HIP_TRAIT_OF(trait, (typename Type, typename... From), Type, From...)
CU2HIP_TRAIT(is_void);
CU2HIP_TRAIT(is_null_pointer);
CU2HIP_TRAIT(is_integral);
CU2HIP_TRAIT(is_floating_point);
CU2HIP_TRAIT(is_array);
CU2HIP_TRAIT(is_enum);
CU2HIP_TRAIT(is_union);
CU2HIP_TRAIT(is_class);
CU2HIP_TRAIT(is_function);
CU2HIP_TRAIT(is_pointer);
CU2HIP_TRAIT(is_lvalue_reference);
CU2HIP_TRAIT(is_rvalue_reference);
CU2HIP_TRAIT(is_member_object_pointer);
CU2HIP_TRAIT(is_member_function_pointer);
CU2HIP_TRAIT(is_fundamental);
CU2HIP_TRAIT(is_arithmetic);
CU2HIP_TRAIT(is_scalar);
CU2HIP_TRAIT(is_object);
CU2HIP_TRAIT(is_compound);
CU2HIP_TRAIT(is_reference);
CU2HIP_TRAIT(is_member_pointer);
CU2HIP_TRAIT(is_const);
CU2HIP_TRAIT(is_volatile);
CU2HIP_TRAIT(is_trivial);
CU2HIP_TRAIT(is_trivially_copyable);
CU2HIP_TRAIT(is_standard_layout);
CU2HIP_TRAIT(is_empty);
CU2HIP_TRAIT(is_polymorphic);
CU2HIP_TRAIT(is_abstract);
CU2HIP_TRAIT(is_final);
CU2HIP_TRAIT(is_signed);
CU2HIP_TRAIT(is_unsigned);
CU2HIP_TRAIT(is_default_constructible);
CU2HIP_TRAIT(is_trivially_default_constructible);
CU2HIP_TRAIT(is_nothrow_default_constructible);
CU2HIP_TRAIT(is_copy_constructible);
CU2HIP_TRAIT(is_trivially_copy_constructible);
CU2HIP_TRAIT(is_nothrow_copy_constructible);
CU2HIP_TRAIT(is_move_constructible);
CU2HIP_TRAIT(is_trivially_move_constructible);
CU2HIP_TRAIT(is_nothrow_move_constructible);
CU2HIP_TRAIT(is_copy_assignable);
CU2HIP_TRAIT(is_move_assignable);
CU2HIP_TRAIT(is_nothrow_move_assignable);
CU2HIP_TRAIT(is_destructible);
CU2HIP_TRAIT(is_trivially_destructible);
CU2HIP_RELATION(is_assignable);
CU2HIP_RELATION(is_same);
CU2HIP_RELATION(is_base_of);
CU2HIP_RELATION(is_convertible);
CU2HIP_CONSTRUCTION(is_constructible);
CU2HIP_CONSTRUCTION(is_trivially_constructible);
CU2HIP_CONSTRUCTION(is_nothrow_constructible);
#undef CU2HIP_CONSTRUCTION
#undef CU2HIP_RELATION
#undef CU2HIP_TRAIT
#undef CU2HIP_TRAIT_PARAMETERS
#undef CU2HIP_TRAIT_OF

template <typename... Types> struct common_type : ::std::common_type<Types...> {
};
template <typename Type> struct make_signed : ::std::make_signed<Type> {
};
template <typename Type> struct make_unsigned : ::std::make_unsigned<Type> {
};
template <typename... Types> using common_type_t = typename common_type<Types...>::type;
template <typename Type> using make_signed_t = typename make_signed<Type>::type;
template <typename Type> using make_unsigned_t = typename make_unsigned<Type>::type;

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
