#include "numbers.h"

static const struct {
    int fraction_bits, bias;
    uint32_t largest, overflow, nan;
} formats[] = {
    [E4M3] = {3, 7, 0x7e, 0x7f, 0x7f},
    [E5M2] = {2, 15, 0x7b, 0x7c, 0x7e},
    [E4M3_FNUZ] = {3, 8, 0x7f, 0x80, 0x80},
    [E5M2_FNUZ] = {2, 16, 0x7f, 0x80, 0x80},
};

float from_byte_float(uint32_t bits, ByteFormat format)
{
    int fraction_bits = formats[format].fraction_bits;
    uint32_t magnitude = bits & 0x7f;
    float sign = bits & 0x80 ? -1 : 1;
    if (format >= E4M3_FNUZ && (bits & 0xff) == 0x80)
        return -NAN;
    if (magnitude > formats[format].largest)
        return format == E5M2 && magnitude == 0x7c ? sign * INFINITY : copysignf(NAN, sign);
    int exponent = (int)magnitude >> fraction_bits;
    uint32_t significand = magnitude & low_bits(fraction_bits);
    if (exponent)
        significand |= 1U << fraction_bits;
    int scale = (exponent ? exponent : 1) - formats[format].bias - fraction_bits;
    return sign * (float)significand * as_float((uint32_t)(scale + 127) << 23);
}

uint32_t to_byte_float(float value, ByteFormat format, bool saturates)
{
    int fraction_bits = formats[format].fraction_bits, least = 1 - formats[format].bias;
    uint32_t sign = signbit(value) ? 0x80 : 0;
    if (isnan(value))
        return sign | formats[format].nan;
    if (isinf(value))
        return sign | formats[format].overflow;
    int exponent = value == 0 || ilogbf(value) < least ? least : ilogbf(value);
    uint32_t steps = (uint32_t)roundevenf(ldexpf(fabsf(value), fraction_bits - exponent));
    uint32_t magnitude = ((uint32_t)(exponent - least) << fraction_bits) + steps;
    if (magnitude > formats[format].largest)
        return sign | (saturates ? formats[format].largest : formats[format].overflow);
    return magnitude || format < E4M3_FNUZ ? sign | magnitude : 0;
}

uint32_t to_half_towards_zero(float value)
{
    uint32_t half = to_half(value);
    return fabsf(from_half(half)) > fabsf(value) ? half - 1 : half;
}
