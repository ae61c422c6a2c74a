// CUDA's SIMD-in-word intrinsics: each works on the two halves or the four bytes of a word.
#ifndef CU2HIP_SIMD_H
#define CU2HIP_SIMD_H

#include "convert.h"

namespace cu2hip
{

// Packs the low bits of operation(a's Part, b's Part) for each Part of the words.
template <class Part, class Operation>
CU2HIP_ANYWHERE unsigned each_part(unsigned a, unsigned b, Operation operation)
{
    constexpr int width = 8 * sizeof(Part);
    unsigned packed = 0;
    for (int at = 0; at < 32; at += width) {
        const int result = operation(Part(a >> at), Part(b >> at));
        packed |= (unsigned(result) & ((1u << width) - 1)) << at;
    }
    return packed;
}

template <class Part> CU2HIP_ANYWHERE int fitted(int x)
{
    return clamped<int>(x, IntegerRange<Part>::lowest, IntegerRange<Part>::highest);
}

CU2HIP_ANYWHERE int distance(int a, int b)
{
    return a < b ? b - a : a - b;
}

template <class Part> CU2HIP_ANYWHERE unsigned sum_of_distances(unsigned a, unsigned b)
{
#ifdef __HIP_DEVICE_COMPILE__
    if (!IntegerRange<Part>::is_signed)
        return sizeof(Part) == 1 ? __builtin_amdgcn_sad_u8(a, b, 0)
                                 : __builtin_amdgcn_sad_u16(a, b, 0);
#endif
    unsigned sum = 0;
    for (unsigned at = 0; at < 32; at += 8 * sizeof(Part))
        sum += distance(Part(a >> at), Part(b >> at));
    return sum;
}

// The wrapping sums and differences, and the test for equality, treat all parts at once.
// `tops` has the top bit of each part.

CU2HIP_ANYWHERE unsigned add_parts(unsigned a, unsigned b, unsigned tops)
{
    return ((a & ~tops) + (b & ~tops)) ^ ((a ^ b) & tops);
}

CU2HIP_ANYWHERE unsigned subtract_parts(unsigned a, unsigned b, unsigned tops)
{
    return ((a | tops) - (b & ~tops)) ^ (~(a ^ b) & tops);
}

// The top bit of each part that differs.
CU2HIP_ANYWHERE unsigned unequal_parts(unsigned a, unsigned b, unsigned tops)
{
    return ((((a ^ b) & ~tops) + ~tops) | (a ^ b)) & tops;
}

} // namespace cu2hip

#define CU2HIP_OF_WORDS(name, result)                                                              \
    CU2HIP_ANYWHERE unsigned cu2hip_v##name(unsigned a, unsigned b)                                \
    {                                                                                              \
        return result;                                                                             \
    }

#define CU2HIP_OF_PARTS(name, Part, result)                                                        \
    CU2HIP_OF_WORDS(name, cu2hip::each_part<Part>(a, b, [](int x, int y) { return int(result); }))

#define CU2HIP_OF_ONE(name, result)                                                                \
    CU2HIP_ANYWHERE unsigned cu2hip_v##name(unsigned a)                                            \
    {                                                                                              \
        return result;                                                                             \
    }

// __vset gives 1 where __vcmp gives all ones.
#define CU2HIP_RELATION(name, Part, operation)                                                     \
    CU2HIP_OF_PARTS(set##name, Part, x operation y)                                                \
    CU2HIP_OF_PARTS(cmp##name, Part, -(x operation y))

#define CU2HIP_BY_SIGN(sign, count, Part)                                                          \
    CU2HIP_OF_PARTS(add##sign##s##count, Part, cu2hip::fitted<Part>(x + y))                        \
    CU2HIP_OF_PARTS(sub##sign##s##count, Part, cu2hip::fitted<Part>(x - y))                        \
    CU2HIP_OF_PARTS(avg##sign##count, Part, (x + y + (x + y >= 0)) >> 1)                           \
    CU2HIP_OF_PARTS(absdiff##sign##count, Part, cu2hip::distance(x, y))                            \
    CU2HIP_OF_PARTS(max##sign##count, Part, cu2hip::greater(x, y))                                 \
    CU2HIP_OF_PARTS(min##sign##count, Part, cu2hip::lesser(x, y))                                  \
    CU2HIP_RELATION(lt##sign##count, Part, <)                                                      \
    CU2HIP_RELATION(le##sign##count, Part, <=)                                                     \
    CU2HIP_RELATION(gt##sign##count, Part, >)                                                      \
    CU2HIP_RELATION(ge##sign##count, Part, >=)                                                     \
    CU2HIP_OF_WORDS(sad##sign##count, cu2hip::sum_of_distances<Part>(a, b))

#define CU2HIP_BY_WIDTH(count, Signed, Unsigned, tops)                                             \
    CU2HIP_BY_SIGN(s, count, Signed)                                                               \
    CU2HIP_BY_SIGN(u, count, Unsigned)                                                             \
    CU2HIP_OF_WORDS(add##count, cu2hip::add_parts(a, b, tops))                                     \
    CU2HIP_OF_WORDS(sub##count, cu2hip::subtract_parts(a, b, tops))                                \
    CU2HIP_OF_WORDS(setne##count, cu2hip::unequal_parts(a, b, tops) >> (32 / count - 1))           \
    CU2HIP_OF_WORDS(seteq##count, cu2hip_vsetne##count(a, b) ^ tops >> (32 / count - 1))           \
    CU2HIP_OF_WORDS(cmpne##count, cu2hip_vsetne##count(a, b) * static_cast<Unsigned>(-1))          \
    CU2HIP_OF_WORDS(cmpeq##count, ~cu2hip_vcmpne##count(a, b))                                     \
    CU2HIP_OF_PARTS(haddu##count, Unsigned, (x + y) >> 1)                                          \
    CU2HIP_OF_ONE(neg##count, cu2hip_vsub##count(0, a))                                            \
    CU2HIP_OF_ONE(negss##count, cu2hip_vsubss##count(0, a))                                        \
    CU2HIP_OF_ONE(abs##count, cu2hip_vabsdiffs##count(a, 0))                                       \
    CU2HIP_OF_ONE(absss##count, cu2hip_vmaxs##count(a, cu2hip_vnegss##count(a)))

CU2HIP_BY_WIDTH(2, short, unsigned short, 0x80008000u)
CU2HIP_BY_WIDTH(4, signed char, unsigned char, 0x80808080u)

#undef CU2HIP_OF_WORDS
#undef CU2HIP_OF_PARTS
#undef CU2HIP_OF_ONE
#undef CU2HIP_RELATION
#undef CU2HIP_BY_SIGN
#undef CU2HIP_BY_WIDTH

#endif
