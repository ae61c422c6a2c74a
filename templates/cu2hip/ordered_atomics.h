// nvcc's __nv_atomic functions, which take a memory order and a scope.
#ifndef CU2HIP_ORDERED_ATOMICS_H
#define CU2HIP_ORDERED_ATOMICS_H

#include "any_memory.h"
#include "cache_hints.h"

#ifdef __HIP__

// They move any type of the right size, as its bits.
#define CU2HIP_WORD typename cu2hip::Carrier<sizeof(Value)>::type
#define CU2HIP_OPERAND typename cu2hip::Exactly<Value>::type
#define CU2HIP_SCOPE int scope = __HIP_MEMORY_SCOPE_SYSTEM

template <class Value>
CU2HIP_ON_DEVICE Value cu2hip_nv_atomic_load_n(const Value *address, int order, CU2HIP_SCOPE)
{
    return cu2hip::from_bits<Value>(__hip_atomic_load((const CU2HIP_WORD *)address, order, scope));
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_nv_atomic_load(const Value *address, Value *result, int order,
                                            CU2HIP_SCOPE)
{
    *result = cu2hip_nv_atomic_load_n(address, order, scope);
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_nv_atomic_store_n(Value *address, CU2HIP_OPERAND value, int order,
                                               CU2HIP_SCOPE)
{
    __hip_atomic_store((CU2HIP_WORD *)address, cu2hip::from_bits<CU2HIP_WORD>(value), order, scope);
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_nv_atomic_store(Value *address, const Value *value, int order,
                                             CU2HIP_SCOPE)
{
    cu2hip_nv_atomic_store_n(address, *value, order, scope);
}

template <class Value>
CU2HIP_ON_DEVICE Value cu2hip_nv_atomic_exchange_n(Value *address, CU2HIP_OPERAND value, int order,
                                                   CU2HIP_SCOPE)
{
    return cu2hip::from_bits<Value>(__hip_atomic_exchange(
        (CU2HIP_WORD *)address, cu2hip::from_bits<CU2HIP_WORD>(value), order, scope));
}

template <class Value>
CU2HIP_ON_DEVICE void cu2hip_nv_atomic_exchange(Value *address, const Value *value, Value *result,
                                                int order, CU2HIP_SCOPE)
{
    *result = cu2hip_nv_atomic_exchange_n(address, *value, order, scope);
}

template <class Value>
CU2HIP_ON_DEVICE bool cu2hip_nv_atomic_compare_exchange_n(Value *address, Value *expected,
                                                          CU2HIP_OPERAND value, bool /* weak */,
                                                          int success, int failure, CU2HIP_SCOPE)
{
    return __hip_atomic_compare_exchange_strong((CU2HIP_WORD *)address, (CU2HIP_WORD *)expected,
                                                cu2hip::from_bits<CU2HIP_WORD>(value), success,
                                                failure, scope);
}

template <class Value>
CU2HIP_ON_DEVICE bool cu2hip_nv_atomic_compare_exchange(Value *address, Value *expected,
                                                        const Value *value, bool weak, int success,
                                                        int failure, CU2HIP_SCOPE)
{
    return cu2hip_nv_atomic_compare_exchange_n(address, expected, *value, weak, success, failure,
                                               scope);
}

#define CU2HIP_UPDATE(name)                                                                        \
    template <class Value>                                                                         \
    CU2HIP_ON_DEVICE Value cu2hip_nv_atomic_fetch_##name(Value *address, CU2HIP_OPERAND value,     \
                                                         int order, CU2HIP_SCOPE)                  \
    {                                                                                              \
        return cu2hip::fetch_##name(address, value, order, scope);                                 \
    }

CU2HIP_UPDATE(add)
CU2HIP_UPDATE(sub)
CU2HIP_UPDATE(min)
CU2HIP_UPDATE(max)
CU2HIP_UPDATE(and)
CU2HIP_UPDATE(or)
CU2HIP_UPDATE(xor)

// AMD's fence takes only a constant order, so this uses the strongest.
CU2HIP_ON_DEVICE void cu2hip_nv_atomic_thread_fence(int order, CU2HIP_SCOPE)
{
    if (order == __ATOMIC_RELAXED)
        return;
    if (scope == __HIP_MEMORY_SCOPE_SYSTEM)
        __threadfence_system();
    else if (scope == __HIP_MEMORY_SCOPE_AGENT)
        __threadfence();
    else
        __threadfence_block();
}

#undef CU2HIP_WORD
#undef CU2HIP_OPERAND
#undef CU2HIP_SCOPE
#undef CU2HIP_UPDATE

#endif
#endif
