// CUDA's old double functions that take the rounding mode as an argument.
// As templates, they yield to a user's function of the same name.
#ifndef CU2HIP_MODE_ARITHMETIC_H
#define CU2HIP_MODE_ARITHMETIC_H

#include "convert.h"
#include "round_mode.h"

#ifdef __HIP__

#define CU2HIP_BINARY(name)                                                                        \
    template <class = void>                                                                        \
    CU2HIP_ON_DEVICE double d##name(double a, double b, cu2hipRoundMode mode = cu2hipRoundNearest) \
    {                                                                                              \
        return cu2hip::rounded_##name(a, b, cu2hip::Round(mode));                                  \
    }

#define CU2HIP_BOTH_WAYS(name, Integer)                                                            \
    template <class = void>                                                                        \
    CU2HIP_ON_DEVICE Integer double2##name(double x, cu2hipRoundMode mode = cu2hipRoundZero)       \
    {                                                                                              \
        return cu2hip::to_integer<Integer>(x, cu2hip::Round(mode));                                \
    }                                                                                              \
    template <class = void>                                                                        \
    CU2HIP_ON_DEVICE double name##2double(Integer x, cu2hipRoundMode mode = cu2hipRoundNearest)    \
    {                                                                                              \
        return cu2hip::from_integer<double>(x, cu2hip::Round(mode));                               \
    }

CU2HIP_BINARY(add)
CU2HIP_BINARY(sub)
CU2HIP_BINARY(mul)
CU2HIP_BOTH_WAYS(int, int)
CU2HIP_BOTH_WAYS(uint, unsigned)
CU2HIP_BOTH_WAYS(ll, long long)
CU2HIP_BOTH_WAYS(ull, unsigned long long)

#undef CU2HIP_BINARY
#undef CU2HIP_BOTH_WAYS

template <class = void>
CU2HIP_ON_DEVICE double float2double(float x, cu2hipRoundMode = cu2hipRoundNearest)
{
    return x;
}

CU2HIP_ON_DEVICE double fma(double a, double b, double c, cu2hipRoundMode mode)
{
    return cu2hip::rounded_fma(a, b, c, cu2hip::Round(mode));
}

#endif
#endif
