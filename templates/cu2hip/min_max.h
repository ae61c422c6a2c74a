// The overloads of min and max that nvcc gives all code. HIP's host code has only those of int,
// which cut wider values short, and its device code takes int with unsigned for double.
#ifndef CU2HIP_MIN_MAX_H
#define CU2HIP_MIN_MAX_H
#ifdef __HIP__

#include "portable.h"

struct __half;

namespace cu2hip
{

// Has a `type` only for a half beside a float or double. CUDA's half goes through float there, but
// HIP's converts to every type equally well.
template <class First, class Second> struct WithHalf {
};
template <> struct WithHalf<__half, float> : Exactly<float> {
};
template <> struct WithHalf<float, __half> : Exactly<float> {
};
template <> struct WithHalf<__half, double> : Exactly<double> {
};
template <> struct WithHalf<double, __half> : Exactly<double> {
};

// Has a `type` only for two integers of which one is narrower than int, and so is promoted. HIP
// takes such a pair for doubles.
template <class First, class Second,
          bool = __is_integral(First) && __is_integral(Second) && !__is_same(First, Second) &&
                 (sizeof(First) < sizeof(int) || sizeof(Second) < sizeof(int))>
struct WithNarrow {
};
template <class First, class Second>
struct WithNarrow<First, Second, true> : Exactly<decltype(First() + Second())> {
};

} // namespace cu2hip

// The parentheses keep a user's macros min and max away.
#define CU2HIP_OF_INTEGERS(Result, First, Second)                                                  \
    CU2HIP_ANYWHERE Result(min)(First a, Second b) CU2HIP_PREFERRED                                \
    {                                                                                              \
        return cu2hip::lesser<Result>(a, b);                                                       \
    }                                                                                              \
    CU2HIP_ANYWHERE Result(max)(First a, Second b) CU2HIP_PREFERRED                                \
    {                                                                                              \
        return cu2hip::greater<Result>(a, b);                                                      \
    }

#define CU2HIP_WITH_UNSIGNED(Integer)                                                              \
    CU2HIP_OF_INTEGERS(unsigned Integer, unsigned Integer, unsigned Integer)                       \
    CU2HIP_OF_INTEGERS(unsigned Integer, Integer, unsigned Integer)                                \
    CU2HIP_OF_INTEGERS(unsigned Integer, unsigned Integer, Integer)

// Like fmin and fmax, these pass over a NaN.
#define CU2HIP_OF_FLOATS(Result, First, Second, suffix)                                            \
    CU2HIP_ANYWHERE Result(min)(First a, Second b) CU2HIP_PREFERRED                                \
    {                                                                                              \
        return __builtin_fmin##suffix(a, b);                                                       \
    }                                                                                              \
    CU2HIP_ANYWHERE Result(max)(First a, Second b) CU2HIP_PREFERRED                                \
    {                                                                                              \
        return __builtin_fmax##suffix(a, b);                                                       \
    }

#define CU2HIP_NAMED(prefix, Integer)                                                              \
    template <class = void> CU2HIP_ANYWHERE Integer prefix##min(Integer a, Integer b)              \
    {                                                                                              \
        return cu2hip::lesser(a, b);                                                               \
    }                                                                                              \
    template <class = void> CU2HIP_ANYWHERE Integer prefix##max(Integer a, Integer b)              \
    {                                                                                              \
        return cu2hip::greater(a, b);                                                              \
    }

#define CU2HIP_WITH_HALF(name)                                                                     \
    template <class First, class Second,                                                           \
              class Float = typename cu2hip::WithHalf<First, Second>::type>                        \
    CU2HIP_ANYWHERE Float(name)(First a, Second b) CU2HIP_PREFERRED                                \
    {                                                                                              \
        return (name)(static_cast<Float>(a), static_cast<Float>(b));                               \
    }

#define CU2HIP_WITH_NARROW(name, choose)                                                           \
    template <class First, class Second>                                                           \
    CU2HIP_ANYWHERE typename cu2hip::WithNarrow<First, Second>::type(name)(First a, Second b)      \
        CU2HIP_OVER_HIPS                                                                           \
    {                                                                                              \
        return cu2hip::choose<decltype(a + b)>(a, b);                                              \
    }

CU2HIP_WITH_NARROW(min, lesser)
CU2HIP_WITH_NARROW(max, greater)
CU2HIP_OF_INTEGERS(long, long, long)
CU2HIP_OF_INTEGERS(long long, long long, long long)
CU2HIP_WITH_UNSIGNED(int)
CU2HIP_WITH_UNSIGNED(long)
CU2HIP_WITH_UNSIGNED(long long)
CU2HIP_OF_FLOATS(float, float, float, f)
CU2HIP_OF_FLOATS(double, double, double, )
CU2HIP_OF_FLOATS(double, float, double, )
CU2HIP_OF_FLOATS(double, double, float, )
CU2HIP_WITH_HALF(min)
CU2HIP_WITH_HALF(max)
CU2HIP_NAMED(u, unsigned)
CU2HIP_NAMED(ll, long long)
CU2HIP_NAMED(ull, unsigned long long)

#undef CU2HIP_OF_INTEGERS
#undef CU2HIP_WITH_UNSIGNED
#undef CU2HIP_OF_FLOATS
#undef CU2HIP_NAMED
#undef CU2HIP_WITH_HALF
#undef CU2HIP_WITH_NARROW

#endif
#endif
