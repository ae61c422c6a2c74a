// <cuda/std/complex>: the host's, all of which HIP's compiler makes callable in kernels, but
// aligned to its size as CUDA's is. Whatever gives a complex number is repeated, to give one of
// these.
#ifndef CU2HIP_LIBCU_COMPLEX_H
#define CU2HIP_LIBCU_COMPLEX_H

#include "math.h"

#include <complex>

namespace cuda
{
namespace std
{

#define CU2HIP_ASSIGNMENT(sign)                                                                    \
    template <class Other> CU2HIP_EITHER complex &operator sign(const Other &other)                \
    {                                                                                              \
        Host::operator sign(other);                                                                \
        return *this;                                                                              \
    }

template <class Real> struct alignas(2 * sizeof(Real)) complex : ::std::complex<Real> {
    using Host = ::std::complex<Real>;

    CU2HIP_EITHER constexpr complex(Real re = Real(), Real im = Real()) : Host(re, im) {}

    template <class Other, cu2hip::libcu::when<sizeof(Other) <= sizeof(Real)> = 0>
    CU2HIP_EITHER constexpr complex(const ::std::complex<Other> &z) : Host(z.real(), z.imag())
    {
    }

    template <class Other, cu2hip::libcu::when<(sizeof(Other) > sizeof(Real))> = 0>
    CU2HIP_EITHER constexpr explicit complex(const ::std::complex<Other> &z)
        : Host(Real(z.real()), Real(z.imag()))
    {
    }

    CU2HIP_ASSIGNMENT(=)
    CU2HIP_ASSIGNMENT(+=)
    CU2HIP_ASSIGNMENT(-=)
    CU2HIP_ASSIGNMENT(*=)
    CU2HIP_ASSIGNMENT(/=)
};

#define CU2HIP_GIVES_COMPLEX template <class Real> CU2HIP_EITHER complex<Real>
#define CU2HIP_HOSTS(z) static_cast<const ::std::complex<Real> &>(z)
#define CU2HIP_OF_ONE(name)                                                                        \
    using ::std::name;                                                                             \
    CU2HIP_GIVES_COMPLEX name(const complex<Real> &z)                                              \
    {                                                                                              \
        return ::std::name(CU2HIP_HOSTS(z));                                                       \
    }
#define CU2HIP_OF_TWO(name)                                                                        \
    CU2HIP_GIVES_COMPLEX name(const complex<Real> &left, const complex<Real> &right)               \
    {                                                                                              \
        return ::std::name(CU2HIP_HOSTS(left), CU2HIP_HOSTS(right));                               \
    }                                                                                              \
    CU2HIP_GIVES_COMPLEX name(const complex<Real> &left,                                           \
                              const typename complex<Real>::value_type &right)                     \
    {                                                                                              \
        return ::std::name(CU2HIP_HOSTS(left), right);                                             \
    }                                                                                              \
    CU2HIP_GIVES_COMPLEX name(const typename complex<Real>::value_type &left,                      \
                              const complex<Real> &right)                                          \
    {                                                                                              \
        return ::std::name(left, CU2HIP_HOSTS(right));                                             \
    }

CU2HIP_OF_TWO(operator+)
CU2HIP_OF_TWO(operator-)
CU2HIP_OF_TWO(operator*)
CU2HIP_OF_TWO(operator/)
CU2HIP_OF_TWO(pow)
using ::std::pow;
CU2HIP_OF_ONE(operator+)
CU2HIP_OF_ONE(operator-)
CU2HIP_OF_ONE(conj)
CU2HIP_OF_ONE(proj)
CU2HIP_OF_ONE(exp)
CU2HIP_OF_ONE(log)
CU2HIP_OF_ONE(log10)
CU2HIP_OF_ONE(sqrt)
CU2HIP_OF_ONE(sin)
CU2HIP_OF_ONE(cos)
CU2HIP_OF_ONE(tan)
CU2HIP_OF_ONE(sinh)
CU2HIP_OF_ONE(cosh)
CU2HIP_OF_ONE(tanh)
CU2HIP_OF_ONE(asin)
CU2HIP_OF_ONE(acos)
CU2HIP_OF_ONE(atan)
CU2HIP_OF_ONE(asinh)
CU2HIP_OF_ONE(acosh)
CU2HIP_OF_ONE(atanh)

CU2HIP_GIVES_COMPLEX polar(const Real &length, const Real &angle = Real())
{
    return {length * ::std::cos(angle), length * ::std::sin(angle)};
}

#undef CU2HIP_ASSIGNMENT
#undef CU2HIP_GIVES_COMPLEX
#undef CU2HIP_HOSTS
#undef CU2HIP_OF_ONE
#undef CU2HIP_OF_TWO

} // namespace std
} // namespace cuda

#endif
