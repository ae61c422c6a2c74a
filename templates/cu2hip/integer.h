// CUDA's integer intrinsics that HIP lacks, or declares with other types.
#ifndef CU2HIP_INTEGER_H
#define CU2HIP_INTEGER_H

#include "portable.h"

#ifdef CU2HIP_GPU_COMPILER

// HIP's return unsigned, which changes the comparisons and differences that they are used in.
CU2HIP_ON_DEVICE int cu2hip_popc(unsigned x)
{
    return static_cast<int>(__popc(x));
}
CU2HIP_ON_DEVICE int cu2hip_popcll(unsigned long long x)
{
    return static_cast<int>(__popcll(x));
}

// HIP has two overloads of each, so that an argument such as a uint64_t is ambiguous.
CU2HIP_ON_DEVICE int cu2hip_ffs(int x)
{
    return __ffs(x);
}
CU2HIP_ON_DEVICE int cu2hip_ffsll(long long x)
{
    return __ffsll(x);
}

// HIP's returns int.
CU2HIP_ON_DEVICE unsigned cu2hip_umul24(unsigned a, unsigned b)
{
    return (a & 0xffffff) * (b & 0xffffff);
}

// HIP's subtracts in int, which overflows.
CU2HIP_ON_DEVICE unsigned cu2hip_sad(int a, int b, unsigned sum)
{
    return unsigned(cu2hip::greater(a, b)) - unsigned(cu2hip::lesser(a, b)) + sum;
}

// Byte i of the result is the byte of {high, low} that bits 4i to 4i + 2 of `selector` name.
CU2HIP_ON_DEVICE unsigned cu2hip_byte_perm(unsigned low, unsigned high, unsigned selector)
{
    const unsigned halves = (selector & 0x77) | (selector & 0x7700) << 8;
    const unsigned bytes = (halves | halves << 4) & 0x07070707;
#ifdef __HIP_DEVICE_COMPILE__
    return __builtin_amdgcn_perm(high, low, bytes);
#else
    const unsigned long long both = static_cast<unsigned long long>(high) << 32 | low;
    unsigned result = 0;
    for (int at = 0; at < 32; at += 8)
        result |= unsigned(both >> 8 * (bytes >> at & 7) & 0xff) << at;
    return result;
#endif
}

// The position of the offset-th set bit from `base`, upward or downward; all ones if there is none.
CU2HIP_ON_DEVICE unsigned cu2hip_fns(unsigned mask, unsigned base, int offset)
{
    if (base > 31)
        return ~0u;
    if (offset == 0)
        return mask >> base & 1 ? base : ~0u;
    const bool downward = offset < 0;
    unsigned rest = downward ? __brev(mask) & ~0u << (31 - base) : mask & ~0u << base;
    for (unsigned count = downward ? 0u - offset : offset; count > 1 && rest; --count)
        rest &= rest - 1;
    if (!rest)
        return ~0u;
    return downward ? 32 - __ffs(int(rest)) : __ffs(int(rest)) - 1;
}

namespace cu2hip
{

// Part `index` of a word of packed Parts.
template <class Part> CU2HIP_ON_DEVICE Part part_of(unsigned word, int index)
{
    return static_cast<Part>(word >> 8 * sizeof(Part) * index);
}

// sum + the products of a's parts with as many of b's, from b's part `first` on.
template <class PartA, class PartB>
CU2HIP_ON_DEVICE unsigned packed_dot(unsigned a, unsigned b, unsigned sum, int first = 0)
{
    for (int index = 0; index < int(4 / sizeof(PartA)); ++index)
        sum += unsigned(part_of<PartA>(a, index) * part_of<PartB>(b, first + index));
    return sum;
}

} // namespace cu2hip

#if defined(__gfx906__) || defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) ||    \
    defined(__gfx950__) || defined(__gfx1030__) || defined(__gfx1031__) || defined(__gfx1032__)
#define CU2HIP_DOT_INSTRUCTIONS(a, b, sum) __builtin_amdgcn_sdot4(a, b, sum, false)
#elif defined(__GFX11__) || defined(__GFX12__)
#define CU2HIP_DOT_INSTRUCTIONS(a, b, sum) __builtin_amdgcn_sudot4(true, a, true, b, sum, false)
#endif

CU2HIP_ON_DEVICE int cu2hip_dp4a(int a, int b, int sum)
{
#ifdef CU2HIP_DOT_INSTRUCTIONS
    return CU2HIP_DOT_INSTRUCTIONS(a, b, sum);
#else
    return int(cu2hip::packed_dot<signed char, signed char>(a, b, sum));
#endif
}

CU2HIP_ON_DEVICE unsigned cu2hip_dp4a(unsigned a, unsigned b, unsigned sum)
{
#ifdef CU2HIP_DOT_INSTRUCTIONS
    return __builtin_amdgcn_udot4(a, b, sum, false);
#else
    return cu2hip::packed_dot<unsigned char, unsigned char>(a, b, sum);
#endif
}

#define CU2HIP_ON_VECTORS(name, Word, VectorA, VectorB)                                            \
    CU2HIP_ON_DEVICE Word cu2hip_##name(VectorA a, VectorB b, Word sum)                            \
    {                                                                                              \
        return cu2hip_##name(cu2hip::from_bits<Word>(a), cu2hip::from_bits<Word>(b), sum);         \
    }

#define CU2HIP_DP2A(name, first)                                                                   \
    CU2HIP_ON_DEVICE int cu2hip_##name(int a, int b, int sum)                                      \
    {                                                                                              \
        return int(cu2hip::packed_dot<short, signed char>(a, b, sum, first));                      \
    }                                                                                              \
    CU2HIP_ON_DEVICE unsigned cu2hip_##name(unsigned a, unsigned b, unsigned sum)                  \
    {                                                                                              \
        return cu2hip::packed_dot<unsigned short, unsigned char>(a, b, sum, first);                \
    }                                                                                              \
    CU2HIP_ON_VECTORS(name, int, short2, char4)                                                    \
    CU2HIP_ON_VECTORS(name, unsigned, ushort2, uchar4)

CU2HIP_ON_VECTORS(dp4a, int, char4, char4)
CU2HIP_ON_VECTORS(dp4a, unsigned, uchar4, uchar4)
CU2HIP_DP2A(dp2a_lo, 0)
CU2HIP_DP2A(dp2a_hi, 2)

#undef CU2HIP_DOT_INSTRUCTIONS
#undef CU2HIP_ON_VECTORS
#undef CU2HIP_DP2A

#endif
#endif
