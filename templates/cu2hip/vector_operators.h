// HIP's operators on vectors, for code that was written for HIP and counts on them. Their operands
// take a conversion and they are templates, so any operator of the program's own is chosen first.
#ifndef CU2HIP_VECTOR_OPERATORS_H
#define CU2HIP_VECTOR_OPERATORS_H

#include "platform.h"

#if defined(__cplusplus) && defined(CU2HIP_HAS_CUDA_VECTORS)
extern "C++" {
#include <type_traits>

namespace cu2hip
{

// A vector, or a number for each of its elements.
template <class Vector> struct Operand {
    typedef decltype(Vector::x) Element;
    static constexpr unsigned length = sizeof(Vector) / sizeof(Element);
    Element at[length];

    __host__ __device__ Operand(const Vector &vector)
    {
        __builtin_memcpy(at, &vector, sizeof at);
    }

    template <class Number,
              class = typename std::enable_if<std::is_arithmetic<Number>::value>::type>
    __host__ __device__ Operand(Number number)
    {
        for (Element &element : at)
            element = static_cast<Element>(number);
    }

    template <class Operation>
    __host__ __device__ Vector combined(const Operand &other, Operation operation)
    {
        Vector result;
        for (unsigned index = 0; index < length; index++)
            at[index] = static_cast<Element>(operation(at[index], other.at[index]));
        __builtin_memcpy(&result, at, sizeof at);
        return result;
    }

    __host__ __device__ bool equals(const Operand &other) const
    {
        for (unsigned index = 0; index < length; index++)
            if (at[index] != other.at[index])
                return false;
        return true;
    }
};

} // namespace cu2hip

#define CU2HIP_OPERATOR template <class = void> __host__ __device__ inline
#define CU2HIP_BINARY(Vector, sign)                                                                \
    CU2HIP_OPERATOR Vector operator sign(cu2hip::Operand<Vector> left,                             \
                                         cu2hip::Operand<Vector> right)                            \
    {                                                                                              \
        return left.combined(right, [](auto one, auto other) { return one sign other; });          \
    }                                                                                              \
    CU2HIP_OPERATOR Vector &operator sign## = (Vector & left, cu2hip::Operand<Vector> right)       \
    {                                                                                              \
        return left = cu2hip::Operand<Vector>(left) sign right;                                    \
    }
#define CU2HIP_ARITHMETIC(Vector)                                                                  \
    CU2HIP_BINARY(Vector, +)                                                                       \
    CU2HIP_BINARY(Vector, -)                                                                       \
    CU2HIP_BINARY(Vector, *)                                                                       \
    CU2HIP_BINARY(Vector, /)                                                                       \
    CU2HIP_OPERATOR Vector operator-(cu2hip::Operand<Vector> only)                                 \
    {                                                                                              \
        return only.combined(only, [](auto one, auto) { return -one; });                           \
    }                                                                                              \
    CU2HIP_OPERATOR bool operator==(cu2hip::Operand<Vector> left, cu2hip::Operand<Vector> right)   \
    {                                                                                              \
        return left.equals(right);                                                                 \
    }                                                                                              \
    CU2HIP_OPERATOR bool operator!=(cu2hip::Operand<Vector> left, cu2hip::Operand<Vector> right)   \
    {                                                                                              \
        return !left.equals(right);                                                                \
    }
#define CU2HIP_BITWISE(Vector)                                                                     \
    CU2HIP_BINARY(Vector, %)                                                                       \
    CU2HIP_BINARY(Vector, &)                                                                       \
    CU2HIP_BINARY(Vector, |)                                                                       \
    CU2HIP_BINARY(Vector, ^)                                                                       \
    CU2HIP_BINARY(Vector, <<)                                                                      \
    CU2HIP_BINARY(Vector, >>)
#define CU2HIP_EACH_LENGTH(Do, name) Do(name##1) Do(name##2) Do(name##3) Do(name##4)
#define CU2HIP_OPERATORS(name, Element)                                                            \
    CU2HIP_EACH_LENGTH(CU2HIP_ARITHMETIC, name) CU2HIP_EACH_LENGTH(CU2HIP_BITWISE, name)

CU2HIP_EACH_ELEMENT(CU2HIP_OPERATORS)

#undef CU2HIP_OPERATOR
#undef CU2HIP_BINARY
#undef CU2HIP_ARITHMETIC
#undef CU2HIP_BITWISE
#undef CU2HIP_EACH_LENGTH
#undef CU2HIP_OPERATORS
}
#endif
#endif
