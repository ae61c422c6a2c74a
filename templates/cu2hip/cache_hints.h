// CUDA's loads and stores with cache hints.
//
// Programs use __ldcg and __ldcv to see what other blocks or the host have written, so these go
// past AMD's nearer caches too. The streaming hints become AMD's non-temporal accesses.
#ifndef CU2HIP_CACHE_HINTS_H
#define CU2HIP_CACHE_HINTS_H

#include "portable.h"

#ifdef __HIP__

namespace cu2hip
{

// The plain type through which a value of that size is moved.
template <int size> struct Carrier;

#define CU2HIP_CARRIER(size, ...)                                                                  \
    template <> struct Carrier<size> {                                                             \
        typedef __VA_ARGS__ __attribute__((may_alias)) type;                                       \
    };
CU2HIP_CARRIER(1, unsigned char)
CU2HIP_CARRIER(2, unsigned short)
CU2HIP_CARRIER(4, unsigned)
CU2HIP_CARRIER(8, unsigned long long)
CU2HIP_CARRIER(16, unsigned __attribute__((ext_vector_type(4))))
#undef CU2HIP_CARRIER

// A value as the widest words that an atomic access can move.
template <class Value> struct AtomicWords {
    typedef typename Carrier<alignof(Value) < 8 ? alignof(Value) : 8>::type Word;
    Word words[sizeof(Value) / sizeof(Word)];
};

template <int scope, class Value> CU2HIP_ON_DEVICE Value load_coherently(const Value *address)
{
    AtomicWords<Value> value;
    auto *from = reinterpret_cast<const typename AtomicWords<Value>::Word *>(address);
    for (auto &word : value.words)
        word = __hip_atomic_load(from++, __ATOMIC_RELAXED, scope);
    return from_bits<Value>(value);
}

template <int scope, class Value>
CU2HIP_ON_DEVICE void store_coherently(Value *address, const Value &value)
{
    const AtomicWords<Value> bits = from_bits<AtomicWords<Value>>(value);
    auto *to = reinterpret_cast<typename AtomicWords<Value>::Word *>(address);
    for (auto word : bits.words)
        __hip_atomic_store(to++, word, __ATOMIC_RELAXED, scope);
}

} // namespace cu2hip

// The one type that HIP's __ldg lacks.
template <class = void> CU2HIP_ON_DEVICE ushort4 __ldg(const ushort4 *address)
{
    return *address;
}

template <class Value> CU2HIP_ON_DEVICE Value cu2hip_ldca(const Value *address)
{
    return *address;
}

template <class Value> CU2HIP_ON_DEVICE Value cu2hip_ldcg(const Value *address)
{
    return cu2hip::load_coherently<__HIP_MEMORY_SCOPE_AGENT>(address);
}

template <class Value> CU2HIP_ON_DEVICE Value cu2hip_ldcv(const Value *address)
{
    return cu2hip::load_coherently<__HIP_MEMORY_SCOPE_SYSTEM>(address);
}

template <class Value> CU2HIP_ON_DEVICE Value cu2hip_ldcs(const Value *address)
{
    typedef typename cu2hip::Carrier<sizeof(Value)>::type Word;
    const Word word = __builtin_nontemporal_load(reinterpret_cast<const Word *>(address));
    return cu2hip::from_bits<Value>(word);
}

template <class Value> CU2HIP_ON_DEVICE Value cu2hip_ldlu(const Value *address)
{
    return cu2hip_ldcs(address);
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_stwb(Value *address, typename cu2hip::Exactly<Value>::type value)
{
    *address = value;
}

// A plain store would stay in one of gfx942's second-level caches.
template <class Value>
CU2HIP_ON_DEVICE void cu2hip_stcg(Value *address, typename cu2hip::Exactly<Value>::type value)
{
    cu2hip::store_coherently<__HIP_MEMORY_SCOPE_AGENT>(address, value);
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_stcs(Value *address, typename cu2hip::Exactly<Value>::type value)
{
    typedef typename cu2hip::Carrier<sizeof(Value)>::type Word;
    __builtin_nontemporal_store(cu2hip::from_bits<Word>(value), reinterpret_cast<Word *>(address));
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_stwt(Value *address, typename cu2hip::Exactly<Value>::type value)
{
    typedef typename cu2hip::Carrier<sizeof(Value)>::type Word;
    *reinterpret_cast<volatile Word *>(address) = cu2hip::from_bits<Word>(value);
}

#endif
#endif
