// PTX's logic, shifts and bit fields. Unlike C++, PTX defines shifts by the whole width and more.
#ifndef CU2HIP_PTX_BITS_H
#define CU2HIP_PTX_BITS_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "integer.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_l = ptx_family_flag(0);
constexpr PtxFlags dot_r = ptx_family_flag(1);
constexpr PtxFlags dot_shiftamt = ptx_family_flag(2);

// A mode of prmt is its four selectors, of which the low two bits of c choose one.
constexpr PtxFlags dot_f4e = 0x6543543243213210;
constexpr PtxFlags dot_b4e = 0x0123701267015670;
constexpr PtxFlags dot_rc8 = 0x3333222211110000;
constexpr PtxFlags dot_ecl = 0x3333322232113210;
constexpr PtxFlags dot_ecr = 0x3210221011100000;
constexpr PtxFlags dot_rc16 = 0x3232101032321010;

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_and(PtxBits<Type> a, PtxBits<Type> b)
{
    return a.value & b.value;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_or(PtxBits<Type> a, PtxBits<Type> b)
{
    return a.value | b.value;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_xor(PtxBits<Type> a, PtxBits<Type> b)
{
    return a.value ^ b.value;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_not(PtxBits<Type> a)
{
    return ptx_xor<Type>(a, -1);
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_cnot(PtxBits<Type> a)
{
    return a.value == 0;
}

// Bit 4a + 2b + c of the table is the result for those three bits.
CU2HIP_PTX ptx_reg32 ptx_lop3(ptx_reg32 a, ptx_reg32 b, ptx_reg32 c, ptx_reg32 table)
{
    const auto choose = [](unsigned by, unsigned one, unsigned zero) {
        return zero ^ ((zero ^ one) & by);
    };
    const auto by_c = [=](int at) {
        return choose(c.value, 0u - (table.value >> (at + 1) & 1), 0u - (table.value >> at & 1));
    };
    return choose(a.value, choose(b.value, by_c(6), by_c(4)), choose(b.value, by_c(2), by_c(0)));
}

template <PtxFlags flags>
CU2HIP_PTX PtxPair<unsigned> ptx_lop3_pair(ptx_reg32 a, ptx_reg32 b, ptx_reg32 c, ptx_reg32 table,
                                           ptx_pred other)
{
    const ptx_reg32 result = ptx_lop3(a, b, c, table);
    return {result, ptx_combined<flags, int>(result.value != 0, other.value)};
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_shl(PtxBits<Type> a, ptx_reg32 count)
{
    return count.value < 8 * sizeof a ? a.bits() << count.value : 0;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_shr(PtxBits<Type> a, ptx_reg32 count)
{
    constexpr unsigned last = 8 * sizeof a - 1;
    return count.value <= last || PtxIsSigned<Type>::value ? a.value >> lesser(count.value, last)
                                                           : 0;
}

template <PtxFlags flags> CU2HIP_PTX unsigned ptx_bit_count(ptx_reg32 count)
{
    return flags & dot_clamp ? lesser(count.value, 32u) : count.value & 31;
}

template <PtxFlags flags>
CU2HIP_PTX ptx_reg32 ptx_shf(ptx_reg32 low, ptx_reg32 high, ptx_reg32 count)
{
    const unsigned by = count.value & 31;
    if ((flags & dot_clamp) && count.value > 31)
        return flags & dot_l ? low : high;
    // In this form the optimiser sees a funnel shift.
    if (flags & dot_l)
        return by ? high.value << by | low.value >> (32 - by) : high.value;
    return by ? low.value >> by | high.value << (32 - by) : low.value;
}

template <class Type> CU2HIP_PTX ptx_reg32 ptx_popc(PtxBits<Type> a)
{
    return sizeof a == 8 ? __popcll(a.value) : __popc(unsigned(a.value));
}

template <class Type> CU2HIP_PTX ptx_reg32 ptx_clz(PtxBits<Type> a)
{
    return sizeof a == 8 ? __clzll(static_cast<long long>(a.value)) : __clz(int(a.value));
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_brev(PtxBits<Type> a)
{
    return sizeof a == 8 ? __brevll(a.value) : __brev(unsigned(a.value));
}

template <class Type, PtxFlags flags = 0> CU2HIP_PTX ptx_reg32 ptx_bfind(PtxBits<Type> a)
{
    const bool is_negative = PtxIsSigned<Type>::value && ptx_n(a) < 0;
    const PtxWord<Type> bits = is_negative ? ~a.bits() : a.bits();
    const unsigned zeros = ptx_clz<Type>(bits).value;
    return bits == 0 ? ~0u : flags & dot_shiftamt ? zeros : unsigned(8 * sizeof a - 1) - zeros;
}

CU2HIP_PTX ptx_reg32 ptx_fns(ptx_reg32 mask, ptx_reg32 base, PtxBits<int> offset)
{
    return cu2hip_fns(mask.value, base.value, offset.value);
}

template <class Word> CU2HIP_PTX Word ptx_low_ones(unsigned count)
{
    return ~ptx_shl<Word>(-1, count).value;
}

// A 32-bit field's start and length count by their low byte alone.
template <class Type> CU2HIP_PTX unsigned ptx_field_bound(ptx_reg32 bound)
{
    return sizeof(Type) == 4 ? bound.value & 0xff : bound.value;
}

template <class Type>
CU2HIP_PTX PtxBits<Type> ptx_bfe(PtxBits<Type> a, ptx_reg32 start, ptx_reg32 length)
{
    const unsigned count = lesser(ptx_field_bound<Type>(length), unsigned(8 * sizeof a));
    const PtxBits<Type> shifted = ptx_shr(a, ptx_field_bound<Type>(start));
    if (!PtxIsSigned<Type>::value || count == 0)
        return shifted.bits() & ptx_low_ones<PtxWord<Type>>(count);
    return ptx_shr(ptx_shl(shifted, 8 * sizeof a - count), 8 * sizeof a - count);
}

template <class Type>
CU2HIP_PTX PtxBits<Type> ptx_bfi(PtxBits<Type> field, PtxBits<Type> base, ptx_reg32 start,
                                 ptx_reg32 length)
{
    const unsigned at = ptx_field_bound<Type>(start);
    const Type mask = ptx_shl<Type>(ptx_low_ones<Type>(ptx_field_bound<Type>(length)), at).value;
    return (ptx_shl(field, at).value & mask) | (base.value & ~mask);
}

template <class Type, PtxFlags flags>
CU2HIP_PTX PtxBits<Type> ptx_szext(PtxBits<Type> a, ptx_reg32 length)
{
    return ptx_bfe(a, 0, ptx_bit_count<flags>(length));
}

template <PtxFlags flags> CU2HIP_PTX ptx_reg32 ptx_bmsk(ptx_reg32 start, ptx_reg32 length)
{
    return ptx_shl<unsigned>(ptx_low_ones<unsigned>(ptx_bit_count<flags>(length)),
                             ptx_bit_count<flags>(start));
}

// The top bit of a selector's nibble asks for the sign of the byte instead of the byte.
template <PtxFlags mode = 0> CU2HIP_PTX ptx_reg32 ptx_prmt(ptx_reg32 a, ptx_reg32 b, ptx_reg32 c)
{
    const unsigned selector = mode ? unsigned(mode >> 16 * (c.value & 3)) : c.value;
    const unsigned bytes = cu2hip_byte_perm(a.value, b.value, selector);
    const unsigned asked = (selector >> 3 & 1) | (selector >> 7 & 1) << 8 |
                           (selector >> 11 & 1) << 16 | (selector >> 15 & 1) << 24;
    return (bytes & ~(asked * 0xff)) | (bytes >> 7 & asked) * 0xff;
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
