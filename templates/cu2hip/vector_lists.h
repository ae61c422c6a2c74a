// A list such as {x} gives a CUDA vector its first member and clears the others. HIP's vectors are
// classes that refuse it, or copy x to every member.
#ifndef CU2HIP_VECTOR_LISTS_H
#define CU2HIP_VECTOR_LISTS_H

#include "platform.h"

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>
#include <type_traits>

namespace cu2hip
{

template <class Value> struct Zero {
    __host__ __device__ static constexpr Value make()
    {
        return {0};
    }
};

template <class Element, unsigned length> struct Zero<HIP_vector_type<Element, length>> {
    __host__ __device__ static constexpr HIP_vector_type<Element, length> make()
    {
        return {};
    }
};

template <class Element>
__host__ __device__ constexpr HIP_vector_type<Element, 2> led_by(Element x,
                                                                 HIP_vector_type<Element, 2>)
{
    return {x, 0};
}

template <class Element>
__host__ __device__ constexpr HIP_vector_type<Element, 3> led_by(Element x,
                                                                 HIP_vector_type<Element, 3>)
{
    return {x, 0, 0};
}

template <class Element>
__host__ __device__ constexpr HIP_vector_type<Element, 4> led_by(Element x,
                                                                 HIP_vector_type<Element, 4>)
{
    return {x, 0, 0, 0};
}

} // namespace cu2hip

// What {0} makes of any type under nvcc.
template <class Value> __host__ __device__ constexpr Value cu2hip_zero()
{
    return cu2hip::Zero<typename std::remove_cv<Value>::type>::make();
}

// What {value} makes of a vector under nvcc.
template <class Vector> __host__ __device__ constexpr Vector cu2hip_whole(const Vector &whole)
{
    return whole;
}

template <class Vector>
__host__ __device__ constexpr Vector cu2hip_whole(typename Vector::value_type first)
{
    return cu2hip::led_by(first, Vector());
}

#endif
