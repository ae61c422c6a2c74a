// What lets one definition of an intrinsic serve HIP, hipRTC, a plain host compiler and nvcc.
// nvcc reads these headers only to compare them with NVIDIA's own (tools/compare-on-gpu).
#ifndef CU2HIP_PORTABLE_H
#define CU2HIP_PORTABLE_H

#include "preferred.h"

#if defined(__HIP__) && !defined(__HIPCC_RTC__)
#include "platform.h"

#include <hip/hip_runtime.h>
#endif
#ifndef __HIPCC_RTC__
#include <math.h>
#endif

#if defined(__HIP__) || defined(__NVCC__)
#define CU2HIP_GPU_COMPILER 1
#define CU2HIP_ANYWHERE __host__ __device__ inline
#define CU2HIP_ON_DEVICE __device__ inline
#else
#define CU2HIP_ANYWHERE inline
#endif

// For a function that may call host code. It is then compiled for the device only if used there.
#if defined(__HIP_DEVICE_COMPILE__) && !defined(__CLANG_RDC__)
#define CU2HIP_INLINE_ON_DEVICE inline
#else
#define CU2HIP_INLINE_ON_DEVICE
#endif

// For a constant that holds addresses of host functions, which the device is not to get.
#ifdef __HIP_DEVICE_COMPILE__
#define CU2HIP_HOST_TABLE inline
#else
#define CU2HIP_HOST_TABLE
#endif

// At the top of a block: each operation in it rounds once, as written.
#ifdef __clang__
#define CU2HIP_NO_FUSION _Pragma("clang fp contract(off) reassociate(off)")
#else
#define CU2HIP_NO_FUSION
#endif

namespace cu2hip
{

// The value of type To that has the bits of `from`.
template <class To, class From> CU2HIP_ANYWHERE To from_bits(const From &from)
{
    static_assert(sizeof(To) == sizeof(From), "the sizes must agree");
    To to;
    __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
    return to;
}

// As the type of a parameter: converts its argument instead of deducing from it.
template <class Value> struct Exactly {
    typedef Value type;
};

// The class behind a pointer or a reference, to name its static members by.
template <class Object> struct Target : Exactly<Object> {
};
template <class Object> struct Target<Object *> : Exactly<Object> {
};
template <class Object> struct Target<Object *const> : Exactly<Object> {
};
template <class Object> struct Target<Object &> : Exactly<Object> {
};
template <class Object> struct Target<Object &&> : Exactly<Object> {
};
template <class Object> using ClassOf = typename Target<Object>::type;

template <class Value> CU2HIP_ANYWHERE constexpr Value lesser(Value a, Value b)
{
    return b < a ? b : a;
}

template <class Value> CU2HIP_ANYWHERE constexpr Value greater(Value a, Value b)
{
    return a < b ? b : a;
}

template <class Value> CU2HIP_ANYWHERE constexpr Value clamped(Value value, Value low, Value high)
{
    return lesser(greater(value, low), high);
}

} // namespace cu2hip

#endif
