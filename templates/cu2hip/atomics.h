// The atomic functions that HIP lacks, and those whose twins do nothing on some memory or are slow
// on all. The templates yield to a plain function that the user or a later ROCm defines.
#ifndef CU2HIP_ATOMICS_H
#define CU2HIP_ATOMICS_H

#include "any_memory.h"
#include "exchanges.h"

#ifdef __HIP__

#define CU2HIP_IN_SCOPE(name, Value, operation, scope)                                             \
    CU2HIP_ON_DEVICE Value name(Value *address, Value value) CU2HIP_PREFERRED                      \
    {                                                                                              \
        return cu2hip::operation(address, value, __ATOMIC_RELAXED, scope);                         \
    }

#define CU2HIP_INSTEAD_OF_HIPS(name, Value, operation)                                             \
    CU2HIP_IN_SCOPE(name, Value, operation, __HIP_MEMORY_SCOPE_AGENT)                              \
    CU2HIP_IN_SCOPE(name##_system, Value, operation, __HIP_MEMORY_SCOPE_SYSTEM)

#define CU2HIP_FOR_INTEGERS(name, operation)                                                       \
    CU2HIP_INSTEAD_OF_HIPS(name, int, operation)                                                   \
    CU2HIP_INSTEAD_OF_HIPS(name, unsigned, operation)                                              \
    CU2HIP_INSTEAD_OF_HIPS(name, long long, operation)                                             \
    CU2HIP_INSTEAD_OF_HIPS(name, unsigned long long, operation)

CU2HIP_INSTEAD_OF_HIPS(atomicAdd, float, fetch_add)
CU2HIP_INSTEAD_OF_HIPS(atomicAdd, double, fetch_add)
CU2HIP_FOR_INTEGERS(atomicMin, fetch_min)
CU2HIP_FOR_INTEGERS(atomicMax, fetch_max)
CU2HIP_FOR_INTEGERS(atomicAnd, fetch_and)
CU2HIP_FOR_INTEGERS(atomicOr, fetch_or)
CU2HIP_FOR_INTEGERS(atomicXor, fetch_xor)

#define CU2HIP_IN_BLOCK(name, function)                                                            \
    template <class Value>                                                                         \
    CU2HIP_ON_DEVICE Value cu2hip_atomic##name##_block(Value *address,                             \
                                                       cu2hip::IfNarrow<Value> value)              \
    {                                                                                              \
        return function(address, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);           \
    }

CU2HIP_IN_BLOCK(Add, cu2hip::fetch_add)
CU2HIP_IN_BLOCK(Sub, cu2hip::fetch_sub)
CU2HIP_IN_BLOCK(Exch, __hip_atomic_exchange)
CU2HIP_IN_BLOCK(Min, cu2hip::fetch_min)
CU2HIP_IN_BLOCK(Max, cu2hip::fetch_max)
CU2HIP_IN_BLOCK(And, cu2hip::fetch_and)
CU2HIP_IN_BLOCK(Or, cu2hip::fetch_or)
CU2HIP_IN_BLOCK(Xor, cu2hip::fetch_xor)

template <class Value>
CU2HIP_ON_DEVICE Value cu2hip_atomicCAS_block(Value *address, cu2hip::IfNarrow<Value> expected,
                                              cu2hip::IfNarrow<Value> value)
{
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    return expected;
}

#define CU2HIP_WRAPPING(name, operation, scope)                                                    \
    CU2HIP_ON_DEVICE unsigned name(unsigned *address, unsigned limit) CU2HIP_PREFERRED             \
    {                                                                                              \
        return cu2hip::operation(address, limit, scope);                                           \
    }

CU2HIP_WRAPPING(cu2hip_atomicInc_block, fetch_inc, __HIP_MEMORY_SCOPE_WORKGROUP)
CU2HIP_WRAPPING(cu2hip_atomicDec_block, fetch_dec, __HIP_MEMORY_SCOPE_WORKGROUP)
CU2HIP_WRAPPING(atomicInc, fetch_inc, __HIP_MEMORY_SCOPE_AGENT)
CU2HIP_WRAPPING(atomicDec, fetch_dec, __HIP_MEMORY_SCOPE_AGENT)
CU2HIP_WRAPPING(cu2hip_atomicInc_system, fetch_inc, __HIP_MEMORY_SCOPE_SYSTEM)
CU2HIP_WRAPPING(cu2hip_atomicDec_system, fetch_dec, __HIP_MEMORY_SCOPE_SYSTEM)

// CUDA too promises atomicity for each element, not for the vector.
#define CU2HIP_VECTOR_ADD(name)                                                                    \
    template <class = void> CU2HIP_ON_DEVICE float2 name(float2 *address, float2 value)            \
    {                                                                                              \
        float *const each = reinterpret_cast<float *>(address);                                    \
        return make_float2(name(each, value.x), name(each + 1, value.y));                          \
    }                                                                                              \
    template <class = void> CU2HIP_ON_DEVICE float4 name(float4 *address, float4 value)            \
    {                                                                                              \
        float *const each = reinterpret_cast<float *>(address);                                    \
        return make_float4(name(each, value.x), name(each + 1, value.y), name(each + 2, value.z),  \
                           name(each + 3, value.w));                                               \
    }

CU2HIP_VECTOR_ADD(atomicAdd)
CU2HIP_VECTOR_ADD(atomicAdd_system)
CU2HIP_VECTOR_ADD(cu2hip_atomicAdd_block)

#undef CU2HIP_IN_SCOPE
#undef CU2HIP_INSTEAD_OF_HIPS
#undef CU2HIP_FOR_INTEGERS
#undef CU2HIP_IN_BLOCK
#undef CU2HIP_WRAPPING
#undef CU2HIP_VECTOR_ADD

#endif
#endif
