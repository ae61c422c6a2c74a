// The C math functions, which keep their names: ROCm's library against NVIDIA's. A tolerance is
// NVIDIA's documented error plus the one that OpenCL allows, after which ROCm's library is written.
#include "evidence.h"

#define OF_ONE(name, tolerance)                                                                    \
    TWIN(#name "f", tolerance, (float x), (name##f(x)))                                            \
    TWIN(#name, tolerance, (double x), (name(x)))

// The record holds doubles below 1e9 only.
#define OF_ANGLE(name, tolerance)                                                                  \
    TWIN(#name "f", tolerance, (float x), (name##f(x)))                                            \
    TWIN(#name, tolerance, (double x), (name(fmod(x, 1e9))))

#define OF_TWO(name, tolerance)                                                                    \
    TWIN(#name "f", tolerance, (float x, float y), (name##f(x, y)))                                \
    TWIN(#name, tolerance, (double x, double y), (name(x, y)))

OF_ONE(ceil, exact)
OF_ONE(fabs, exact)
OF_ONE(floor, exact)
OF_ONE(logb, exact)
OF_ONE(nearbyint, exact)
OF_ONE(rint, exact)
OF_ONE(round, exact)
OF_ONE(sqrt, exact)
OF_ONE(trunc, exact)
OF_TWO(copysign, exact)
OF_TWO(fdim, exact)
OF_TWO(fmod, exact)
OF_TWO(nextafter, exact)
OF_TWO(remainder, exact)

OF_ONE(acos, within(6))
OF_ONE(acosh, within(8))
OF_ONE(asin, within(6))
OF_ONE(asinh, within(7))
OF_ONE(atan, within(7))
OF_ONE(atanh, within(8))
OF_ONE(cbrt, within(3))
OF_ANGLE(cos, within(6))
OF_ONE(cosh, within(6))
OF_ONE(cospi, within(6))
OF_ONE(erf, within(18))
OF_ONE(erfc, within(21))
OF_ONE(exp, within(5))
OF_ONE(exp10, within(5))
OF_ONE(exp2, within(5))
OF_ONE(expm1, within(4))
OF_ONE(log, within(4))
OF_ONE(log10, within(5))
OF_ONE(log1p, within(3))
OF_ONE(log2, within(4))
OF_ONE(rcbrt, within(4))
OF_ONE(rsqrt, within(4))
OF_ANGLE(sin, within(6))
OF_ONE(sinh, within(7))
OF_ONE(sinpi, within(6))
OF_ANGLE(tan, within(9))
OF_ONE(tanh, within(7))
OF_ONE(tgamma, within(26))
OF_TWO(atan2, within(9))
OF_TWO(hypot, within(7))
OF_TWO(pow, within(20))
