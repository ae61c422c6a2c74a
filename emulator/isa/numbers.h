/* Bit patterns and the numbers that they stand for. What loops over lanes use has no branches. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define NUMBER static inline __attribute__((always_inline))

typedef union {
    uint32_t bits;
    float value;
} SingleBits;

typedef union {
    uint64_t bits;
    double value;
} DoubleBits;

NUMBER float as_float(uint32_t bits)
{
    return (SingleBits){.bits = bits}.value;
}

NUMBER uint32_t float_bits(float value)
{
    return (SingleBits){.value = value}.bits;
}

NUMBER double as_double(uint64_t bits)
{
    return (DoubleBits){.bits = bits}.value;
}

NUMBER uint64_t double_bits(double value)
{
    return (DoubleBits){.value = value}.bits;
}

NUMBER uint64_t low_bits(unsigned count)
{
    return count >= 64 ? UINT64_MAX : (UINT64_C(1) << count) - 1;
}

NUMBER int64_t sign_extend(uint64_t value, unsigned bits)
{
    return bits ? (int64_t)(value << (64 - bits)) >> (64 - bits) : 0;
}

NUMBER int64_t bounded(int64_t value, int64_t low, int64_t high)
{
    return value < low ? low : value > high ? high : value;
}

NUMBER uint64_t reverse_bits(uint64_t value, unsigned bits)
{
    value = __builtin_bswap64(value);
    value = (value >> 4 & 0x0f0f0f0f0f0f0f0f) | (value & 0x0f0f0f0f0f0f0f0f) << 4;
    value = (value >> 2 & 0x3333333333333333) | (value & 0x3333333333333333) << 2;
    value = (value >> 1 & 0x5555555555555555) | (value & 0x5555555555555555) << 1;
    return value >> (64 - bits);
}

/* These two give -1 for zero, as the instructions do. */
NUMBER int leading_zeros(uint64_t value, unsigned bits)
{
    return value ? __builtin_clzll(value) - (int)(64 - bits) : -1;
}

NUMBER int trailing_zeros(uint64_t value)
{
    return value ? __builtin_ctzll(value) : -1;
}

NUMBER uint32_t flush_single(uint32_t bits)
{
    return bits & 0x7f800000 ? bits : bits & 0x80000000;
}

NUMBER uint32_t flush_half(uint32_t bits)
{
    return bits & 0x7c00 ? bits : bits & 0x8000;
}

/* Reads the low 16 bits. A signalling NaN stays one. */
NUMBER float from_half(uint32_t bits)
{
    int32_t magnitude = bits & 0x7fff;
    uint32_t normal = ((uint32_t)magnitude << 13) + (magnitude >= 0x7c00 ? 224U << 23 : 112U << 23);
    uint32_t tiny = float_bits((float)magnitude * 0x1p-24F);
    return as_float((magnitude < 0x400 ? tiny : normal) | (bits & 0x8000) << 16);
}

/* Rounds in the host's current direction: adding a large number drops the bits that a half lacks,
 * and scaling up overflows where a half would. */
NUMBER uint32_t to_half(float value)
{
    uint32_t bits = float_bits(value), sign = bits & 0x80000000;
    int32_t exponent = bits & 0x7f800000;
    exponent = exponent < 113 << 23 ? 113 << 23 : exponent;
    exponent = exponent > 143 << 23 ? 143 << 23 : exponent;
    float large = as_float((exponent + (13 << 23)) | sign);
    float rounded = fabsf(((value + large) - large) * 0x1p112F * 0x1p-112F);
    int32_t magnitude = float_bits(rounded);
    uint32_t normal = (magnitude >> 13) - (magnitude >= 0x7f800000 ? 224 << 10 : 112 << 10);
    uint32_t tiny = float_bits(rounded + 0.5F) & 0x3ff;
    return (magnitude < 113 << 23 ? tiny : normal) | sign >> 16;
}

/* Keeps a trace of the dropped bits, so that rounding again to a half is rounding once. */
NUMBER float round_to_odd(double value)
{
    uint64_t bits = double_bits(value), dropped = (1 << 29) - 1;
    return (float)as_double((bits | ((bits & dropped) + dropped)) & ~dropped);
}

NUMBER float from_bfloat(uint32_t bits)
{
    return as_float(bits << 16);
}

NUMBER uint32_t to_bfloat(float value)
{
    uint32_t bits = float_bits(value);
    return value != value ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

/* CDNA 3 has the FNUZ formats, with one NaN and no negative zero; RDNA 4 has OCP's. */
typedef enum { E4M3, E5M2, E4M3_FNUZ, E5M2_FNUZ } ByteFormat;

float from_byte_float(uint32_t bits, ByteFormat format);
uint32_t to_byte_float(float value, ByteFormat format, bool saturates);
uint32_t to_half_towards_zero(float value);
