// Lets nvcc compile ptx*.h: NVIDIA's counterparts of the AMD primitives that they rest on.
// The executed cases cover those primitives themselves.
#pragma once

#include <cu2hip/portable.h>

#define CU2HIP_MAYBE_UNSET
#define __builtin_constant_p(value) __all_sync(~0u, value)
#define __atomic_signal_fence(order) asm volatile("" ::: "memory")
#define __builtin_trap __trap
#define __builtin_debugtrap __brkpt
#define __builtin_amdgcn_dispatch_ptr() nullptr
#define __builtin_amdgcn_groupstaticsize() 0
#define wall_clock64 clock64

#define cu2hip_nanosleep __nanosleep
#define cu2hip_isGlobal __isGlobal
#define cu2hip_isLocal __isLocal
#define cu2hip_isShared __isShared
#define cu2hip_cvta_generic_to_local __cvta_generic_to_local
#define cu2hip_cvta_generic_to_shared __cvta_generic_to_shared
#define cu2hip_cvta_local_to_generic __cvta_local_to_generic
#define cu2hip_cvta_shared_to_generic __cvta_shared_to_generic

// Each thread has its own cells, so nothing needs to be atomic.
enum { __HIP_MEMORY_SCOPE_WORKGROUP, __HIP_MEMORY_SCOPE_AGENT, __HIP_MEMORY_SCOPE_SYSTEM };

#define __hip_atomic_load(place, order, scope) (*(place))
#define __hip_atomic_store(place, value, order, scope) (void)(*(place) = (value))

#define UPDATE(name, result)                                                                       \
    template <class Value> __device__ Value name(Value *place, Value b, int, int)                  \
    {                                                                                              \
        const Value a = *place;                                                                    \
        *place = (result);                                                                         \
        return a;                                                                                  \
    }
UPDATE(__hip_atomic_exchange, b)
UPDATE(fetch_add, a + b)
UPDATE(fetch_min, cu2hip::lesser(a, b))
UPDATE(fetch_max, cu2hip::greater(a, b))
UPDATE(fetch_and, (a & b))
UPDATE(fetch_or, a | b)
UPDATE(fetch_xor, a ^ b)
#undef UPDATE

template <class Value>
__device__ void __hip_atomic_compare_exchange_strong(Value *place, Value *seen, Value b, int, int,
                                                     int)
{
    const Value a = *place;
    *place = a == *seen ? b : a;
    *seen = a;
}

namespace cu2hip
{

__device__ inline unsigned lane_id()
{
    return threadIdx.x % 32;
}
__device__ inline unsigned active_lanes()
{
    return ~0u;
}
__device__ inline unsigned ballot(bool vote)
{
    return __ballot_sync(~0u, vote);
}
__device__ inline void warp_barrier()
{
    __syncwarp();
}

#define SHUFFLE(name, intrinsic)                                                                   \
    template <class Value> __device__ Value name(Value value, int operand, int width = 32)         \
    {                                                                                              \
        return intrinsic(~0u, value, operand, width);                                              \
    }
SHUFFLE(shuffle, __shfl_sync)
SHUFFLE(shuffle_up, __shfl_up_sync)
SHUFFLE(shuffle_down, __shfl_down_sync)
SHUFFLE(shuffle_xor, __shfl_xor_sync)
#undef SHUFFLE

template <class Value> __device__ unsigned match_any(unsigned mask, Value value)
{
    return __match_any_sync(mask, value);
}

template <class Value> __device__ unsigned match_all(unsigned mask, Value value)
{
    return match_any(mask, value) == mask ? mask : 0;
}

template <class Value, class Combine>
__device__ Value reduce(unsigned, Value value, Combine combine)
{
    for (int flip = 1; flip < 32; flip *= 2)
        value = combine(value, shuffle_xor(value, flip));
    return value;
}

} // namespace cu2hip
