// PTX's additions and subtractions with a carry.
//
// The carry flag outlives its asm statement: big-integer libraries pass it through loops and from
// one small function to the next. AMD has no per-thread variables, so it is a byte of shared memory
// for each thread. Once a chain is inlined, the optimiser keeps the flag in a register and removes
// the memory; where it cannot, the result is still right.
#ifndef CU2HIP_PTX_CARRY_H
#define CU2HIP_PTX_CARRY_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "ptx_integer.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_cc = ptx_family_flag(0);

// A type of its own tells the optimiser that no store of the program's can change it.
enum class PtxCarry : bool { clear, set };

// The optimiser removes only memory that no other unit can see. But units that are linked together
// share their inline functions, and so must share the flag.
#ifdef __CLANG_RDC__
#define CU2HIP_PTX_CARRY_LINKAGE
#else
#define CU2HIP_PTX_CARRY_LINKAGE static
#endif

CU2HIP_PTX_CARRY_LINKAGE CU2HIP_PTX PtxCarry &ptx_carry()
{
    constexpr int largest_block = 1024;
    __shared__ PtxCarry carries[largest_block];
    return carries[ptx_thread()];
}

template <PtxFlags flags, class Word> CU2HIP_PTX Word ptx_sum(Word a, Word b, PtxCarry carry)
{
    const Word partial = a + b;
    const Word sum = partial + Word(carry);
    if (flags & dot_cc)
        ptx_carry() = PtxCarry((partial < a) | (sum < partial));
    return sum;
}

template <class Type> CU2HIP_PTX PtxBits<Type> ptx_add_cc(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_sum<dot_cc>(a.bits(), b.bits(), PtxCarry::clear);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_addc(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_sum<flags>(a.bits(), b.bits(), ptx_carry());
}

// The manual speaks of a borrow, but the GPU adds the complement and keeps that sum's carry.
// It shows where addc follows sub.cc, or subc follows add.cc.
template <class Type> CU2HIP_PTX PtxBits<Type> ptx_sub_cc(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_sum<dot_cc>(a.bits(), ~b.bits(), PtxCarry::set);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_subc(PtxBits<Type> a, PtxBits<Type> b)
{
    return ptx_sum<flags>(a.bits(), ~b.bits(), ptx_carry());
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_mad_cc(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return ptx_add_cc<Type>(ptx_mul<Type, flags>(a, b), c);
}

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_madc(PtxBits<Type> a, PtxBits<Type> b, PtxBits<Type> c)
{
    return ptx_addc<Type, flags>(ptx_mul<Type, flags>(a, b), c);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
