// The math functions that nvcc gives host code beyond the C library's. They are computed in long
// double, and as templates they yield to a C library that has them.
#ifndef CU2HIP_HOST_MATH_H
#define CU2HIP_HOST_MATH_H
#if defined(__HIP__) && !defined(__HIPCC_RTC__)

#include "portable.h"

namespace cu2hip
{
namespace host
{

typedef long double Wide;

constexpr Wide half_turn = 3.14159265358979323846264338327950288L;
constexpr Wide root_of_half_turn = 1.77245385090551602729816748334114518L;
constexpr Wide root_of_two = 1.41421356237309504880168872420969808L;
constexpr int newton_steps = 8;

inline Wide rsqrt(Wide x)
{
    return 1 / sqrtl(x);
}

inline Wide rcbrt(Wide x)
{
    return 1 / cbrtl(x);
}

inline Wide sinpi(Wide x)
{
    const Wide rest = remainderl(x, 2);
    const Wide folded = fabsl(rest) > 0.5L ? copysignl(1, rest) - rest : rest;
    return folded == 0 ? copysignl(0, x) : sinl(half_turn * folded);
}

inline Wide cospi(Wide x)
{
    return sinl(half_turn * (0.5L - fabsl(remainderl(x, 2))));
}

inline Wide erfcx(Wide x)
{
    if (!(x > 25))
        return expl(x * x) * erfcl(x);
    Wide series = 1;
    for (int term = 10; term > 0; --term)
        series = 1 - series * (2 * term - 1) / (2 * x * x);
    return series / (x * root_of_half_turn);
}

// For |y| <= 1/2.
inline Wide central_erfinv(Wide y)
{
    Wide x = y;
    for (int step = 0; step < newton_steps; ++step)
        x -= (erfl(x) - y) * expl(x * x) * root_of_half_turn / 2;
    return copysignl(x, y);
}

// In the tails Newton's method runs on the logarithm of erfc, which is concave.
inline Wide erfcinv(Wide y)
{
    if (y > 1.5L)
        return y > 2 ? NAN : -erfcinv(2 - y);
    if (y >= 0.5L)
        return central_erfinv(1 - y);
    Wide x = sqrtl(-logl(y));
    for (int step = 0; y != 0 && step < newton_steps; ++step)
        x += logl(erfcl(x) / y) * erfcx(x) * root_of_half_turn / 2;
    return x;
}

inline Wide erfinv(Wide y)
{
    return fabsl(y) <= 0.5L ? central_erfinv(y) : copysignl(erfcinv(1 - fabsl(y)), y);
}

inline Wide normcdf(Wide x)
{
    return erfcl(-x / root_of_two) / 2;
}

inline Wide normcdfinv(Wide y)
{
    return 0 - root_of_two * erfcinv(2 * y);
}

} // namespace host
} // namespace cu2hip

#define CU2HIP_ON_HOST(Float, name, function)                                                      \
    template <class = void> __host__ Float name(Float x)                                           \
    {                                                                                              \
        return static_cast<Float>(cu2hip::host::function(x));                                      \
    }
#define CU2HIP_BOTH_TYPES(name)                                                                    \
    CU2HIP_ON_HOST(double, name, name) CU2HIP_ON_HOST(float, name##f, name)

CU2HIP_BOTH_TYPES(rsqrt)
CU2HIP_BOTH_TYPES(rcbrt)
CU2HIP_BOTH_TYPES(sinpi)
CU2HIP_BOTH_TYPES(cospi)
CU2HIP_BOTH_TYPES(erfcx)
CU2HIP_BOTH_TYPES(erfinv)
CU2HIP_BOTH_TYPES(erfcinv)
CU2HIP_BOTH_TYPES(normcdf)
CU2HIP_BOTH_TYPES(normcdfinv)

#undef CU2HIP_ON_HOST
#undef CU2HIP_BOTH_TYPES

template <class = void> __host__ void sincospi(double x, double *sine, double *cosine)
{
    *sine = sinpi(x);
    *cosine = cospi(x);
}

template <class = void> __host__ void sincospif(float x, float *sine, float *cosine)
{
    *sine = sinpif(x);
    *cosine = cospif(x);
}

#endif
#endif
