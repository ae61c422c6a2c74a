// PTX's addresses, loads, stores and asynchronous copies.
//
// An access that other blocks are meant to see at once (.volatile, .relaxed, .cg and their kin)
// becomes an atomic one, since that is how AMD's compiler is told to pass the nearer caches.
#ifndef CU2HIP_PTX_MEMORY_H
#define CU2HIP_PTX_MEMORY_H

#include "ptx.h"

#ifdef CU2HIP_PTX
#include "address_space.h"

extern "C++" {
namespace cu2hip
{

constexpr PtxFlags dot_relaxed = ptx_family_flag(0);
constexpr PtxFlags dot_acquire = dot_relaxed | ptx_family_flag(1);
constexpr PtxFlags dot_release = dot_relaxed | ptx_family_flag(2);
constexpr PtxFlags dot_acq_rel = dot_acquire | dot_release;
constexpr PtxFlags dot_volatile = dot_relaxed | dot_sys;
constexpr PtxFlags dot_cg = dot_relaxed | dot_gpu;
constexpr PtxFlags dot_cv = dot_relaxed | dot_sys;
constexpr PtxFlags dot_wt = dot_relaxed | dot_sys;
constexpr PtxFlags dot_nc = ptx_family_flag(3);

constexpr PtxFlags dot_to = ptx_family_flag(4);
constexpr PtxFlags dot_global = ptx_family_flag(5);
constexpr PtxFlags dot_const = dot_global;
constexpr PtxFlags dot_shared = ptx_family_flag(6);
constexpr PtxFlags dot_local = ptx_family_flag(7);

// ---- Addresses ----

CU2HIP_PTX char *ptx_generic(ptx_reg64 base, long long offset = 0)
{
    return reinterpret_cast<char *>(base.value) + offset;
}

CU2HIP_PTX char *ptx_global(ptx_reg64 base, long long offset = 0)
{
#ifdef __HIP__
    return (char *)(__attribute__((address_space(1))) char *)base.value + offset;
#else
    return ptx_generic(base, offset);
#endif
}

// The low 32 bits of a generic pointer are its shared or local address, as they are on NVIDIA.
CU2HIP_PTX char *ptx_shared(ptx_reg32 base, ptx_reg32 offset = 0)
{
    return static_cast<char *>(cu2hip_cvta_shared_to_generic(base.value + offset.value));
}

CU2HIP_PTX char *ptx_local(ptx_reg32 base, ptx_reg32 offset = 0)
{
    return static_cast<char *>(cu2hip_cvta_local_to_generic(base.value + offset.value));
}

template <class Type, PtxFlags flags> CU2HIP_PTX PtxBits<Type> ptx_cvta(PtxBits<Type> a)
{
    if (flags & dot_global)
        return a;
    if (!(flags & dot_to))
        return flags & dot_shared ? ptx_shared(a) : ptx_local(a);
    return flags & dot_shared ? cu2hip_cvta_generic_to_shared(ptx_generic(a))
                              : cu2hip_cvta_generic_to_local(ptx_generic(a));
}

template <PtxFlags flags> CU2HIP_PTX ptx_pred ptx_isspacep(ptx_reg64 a)
{
    return flags & dot_shared  ? cu2hip_isShared(ptx_generic(a))
           : flags & dot_local ? cu2hip_isLocal(ptx_generic(a))
                               : cu2hip_isGlobal(ptx_generic(a));
}

// A cache policy is a hint, and every instruction that takes one ignores it.
CU2HIP_PTX ptx_reg64 ptx_createpolicy()
{
    return 0;
}

// ---- Loads and stores ----

template <PtxFlags flags> struct PtxOrdering {
    static constexpr bool acquires = (flags & dot_acquire) == dot_acquire;
    static constexpr bool releases = (flags & dot_release) == dot_release;
    static constexpr int order = acquires   ? (releases ? __ATOMIC_ACQ_REL : __ATOMIC_ACQUIRE)
                                 : releases ? __ATOMIC_RELEASE
                                            : __ATOMIC_RELAXED;
    static constexpr int load_order = acquires ? __ATOMIC_ACQUIRE : __ATOMIC_RELAXED;
    static constexpr int store_order = releases ? __ATOMIC_RELEASE : __ATOMIC_RELAXED;
    static constexpr int scope = flags & dot_sys   ? __HIP_MEMORY_SCOPE_SYSTEM
                                 : flags & dot_cta ? __HIP_MEMORY_SCOPE_WORKGROUP
                                                   : __HIP_MEMORY_SCOPE_AGENT;
};

// `size` aligned bytes, which move in one piece and may be of any type.
template <int size, bool fits_atomic = size <= 8> struct PtxChunk {
    typedef typename PtxUnsigned<size>::type Bits;
    typedef Bits __attribute__((may_alias)) Place;

    template <PtxFlags flags> static CU2HIP_PTX Bits load(const char *from)
    {
        typedef PtxOrdering<flags> Ordering;
        return __hip_atomic_load(reinterpret_cast<const Place *>(from), Ordering::load_order,
                                 Ordering::scope);
    }

    template <PtxFlags flags> static CU2HIP_PTX void store(char *to, Bits bits)
    {
        typedef PtxOrdering<flags> Ordering;
        __hip_atomic_store(reinterpret_cast<Place *>(to), bits, Ordering::store_order,
                           Ordering::scope);
    }
};

// Too wide for an atomic. A volatile access passes the caches as well, and fences give the order.
template <int size> struct PtxChunk<size, false> {
    typedef ptx_b128 __attribute__((may_alias)) Place;
    struct Bits {
        ptx_b128 pieces[size / 16];
    };

    template <PtxFlags flags> static CU2HIP_PTX Bits load(const char *from)
    {
        Bits bits;
        for (int index = 0; index < size / 16; index++)
            bits.pieces[index] = reinterpret_cast<const volatile Place *>(from)[index];
        if (PtxOrdering<flags>::acquires)
            ptx_fence<flags>();
        return bits;
    }

    template <PtxFlags flags> static CU2HIP_PTX void store(char *to, Bits bits)
    {
        if (PtxOrdering<flags>::releases)
            ptx_fence<flags>();
        for (int index = 0; index < size / 16; index++)
            reinterpret_cast<volatile Place *>(to)[index] = bits.pieces[index];
    }
};

// An asm statement keeps its place among the other memory accesses, and so do these.
template <class Type, int count, PtxFlags flags = 0>
CU2HIP_PTX PtxVector<Type, count> ptx_ld_vector(const char *from)
{
    typedef PtxVector<Type, count> Vector;
    if ((flags & dot_relaxed) && !(flags & dot_nc))
        return from_bits<Vector>(PtxChunk<sizeof(Vector)>::template load<flags>(from));
    if (!(flags & dot_nc))
        ptx_compiler_barrier();
    Vector vector;
    __builtin_memcpy(&vector, __builtin_assume_aligned(from, sizeof vector), sizeof vector);
    return vector;
}

template <class Type, PtxFlags flags = 0, int count>
CU2HIP_PTX void ptx_st_vector(char *to, const PtxBits<Type> (&parts)[count])
{
    typedef PtxChunk<sizeof parts> Chunk;
    if (flags & dot_relaxed)
        Chunk::template store<flags>(to, from_bits<typename Chunk::Bits>(parts));
    else
        __builtin_memcpy(__builtin_assume_aligned(to, sizeof parts), parts, sizeof parts);
    ptx_compiler_barrier();
}

template <class Type, PtxFlags flags = 0> CU2HIP_PTX PtxBits<Type> ptx_ld(const char *from)
{
    return ptx_ld_vector<Type, 1, flags>(from).parts[0];
}

template <class Type, PtxFlags flags = 0> CU2HIP_PTX void ptx_st(char *to, PtxBits<Type> a)
{
    ptx_st_vector<Type, flags>(to, {a});
}

// ---- Asynchronous copies: each is done when its call returns, which PTX allows ----

template <int size> CU2HIP_PTX void ptx_copy(char *to, const char *from, unsigned given)
{
    if (given >= size) {
        __builtin_memcpy(__builtin_assume_aligned(to, size), __builtin_assume_aligned(from, size),
                         size);
        return;
    }
    __builtin_memset(__builtin_assume_aligned(to, size), 0, size);
#pragma nounroll
    for (unsigned index = 0; index < given; index++)
        to[index] = from[index];
}

// The last operand is how many bytes to read, or a predicate that says to read none.
template <class Count> CU2HIP_PTX unsigned ptx_bytes_given(Count count)
{
    return ptx_reg32(count);
}
CU2HIP_PTX unsigned ptx_bytes_given(bool ignore)
{
    return ignore ? 0 : ~0u;
}
CU2HIP_PTX unsigned ptx_bytes_given(ptx_pred ignore)
{
    return ptx_bytes_given(ignore.value);
}

template <class Given = unsigned>
CU2HIP_PTX void ptx_cp_async(char *to, const char *from, ptx_reg32 size, Given given = ~0u)
{
    if (size.value == 16)
        ptx_copy<16>(to, from, ptx_bytes_given(given));
    else if (size.value == 8)
        ptx_copy<8>(to, from, ptx_bytes_given(given));
    else
        ptx_copy<4>(to, from, ptx_bytes_given(given));
}

} // namespace cu2hip
} // extern "C++"
#endif
#endif
