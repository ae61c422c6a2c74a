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

namespace cu2hip
{

template <class Type> using Bare = typename std::decay<Type>::type;

/* Each operator's forwarder is a template of its own, since its Scalar is among the parameters. */
template <class Given, class Vector, class Scalar>
using IfOtherScalar = typename std::enable_if<
    std::is_class<Bare<Vector>>::value && std::is_arithmetic<Bare<Scalar>>::value &&
        !std::is_same<Given, Bare<Scalar>>::value && std::is_convertible<Given, Scalar>::value,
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

/* Each of these matches as well as HIP's operator does, and calls the user's. Being constexpr,
 * they serve the host and the device. */
#define CU2HIP_FORWARD_RIGHT_SCALAR_FOR(sign, GivenVector, Vector, Scalar)                         \
    template <class Cu2hipGiven, cu2hip::IfOtherScalar<Cu2hipGiven, Vector, Scalar> = 0>           \
    constexpr decltype(auto) operator sign(GivenVector vector, Cu2hipGiven scalar)                 \
        CU2HIP_PREFERRED                                                                           \
    {                                                                                              \
        return CU2HIP_AS(Vector, Cu2hipGiven, vector) sign CU2HIP_AS(Scalar, Cu2hipGiven, scalar); \
    }

#define CU2HIP_FORWARD_LEFT_SCALAR_FOR(sign, GivenVector, Vector, Scalar)                          \
    template <class Cu2hipGiven, cu2hip::IfOtherScalar<Cu2hipGiven, Vector, Scalar> = 0>           \
    constexpr decltype(auto) operator sign(Cu2hipGiven scalar, GivenVector vector)                 \
        CU2HIP_PREFERRED                                                                           \
    {                                                                                              \
        return CU2HIP_AS(Scalar, Cu2hipGiven, scalar) sign CU2HIP_AS(Vector, Cu2hipGiven, vector); \
    }

#define CU2HIP_FORWARD_RIGHT_SCALAR(sign, Vector, Scalar)                                          \
    CU2HIP_FORWARD_RIGHT_SCALAR_FOR(sign, Vector, Vector, Scalar)
#define CU2HIP_FORWARD_LEFT_SCALAR(sign, Vector, Scalar)                                           \
    CU2HIP_FORWARD_LEFT_SCALAR_FOR(sign, Vector, Vector, Scalar)

#define CU2HIP_FORWARD_OPERANDS(sign, GivenLeft, Left, GivenRight, Right)                          \
    template <class Cu2hipLater = void, void (*)(Left, Right) = nullptr>                           \
    constexpr decltype(auto) operator sign(GivenLeft left, GivenRight right) CU2HIP_PREFERRED      \
    {                                                                                              \
        return CU2HIP_AS(Left, Cu2hipLater, left) sign CU2HIP_AS(Right, Cu2hipLater, right);       \
    }

#endif
#endif
