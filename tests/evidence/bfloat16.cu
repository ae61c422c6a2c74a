// bfloat16 and bfloat162.
#include "float16_cases.h"

CONVERSIONS(bf16, bfloat16)
COMPARISONS(bf16, bf162)
FUNCTIONS(bf16, bf162)

ADAPTER(floats2bfloat162_rn, "", (float a, float b), (a, b))
ADAPTER(bfloat1622float2, "", (bf162 a), (a))
ADAPTER(lows2bfloat162, "", (bf162 a, bf162 b), (a, b))
ADAPTER(highs2bfloat162, "", (bf162 a, bf162 b), (a, b))
COMPARE("bits from float", exact, (float a), (__bfloat16_as_ushort(__float2bfloat16(a))),
        (cu2hip_bfloat16_as_ushort(cu2hip_float2bfloat16(a))))
TWIN("from half", exact, (half a), (bf16(a)))
TWIN("to int", exact, (bf16 a), (int(a)))
TWIN("to unsigned char", exact, (bf16 a), (u8(a)))
TWIN("to unsigned long long", exact, (bf16 a), (u64(a)))
