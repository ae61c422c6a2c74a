// The conversions of half and bfloat16 that name a rounding mode, an integer type or double.
// HIP's ignore the mode and do not saturate.
#ifndef CU2HIP_FLOAT16_CONVERT_H
#define CU2HIP_FLOAT16_CONVERT_H

#include "bfloat16.h"

namespace cu2hip
{

// An integer too long for a float is out of half's range, however it is rounded.
template <class Scalar, class Integer> CU2HIP_ANYWHERE float on_way_to(Integer x)
{
    return Float16Traits<Scalar>::Format::bias < 24 ? static_cast<float>(x) : sticky_float(x);
}

} // namespace cu2hip

#define CU2HIP_TO_INTEGER(Scalar, type, name, Integer, mode)                                       \
    CU2HIP_ANYWHERE Integer cu2hip_##type##2##name##_##mode(Scalar x)                              \
    {                                                                                              \
        return cu2hip::to_integer<Integer>(cu2hip::widened(x), cu2hip::Round::mode);               \
    }

#define CU2HIP_BOTH_WAYS(Scalar, type, name, Integer, mode)                                        \
    CU2HIP_TO_INTEGER(Scalar, type, name, Integer, mode)                                           \
    CU2HIP_ANYWHERE Scalar cu2hip_##name##2##type##_##mode(Integer x)                              \
    {                                                                                              \
        return cu2hip::narrowed<Scalar>(cu2hip::on_way_to<Scalar>(x), cu2hip::Round::mode);        \
    }

#define CU2HIP_INTEGERS(Scalar, type, mode)                                                        \
    CU2HIP_BOTH_WAYS(Scalar, type, short, short, mode)                                             \
    CU2HIP_BOTH_WAYS(Scalar, type, ushort, unsigned short, mode)                                   \
    CU2HIP_BOTH_WAYS(Scalar, type, int, int, mode)                                                 \
    CU2HIP_BOTH_WAYS(Scalar, type, uint, unsigned, mode)                                           \
    CU2HIP_BOTH_WAYS(Scalar, type, ll, long long, mode)                                            \
    CU2HIP_BOTH_WAYS(Scalar, type, ull, unsigned long long, mode)

#define CU2HIP_FROM(Float, Scalar, name, mode)                                                     \
    CU2HIP_ANYWHERE Scalar cu2hip_##Float##2##name(Float x)                                        \
    {                                                                                              \
        return cu2hip::narrowed<Scalar>(x, cu2hip::Round::mode);                                   \
    }

#define CU2HIP_CONVERSIONS(Scalar, type)                                                           \
    CU2HIP_INTEGERS(Scalar, type, rn)                                                              \
    CU2HIP_INTEGERS(Scalar, type, rz)                                                              \
    CU2HIP_INTEGERS(Scalar, type, ru)                                                              \
    CU2HIP_INTEGERS(Scalar, type, rd)                                                              \
    CU2HIP_TO_INTEGER(Scalar, type, char, signed char, rz)                                         \
    CU2HIP_TO_INTEGER(Scalar, type, uchar, unsigned char, rz)                                      \
    CU2HIP_FROM(double, Scalar, type, rn)                                                          \
    CU2HIP_FROM(float, Scalar, type##_rz, rz)                                                      \
    CU2HIP_FROM(float, Scalar, type##_ru, ru)                                                      \
    CU2HIP_FROM(float, Scalar, type##_rd, rd)

CU2HIP_CONVERSIONS(__half, half)
CU2HIP_CONVERSIONS(cu2hip_bfloat16, bfloat16)

#undef CU2HIP_TO_INTEGER
#undef CU2HIP_BOTH_WAYS
#undef CU2HIP_INTEGERS
#undef CU2HIP_FROM
#undef CU2HIP_CONVERSIONS

#endif
