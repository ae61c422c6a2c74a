/* HIP's runtime, as translated code needs it. It goes before any header of ROCm's. */
#ifndef CU2HIP_HIP_RUNTIME_H
#define CU2HIP_HIP_RUNTIME_H

/* Without them clang drops code that nvcc keeps, and the results differ. */
#if defined(__HIP_DEVICE_COMPILE__) && !defined(CU2HIP_FLAGS)
#error "give the compiler the file 'flags' beside this header, as in: hipcc @cu2hip/flags"
#endif

/* No flag avoids the fault, and no source shows where it strikes. */
#if defined(__HIP__) && !defined(__HIP_DEVICE_COMPILE__) && defined(__OPTIMIZE__) &&               \
    __clang_major__ == 22 && !defined(CU2HIP_ACCEPT_CLANG_22)
#pragma message("clang 22 miscompiles some branches with three or more arms for AMD GPUs (LLVM "   \
                "pull request 183792). cu2hip-nvcc steers round that, and takes translated "       \
                "source too. -DCU2HIP_ACCEPT_CLANG_22 silences this.")
#endif

#include "platform.h"
#include "api/last_error.h"

#include <hip/hip_runtime.h>

#ifdef __HIP__
#include "preferred.h"

/* C++ computes this in double, as nvcc does. HIP has an overload that stays with float. */
__device__ inline double(pow)(float base, int power) CU2HIP_OVER_HIPS
{
    return (pow)(static_cast<double>(base), power);
}

namespace std
{
using ::pow;
}
#endif

#endif
