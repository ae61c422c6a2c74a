// Some of ROCm's headers construct a vector with parentheses, or index it. While they are read, a
// macro gives them this in its place. To their callers it is the vector that it derives from.
#ifndef CU2HIP_HIP_LIKE_VECTORS_H
#define CU2HIP_HIP_LIKE_VECTORS_H

#include "platform.h"

namespace cu2hip
{

template <class Vector> struct HipLike : Vector {
    typedef decltype(Vector::x) Element;

    HipLike() = default;
    constexpr __host__ __device__ HipLike(const Vector &plain) : Vector(plain) {}

    template <class... More>
    constexpr __host__ __device__ HipLike(Element first, Element second, More... more)
        : Vector{first, second, static_cast<Element>(more)...}
    {
    }

    __host__ __device__ Element *elements()
    {
        return reinterpret_cast<Element *>(this);
    }

    __host__ __device__ Element &operator[](unsigned index)
    {
        return elements()[index];
    }
};

} // namespace cu2hip

#endif
