/* Lets users' overloads win where they won under nvcc.
 *
 * CUDA's vector types have no operators, so users write their own. HIP's have them, as templates
 * that take any second operand. A user's operator then ties with HIP's where its operands match
 * exactly, and silently loses where one of them needs a conversion. */
#ifndef CU2HIP_OVERLOADS_H
#define CU2HIP_OVERLOADS_H

#include "preferred.h"

#ifdef __cplusplus
extern "C++" {
#include <type_traits>

template <class Element, unsigned int length> struct HIP_vector_type;

namespace cu2hip
{

template <class Type> using Bare = typename std::decay<Type>::type;

/* Only the compiler knows what some aliases stand for. */
template <class Element, unsigned int length>
std::true_type is_vector(const volatile HIP_vector_type<Element, length> *);
std::false_type is_vector(...);

template <class Given, class Scalar>
constexpr bool promotes =
    std::is_same<decltype(+std::declval<Given>()), Scalar>::value ||
    (std::is_same<Given, float>::value && std::is_same<Scalar, double>::value);

template <class Given, class Scalar, bool = std::is_arithmetic<Given>::value>
struct IsPromotion : std::false_type {
};
template <class Given, class Scalar>
struct IsPromotion<Given, Scalar, true> : std::integral_constant<bool, promotes<Given, Scalar>> {
};

/* Each operator's forwarder is a template of its own, since its Scalar is among the parameters. */
template <class Given, class GivenVector, class Vector, class Scalar, bool by_promotion>
using IfOtherScalar =
    typename std::enable_if<decltype(is_vector(static_cast<Bare<GivenVector> *>(nullptr)))::value &&
                                std::is_arithmetic<Bare<Scalar>>::value &&
                                !(std::is_same<Given, Bare<Scalar>>::value &&
                                  std::is_same<GivenVector, Vector>::value) &&
                                std::is_convertible<Given, Scalar>::value &&
                                IsPromotion<Given, Bare<Scalar>>::value == by_promotion,
                            int>::type;

/* Converts as a call would, and keeps the type dependent until the forwarder is used. */
template <class Wanted, class Later> struct Passed {
    using Type = typename std::conditional<std::is_lvalue_reference<Wanted>::value, Wanted,
                                           Bare<Wanted>>::type;
};

} // namespace cu2hip
}

#define CU2HIP_AS(Wanted, Later, value)                                                            \
    static_cast<typename cu2hip::Passed<Wanted, Later>::Type>(value)

#ifdef __HIP__
#define CU2HIP_FORWARDER __attribute__((host, device)) inline
#else
#define CU2HIP_FORWARDER inline
#endif

/* Forwarders match as well as HIP's operator does, and call the user's. Where the user has one for
 * int and one for float, a short goes to the first: a promotion gets the mark twice. Being
 * constexpr, these serve the host and the device. */
#define CU2HIP_FORWARD_SCALAR(GivenVector, Vector, Scalar, head, result)                           \
    template <class Cu2hipGiven,                                                                   \
              cu2hip::IfOtherScalar<Cu2hipGiven, GivenVector, Vector, Scalar, false> = 0>          \
    constexpr decltype(auto) head CU2HIP_PREFERRED                                                 \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    template <class Cu2hipGiven,                                                                   \
              cu2hip::IfOtherScalar<Cu2hipGiven, GivenVector, Vector, Scalar, true> = 0>           \
    constexpr decltype(auto) head CU2HIP_PREFERRED CU2HIP_PREFERRED                                \
    {                                                                                              \
        return result;                                                                             \
    }

#define CU2HIP_FORWARD_RIGHT_SCALAR_FOR(sign, GivenVector, Vector, Scalar)                         \
    CU2HIP_FORWARD_SCALAR(                                                                         \
        GivenVector, Vector, Scalar, operator sign(GivenVector vector, Cu2hipGiven scalar),        \
        (CU2HIP_AS(Vector, Cu2hipGiven, vector) sign CU2HIP_AS(Scalar, Cu2hipGiven, scalar)))

#define CU2HIP_FORWARD_LEFT_SCALAR_FOR(sign, GivenVector, Vector, Scalar)                          \
    CU2HIP_FORWARD_SCALAR(                                                                         \
        GivenVector, Vector, Scalar, operator sign(Cu2hipGiven scalar, GivenVector vector),        \
        (CU2HIP_AS(Scalar, Cu2hipGiven, scalar) sign CU2HIP_AS(Vector, Cu2hipGiven, vector)))

#define CU2HIP_FORWARD_RIGHT_SCALAR(sign, Vector, Scalar)                                          \
    CU2HIP_FORWARD_RIGHT_SCALAR_FOR(sign, Vector, Vector, Scalar)
#define CU2HIP_FORWARD_LEFT_SCALAR(sign, Vector, Scalar)                                           \
    CU2HIP_FORWARD_LEFT_SCALAR_FOR(sign, Vector, Vector, Scalar)

#define CU2HIP_FORWARD_OPERANDS(sign, GivenLeft, Left, GivenRight, Right)                          \
    template <class Cu2hipLater = void, void (*)(Left, Right) = nullptr>                           \
    CU2HIP_FORWARDER decltype(auto) operator sign(GivenLeft left, GivenRight right)                \
        CU2HIP_PREFERRED                                                                           \
    {                                                                                              \
        return CU2HIP_AS(Left, Cu2hipLater, left) sign CU2HIP_AS(Right, Cu2hipLater, right);       \
    }

#endif
#endif
