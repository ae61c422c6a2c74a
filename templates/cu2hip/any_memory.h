// Atomic updates that work on every kind of memory.
//
// PCIe carries only integer addition, exchange and compare-and-swap. AMD's other atomic
// instructions silently do nothing on managed and pinned memory, except within one GPU from gfx942
// and gfx12 on. So they are used only while the program has no such memory (api/host_memory.h), and
// a loop of compare-and-swap otherwise.
#ifndef CU2HIP_ANY_MEMORY_H
#define CU2HIP_ANY_MEMORY_H

#include "portable.h"

#ifdef __HIP__

// One byte for each switch. Modules are asked for it by this name.
extern "C" {
__attribute__((weak)) __constant__ unsigned cu2hip_atomic_switches;
}

#define CU2HIP_ATOMIC __device__ inline __attribute__((always_inline))

extern "C++" {
namespace cu2hip
{

CU2HIP_ATOMIC bool is_in_shared_memory(const volatile void *address)
{
    return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address);
}

CU2HIP_ATOMIC bool has_atomic_instruction(const volatile void *address, int scope)
{
#if defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__) || defined(__GFX12__)
    if (scope != __HIP_MEMORY_SCOPE_SYSTEM)
        return true;
#endif
    (void)scope;
    return is_in_shared_memory(address) || __builtin_expect(cu2hip_atomic_switches == 1, true);
}

// An update that changes nothing and orders nothing is only a load.
template <class Value, class Change>
CU2HIP_ATOMIC Value update_in_loop(Value *address, int order, int scope, Change change)
{
    Value seen = __hip_atomic_load(address, __ATOMIC_RELAXED, scope);
    for (;;) {
        const Value wanted = change(seen);
        if (order == __ATOMIC_RELAXED && !__is_floating_point(Value) && wanted == seen)
            return seen;
        if (__hip_atomic_compare_exchange_weak(address, &seen, wanted, order, __ATOMIC_RELAXED,
                                               scope))
            return seen;
    }
}

#define CU2HIP_UPDATE(name, result)                                                                \
    template <class Value>                                                                         \
    CU2HIP_ATOMIC Value fetch_##name(Value *address, typename Exactly<Value>::type operand,        \
                                     int order, int scope)                                         \
    {                                                                                              \
        if (has_atomic_instruction(address, scope))                                                \
            return __hip_atomic_fetch_##name(address, operand, order, scope);                      \
        return update_in_loop(address, order, scope, [=](Value old) -> Value { return result; });  \
    }

CU2HIP_UPDATE(min, (operand < old ? operand : old))
CU2HIP_UPDATE(max, (old < operand ? operand : old))
CU2HIP_UPDATE(and, (old & operand))
CU2HIP_UPDATE(or, (old | operand))
CU2HIP_UPDATE(xor, (old ^ operand))
#undef CU2HIP_UPDATE

template <class Integer>
CU2HIP_ATOMIC Integer fetch_add(Integer *address, typename Exactly<Integer>::type operand,
                                int order, int scope)
{
    return __hip_atomic_fetch_add(address, operand, order, scope);
}

// NVIDIA takes subnormal floats for 0, except in shared memory.
CU2HIP_ATOMIC float as_added_at(const float *address, float value)
{
    const bool is_flushed = __builtin_fabsf(value) < __FLT_MIN__ && !is_in_shared_memory(address);
    return is_flushed ? __builtin_copysignf(0, value) : value;
}

CU2HIP_ATOMIC double as_added_at(const double *, double value)
{
    return value;
}

template <class Real>
CU2HIP_ATOMIC Real fetch_add_real(Real *address, Real operand, int order, int scope)
{
    operand = as_added_at(address, operand);
    if (!has_atomic_instruction(address, scope))
        return update_in_loop(address, order, scope, [=](Real old) {
            return as_added_at(address, as_added_at(address, old) + operand);
        });
#if __has_extension(clang_atomic_attributes)
    [[clang::atomic(no_fine_grained_memory, no_remote_memory, ignore_denormal_mode)]]
#elif defined(__gfx90a__)
    if (order == __ATOMIC_RELAXED)
        return unsafeAtomicAdd(address, operand);
#endif
    {
        return __hip_atomic_fetch_add(address, operand, order, scope);
    }
}

CU2HIP_ATOMIC float fetch_add(float *address, float operand, int order, int scope)
{
    return fetch_add_real(address, operand, order, scope);
}

CU2HIP_ATOMIC double fetch_add(double *address, double operand, int order, int scope)
{
    return fetch_add_real(address, operand, order, scope);
}

template <class Value>
CU2HIP_ATOMIC Value fetch_sub(Value *address, typename Exactly<Value>::type operand, int order,
                              int scope)
{
    // The least integer has no negative, but its unsigned twin has.
    const Value negated = __is_floating_point(Value) ? Value(-operand) : Value(0ull - operand);
    return fetch_add(address, negated, order, scope);
}

// AMD's builtins take the scope as a literal.
#define CU2HIP_WRAPPING(name, result)                                                              \
    CU2HIP_ATOMIC unsigned fetch_##name(unsigned *address, unsigned limit, int scope)              \
    {                                                                                              \
        if (!has_atomic_instruction(address, scope))                                               \
            return update_in_loop(address, __ATOMIC_RELAXED, scope,                                \
                                  [=](unsigned old) { return result; });                           \
        if (scope == __HIP_MEMORY_SCOPE_WORKGROUP)                                                 \
            return __builtin_amdgcn_atomic_##name##32(address, limit, __ATOMIC_RELAXED,            \
                                                      "workgroup");                                \
        if (scope == __HIP_MEMORY_SCOPE_AGENT)                                                     \
            return __builtin_amdgcn_atomic_##name##32(address, limit, __ATOMIC_RELAXED, "agent");  \
        return __builtin_amdgcn_atomic_##name##32(address, limit, __ATOMIC_RELAXED, "");           \
    }

CU2HIP_WRAPPING(inc, (old >= limit ? 0 : old + 1))
CU2HIP_WRAPPING(dec, (old == 0 || old > limit ? limit : old - 1))
#undef CU2HIP_WRAPPING

} // namespace cu2hip
} // extern "C++"

#ifndef __HIPCC_RTC__
#include "native_atomics.h"
#endif

#endif
#endif
