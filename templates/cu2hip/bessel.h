// CUDA's jn and yn. HIP's jn loses all accuracy where the order is above |x|, and its yn gives NaN
// where the result overflows.
#ifndef CU2HIP_BESSEL_H
#define CU2HIP_BESSEL_H

#include "math_overloads.h"
#include "portable.h"

#ifdef CU2HIP_GPU_COMPILER

namespace cu2hip
{

// The recurrence is stable upward to the order |x|. Above it, the ratio of neighbouring orders is
// found downward, from far enough up.
CU2HIP_ON_DEVICE double bessel_j(int order, double x)
{
    if (order < 0)
        return __builtin_nan("");
    const int stable = ::fabs(x) < order ? int(::fabs(x)) : order;
    double value = ::j0(x), next = ::j1(x);
    for (int at = 1; at <= stable; ++at) {
        const double after = 2.0 * at / x * next - value;
        value = next;
        next = after;
    }
    double ratio = 0;
    for (double at = order + 20 + ::ceil(6 * ::sqrt(double(order))); stable < order && at > stable;
         --at) {
        ratio = x / (2 * at - x * ratio);
        value *= at <= order ? ratio : 1;
    }
    return value;
}

CU2HIP_ON_DEVICE double bessel_y(int order, double x)
{
    if (order <= 0)
        return order < 0 ? __builtin_nan("") : ::y0(x);
    double before = ::y0(x), value = ::y1(x);
    for (int at = 1; at < order && !__builtin_isinf(value); ++at) {
        const double next = 2.0 * at / x * value - before;
        before = value;
        value = next;
    }
    return value;
}

} // namespace cu2hip

#endif
#ifdef __HIP__

#define CU2HIP_BESSEL(kind)                                                                        \
    CU2HIP_ON_DEVICE double kind##n(int order, double x) CU2HIP_PREFERRED                          \
    {                                                                                              \
        return cu2hip::bessel_##kind(order, x);                                                    \
    }                                                                                              \
    CU2HIP_ON_DEVICE float kind##nf(int order, float x) CU2HIP_PREFERRED                           \
    {                                                                                              \
        return static_cast<float>(cu2hip::bessel_##kind(order, x));                                \
    }                                                                                              \
    template <class Float>                                                                         \
    CU2HIP_ANYWHERE typename cu2hip::OnlyFloat<Float>::type kind##n(int order, Float x)            \
    {                                                                                              \
        return kind##nf(order, x);                                                                 \
    }

CU2HIP_BESSEL(j)
CU2HIP_BESSEL(y)

#undef CU2HIP_BESSEL

#endif
#endif
