// PTX's atom and red. What AMD has no instruction for is a loop of compare-and-swap.
#ifndef CU2HIP_PTX_ATOMIC_H
#define CU2HIP_PTX_ATOMIC_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "any_memory.h"
#include "ptx_memory.h"
#include "ptx_real.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_inc = ptx_family_flag(8);
constexpr PtxFlags dot_dec = ptx_family_flag(9);
constexpr PtxFlags dot_exch = ptx_family_flag(10);

template <class Type, PtxFlags flags = 0>
CU2HIP_PTX PtxBits<Type> ptx_atom_cas(char *at, PtxBits<Type> expected, PtxBits<Type> desired)
{
    typedef PtxOrdering<flags> Ordering;
    PtxWord<Type> seen = expected.bits();
    __hip_atomic_compare_exchange_strong(reinterpret_cast<PtxWord<Type> *>(at), &seen,
                                         desired.bits(), Ordering::order, Ordering::load_order,
                                         Ordering::scope);
    return seen;
}

template <class Type, PtxFlags flags, class Change>
CU2HIP_PTX PtxBits<Type> ptx_update(char *at, Change change)
{
    PtxBits<Type> expected, seen = ptx_ld<Type, dot_relaxed>(at);
    do {
        expected = seen;
        seen = ptx_atom_cas<Type, flags>(at, expected, change(expected));
    } while (seen.bits() != expected.bits());
    return seen;
}

template <class Type, PtxFlags flags, int fraction_bits = PtxCodecOf<Type>::fraction_bits>
struct PtxAtomic;

// Integers.
template <class Type, PtxFlags flags> struct PtxAtomic<Type, flags, 0> {
    static CU2HIP_PTX Type counted(Type old, Type limit)
    {
        if (flags & dot_inc)
            return old >= limit ? 0 : old + 1;
        return old == 0 || old > limit ? limit : old - 1;
    }

    static CU2HIP_PTX PtxBits<Type> apply(char *at, PtxBits<Type> b)
    {
        constexpr int order = PtxOrdering<flags>::order, scope = PtxOrdering<flags>::scope;
        Type *const place = reinterpret_cast<Type *>(at);
        if (flags & (dot_inc | dot_dec))
            return ptx_update<Type, flags>(
                at, [=](PtxBits<Type> old) { return counted(old.value, b.value); });
        return flags & dot_add   ? fetch_add(place, b.value, order, scope)
               : flags & dot_min ? fetch_min(place, b.value, order, scope)
               : flags & dot_max ? fetch_max(place, b.value, order, scope)
               : flags & dot_and ? fetch_and(place, b.value, order, scope)
               : flags & dot_or  ? fetch_or(place, b.value, order, scope)
               : flags & dot_xor ? fetch_xor(place, b.value, order, scope)
                                 : __hip_atomic_exchange(place, b.value, order, scope);
    }
};

// Float and double, which can only add.
template <class Type, PtxFlags flags, int fraction_bits> struct PtxAtomic {
    static CU2HIP_PTX PtxBits<Type> apply(char *at, PtxBits<Type> b)
    {
        constexpr int order = PtxOrdering<flags>::order, scope = PtxOrdering<flags>::scope;
        Type *const place = reinterpret_cast<Type *>(at);
        return fetch_add(place, b.value, order, scope);
    }
};

// Half and bfloat16.
template <class Format, class Storage, int lanes, PtxFlags flags, int fraction_bits>
struct PtxAtomic<PtxPacked<Format, Storage, lanes>, flags, fraction_bits> {
    typedef PtxPacked<Format, Storage, lanes> Type;

    static CU2HIP_PTX PtxBits<Type> apply(char *at, PtxBits<Type> b)
    {
        const auto combine = [](float x, float y) {
            return flags & dot_add ? x + y : ptx_real_extreme<flags>(x, y);
        };
        return ptx_update<Type, flags>(
            at, [=](PtxBits<Type> old) { return ptx_lanewise<Type, 0>(combine, old, b); });
    }
};

template <class Type, PtxFlags flags> CU2HIP_PTX PtxBits<Type> ptx_atom(char *at, PtxBits<Type> b)
{
    return PtxAtomic<Type, flags>::apply(at, b);
}

// As in PTX, each element is atomic by itself.
template <class Type, int count, PtxFlags flags>
CU2HIP_PTX PtxVector<Type, count> ptx_atom_vector(char *at, const PtxBits<Type> (&parts)[count])
{
    PtxVector<Type, count> old;
#pragma unroll
    for (int index = 0; index < count; index++)
        old.parts[index] = ptx_atom<Type, flags>(at + index * sizeof *parts, parts[index]);
    return old;
}

template <class Type, PtxFlags flags, int count>
CU2HIP_PTX void ptx_red_vector(char *at, const PtxBits<Type> (&parts)[count])
{
    ptx_atom_vector<Type, count, flags>(at, parts);
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
