// CUDA's norm and rnorm of an array. HIP's sum the squares as they are, which overflows or
// underflows for half of the exponents.
#ifndef CU2HIP_NORMS_H
#define CU2HIP_NORMS_H

#include "portable.h"

#ifdef __HIP__

namespace cu2hip
{

// The norm is the result times 2 to the power of `exponent`.
template <class Float>
CU2HIP_ON_DEVICE Float scaled_norm(int count, const Float *values, int *exponent)
{
    Float largest = 0, sum = 0;
    for (int at = 0; at < count; at++)
        largest = ::fmax(largest, ::fabs(values[at]));
    ::frexp(largest, exponent);
    if (__builtin_isinf(largest))
        return largest;
    for (int at = 0; at < count; at++) {
        const Float scaled = ::ldexp(values[at], -*exponent);
        sum += scaled * scaled;
    }
    return ::sqrt(sum);
}

} // namespace cu2hip

#define CU2HIP_NORMS(Float, suffix)                                                                \
    CU2HIP_ON_DEVICE Float norm##suffix(int count, const Float *values) CU2HIP_OVER_HIPS           \
    {                                                                                              \
        int exponent;                                                                              \
        const Float root = cu2hip::scaled_norm(count, values, &exponent);                          \
        return ::ldexp(root, exponent);                                                            \
    }                                                                                              \
    CU2HIP_ON_DEVICE Float rnorm##suffix(int count, const Float *values) CU2HIP_OVER_HIPS          \
    {                                                                                              \
        int exponent;                                                                              \
        const Float root = cu2hip::scaled_norm(count, values, &exponent);                          \
        return ::ldexp(1 / root, -exponent);                                                       \
    }

CU2HIP_NORMS(float, f)
CU2HIP_NORMS(double, )

#undef CU2HIP_NORMS

#endif
#endif
