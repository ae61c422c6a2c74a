// PTX's integer arithmetic. It wraps around, so it is done without a sign.
#ifndef CU2HIP_PTX_INTEGER_H
#define CU2HIP_PTX_INTEGER_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "integer.h"

extern "C++" {
namespace cu2hip
{

// The integer of twice the width.
template <class Type>
using PtxDouble = typename PtxEither<
    sizeof(Type) == 2, typename PtxEither<PtxIsSigned<Type>::value, int, unsigned>::type,
    typename PtxEither<PtxIsSigned<Type>::value, long long, unsigned long long>::type>::type;

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_add(PtxBits<Type> a, PtxBits<Type> b)
{
    if (flags & dot_sat)
        return ptx_saturated(ptx_n(a) + ptx_n(b), 32, true);
    return ptx_each_lane<Type>([=](int lane) { return ptx_lane(a, lane) + ptx_lane(b, lane); });
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_sub(PtxBits<Type> a, PtxBits<Type> b)
{
    if (flags & dot_sat)
        return ptx_saturated(ptx_n(a) - ptx_n(b), 32, true);
    return a.bits() - b.bits();
}

template <class Type>
CU2HIP_PTX PtxBits<PtxDouble<Type>> ptx_mul_wide(PtxBits<Type> a, PtxBits<Type> b)
{
    return PtxDouble<Type>(a.value) * PtxDouble<Type>(b.value);
}

template <class Type>
CU2HIP_PTX PtxBits<PtxDouble<Type>> ptx_mad_wide(PtxBits<Type> a, PtxBits<Type> b,
                                                 PtxBits<PtxDouble<Type>> c)
{
    return ptx_mul_wide(a, b).bits() + c.bits();
}

template <class Type> CU2HIP_PTX Type ptx_high_product(Type a, Type b)
{
    return Type(ptx_mul_wide<Type>(a, b).value >> 8 * sizeof a);
}

CU2HIP_PTX long long ptx_high_product(long long a, long long b)
{
    return __mul64hi(a, b);
}

CU2HIP_PTX unsigned long long ptx_high_product(unsigned long long a, unsigned long long b)
{
    return __umul64hi(a, b);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_mul(PtxBits<Type> a, PtxBits<Type> b)
{
    if (flags & dot_hi)
        return ptx_high_product(a.value, b.value);
    return 1u * a.bits() * b.bits();
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_mad(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return ptx_add<Type, flags>(ptx_mul<Type, flags>(a, b), c);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_mul24(PtxBits<Type> a, PtxBits<Type> b)
{
    const long long product = ptx_extended(a.bits(), 24, PtxIsSigned<Type>::value) *
                              ptx_extended(b.bits(), 24, PtxIsSigned<Type>::value);
    return flags & dot_hi ? product >> 16 : product;
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_mad24(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return ptx_add<Type, flags>(ptx_mul24<Type, flags>(a, b), c);
}

template <class Type>
CU2HIP_PTX PtxBits<Type> ptx_sad(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return c.bits() + (a.value < b.value ? b.bits() - a.bits() : a.bits() - b.bits());
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_neg(PtxBits<Type> a)
{
    return 0u - a.bits();
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_abs(PtxBits<Type> a)
{
    return a.value < 0 ? ptx_neg(a).value : a.value;
}

// PTX leaves a division by zero to the machine, whose answer is all ones. C++ leaves it undefined,
// as it does the most negative number divided by -1.
template <class Type> CU2HIP_PTX PtxBits<Type> ptx_div(PtxBits<Type> a, PtxBits<Type> b)
{
    if (b.value == 0)
        return -1;
    if (PtxIsSigned<Type>::value && b.value == Type(-1))
        return ptx_neg(a);
    return a.value / b.value;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_rem(PtxBits<Type> a, PtxBits<Type> b)
{
    if (b.value == 0)
        return -1;
    return PtxIsSigned<Type>::value && b.value == Type(-1) ? 0 : a.value % b.value;
}

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_extreme(PtxBits<Type> a, PtxBits<Type> b)
{
    typedef typename PtxLayout<Type>::Element Element;
    return ptx_each_lane<Type>([=](int lane) {
        const Element extreme =
            ptx_combined<flags>(Element(ptx_lane(a, lane)), Element(ptx_lane(b, lane)));
        return flags & dot_relu ? greater(extreme, Element(0)) : extreme;
    });
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_min(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_extreme<Type, flags | dot_min>(a, b);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_max(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_extreme<Type, flags | dot_max>(a, b);
}

// The byte and the half-word that have the sign of a Type.
template <class Type>
using PtxByte = typename PtxEither<PtxIsSigned<Type>::value, signed char, unsigned char>::type;
template <class Type>
using PtxShort = typename PtxEither<PtxIsSigned<Type>::value, short, unsigned short>::type;

template <class TypeA, class TypeB>
CU2HIP_PTX ptx_reg32 ptx_dp4a(PtxBits<TypeA> a, PtxBits<TypeB> b, PtxBits<TypeA> c)
{
    if (PtxIsSigned<TypeA>::value == PtxIsSigned<TypeB>::value)
        return cu2hip_dp4a(a.value, TypeA(b.value), c.value);
    return packed_dot<PtxByte<TypeA>, PtxByte<TypeB>>(a.bits(), b.bits(), c.bits());
}

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_dp2a(ptx_reg32 a, ptx_reg32 b, ptx_reg32 c)
{
    return packed_dot<PtxShort<TypeA>, PtxByte<TypeB>>(a.value, b.value, c.value,
                                                       flags & dot_hi ? 2 : 0);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
