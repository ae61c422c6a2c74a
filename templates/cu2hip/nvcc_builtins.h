// What nvcc links into every program, and programs declare for themselves: its internal builtins
// and the functions of libdevice.
#ifndef CU2HIP_NVCC_BUILTINS_H
#define CU2HIP_NVCC_BUILTINS_H

#include "address_space.h"
#include "fast_math.h"
#include "integer.h"

#ifdef __HIP__

#define CU2HIP_BUILTIN(Result, name, parameters, result)                                           \
    extern "C" CU2HIP_ON_DEVICE Result name parameters                                             \
    {                                                                                              \
        return result;                                                                             \
    }

CU2HIP_BUILTIN(unsigned, __nvvm_get_smem_pointer, (void *at),
               (unsigned)cu2hip_cvta_generic_to_shared(at))
CU2HIP_BUILTIN(size_t, __nv_cvta_generic_to_shared_impl, (const void *at),
               cu2hip_cvta_generic_to_shared(at))
CU2HIP_BUILTIN(void *, __nv_cvta_shared_to_generic_impl, (size_t at),
               cu2hip_cvta_shared_to_generic(at))
CU2HIP_BUILTIN(size_t, __nv_cvta_generic_to_global_impl, (const void *at),
               cu2hip_cvta_generic_to_global(at))
CU2HIP_BUILTIN(unsigned, __nv_isShared_impl, (const void *at), cu2hip_isShared(at))
CU2HIP_BUILTIN(unsigned, __nv_isGlobal_impl, (const void *at), cu2hip_isGlobal(at))
CU2HIP_BUILTIN(unsigned, __nv_isLocal_impl, (const void *at), cu2hip_isLocal(at))

CU2HIP_BUILTIN(int, __nv_popc, (int x), cu2hip_popc(x))
CU2HIP_BUILTIN(int, __nv_popcll, (long long x), cu2hip_popcll(x))
CU2HIP_BUILTIN(int, __nv_ffs, (int x), cu2hip_ffs(x))
CU2HIP_BUILTIN(int, __nv_clz, (int x), __clz(x))
CU2HIP_BUILTIN(int, __nv_clzll, (long long x), __clzll(x))
CU2HIP_BUILTIN(unsigned, __nv_brev, (unsigned x), __brev(x))
CU2HIP_BUILTIN(float, __nv_fast_expf, (float x), cu2hip_expf(x))
CU2HIP_BUILTIN(float, __nv_fast_logf, (float x), __logf(x))
CU2HIP_BUILTIN(float, __nv_fast_sinf, (float x), __sinf(x))
CU2HIP_BUILTIN(float, __nv_fast_cosf, (float x), __cosf(x))
CU2HIP_BUILTIN(float, __nv_fast_powf, (float x, float y), cu2hip_powf(x, y))
CU2HIP_BUILTIN(float, __nv_fast_fdividef, (float x, float y), cu2hip_fdividef(x, y))
CU2HIP_BUILTIN(float, __nv_fmaf, (float x, float y, float z), ::fmaf(x, y, z))
CU2HIP_BUILTIN(double, __nv_fma, (double x, double y, double z), ::fma(x, y, z))

#define CU2HIP_OF_ONE(name)                                                                        \
    CU2HIP_BUILTIN(float, __nv_##name##f, (float x), ::name##f(x))                                 \
    CU2HIP_BUILTIN(double, __nv_##name, (double x), ::name(x))
#define CU2HIP_OF_TWO(name)                                                                        \
    CU2HIP_BUILTIN(float, __nv_##name##f, (float x, float y), ::name##f(x, y))                     \
    CU2HIP_BUILTIN(double, __nv_##name, (double x, double y), ::name(x, y))

CU2HIP_OF_ONE(acos)
CU2HIP_OF_ONE(acosh)
CU2HIP_OF_ONE(asin)
CU2HIP_OF_ONE(asinh)
CU2HIP_OF_ONE(atan)
CU2HIP_OF_ONE(atanh)
CU2HIP_OF_ONE(cbrt)
CU2HIP_OF_ONE(ceil)
CU2HIP_OF_ONE(cos)
CU2HIP_OF_ONE(cosh)
CU2HIP_OF_ONE(erf)
CU2HIP_OF_ONE(erfc)
CU2HIP_OF_ONE(erfinv)
CU2HIP_OF_ONE(exp)
CU2HIP_OF_ONE(exp10)
CU2HIP_OF_ONE(exp2)
CU2HIP_OF_ONE(expm1)
CU2HIP_OF_ONE(fabs)
CU2HIP_OF_ONE(floor)
CU2HIP_OF_ONE(lgamma)
CU2HIP_OF_ONE(log)
CU2HIP_OF_ONE(log10)
CU2HIP_OF_ONE(log1p)
CU2HIP_OF_ONE(log2)
CU2HIP_OF_ONE(nearbyint)
CU2HIP_OF_ONE(rint)
CU2HIP_OF_ONE(round)
CU2HIP_OF_ONE(rsqrt)
CU2HIP_OF_ONE(sin)
CU2HIP_OF_ONE(sinh)
CU2HIP_OF_ONE(sqrt)
CU2HIP_OF_ONE(tan)
CU2HIP_OF_ONE(tanh)
CU2HIP_OF_ONE(tgamma)
CU2HIP_OF_ONE(trunc)
CU2HIP_OF_TWO(atan2)
CU2HIP_OF_TWO(copysign)
CU2HIP_OF_TWO(fmax)
CU2HIP_OF_TWO(fmin)
CU2HIP_OF_TWO(fmod)
CU2HIP_OF_TWO(hypot)
CU2HIP_OF_TWO(pow)
CU2HIP_OF_TWO(remainder)

#undef CU2HIP_BUILTIN
#undef CU2HIP_OF_ONE
#undef CU2HIP_OF_TWO

#endif
#endif
