// The math functions that give an integer. As NVIDIA's do, they saturate, and give the lowest value
// for NaN. HIP's wrap or are undefined there, and its ilogb of NaN is the highest.
#ifndef CU2HIP_MATH_INTEGERS_H
#define CU2HIP_MATH_INTEGERS_H

#include "convert.h"

#ifdef __HIP__

#define CU2HIP_OF_BOTH(Integer, name, result)                                                      \
    CU2HIP_ON_DEVICE Integer name##f(float x) CU2HIP_OVER_HIPS                                     \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    CU2HIP_ON_DEVICE Integer name(float x) CU2HIP_OVER_HIPS                                        \
    {                                                                                              \
        return result;                                                                             \
    }                                                                                              \
    CU2HIP_ON_DEVICE Integer name(double x) CU2HIP_OVER_HIPS                                       \
    {                                                                                              \
        return result;                                                                             \
    }
#define CU2HIP_ROUNDED(Integer, prefix)                                                            \
    CU2HIP_OF_BOTH(Integer, prefix##rint, cu2hip::to_integer<Integer>(x, cu2hip::Round::rn))       \
    CU2HIP_OF_BOTH(Integer, prefix##round,                                                         \
                   cu2hip::to_integer<Integer>(::round(x), cu2hip::Round::rz))

namespace cu2hip
{

template <class Float> CU2HIP_ON_DEVICE int exponent_of(Float x)
{
    return x == x ? ::ilogb(x) : IntegerRange<int>::lowest;
}

} // namespace cu2hip

CU2HIP_ROUNDED(long, l)
CU2HIP_ROUNDED(long long, ll)
CU2HIP_OF_BOTH(int, ilogb, cu2hip::exponent_of(x))

#undef CU2HIP_OF_BOTH
#undef CU2HIP_ROUNDED

#endif
#endif
