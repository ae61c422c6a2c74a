// CUDA overloads its own math functions for float, as C++ does the standard ones. HIP does not, so
// that rsqrt(1.0f) is a double there.
#ifndef CU2HIP_MATH_OVERLOADS_H
#define CU2HIP_MATH_OVERLOADS_H
#ifdef __HIP__

#include "host_math.h"
#include "portable.h"

namespace cu2hip
{

// Has a `type` only for float, so that an integer still goes to the function of double.
template <class Value> struct OnlyFloat {
};
template <> struct OnlyFloat<float> {
    typedef float type;
};

} // namespace cu2hip

#define CU2HIP_OF_FLOAT(place, name)                                                               \
    template <class Float> place typename cu2hip::OnlyFloat<Float>::type name(Float x)             \
    {                                                                                              \
        return name##f(x);                                                                         \
    }

CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, exp10)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, rsqrt)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, rcbrt)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, sinpi)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, cospi)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, erfcx)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, erfinv)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, erfcinv)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, normcdf)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, normcdfinv)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, j0)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, j1)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, y0)
CU2HIP_OF_FLOAT(CU2HIP_ANYWHERE, y1)
CU2HIP_OF_FLOAT(CU2HIP_ON_DEVICE, cyl_bessel_i0)
CU2HIP_OF_FLOAT(CU2HIP_ON_DEVICE, cyl_bessel_i1)

#undef CU2HIP_OF_FLOAT

template <class = void> CU2HIP_ANYWHERE void sincos(float x, float *sine, float *cosine)
{
    sincosf(x, sine, cosine);
}

template <class = void> CU2HIP_ANYWHERE void sincospi(float x, float *sine, float *cosine)
{
    sincospif(x, sine, cosine);
}

#endif
#endif
