// half under a HIP compiler: hip_fp16.h, set up by CUDA's switches, and corrected.
#ifndef CU2HIP_FLOAT16_HALF_HIP_H
#define CU2HIP_FLOAT16_HALF_HIP_H
#ifdef __HIP__

#include "bits.h"

// The switches come too late if another header has already brought in HIP's.
#if !defined(HIP_INCLUDE_HIP_AMD_DETAIL_HIP_FP16_H) && !defined(__HIPCC_RTC__)

#if defined(__CUDA_NO_HALF_CONVERSIONS__) && !defined(__HIP_NO_HALF_CONVERSIONS__)
#define __HIP_NO_HALF_CONVERSIONS__ 1
#endif

#if defined(CUDA_NO_HALF) && !defined(HIP_NO_HALF)
#define HIP_NO_HALF 1
#endif

// HIP has one switch for the operators of both types. half.h puts back those that CUDA keeps.
#if (defined(__CUDA_NO_HALF_OPERATORS__) || defined(__CUDA_NO_HALF2_OPERATORS__)) &&               \
    !defined(__HIP_NO_HALF_OPERATORS__)
#define __HIP_NO_HALF_OPERATORS__ 1
#define CU2HIP_OWN_HALF_OPERATORS 1
#endif

// Unlike CUDA's header, HIP's uses a name that programs like to give to a macro.
#pragma push_macro("T")
#undef T
#include <hip/hip_fp16.h>
#pragma pop_macro("T")
#endif

#ifndef __HIP_NO_HALF_OPERATORS__
// In CUDA a comparison of pairs holds if it does for both lanes. HIP's hold if the opposite one
// fails for either.
#define CU2HIP_FOR_BOTH_LANES(Value, operation, each)                                              \
    CU2HIP_ANYWHERE bool operator operation(const Value &a, const Value &b) CU2HIP_PREFERRED       \
    {                                                                                              \
        return each(a.x, b.x) && each(a.y, b.y);                                                   \
    }
CU2HIP_FOR_BOTH_LANES(__half2, !=, __hneu)
CU2HIP_FOR_BOTH_LANES(__half2, <=, __hle)
CU2HIP_FOR_BOTH_LANES(__half2, >=, __hge)
#undef CU2HIP_FOR_BOTH_LANES

// HIP's hold for NaN.
CU2HIP_ANYWHERE bool operator<=(const __half &a, const __half &b) CU2HIP_PREFERRED
{
    return __hle(a, b);
}

CU2HIP_ANYWHERE bool operator>=(const __half &a, const __half &b) CU2HIP_PREFERRED
{
    return __hge(a, b);
}
#endif

CU2HIP_FLOAT16_ATOMIC_ADD(__half, unsigned short, __hadd)
CU2HIP_FLOAT16_ATOMIC_ADD(__half2, unsigned, __hadd2)

#endif
#endif
