// Exchange and compare-and-swap of the sizes that HIP lacks. AMD has no instruction for 128 bits,
// so those take a lock that the address chooses from a table in the code object.
#ifndef CU2HIP_EXCHANGES_H
#define CU2HIP_EXCHANGES_H

#include "portable.h"

#ifdef __HIP__

namespace cu2hip
{

// One load or store, so that a reader without the lock sees no half of an update.
typedef unsigned long long WideBits __attribute__((ext_vector_type(2)));

// As a template, it has a table only in code that uses it.
template <int count = 1024> CU2HIP_ON_DEVICE unsigned *lock_for(const void *address)
{
    static unsigned locks[count];
    return locks + reinterpret_cast<unsigned long long>(address) / sizeof(WideBits) % count;
}

// The vote keeps the lanes in one loop: a lane that left it with the lock would wait for the rest.
template <class Value, class Test>
CU2HIP_ON_DEVICE Value replace_wide(Value *address, const Value &value, Test is_to_go)
{
    static_assert(alignof(Value) >= sizeof(WideBits), "CUDA wants these aligned to 16 bytes");
    volatile WideBits *const cell = reinterpret_cast<volatile WideBits *>(address);
    unsigned *const lock = lock_for(address);
    WideBits old = 0;
    for (bool is_waiting = true; __any(is_waiting);) {
        if (!is_waiting ||
            __hip_atomic_exchange(lock, 1u, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT))
            continue;
        old = *cell;
        if (is_to_go(old))
            *cell = from_bits<WideBits>(value);
        __hip_atomic_store(lock, 0u, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
        is_waiting = false;
    }
    return __builtin_bit_cast(Value, old);
}

template <class Value, bool is_wide = sizeof(Value) == sizeof(WideBits)> struct OfWidth {
    typedef Value Narrow;
};
template <class Value> struct OfWidth<Value, true> {
    typedef Value Wide;
};
template <class Value> using IfNarrow = typename OfWidth<Value>::Narrow;
template <class Value> using Wide = typename OfWidth<Value>::Wide;

} // namespace cu2hip

// ROCm has this one from version 7. As a template, it yields to that.
template <class = void>
CU2HIP_ON_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                          unsigned short value)
{
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return expected;
}

#define CU2HIP_WIDE(exchange, compare_and_swap)                                                    \
    template <class Value>                                                                         \
    CU2HIP_ON_DEVICE Value exchange(Value *address, cu2hip::Wide<Value> value)                     \
    {                                                                                              \
        return cu2hip::replace_wide(address, value, [](cu2hip::WideBits) { return true; });        \
    }                                                                                              \
    template <class Value>                                                                         \
    CU2HIP_ON_DEVICE Value compare_and_swap(Value *address, cu2hip::Wide<Value> expected,          \
                                            cu2hip::Wide<Value> value)                             \
    {                                                                                              \
        const auto bits = cu2hip::from_bits<cu2hip::WideBits>(expected);                           \
        return cu2hip::replace_wide(address, value, [=](cu2hip::WideBits old) {                    \
            return old.x == bits.x && old.y == bits.y;                                             \
        });                                                                                        \
    }

CU2HIP_WIDE(atomicExch, atomicCAS)
CU2HIP_WIDE(cu2hip_atomicExch_block, cu2hip_atomicCAS_block)
#undef CU2HIP_WIDE

#endif
#endif
