// half and half2.
#include "float16_cases.h"

CONVERSIONS(half, half)
COMPARISONS(half, half2)
FUNCTIONS(half, half2)

SAME(__float2half, (float a), (a))
SAME(__floats2half2_rn, (float a, float b), (a, b))
SAME(__half22float2, (half2 a), (a))
COMPARE("to float on a host", exact, (half a), (__half2float(a)),
        (cu2hip::decode<cu2hip::FormatHalf>(__half_as_ushort(a))))
COMPARE("from float on a host", exact, (float a), (__half_as_ushort(__float2half(a))),
        (u16(cu2hip::encode<cu2hip::FormatHalf>(a))))
COMPARE("raw", exact, (u16 a), (half(__half_raw{a})), (half(cu2hip_half_raw{a})))
