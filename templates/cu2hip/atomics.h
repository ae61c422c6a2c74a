// The atomic functions that HIP lacks: those of block scope, and some types of the others.
// As templates, they yield to a plain function that the user or a later ROCm defines.
#ifndef CU2HIP_ATOMICS_H
#define CU2HIP_ATOMICS_H

#include "portable.h"

#ifdef __HIP__

#define CU2HIP_IN_BLOCK(name, operation, operand)                                                  \
    template <class Value>                                                                         \
    CU2HIP_ON_DEVICE Value cu2hip_atomic##name##_block(                                            \
        Value *address, typename cu2hip::Exactly<Value>::type value)                               \
    {                                                                                              \
        return __hip_atomic_##operation(address, operand, __ATOMIC_RELAXED,                        \
                                        __HIP_MEMORY_SCOPE_WORKGROUP);                             \
    }

CU2HIP_IN_BLOCK(Add, fetch_add, value)
CU2HIP_IN_BLOCK(Sub, fetch_add, Value(0u - value))
CU2HIP_IN_BLOCK(Exch, exchange, value)
CU2HIP_IN_BLOCK(Min, fetch_min, value)
CU2HIP_IN_BLOCK(Max, fetch_max, value)
CU2HIP_IN_BLOCK(And, fetch_and, value)
CU2HIP_IN_BLOCK(Or, fetch_or, value)
CU2HIP_IN_BLOCK(Xor, fetch_xor, value)

template <class Value>
CU2HIP_ON_DEVICE Value cu2hip_atomicCAS_block(Value *address,
                                              typename cu2hip::Exactly<Value>::type expected,
                                              typename cu2hip::Exactly<Value>::type value)
{
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    return expected;
}

// ROCm has this one from version 7.
template <class = void>
CU2HIP_ON_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short expected,
                                          unsigned short value)
{
    __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED,
                                         __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    return expected;
}

#define CU2HIP_WRAPPING(name, operation, scope)                                                    \
    CU2HIP_ON_DEVICE unsigned cu2hip_##name(unsigned *address, unsigned limit)                     \
    {                                                                                              \
        return __builtin_amdgcn_atomic_##operation(address, limit, __ATOMIC_RELAXED, scope);       \
    }

CU2HIP_WRAPPING(atomicInc_block, inc32, "workgroup")
CU2HIP_WRAPPING(atomicDec_block, dec32, "workgroup")
CU2HIP_WRAPPING(atomicInc_system, inc32, "")
CU2HIP_WRAPPING(atomicDec_system, dec32, "")

#define CU2HIP_SIGNED_BITWISE(name)                                                                \
    template <class = void> CU2HIP_ON_DEVICE long long name(long long *address, long long value)   \
    {                                                                                              \
        return name(reinterpret_cast<unsigned long long *>(address), value);                       \
    }

CU2HIP_SIGNED_BITWISE(atomicAnd)
CU2HIP_SIGNED_BITWISE(atomicOr)
CU2HIP_SIGNED_BITWISE(atomicXor)
CU2HIP_SIGNED_BITWISE(atomicAnd_system)
CU2HIP_SIGNED_BITWISE(atomicOr_system)
CU2HIP_SIGNED_BITWISE(atomicXor_system)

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

#undef CU2HIP_IN_BLOCK
#undef CU2HIP_WRAPPING
#undef CU2HIP_SIGNED_BITWISE
#undef CU2HIP_VECTOR_ADD

#endif
#endif
