// PTX's video instructions, which work on the bytes and half-words of registers.
// An operand's selector stays the text that it was, as in {a, "b3210"}; the optimiser reads it.
//
// Since Volta, NVIDIA's assembler emulates the scalar ones, and not always as the manual says.
// These functions follow the GPU, and say where that departs from the manual.
#ifndef CU2HIP_PTX_VIDEO_H
#define CU2HIP_PTX_VIDEO_H

#include "ptx.h"

#ifdef CU2HIP_PTX
extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_po = ptx_family_flag(0);
constexpr PtxFlags dot_shr7 = ptx_family_flag(1);
constexpr PtxFlags dot_shr15 = ptx_family_flag(2);

enum class PtxVideo { add, sub, avrg, absdiff, least, most, shl, shr, set };

struct PtxVideoSource {
    unsigned word;
    bool is_negated;
    const char *selector;

    template <class Value>
    CU2HIP_PTX PtxVideoSource(Value value, const char *text = "")
        : word(ptx_reg32(value).value), is_negated(*text == '-'), selector(text + is_negated)
    {
    }
};

CU2HIP_PTX int ptx_part_width(const char *selector)
{
    return *selector == 'b' ? 8 : *selector == 'h' ? 16 : 32;
}

CU2HIP_PTX int ptx_part_start(const char *selector)
{
    return *selector ? (selector[1] - '0') * ptx_part_width(selector) : 0;
}

template <class Type> CU2HIP_PTX long long ptx_selected(PtxVideoSource source)
{
    return ptx_extended(source.word >> ptx_part_start(source.selector),
                        ptx_part_width(source.selector), PtxIsSigned<Type>::value);
}

template <PtxVideo operation, PtxFlags flags, class Number>
CU2HIP_PTX Number ptx_video_result(Number a, Number b)
{
    const Number count = flags & dot_clamp ? lesser(b, Number(32)) : b & 31;
    switch (operation) {
    case PtxVideo::add:
        return a + b;
    case PtxVideo::sub:
        return a - b;
    case PtxVideo::avrg:
        return (a + b + (a + b >= 0)) >> 1;
    case PtxVideo::absdiff:
        return a < b ? b - a : a - b;
    case PtxVideo::least:
        return lesser(a, b);
    case PtxVideo::most:
        return greater(a, b);
    case PtxVideo::shl:
        return Number(static_cast<unsigned long long>(a) << count);
    case PtxVideo::shr:
        return a >> count;
    default:
        return ptx_holds<flags>(a, b);
    }
}

CU2HIP_PTX unsigned ptx_merged(unsigned word, unsigned part, int start, int width)
{
    const unsigned mask = ~0u >> (32 - width) << start;
    return (word & ~mask) | (part << start & mask);
}

// The intermediate result has 34 bits. Unlike the manual: a negative one saturates a part to its
// top, and a sum without a sign wraps.
template <PtxVideo operation, class TypeD>
CU2HIP_PTX long long ptx_video_saturated(long long x, int width)
{
    constexpr bool is_signed = PtxIsSigned<TypeD>::value;
    x = ptx_extended(x, 34, true);
    if (width < 32)
        return ptx_saturated(x < 0 ? 1ll << width : x, width, is_signed);
    return operation == PtxVideo::add && !is_signed ? greater(x, 0ll)
                                                    : ptx_saturated(x, 32, is_signed);
}

// Unlike the manual: a sum or a difference is an int by the time that it is compared with c, and
// the destination .h1 gets the upper half of the result.
template <PtxVideo operation, class TypeD, class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX unsigned ptx_scalar_video(PtxVideoSource a, PtxVideoSource b, PtxVideoSource c,
                                     const char *part)
{
    typedef typename PtxEither<PtxIsSigned<TypeD>::value, long long, unsigned long long>::type Wide;
    const int start = ptx_part_start(part), width = ptx_part_width(part);
    long long result =
        ptx_video_result<operation, flags>(ptx_selected<TypeA>(a), ptx_selected<TypeB>(b));
    if (flags & dot_sat)
        result = ptx_video_saturated<operation, TypeD>(result, width);
    if (operation == PtxVideo::add || operation == PtxVideo::sub)
        result = int(result);
    const unsigned word = unsigned(ptx_combined<flags, Wide>(result, ptx_selected<TypeD>(c)));
    return ptx_merged(c.word, width == 16 ? word >> start : word, start, width);
}

// Unlike the manual: it computes on ints, whatever the types, which only say how to shift and to
// saturate.
template <class TypeD, class TypeA, class TypeB, PtxFlags flags = 0>
CU2HIP_PTX ptx_reg32 ptx_vmad(PtxVideoSource a, PtxVideoSource b, PtxVideoSource c)
{
    const bool negates_product = a.is_negated != b.is_negated;
    const bool is_signed =
        PtxIsSigned<TypeA>::value || PtxIsSigned<TypeB>::value || negates_product || c.is_negated;
    const long long product = 1ll * int(ptx_selected<TypeA>(a)) * int(ptx_selected<TypeB>(b));
    const long long addend = int(c.word) + ((flags & dot_po) ? 1ll : 0);
    const long long sum =
        (negates_product ? -product : product) + (c.is_negated ? -addend : addend);
    const int shift = flags & dot_shr7 ? 7 : flags & dot_shr15 ? 15 : 0;
    const long long result = ptx_extended(sum >> shift, 64 - shift, is_signed);
    return flags & dot_sat ? ptx_saturated(result, 32, is_signed) : result;
}

// Lane `lane` of a source, whose selector names parts of {b, a} from the highest lane down.
template <class Type, int lanes>
CU2HIP_PTX int ptx_simd_part(unsigned long long both, const char *selector, int usual, int lane)
{
    const int part = *selector ? selector[lanes - lane] - '0' : usual + lane;
    return int(ptx_extended(both >> 32 / lanes * part, 32 / lanes, PtxIsSigned<Type>::value));
}

CU2HIP_PTX bool ptx_mask_has(const char *mask, int lane)
{
    bool has = !*mask;
#pragma unroll
    for (int index = 0; index < 5; index++) {
        has |= *mask == '0' + lane;
        mask += *mask != 0;
    }
    return has;
}

template <PtxVideo operation, int lanes, class TypeD, class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX unsigned ptx_simd_video(PtxVideoSource a, PtxVideoSource b, unsigned word,
                                   const char *mask)
{
    constexpr int width = 32 / lanes;
    const unsigned long long both = static_cast<unsigned long long>(b.word) << 32 | a.word;
#pragma unroll
    for (int lane = 0; lane < lanes; lane++) {
        int result = ptx_video_result<operation, flags>(
            ptx_simd_part<TypeA, lanes>(both, a.selector, 0, lane),
            ptx_simd_part<TypeB, lanes>(both, b.selector, lanes, lane));
        if (flags & dot_sat)
            result = int(ptx_saturated(result, width, PtxIsSigned<TypeD>::value));
        if (ptx_mask_has(mask, lane))
            word = flags & dot_add ? word + result : ptx_merged(word, result, lane * width, width);
    }
    return word;
}

#define CU2HIP_PTX_SCALAR(name, operation)                                                         \
    template <class TypeD, class TypeA, class TypeB, PtxFlags flags = 0>                           \
    CU2HIP_PTX ptx_reg32 name(PtxVideoSource a, PtxVideoSource b, PtxVideoSource c = 0,            \
                              const char *part = "")                                               \
    {                                                                                              \
        return ptx_scalar_video<PtxVideo::operation, TypeD, TypeA, TypeB, flags>(a, b, c, part);   \
    }

#define CU2HIP_PTX_SIMD(name, operation, lanes)                                                    \
    template <class TypeD, class TypeA, class TypeB, PtxFlags flags = 0>                           \
    CU2HIP_PTX ptx_reg32 name##lanes(PtxVideoSource a, PtxVideoSource b, ptx_reg32 c,              \
                                     const char *mask = "")                                        \
    {                                                                                              \
        return ptx_simd_video<PtxVideo::operation, lanes, TypeD, TypeA, TypeB, flags>(             \
            a, b, c.value, mask);                                                                  \
    }

#define CU2HIP_PTX_EVERY_WIDTH(name, operation)                                                    \
    CU2HIP_PTX_SCALAR(name, operation)                                                             \
    CU2HIP_PTX_SIMD(name, operation, 2)                                                            \
    CU2HIP_PTX_SIMD(name, operation, 4)

CU2HIP_PTX_EVERY_WIDTH(ptx_vadd, add)
CU2HIP_PTX_EVERY_WIDTH(ptx_vsub, sub)
CU2HIP_PTX_EVERY_WIDTH(ptx_vabsdiff, absdiff)
CU2HIP_PTX_EVERY_WIDTH(ptx_vmin, least)
CU2HIP_PTX_EVERY_WIDTH(ptx_vmax, most)
CU2HIP_PTX_SCALAR(ptx_vshl, shl)
CU2HIP_PTX_SCALAR(ptx_vshr, shr)
CU2HIP_PTX_SIMD(ptx_vavrg, avrg, 2)
CU2HIP_PTX_SIMD(ptx_vavrg, avrg, 4)

#undef CU2HIP_PTX_SCALAR
#undef CU2HIP_PTX_SIMD
#undef CU2HIP_PTX_EVERY_WIDTH

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_vset(PtxVideoSource a, PtxVideoSource b, PtxVideoSource c = 0,
                              const char *part = "")
{
    return ptx_scalar_video<PtxVideo::set, TypeA, TypeA, TypeB, flags>(a, b, c, part);
}

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_vset2(PtxVideoSource a, PtxVideoSource b, ptx_reg32 c,
                               const char *mask = "")
{
    return ptx_simd_video<PtxVideo::set, 2, unsigned, TypeA, TypeB, flags>(a, b, c.value, mask);
}

template <class TypeA, class TypeB, PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_vset4(PtxVideoSource a, PtxVideoSource b, ptx_reg32 c,
                               const char *mask = "")
{
    return ptx_simd_video<PtxVideo::set, 4, unsigned, TypeA, TypeB, flags>(a, b, c.value, mask);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
